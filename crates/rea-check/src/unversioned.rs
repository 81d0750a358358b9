//! Grading a task file that has no `format`.
//!
//! Such a file may have been written for the views of format 1, or for the newest views. In the wrong views its pointers
//! find nothing, and a check for an absence would always pass. So the task is graded in both, and where the verdicts
//! differ, the format in which the checks find their values is used.

use rea_core::Error;
use rea_view::Lens;

use crate::job::ask_worker;
use crate::{Count, Subject, Task, Test, Verdict};

const FIRST_FORMAT: u64 = 1;
const NEWEST_FORMAT: u64 = Lens::NEWEST;

/// Returns true if a test passes only by finding something, false if only by finding nothing, and `None` if by either.
fn needs_to_find(test: &Test) -> Option<bool> {
    match test {
        Test::ValueAbsent(_) | Test::RowAbsent { .. } => Some(false),
        Test::MemberCount { bound, .. } | Test::RowCount { bound, .. } => match bound {
            Count::AtLeast(_) | Count::Equals(1..) => Some(true),
            Count::AtMost(_) | Count::Equals(0) => None,
        },
        Test::AnyOf(_) | Test::AllOf(_) => None,
        _ => Some(true),
    }
}

struct InferredFormat {
    /// The format that the task was written for, or `None` if both formats give the same verdicts.
    format: Option<u64>,
    verdicts: Vec<Verdict>,
}

/// Works out a task's format by grading `subject` in both formats. Fails if the verdicts differ and do not settle it.
fn infer_format(task: &Task, subject: &Subject) -> Result<InferredFormat, Error> {
    let newest = ask_worker(&task.in_format(NEWEST_FORMAT), subject)?;
    if !task.readers.is_empty() {
        return Ok(InferredFormat { format: Some(NEWEST_FORMAT), verdicts: newest });
    }
    let first = ask_worker(&task.in_format(FIRST_FORMAT), subject)?;
    let disputed = Vec::from_iter((0..newest.len()).filter(|at| first[*at].passed != newest[*at].passed));
    if disputed.is_empty() {
        return Ok(InferredFormat { format: None, verdicts: newest });
    }
    let mut suggested = Vec::new();
    for &at in &disputed {
        if let Some(needs_to_find) = needs_to_find(&task.checks[at].test) {
            let found_in_first = needs_to_find == first[at].passed;
            suggested.push(if found_in_first { FIRST_FORMAT } else { NEWEST_FORMAT });
        }
    }
    suggested.dedup();
    match suggested[..] {
        [FIRST_FORMAT] => Ok(InferredFormat { format: Some(FIRST_FORMAT), verdicts: first }),
        [NEWEST_FORMAT] => Ok(InferredFormat { format: Some(NEWEST_FORMAT), verdicts: newest }),
        _ => Err(Error::input(format!(
            "the task {} has no `format`, and the verdict on its check `{}` depends on that",
            task.name, task.checks[disputed[0]].id
        ))
        .cli_hint(format!(
            "add the line `format: {NEWEST_FORMAT}` for the views that `rea view` shows, \
             or `format: {FIRST_FORMAT}` for the first ones"
        ))),
    }
}

pub(crate) fn grade(task: &Task, subject: &Subject) -> Result<Vec<Verdict>, Error> {
    Ok(infer_format(task, subject)?.verdicts)
}

impl Task {
    /// Returns the task with a `format`, which a bundle needs. A missing format is inferred by grading `states`.
    pub fn with_format_for(&self, states: &[Subject]) -> Result<Self, Error> {
        if self.names_format() {
            return Ok(self.clone());
        }
        for state in states {
            if let Some(format) = infer_format(self, state)?.format {
                return Ok(self.in_format(format));
            }
        }
        Ok(self.in_format(NEWEST_FORMAT))
    }
}
