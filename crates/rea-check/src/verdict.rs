//! The grader's result for one check, and the score of a whole task.

use serde::{Deserialize, Serialize};

use crate::check::CheckRole;

/// The grader's result for one check on one state. It is stored and sent as a bundle's verifier gives it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdict {
    /// The check's id.
    pub id: String,
    /// Whether the check holds.
    #[serde(rename = "result")]
    pub passed: bool,
    /// What the check tests.
    pub description: String,
    /// What the check asks for, in words. Only [`grade`](crate::grade) fills this in.
    #[serde(skip)]
    pub expected: String,
    /// What the grader found in the state, in words.
    pub found: String,
    /// Whether the check is a goal or a guard.
    #[serde(skip_serializing)]
    pub role: CheckRole,
    /// When a running computer is graded: whether its files had stopped changing before they were read.
    pub settled: bool,
    /// The check's weight in the task's score. A bundle of format 1 gives none, and is scored as a whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The fraction of the check's weight that was earned, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
}

/// Whether the task is done: there are checks, and every one holds.
pub fn all_pass(verdicts: &[Verdict]) -> bool {
    !verdicts.is_empty() && verdicts.iter().all(|verdict| verdict.passed)
}

/// The share of a task's goals that hold, by weight, or 0 if a guard breaks.
pub fn score(verdicts: &[Verdict]) -> f64 {
    let mut earned = 0.0;
    let mut whole = 0.0;
    for verdict in verdicts {
        if let (Some(weight), Some(score)) = (verdict.weight, verdict.score) {
            earned += weight * score;
            whole += weight;
        }
    }
    if whole == 0.0 { f64::from(all_pass(verdicts)) } else { earned / whole }
}
