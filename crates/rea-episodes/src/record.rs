//! `DIR/ID/episode.json`: what an episode was, and how it ended.

use rea_bundle::Bundle;
use rea_check::{CheckRole, Verdict};
use rea_core::Error;
use rea_evidence::{Reply, sha256_hex};
use serde::{Deserialize, Serialize};

pub(crate) const RECORD: &str = "episode.json";

/// How an episode ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ended {
    /// It has a reward.
    Graded,
    /// The machine failed, so it has none.
    Ungraded,
    /// The client left, or began another.
    #[default]
    Abandoned,
}

/// The contents of `episode.json`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// The version of the stored form.
    pub format: u64,
    /// The episode's id.
    pub episode_id: String,
    /// The name of the bundle's environment. A trajectory with no record does not say.
    pub bundle: Option<String>,
    /// The task's name in the bundle.
    pub task: String,
    /// The instance's number, if the task has instances.
    pub index: Option<usize>,
    /// What played it, in the client's words.
    pub policy: Option<String>,
    /// The client's name for the rollouts that it compares with each other.
    pub group: Option<String>,
    /// When it began.
    pub began: String,
    /// How it ended.
    pub ended: Ended,
    /// How many steps the agent took.
    pub steps: usize,
    /// Whether it ran out of steps or of time.
    pub truncated: bool,
    /// Why it was graded as it stood, such as that the app crashed.
    pub flag: Option<String>,
    /// Why it could not be graded.
    pub error: Option<String>,
    /// The agent's answer, or that it declined.
    pub reply: Reply,
    /// The grade that it got as it ended.
    pub grade: Option<Grade>,
    /// The digest in the store of what it started from.
    pub start: Option<String>,
    /// The digest in the store of how its end state differs from the seed.
    pub end: Option<String>,
}

/// What one grader made of an episode.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// The [digest](grader_digest) of the grader, if that is known.
    pub grader: Option<String>,
    /// The score, from 0 to 1.
    pub reward: f64,
    /// Whether every goal and the guard hold.
    pub passed: bool,
    /// The result of each goal, and of the guard.
    pub checks: Vec<CheckResult>,
}

/// The result of one goal, or of the guard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    /// The goal's id.
    pub id: String,
    /// Whether it earns credit, or guards.
    pub role: CheckRole,
    /// Whether it holds.
    pub result: bool,
    /// What the grader found, in words.
    pub found: String,
}

impl Grade {
    /// The ids of the goals that do not hold, and of the guard if it broke.
    pub fn failed(&self) -> Vec<String> {
        self.checks.iter().filter(|check| !check.result).map(|check| check.id.clone()).collect()
    }

    pub(crate) fn of(grader: Option<String>, verdicts: &[Verdict]) -> Self {
        let mut checks = Vec::new();
        for Verdict { id, role, passed, found, .. } in verdicts {
            checks.push(CheckResult { id: id.clone(), role: *role, result: *passed, found: found.clone() });
        }
        Self { grader, reward: rea_check::score(verdicts), passed: rea_check::all_pass(verdicts), checks }
    }
}

/// Names the grader of a task, or of an instance such as `add-item/17`: the start of the SHA-256 of its `verify.py`.
pub fn grader_digest(bundle: &Bundle, task: &str) -> Result<String, Error> {
    let template = task.split('/').next().unwrap_or(task);
    Ok(sha256_hex(bundle.verifier_source(template)?.as_bytes())[..16].to_owned())
}
