//! Grading: a task and one state in, a verdict for each check out. The bundle's own Python gives every verdict.

use rea_core::Error;

use crate::expectation::expectation;
use crate::job::ask_worker;
use crate::{Bound, Subject, Task, Verdict, score, unversioned};

/// Grades every check of `task`.
pub fn grade(task: &Task, subject: &Subject) -> Result<Vec<Verdict>, Error> {
    let mut verdicts = if task.bound.as_ref().is_some_and(Bound::is_live) {
        task.grade_goals(subject, None)?
    } else if task.names_format() {
        ask_worker(task, subject)?
    } else {
        unversioned::grade(task, subject)?
    };
    for (verdict, check) in verdicts.iter_mut().zip(&task.checks) {
        verdict.expected = expectation(check);
    }
    tracing::debug!(task = task.name, score = score(&verdicts), "graded a state");
    Ok(verdicts)
}
