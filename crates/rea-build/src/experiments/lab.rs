//! The state that one task's experiments share: the evidence so far, its draft, and the takes that are kept.

use std::time::Duration;

use rea_capture::{Conditions, Take};
use rea_check::{Subject, Task, Verdict, grade};
use rea_computer::System;
use rea_core::{Error, Limits};
use rea_draft::{Difference, Evidence, NamedState, Trial, explain, propose};
use rea_evidence::{Activity, Capture, CaptureWriter, Checkpoint, Expected, Role, State, TaskRecord};

use super::replays::{Attempt, Replays};
use crate::evidence::of_task;

/// One task's experiments, while they are being run.
pub(super) struct Lab<'a> {
    pub(super) system: &'a System,
    pub(super) capture: &'a Capture,
    pub(super) task: &'a TaskRecord,
    /// The steps and writes of the task's demonstration.
    pub(super) shown: &'a Activity,
    pub(super) limits: Limits,
    pub(super) replays: Replays<'a>,
    /// Stores the replays that are chosen to be kept beside the capture.
    pub(super) writer: CaptureWriter,
    /// The recorded takes, and the right and idle replays that have been kept so far.
    pub(super) evidence: Evidence,
    /// The task as drafted from `evidence`, or `None` if drafting failed.
    pub(super) checks: Option<Task>,
}

/// The task as it would be proposed from `evidence`, or `None` if none can be.
pub(super) fn proposal(task: &TaskRecord, evidence: &Evidence) -> Option<Task> {
    propose(&task.name, &task.prompt, evidence).and_then(|goals| goals.bind(evidence.basis()?)).ok()
}

impl Lab<'_> {
    /// Conditions with the recording's full waits. The replay waits for a save, unless the task expects a reply.
    pub(super) fn in_full(&self) -> Conditions {
        Conditions::new(if self.evidence.expected.is_some() { Role::Idle } else { Role::Right }, self.limits)
    }

    /// Conditions for replaying the demonstration, and then quitting the app.
    pub(super) fn again(&self, another_day: bool) -> Conditions {
        let mut conditions = self.in_full();
        conditions.another_day = another_day;
        conditions.then_quit = true;
        conditions
    }

    /// Conditions with a short timeout, about twice the recording's longest wait. Most mistakes, and some detours, end
    /// in a wait for something that never comes.
    pub(super) fn briefly(&self, role: Role) -> Conditions {
        let mut conditions = if role == Role::Right { self.in_full() } else { Conditions::new(role, self.limits) };
        let slowest = Duration::from_millis(self.shown.ready_ms).max(self.linger());
        conditions.limits.wait_seconds = self.limits.wait_seconds.min(3 + (slowest * 2).as_secs());
        conditions.linger = self.linger();
        conditions
    }

    /// The checked file that the demonstration wrote last, and how long after its last input.
    pub(super) fn last_write(&self) -> Option<(&str, Duration)> {
        let (path, delay) = self.shown.last_write(|path| self.is_checked(path))?;
        Some((path, Duration::from_millis(delay)))
    }

    /// How long a replay waits for a late save: 1.5 times as long as the demonstration's last save took.
    pub(super) fn linger(&self) -> Duration {
        self.last_write().map_or(Duration::ZERO, |(_, delay)| delay * 3 / 2)
    }

    pub(super) fn is_checked(&self, path: &str) -> bool {
        self.checks.iter().flat_map(Task::files).any(|file| rea_core::is_within(path, file))
    }

    /// Returns `state` ready for grading, with the task's right reply.
    pub(super) fn subject(&self, state: &State) -> Subject {
        Subject::new(state.clone(), self.limits)
            .with_reply(self.evidence.expected.as_ref().map(Expected::right).unwrap_or_default())
    }

    /// Returns how `new` differs from `old`, leaving out the changes that the app makes by itself.
    pub(super) fn changes(&self, old: &Subject, new: &State) -> Result<Vec<Difference>, Error> {
        let explained = explain(old, &self.subject(new), &self.task.prompt, false);
        Ok(explained.map_err(|error| of_task(&self.task.name, error))?.changes)
    }

    /// Describes the first check that a take fails, if it fails any.
    pub(super) fn failure(&self, take: &Take) -> Result<Option<String>, Error> {
        let Some(task) = &self.checks else { return Ok(None) };
        let failed = grade(task, &self.subject(&take.state))?.into_iter().find(|verdict| !verdict.passed);
        Ok(failed.map(|Verdict { id, expected, found, .. }| {
            format!("the check {id} expected {expected}, and found {found}")
        }))
    }

    /// Whether a replay reached its end and passes every check.
    pub(super) fn is_done(&self, attempt: &Attempt) -> Result<bool, Error> {
        let Ok(made) = attempt else { return Ok(false) };
        Ok(self.failure(&made.take)?.is_none())
    }

    /// Keeps a right or an idle take, if the checks can be drafted to agree with it. Returns whether it was kept.
    pub(super) fn admit(&mut self, take: &Take, role: Role, label: &str) -> Result<bool, Error> {
        let name = Checkpoint::experiment_name(&self.task.name, label);
        let state =
            if role == Role::Idle { Subject::new(take.state.clone(), self.limits) } else { self.subject(&take.state) };
        self.takes_mut(role).push(NamedState { name: name.clone(), state: state.clone() });
        let agrees = |task: &Task| Trial::of(task, &name, &state, role == Role::Right).is_ok_and(|it| it.agrees());
        let agreeing = proposal(self.task, &self.evidence).filter(agrees);
        if agreeing.is_none() && self.checks.is_some() {
            self.takes_mut(role).pop();
            return Ok(false);
        }
        self.checks = agreeing;
        self.keep(take, role, label)?;
        Ok(true)
    }

    fn takes_mut(&mut self, role: Role) -> &mut Vec<NamedState> {
        if role == Role::Idle { &mut self.evidence.idle } else { &mut self.evidence.right }
    }

    /// Stores a replay as a take of this task.
    pub(super) fn keep(&mut self, take: &Take, role: Role, label: &str) -> Result<(), Error> {
        let name = Checkpoint::experiment_name(&self.task.name, label);
        let state = self.writer.store(&take.state)?;
        let of = Some(self.task.name.as_str());
        self.writer.checkpoint((&name, role, of), &state, Some(&take.screenshot), take.activity.clone())
    }

    /// Adds a note for the author, which the draft shows as a warning.
    pub(super) fn note(&mut self, note: String) {
        self.writer.manifest.notes.push(note);
    }
}
