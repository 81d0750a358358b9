//! Telling whether a mistake made a near miss, or only took another way to the same end.

use rea_capture::{Mistake, Take};
use rea_check::{Task, grade};
use rea_core::{Error, is_hidden};
use rea_draft::draft;
use rea_evidence::Role;

use super::Lab;

/// What a replay that is neither right nor wrong is kept as a take of, so that no task counts it among its own.
pub(crate) fn doubts_of(task: &str) -> String {
    format!("{task}?")
}

/// A task without the checks that only follow a guess.
fn sure(task: &Task) -> Task {
    let mut sure = task.clone();
    task.open_questions().for_each(|question| sure.follow(question, "no"));
    sure
}

impl Lab<'_> {
    /// Keeps a mistake's take as a near miss if it is surely wrong: the checks reject it, or it has saved a mistyped
    /// value of the prompt. A check made from any other might fail right work, so that one is kept for a question.
    pub(super) fn judge(&mut self, mistake: &Mistake, made: &Take) -> Result<(), Error> {
        let (Some(task), state) = (&self.checks, self.subject(&made.state)) else { return Ok(()) };
        if grade(&sure(task), &state)?.iter().any(|verdict| !verdict.passed) {
            return self.keep(made, Role::Wrong, &mistake.label);
        }
        let mut differences = self.changes(&self.evidence.done.state, &made.state)?;
        differences.retain(|change| !is_hidden(&change.file) || self.is_checked(&change.file));
        let is_saved = |(meant, typed): &(String, String)| {
            self.task.prompt.contains(meant) && differences.iter().any(|change| change.what.contains(typed))
        };
        if mistake.mistyped.as_ref().is_some_and(is_saved) {
            return self.keep(made, Role::Wrong, &mistake.label);
        }
        let asked = task.questions.len();
        self.evidence.doubtful.push(rea_draft::NamedState { name: mistake.what.clone(), state });
        match draft(&self.task.name, &self.evidence).ok().filter(|it| it.task.questions.len() > asked) {
            Some(drafted) => {
                self.checks = Some(drafted.task);
                self.keep_as(made, (Role::Wrong, &doubts_of(&self.task.name)), &mistake.label)
            }
            None => {
                self.evidence.doubtful.pop();
                Ok(())
            }
        }
    }
}
