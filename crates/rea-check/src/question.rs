//! Questions that drafting could not decide. They are stored in the task file for its author to answer.

use serde::{Deserialize, Serialize};

use crate::Check;

/// The choice that adds a question's checks to its task. Any other choice leaves them out.
pub const YES: &str = "yes";

/// A question about what a task means, which only its author can answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The question's name, which stays the same from one draft to the next.
    pub id: String,
    /// What is asked.
    pub text: String,
    /// The possible answers. Each begins with a different letter.
    pub choices: Vec<String>,
    /// The choice that is assumed until the question is answered.
    pub guess: String,
    /// The checks that `yes` adds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
}
