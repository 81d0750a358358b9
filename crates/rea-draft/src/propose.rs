//! Proposing a task.

use rea_check::{GoalFile, GoalJob};
use rea_core::{Error, ErrorKind};
use rea_evidence::Expected;
use serde_json::json;

use crate::Evidence;

/// Proposes goals for `prompt`. Each guess is one of the task's questions, and the task is not signed.
pub fn propose(name: &str, prompt: &str, evidence: &Evidence) -> Result<GoalFile, Error> {
    let reply = evidence.expected.as_ref().map(|expected| match expected {
        Expected::Answer(answer) => json!({"answer": answer}),
        Expected::Infeasible => json!({"decline": true}),
    });
    let takes = evidence.basis()?;
    let others = evidence.right.iter().chain(&evidence.wrong).map(|take| take.state.state());
    let fields = json!({"prompt": prompt, "reply": reply, "rights": evidence.right.len()});
    let proposed: GoalFile = GoalJob::new("propose", &takes, fields).with_states(others)?.ask().map_err(|error| {
        // The takes are at fault, and not the command's arguments.
        if error.is(ErrorKind::Input) { error.with_kind(ErrorKind::Unsound) } else { error }
    })?;
    let GoalFile { format, name, .. } = GoalFile::new(name, prompt);
    Ok(GoalFile { format, name, readers: evidence.readers.clone(), ..proposed })
}
