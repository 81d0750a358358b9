//! What a task of format 3 keeps of its goals, once they are bound to its takes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rea_view::Format;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{GoalJob, Takes};

/// A task's goals, with what grading them needs. Its task has a check for each goal, and one for the guard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    /// The parts of the task file that grading reads.
    pub task: Value,
    /// The format of each file that goals look into.
    pub formats: BTreeMap<String, Format>,
    /// The paths that goals name. The guard covers the seed's other files too.
    pub paths: Vec<String>,
    /// Whether grading may need LibreOffice.
    pub recalculates: bool,
    /// What a verifier knows in place of the takes, packed by topic. Only `Task::packed` fills this in.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub basis: BTreeMap<String, String>,
    /// The formats of the other files whose content the guard may read. Only `Task::packed` fills this in.
    #[serde(skip)]
    pub other_formats: Vec<Format>,
    /// Each sentence of the prompt, and what answers for it.
    #[serde(skip)]
    pub sentences: Vec<Sentence>,
    /// In a chain, each goal that a later link undoes.
    #[serde(skip)]
    pub undone: Vec<Undone>,
    #[serde(skip)]
    pub(super) live: Option<Live>,
}

/// What rea itself grades against.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Live {
    pub(super) takes: Arc<Takes>,
    /// For an instance, its template's task and takes.
    pub(super) template: Option<(Value, Arc<Takes>)>,
    pub(super) source: Option<(PathBuf, String)>,
}

/// A sentence of a prompt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    /// The sentence.
    pub text: String,
    /// The ids of the goals that quote some of it.
    pub goals: Vec<String>,
    /// Whether `context` quotes some of it.
    pub is_context: bool,
}

/// A goal of a chain that no longer holds at the end of a later link.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Undone {
    /// The goal's id.
    pub goal: String,
    /// The name of the later link.
    pub by: String,
    /// What the goal finds there.
    pub found: String,
}

impl Live {
    pub(super) fn job(&self, what: &str, fields: Value) -> GoalJob<'_> {
        let job = GoalJob::new(what, &self.takes, fields).in_source(self.source.as_ref());
        match &self.template {
            Some((task, takes)) => job.with_template(task, takes),
            None => job,
        }
    }
}

impl Bound {
    /// Whether rea has the takes. If not, the task was read from a verifier's form, and has their packed `basis`.
    pub(crate) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    /// Returns a copy with only what a verifier reads.
    pub(crate) fn for_grading(&self) -> Self {
        let mut bare = self.clone();
        if let Some(fields) = bare.task.as_object_mut().filter(|_| !self.basis.is_empty()) {
            fields.retain(|key, _| !["prompt", "context", "examples", "links"].contains(&key.as_str()));
            bare.live = None;
        }
        bare
    }

    /// Whether a goal is written in Python.
    pub fn has_python(&self) -> bool {
        self.task["goals"].as_array().into_iter().flatten().any(|goal| goal.get("python").is_some())
    }
}
