//! The audit: what a task's goals make of small edits to its demonstration. It never edits a goal.

use rea_check::Task;
use rea_core::Error;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Trial;

/// One state that the audit made up, or a replay with a mistake in it, and how the goals judge it.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// `undone`, `slip`, `junk`, `damage`, `replay` or `harmless`.
    pub group: String,
    /// The state, which is right only if the group is `harmless`.
    #[serde(flatten)]
    pub trial: Trial,
}

/// Audits a task of format 3.
pub fn audit(task: &Task) -> Result<Vec<Finding>, Error> {
    #[derive(Deserialize)]
    struct MadeUp {
        group: String,
        what: String,
        /// The indexes of the checks that the state fails.
        failed: Vec<usize>,
    }
    let mut findings = Vec::new();
    for MadeUp { group, what, failed } in task.goal_job("audit", json!({}))?.ask::<Vec<_>>()? {
        let failed = failed.into_iter().map(|at| task.checks[at].id.clone()).collect();
        let trial = Trial { state: what, made_up: true, is_right: group == "harmless", failed, found: Vec::new() };
        findings.push(Finding { group, trial });
    }
    Ok(findings)
}
