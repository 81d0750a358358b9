//! A task file with no `format`. It may have been written for the first views, when there were no others, or for those
//! that `rea view` shows today. A check on what its views lack would pass for ever, so the checks themselves decide.

use rea_core::{Error, Stored};

use crate::grade::ask_worker;
use crate::{Bound, Subject, Task, Test, Verdict};

/// Whether a check passes by finding something, or by finding nothing. `None` if it can be either.
fn needs_to_find(test: &Test) -> Option<bool> {
    match test {
        Test::ValueAbsent(_) | Test::RowAbsent { .. } => Some(false),
        Test::MemberCount { bound, .. } | Test::RowCount { bound, .. } => match bound {
            Bound::AtLeast(_) | Bound::Equals(1..) => Some(true),
            Bound::AtMost(_) | Bound::Equals(0) => None,
        },
        Test::AnyOf(_) | Test::AllOf(_) => None,
        _ => Some(true),
    }
}

/// The verdicts in the views that the checks find something in. With them comes that format, if the views disagree.
fn in_its_views(task: &Task, subject: &Subject) -> Result<(Vec<Verdict>, Option<u64>), Error> {
    let (first, newest) = (1, Stored::Task.format());
    let new = ask_worker(&task.in_format(newest), subject)?;
    if !task.readers.is_empty() {
        return Ok((new, Some(newest)));
    }
    let old = ask_worker(&task.in_format(first), subject)?;
    let disputed = Vec::from_iter((0..new.len()).filter(|at| old[*at].passed != new[*at].passed));
    let mut finds_in_old = Vec::from_iter(
        disputed.iter().filter_map(|at| Some(needs_to_find(&task.checks[*at].test)? == old[*at].passed)),
    );
    finds_in_old.dedup();
    match (&disputed[..], &finds_in_old[..]) {
        ([], _) => Ok((new, None)),
        (_, [true]) => Ok((old, Some(first))),
        (_, [false]) => Ok((new, Some(newest))),
        ([at, ..], _) => Err(Error::input(format!(
            "the task {} has no `format`, and the verdict on its check `{}` depends on that",
            task.name, task.checks[*at].id
        ))
        .cli_hint(format!(
            "add the line \
             `format: {newest}` for the views that `rea view` shows, or `format: {first}` for the first ones"
        ))),
    }
}

pub(crate) fn grade(task: &Task, subject: &Subject) -> Result<Vec<Verdict>, Error> {
    Ok(in_its_views(task, subject)?.0)
}

impl Task {
    /// The task with a `format`, which a bundle needs. If it names none, it gets the one that `states` show it to have.
    pub fn with_format_for(&self, states: &[Subject]) -> Result<Self, Error> {
        if self.names_format() {
            return Ok(self.clone());
        }
        for state in states {
            if let (_, Some(format)) = in_its_views(self, state)? {
                return Ok(self.in_format(format));
            }
        }
        Ok(self.in_newest_format())
    }
}
