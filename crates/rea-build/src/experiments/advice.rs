//! What the experiments have to tell a task's author.

use std::time::Duration;

use rea_capture::Replayed;
use rea_core::Error;
use rea_draft::Difference;
use rea_evidence::State;

use super::Lab;

/// A write that comes later than this after the last input is worth knowing of.
const LATE: Duration = Duration::from_secs(3);

impl Lab<'_> {
    /// `failure` is what the second right take failed before it was admitted, and `on_another_day` is why it had to be
    /// made today.
    pub(super) fn tell_of_replay(&mut self, failure: Option<String>, on_another_day: Option<String>) {
        let name = &self.task.name;
        if let Some(failure) = failure {
            self.note(format!(
                "Replays of {name} end differently from its recording, so the draft allows for this: {failure}."
            ));
        }
        if let Some(problem) = on_another_day {
            self.note(format!(
                "The steps of {name} work today, and not with the app's clock on another day: {problem}. The task may \
                 depend on the date, or the app may not bear a moved clock."
            ));
        }
    }

    pub(super) fn advise(&mut self, again: &Replayed) -> Result<(), Error> {
        let name = &self.task.name;
        let known = |title: &&String| self.capture.manifest().notes.iter().any(|it| it.contains(&format!("{title:?}")));
        let greeting = |title| {
            format!(
                "The dialog {title:?} greets the start on another day. Turn it off in the setup, or every agent has to close it."
            )
        };
        let mut notes: Vec<_> = again.greetings.iter().filter(|title| !known(title)).map(greeting).collect();
        if let Some((path, delay)) = self.last_write().filter(|(_, delay)| *delay > LATE) {
            notes.push(format!(
                "In {name}, {path} reached the disk {} s after the last input. Grading waits longer for that.",
                delay.as_secs()
            ));
        }
        if let Some(after_quit) = &again.after_quit {
            let before = self.task_in(&again.take.state)?;
            let is_new =
                |change: &&Difference| before.iter().all(|old| (&old.file, &old.what) != (&change.file, &change.what));
            notes.extend(self.task_in(after_quit)?.iter().find(is_new).map(|Difference { file, what, .. }| {
                format!(
                    "In {name}, this reaches {file} only when the app quits: {what}. An agent leaves the app running, so \
                     have the prompt ask for it to be closed, and close it in the last step."
                )
            }));
        }
        notes.into_iter().for_each(|note| self.note(note));
        Ok(())
    }

    /// The changes since the seed that the prompt accounts for. If nothing could be drafted, any that look like a task.
    fn task_in(&self, state: &State) -> Result<Vec<Difference>, Error> {
        let mut changes = self.changes(&self.evidence.seed.state, state)?;
        changes.retain(|change| change.asked || change.task && self.checks.is_none());
        changes.sort_by_key(|change| !change.asked);
        Ok(changes)
    }
}
