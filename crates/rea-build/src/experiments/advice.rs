//! What the experiments have to tell a task's author.

use std::time::Duration;

use rea_capture::Replayed;
use rea_core::Error;
use rea_draft::Difference;
use rea_evidence::State;

use super::lab::Lab;

/// The author is told of a write that comes later than this after the last input.
const LATE: Duration = Duration::from_secs(3);

impl Lab<'_> {
    /// Notes what was odd about the replay of the demonstration. `failure` is the check that the replay failed before
    /// the draft allowed for it. `on_another_day` is what went wrong with the app's clock set to another day.
    pub(super) fn tell_of_replay(&mut self, failure: Option<String>, on_another_day: Option<String>) {
        let name = &self.task.name;
        if let Some(failure) = failure {
            self.note(format!(
                "Replays of {name} end differently from its recording, so a proposal would allow for this: {failure}."
            ));
        }
        if let Some(problem) = on_another_day {
            self.note(match self.capture.manifest().world.today {
                Some(_) => format!(
                    "The steps of {name} work in the morning, and not at noon: {problem}. The task may depend on the \
                     time of day, which `today` does not fix."
                ),
                None => format!(
                    "The steps of {name} work today, and not with the app's clock on another day: {problem}. The task \
                     may depend on the date, so that it needs `today`, or the app may not bear a moved clock."
                ),
            });
        }
    }

    /// Notes what the `replay` shows that could trouble an agent: dialogs at the start, late saves, and saves on quit.
    pub(super) fn advise(&mut self, replay: &Replayed) -> Result<(), Error> {
        let name = &self.task.name;
        let when = if self.capture.manifest().world.today.is_some() { "later in the day" } else { "on another day" };
        for title in &replay.greetings {
            if !self.capture.manifest().notes.iter().any(|note| note.contains(&format!("{title:?}"))) {
                self.note(format!(
                    "The dialog {title:?} greets the start {when}. Turn it off in the setup, or every agent \
                     has to close it."
                ));
            }
        }
        if let Some((path, delay)) = self.last_write().filter(|(_, delay)| *delay > LATE) {
            self.note(format!(
                "In {name}, {path} reached the disk {} s after the last input. Grading waits longer for that.",
                delay.as_secs()
            ));
        }
        if let Some(after_quit) = &replay.after_quit {
            let before = self.task_in(&replay.take.state)?;
            let is_new = |new: &Difference| before.iter().all(|old| old.file != new.file || old.what != new.what);
            if let Some(Difference { file, what, .. }) = self.task_in(after_quit)?.into_iter().find(is_new) {
                self.note(format!(
                    "In {name}, this reaches {file} only when the app quits: {what}. An agent leaves the app running, \
                     so have the prompt ask for it to be closed, and close it in the last step."
                ));
            }
        }
        Ok(())
    }

    /// Returns the changes since the seed that the prompt asks for. If no checks could be drafted, it also returns any
    /// that look like a task.
    fn task_in(&self, state: &State) -> Result<Vec<Difference>, Error> {
        let mut changes = self.changes(&self.evidence.seed.state, state)?;
        changes.retain(|change| change.asked || change.task && self.checks.is_none());
        changes.sort_by_key(|change| !change.asked);
        Ok(changes)
    }
}
