//! How a task's checks judge one state.

use rea_check::{Subject, Task, grade};
use rea_core::Error;
use serde::Serialize;

/// How the checks judged one state.
#[derive(Debug, Clone, Serialize)]
pub struct Trial {
    /// The state's name, or what was done to the demonstration to make it.
    pub state: String,
    /// Whether it was made up rather than given.
    pub made_up: bool,
    /// Whether it should pass.
    pub is_right: bool,
    /// The checks that it fails.
    pub failed: Vec<String>,
}

impl Trial {
    /// Grades a given state.
    pub fn of(task: &Task, name: &str, state: &Subject, is_right: bool) -> Result<Self, Error> {
        let failed =
            grade(task, state)?.into_iter().filter(|verdict| !verdict.passed).map(|verdict| verdict.id).collect();
        Ok(Self { state: name.to_owned(), made_up: false, is_right, failed })
    }

    /// Whether the checks judge it as they should.
    pub fn agrees(&self) -> bool {
        self.failed.is_empty() == self.is_right
    }
}
