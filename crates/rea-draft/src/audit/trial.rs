//! How a task's checks judge one state.

use rea_check::{Subject, Task, grade};
use rea_core::Error;
use serde::Serialize;

/// How the checks judged one state.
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
}

impl Trial {
    /// Grades a state that the author gave.
    pub fn of(task: &Task, name: &str, state: &Subject, is_right: bool) -> Result<Self, Error> {
        let failed =
            grade(task, state)?.into_iter().filter(|verdict| !verdict.passed).map(|verdict| verdict.id).collect();
        Ok(Self { state: name.to_owned(), made_up: false, is_right, failed })
    }

    /// Whether the checks judge the state as they should: a right one passes, and a wrong one fails.
    pub fn agrees(&self) -> bool {
        self.failed.is_empty() == self.is_right
    }
}
