//! How a task judges one state.

use rea_check::{Subject, Task, Verdict, grade};
use rea_core::Error;
use serde::Serialize;

/// How a task judged one state.
#[derive(Debug, Clone, Serialize)]
pub struct Trial {
    /// The state's name, or what was done to the demonstration to make it.
    pub state: String,
    /// Whether the audit made the state up, rather than the author giving it.
    pub made_up: bool,
    /// Whether the state should pass.
    pub is_right: bool,
    /// The ids of the checks that the state fails.
    pub failed: Vec<String>,
    /// What each of those checks found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub found: Vec<String>,
}

impl Trial {
    /// Grades a state that the author gave.
    pub fn of(task: &Task, name: &str, state: &Subject, is_right: bool) -> Result<Self, Error> {
        Ok(Self::of_verdicts(name, grade(task, state)?, is_right))
    }

    /// The trial of a state that has been graded.
    pub fn of_verdicts(name: &str, verdicts: Vec<Verdict>, is_right: bool) -> Self {
        let (failed, found) = verdicts.into_iter().filter(|it| !it.passed).map(|it| (it.id, it.found)).unzip();
        Self { state: name.to_owned(), made_up: false, is_right, failed, found }
    }

    /// Whether the task judges the state as it should: a right one passes, and a wrong one fails.
    pub fn agrees(&self) -> bool {
        self.failed.is_empty() == self.is_right
    }
}
