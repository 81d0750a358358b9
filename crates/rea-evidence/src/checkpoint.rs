//! A checkpoint: one state in a capture, and what happened in the run that led to it.

use serde::{Deserialize, Serialize};

use crate::step::{Action, Step};
use crate::window::Window;

/// What a checkpoint stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The starting files, before the app first ran.
    Before,
    /// The state every attempt starts from.
    Seed,
    /// A take in which the task was done correctly.
    Right,
    /// A near miss: a take that is almost right, and that the checks must fail.
    Wrong,
    /// The app was started and nothing was edited.
    Idle,
}

/// A state, and what led to it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The checkpoint's name, as in `CAPTURE@CHECKPOINT`.
    pub name: String,
    /// Whether this is the starting files, a seed, or a right, wrong or idle take.
    pub role: Role,
    /// The task that the checkpoint belongs to. `None` if all tasks share it.
    pub task: Option<String>,
    /// The digest of the stored list of the state's files.
    pub tree: String,
    /// The digest of a PNG of the screen.
    pub screenshot: Option<String>,
    /// For each step, the digest of a PNG of the screen after it. Only an author's takes and setups have these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub step_screenshots: Vec<String>,
    /// What happened from the app's start until this checkpoint.
    #[serde(flatten)]
    pub activity: Activity,
}

impl Checkpoint {
    /// Returns the name for a take that rea makes by experiment. It has two dots, which an author's take never has.
    pub fn experiment_name(task: &str, label: &str) -> String {
        format!("{task}.auto.{label}")
    }

    /// Whether rea made this take by experiment, rather than an author by recording.
    pub fn is_experiment(&self) -> bool {
        self.name.matches('.').count() == 2
    }

    /// Whether this is a take of `task` with `role`. A take with no task, such as an idle one, counts for every task.
    pub fn is_take(&self, task: &str, role: Role) -> bool {
        self.role == role && self.task.as_deref().is_none_or(|name| name == task)
    }
}

/// What happened in one run of the app. Times are milliseconds since it was started.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Activity {
    /// The input, with the waits that make it repeatable.
    pub steps: Vec<Step>,
    /// When the app was ready for input.
    pub ready_ms: u64,
    /// When the last input was given.
    pub last_input_ms: u64,
    /// Each window as it opened, changed and closed.
    pub windows: Vec<WindowEvent>,
    /// The paths in the home that were written or removed, each with the last time.
    pub written: Vec<Write>,
    /// Each change to a dconf key.
    pub dconf: Vec<DconfChange>,
}

impl Activity {
    /// Returns the last written path that `matters` accepts, and how many milliseconds after the last input it came.
    pub fn last_write(&self, matters: impl Fn(&str) -> bool) -> Option<(&str, u64)> {
        let last = self.written.iter().filter(|write| matters(&write.path)).max_by_key(|write| write.at_ms)?;
        Some((&last.path, last.at_ms.saturating_sub(self.last_input_ms)))
    }

    /// The texts that were typed.
    pub fn typed(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for step in &self.steps {
            if let Action::Type(text) = &step.action {
                texts.push(text.clone());
            }
        }
        texts
    }
}

/// A window opened, changed or closed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowEvent {
    /// Milliseconds since the app was started.
    pub at_ms: u64,
    /// `opened`, `changed` or `closed`.
    pub event: String,
    /// The window that the event is about.
    #[serde(flatten)]
    pub window: Window,
}

/// A path in the home was written or removed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    /// Milliseconds since the app was started.
    pub at_ms: u64,
    /// The path, relative to the home.
    pub path: String,
}

/// A dconf key took a value, in GVariant text, or was reset.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DconfChange {
    /// Milliseconds since the app was started.
    pub at_ms: u64,
    /// The key's full path.
    pub key: String,
    /// The new value in GVariant text, or `None` if the key was reset.
    pub value: Option<String>,
}
