//! Grading: a task and one state in, a verdict for each check out. The bundle's own Python gives every verdict.

use rea_core::Error;

use crate::job::ask_worker;
use crate::{Subject, Task, Verdict, unversioned};

/// Grades every check of `task`.
pub fn grade(task: &Task, subject: &Subject) -> Result<Vec<Verdict>, Error> {
    if task.names_format() { ask_worker(task, subject) } else { unversioned::grade(task, subject) }
}
