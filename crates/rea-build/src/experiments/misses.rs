//! Telling whether a mistake made a near miss, or only took another way to the same end.

use rea_capture::{Mistake, Take};
use rea_check::{Task, grade};
use rea_core::{Error, is_hidden};
use rea_draft::draft;
use rea_evidence::Role;

use super::lab::Lab;
use crate::evidence::doubts_of;

/// Returns `task` without the checks that rest on the guessed answer to an open question.
fn sure(task: &Task) -> Task {
    let mut sure = task.clone();
    for question in task.open_questions() {
        sure.follow(question, "no");
    }
    sure
}

impl Lab<'_> {
    /// Keeps a mistake's take as a near miss if it is surely wrong: the checks reject it, or it saved a mistyped value
    /// of the prompt. Any other take may be right work, so it is kept only if it raises a question for the author.
    pub(super) fn judge(&mut self, mistake: &Mistake, made: &Take) -> Result<(), Error> {
        let Some(task) = &self.checks else { return Ok(()) };
        let state = self.subject(&made.state);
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
        match draft(&self.task.name, &self.evidence).ok().filter(|drafted| drafted.task.questions.len() > asked) {
            Some(drafted) => {
                self.checks = Some(drafted.task);
                self.keep_as(made, Role::Wrong, &doubts_of(&self.task.name), &mistake.label)
            }
            None => {
                self.evidence.doubtful.pop();
                Ok(())
            }
        }
    }
}
