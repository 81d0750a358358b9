//! What a witness's report says of a task's checks, beyond their verdicts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A task's checks as they are written, and its open questions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    /// Each check as YAML, by the check's id.
    pub definitions: BTreeMap<String, String>,
    /// The unanswered questions, by id. Each text ends with the answer that the checks assume.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub questions: BTreeMap<String, String>,
}

impl About {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
