//! Recording takes, keeping them as checkpoints, and ending the session.

use std::time::Instant;

use rea_computer::Hour;
use rea_core::{Error, ErrorKind, check_name, is_hidden};
use rea_evidence::{Capture, Expected, Manifest, Role, State, TaskRecord};

use super::state::{Session, not_recording};
use crate::run::Take;
use crate::snapshot::snapshot;
use crate::validate::check_task_name;

impl Session {
    /// Starts the app from the seed, and records what is done to it.
    pub fn begin_take(&mut self) -> Result<(), Error> {
        if self.is_in_setup() {
            return Err(Error::input("a take starts from the seed, which has not been taken"));
        }
        let began = Instant::now();
        if !self.fresh {
            self.launch(&self.start.clone(), Hour::Attempt)?;
        }
        self.record()?;
        tracing::info!(task = self.task, ms = began.elapsed().as_millis() as u64, "began a take");
        Ok(())
    }

    /// Returns the home as it is now, once its files have stopped changing. The recording continues.
    pub fn peek(&self) -> Result<State, Error> {
        let last_input = self.player().as_ref().map(|player| player.journal.last_input);
        let keep = |home| self.writer.store(&home);
        Ok(snapshot(&self.computer, &self.limits, last_input.unwrap_or_else(Instant::now), keep)?.state)
    }

    /// Ends the take once its files have stopped changing. If the wait is interrupted, the take continues.
    pub fn end_take(&mut self, role: Role) -> Result<Take, Error> {
        if self.is_in_setup() {
            return Err(not_recording());
        }
        // A question or an impossible task need not write any file, so its take ends like an idle one, with no wait.
        let expects_reply = self.task.as_ref().is_some_and(|task| self.manifest().expected.contains_key(task));
        let role = if expects_reply { Role::Idle } else { role };
        let mut player = self.stop_recording()?;
        let began = Instant::now();
        let ended = self.run()?.end(&mut player, &self.start, role, &self.writer).and_then(|take| {
            self.note_opened()?;
            Ok(take)
        });
        match &ended {
            Ok(take) => {
                let ms = began.elapsed().as_millis() as u64;
                tracing::info!(task = self.task, steps = take.activity.steps.len(), ms, "ended a take");
            }
            Err(error) if error.is(ErrorKind::Interrupted) => *self.player() = Some(player),
            Err(_) => {}
        }
        ended
    }

    /// Sets the reply that a task expects, which makes it a question or an impossible task. `None` makes it a plain
    /// task.
    pub fn expect(&mut self, task: &str, expected: Option<Expected>) {
        let by_task = &mut self.writer.manifest.expected;
        match expected {
            Some(expected) => by_task.insert(task.to_owned(), expected),
            None => by_task.remove(task),
        };
    }

    /// Removes a task, its takes and the notes about them. The change reaches the disk when the capture is next sealed.
    pub fn forget(&mut self, task: &str) {
        self.writer.manifest.tasks.retain(|known| known.name != task);
        let own = self.manifest().checkpoints.iter().filter(|checkpoint| checkpoint.task.as_deref() == Some(task));
        for name in Vec::from_iter(own.filter(|take| take.role != Role::Seed).map(|take| take.name.clone())) {
            self.forget_checkpoint(&name);
        }
    }

    /// Removes all that the capture has of a task or a chain, its own seed too.
    pub(crate) fn forget_wholly(&mut self, task: &str) {
        self.forget(task);
        self.expect(task, None);
        self.writer.manifest.after.remove(task);
        self.writer.manifest.chains.remove(task);
        if self.writer.manifest.own_starts.remove(task).is_some() {
            self.forget_checkpoint(&format!("{task}.seed"));
        }
    }

    /// Removes each task and chain that was recorded from the end of `task`, directly or not.
    pub(crate) fn forget_followers(&mut self, task: &str) {
        for follower in self.manifest().all_followers(task) {
            self.forget_wholly(&follower);
        }
    }

    /// Puts an earlier copy of the manifest back, which forgets everything that was recorded since.
    pub(crate) fn roll_back(&mut self, earlier: Manifest) {
        self.writer.manifest = earlier;
    }

    /// Removes one checkpoint and the notes about it.
    pub(crate) fn forget_checkpoint(&mut self, name: &str) {
        self.writer.manifest.checkpoints.retain(|checkpoint| checkpoint.name != name);
        self.writer.manifest.scripted.remove(name);
        self.forget_notes(name);
    }

    fn forget_notes(&mut self, checkpoint: &str) {
        self.writer.manifest.notes.retain(|note| !note.contains(&format!("`{checkpoint}`")));
    }

    /// Notes that the next checkpoint of this name is a scenario's. From its seal on, the capture counts as unfinished
    /// until [`Self::finish`].
    pub(crate) fn note_script(&mut self, checkpoint: &str, digest: String) {
        self.writer.manifest.scripted.insert(checkpoint.to_owned(), digest);
        self.writer.manifest.complete = false;
    }

    /// Seals a take into the capture, and returns the name of its checkpoint. `label` distinguishes it from the
    /// task's other takes.
    pub fn keep(&mut self, take: &Take, role: Role, task: &TaskRecord, label: Option<&str>) -> Result<String, Error> {
        check_task_name(&task.name)?;
        if let Some(label) = label {
            check_name("a take", label)?;
        }
        let name = self.name_for_take(role, &task.name, label);
        self.keep_as(&name, take, role, task)?;
        Ok(name)
    }

    /// Seals a take into the capture as the checkpoint `name`, in place of any of that name.
    pub(crate) fn keep_as(&mut self, name: &str, take: &Take, role: Role, task: &TaskRecord) -> Result<(), Error> {
        match self.writer.manifest.tasks.iter_mut().find(|known| known.name == task.name) {
            Some(known) if name == task.name => known.clone_from(task),
            Some(_) => {}
            None => self.writer.manifest.tasks.push(task.clone()),
        }
        self.forget_notes(name);
        // The note names a visible file, which is likely the person's work, in preference to a hidden one.
        if let Some(path) = take.unclosed.iter().min_by_key(|path| is_hidden(path)) {
            let more = if take.unclosed.len() > 1 { " and other files" } else { "" };
            self.note(format!("The app keeps {path}{more} open for writing, so in a take it may be half written."));
        }
        if role == Role::Right {
            for title in &take.left_open {
                self.note(format!("The dialog {title:?} was still open when `{name}` ended. Was the task finished?"));
            }
        }
        // An idle take from the shared seed serves every task, so it is not tied to this one.
        let is_shared = role == Role::Idle && self.owner.is_none();
        let of_task = if is_shared { None } else { Some(task.name.as_str()) };
        let Take { state, activity, screenshot, stills, .. } = take;
        let stills = stills.for_steps(activity.steps.len());
        self.writer.checkpoint_with_stills(
            (name, role, of_task),
            state,
            Some(screenshot),
            &stills,
            activity.clone(),
        )?;
        self.ended = Some(name.to_owned());
        Ok(())
    }

    /// Returns an unused checkpoint name for a take. A task's first right take is named after the task alone.
    fn name_for_take(&self, role: Role, task: &str, label: Option<&str>) -> String {
        let checkpoints = &self.manifest().checkpoints;
        let stem = match (role, label) {
            (Role::Right, _) if !checkpoints.iter().any(|checkpoint| checkpoint.is_take(task, role)) => task.to_owned(),
            (_, Some(label)) => format!("{task}.{label}"),
            (Role::Right, None) => format!("{task}.again"),
            (Role::Idle, None) => "idle".to_owned(),
            _ => format!("{task}.near-miss"),
        };
        let mut name = stem.clone();
        let mut number = 1;
        while checkpoints.iter().any(|checkpoint| checkpoint.name == name) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }

    /// Opens the capture as it was last sealed.
    pub(crate) fn sealed(&self) -> Result<Capture, Error> {
        self.writer.sealed()
    }

    /// Stops the computer, and marks the capture complete.
    pub fn finish(mut self) -> Result<Capture, Error> {
        self.finish_noting_software();
        self.writer.finish()
    }

    /// Stops the computer, and removes the capture.
    pub fn discard(self) -> Result<(), Error> {
        self.writer.discard()
    }
}
