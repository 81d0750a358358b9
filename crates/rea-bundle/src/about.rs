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
    /// Why the task was not ready, if it was exported all the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open: Vec<String>,
    /// What a task with goals has beside them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goals: Option<AboutGoals>,
}

/// The parts of a task of format 3 that belong to no one goal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AboutGoals {
    /// The file that goals are about, unless they name another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The sentences of the prompt that no goal answers for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
}

impl About {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
