//! Learning about a task by running its recording again: what varies, what a near miss looks like, what the app needs.
//!
//! A take that rea makes has no person to vouch for it, so each is kept only once its label is beyond doubt.

mod advice;
mod detours;
mod misses;
mod packages;
mod replays;

use std::time::Duration;

use rea_capture::{Conditions, Detours, Replayed, Take, candidates, mistakes};
use rea_check::{Subject, Task, Test, grade};
use rea_computer::System;
use rea_core::{Error, Limits, Progress};
use rea_draft::{Difference, Evidence, draft, explain};
use rea_evidence::{Activity, Capture, CaptureWriter, Checkpoint, Expected, Role, State, TaskRecord, move_capture};

use self::replays::{Attempt, Replays};
use crate::drafting::{evidence_of, of_task};
use crate::parallel::in_parallel;

pub(crate) use self::misses::doubts_of;
pub(crate) use self::replays::blank_manifest;

struct Lab<'a> {
    system: &'a System,
    capture: &'a Capture,
    task: &'a TaskRecord,
    /// The demonstration.
    shown: &'a Activity,
    limits: Limits,
    replays: Replays<'a>,
    /// Those that are chosen to be kept for good.
    writer: CaptureWriter,
    /// The recorded takes, and the right and idle ones that have been kept here.
    evidence: Evidence,
    /// What `evidence` drafts to, if anything.
    checks: Option<Task>,
}

/// Runs the experiments on a task and keeps them beside the capture, in place of any earlier ones. If that is
/// stopped, the next run goes on from the replays that had finished.
pub(crate) fn run(
    system: &System,
    capture: &Capture,
    task: &TaskRecord,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let Some(shown) = capture.takes(&task.name, Role::Right).next() else { return Ok(()) };
    let system = &rea_capture::system_of(system, capture.manifest(), progress)?;
    progress.stage(&format!("reading the takes of {}", task.name));
    let evidence = evidence_of(capture, &task.name, &task.prompt, &limits, false)?;
    let checks = draft(&task.name, &evidence).ok().map(|drafted| drafted.task);
    let (replays, mut manifest) = (Replays::of(system, capture, &task.name), blank_manifest(capture));
    manifest.tasks.push(task.clone());
    let writer = CaptureWriter::create(&replays.fresh("chosen")?, manifest)?;
    let mut lab = Lab { system, capture, task, shown: &shown.activity, limits, replays, writer, evidence, checks };
    lab.run(progress)?;
    move_capture(lab.writer.finish()?.dir(), &capture.experiments_dir(&task.name))?;
    lab.replays.clear()
}

impl Lab<'_> {
    fn run(&mut self, progress: &dyn Progress) -> Result<(), Error> {
        let (name, steps) = (self.task.name.as_str(), &self.shown.steps[..]);
        // These two tie the experiments to the recording that they were made from.
        for (checkpoint, role, of) in [("seed", Role::Seed, None), (name, Role::Right, Some(name))] {
            let state = self.writer.store(&self.capture.state(checkpoint)?)?;
            self.writer.checkpoint((checkpoint, role, of), &state, None, Activity::default())?;
        }
        // With no checks, all that is left to find out is why.
        let is_done_by_hand = self
            .checks
            .iter()
            .flat_map(|it| &it.checks)
            .any(|it| it.role() == rea_check::CheckRole::Goal && !matches!(it.test, Test::Reply(_)));
        let mistakes = if is_done_by_hand { mistakes(steps, &self.task.prompt) } else { Vec::new() };
        let optional = candidates(self.system, self.capture.manifest());
        let masks = self.system.sandbox && self.checks.is_some() && !optional.is_empty();
        let detours = Detours::of(steps, &self.main_window());
        let mut plan = vec![(steps, self.again(true)), (&detours.idle_save[..], self.briefly(Role::Idle))];
        let looks_around = self.has_content_among_view_state();
        plan.extend(looks_around.then(|| (&detours.looking_around[..], self.briefly(Role::Right))));
        let dialog = detours.untouched_dialog.as_deref().filter(|_| self.checks_settings());
        plan.extend(dialog.map(|steps| (steps, self.briefly(Role::Idle))));
        plan.extend(masks.then(|| (steps, self.without(&optional))));
        plan.extend(mistakes.iter().map(|mistake| (&mistake.steps[..], self.briefly(Role::Wrong))));
        let kept = plan.iter().filter(|(steps, conditions)| self.replays.has(steps, conditions)).count();
        let kept = if kept > 0 { format!(", {kept} of them kept from before") } else { String::new() };
        progress.stage(&format!("experimenting on {name}: {} replays{kept}", plan.len()));
        let attempts =
            in_parallel(self.system, &plan, progress, |(steps, conditions)| self.replays.attempt(steps, conditions, 0));
        let mut attempts = attempts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter();
        let mut next = || attempts.next().expect("there is one for each of the plan's");

        progress.stage(&format!("comparing the replays of {name} with its recording"));
        let (again, idle) = (next(), next());
        let Some(again) = self.settle_replay(again, progress)? else { return Ok(()) };
        self.advise(&again)?;
        self.settle_idle(idle, &detours)?;
        if looks_around {
            self.settle_looking_around(&next())?;
        }
        if dialog.is_some() {
            self.settle_dialog(&next())?;
        }
        if masks {
            self.find_packages(&optional, &next(), progress)?;
        } else if !self.system.sandbox && !optional.is_empty() {
            self.note(
                "With no sandbox, rea cannot find out whether the app needs packages that it does not depend on."
                    .into(),
            );
        }
        progress.stage(&format!("judging the mistakes in {name}"));
        mistakes.iter().enumerate().try_for_each(|(at, mistake)| {
            self.system.check_cancelled()?;
            progress.advance(at, mistakes.len());
            next().map_or(Ok(()), |made| self.judge(mistake, &made.take))
        })
    }

    /// Those of the recording, in which a right take waits for a save unless it may be only looking for an answer.
    fn in_full(&self) -> Conditions {
        Conditions::new(if self.evidence.expected.is_some() { Role::Idle } else { Role::Right }, self.limits)
    }

    fn again(&self, another_day: bool) -> Conditions {
        let mut conditions = self.in_full();
        (conditions.another_day, conditions.then_quit) = (another_day, true);
        conditions
    }

    /// Most mistakes end in a wait for something that never comes, and a detour may, so they wait only a few times as
    /// long as the recording had to.
    fn briefly(&self, role: Role) -> Conditions {
        let mut conditions = if role == Role::Right { self.in_full() } else { Conditions::new(role, self.limits) };
        let slowest = Duration::from_millis(self.shown.ready_ms).max(self.linger());
        conditions.limits.wait_seconds = self.limits.wait_seconds.min(3 + (slowest * 2).as_secs());
        conditions.linger = self.linger();
        conditions
    }

    /// The checked file that the demonstration wrote last, and how long after its last input.
    fn last_write(&self) -> Option<(&str, Duration)> {
        let (path, delay) = self.shown.last_write(|path| self.is_checked(path))?;
        Some((path, Duration::from_millis(delay)))
    }

    fn linger(&self) -> Duration {
        self.last_write().map_or(Duration::ZERO, |(_, delay)| delay * 3 / 2)
    }

    fn is_checked(&self, path: &str) -> bool {
        self.checks.iter().flat_map(Task::files).any(|file| rea_core::is_within(path, file))
    }

    fn subject(&self, state: &State) -> Subject {
        Subject::new(state.clone(), self.limits)
            .with_reply(self.evidence.expected.as_ref().map(Expected::right).unwrap_or_default())
    }

    /// How `new` differs from `old`, churn aside.
    fn changes(&self, old: &Subject, new: &State) -> Result<Vec<Difference>, Error> {
        let explained = explain(old, &self.subject(new), &self.task.prompt, false);
        Ok(explained.map_err(|cause| of_task(&self.task.name, cause))?.changes)
    }

    /// The first check that a take fails, and what it found.
    fn failure(&self, take: &Take) -> Result<Option<String>, Error> {
        let verdicts = self.checks.as_ref().map(|checks| grade(checks, &self.subject(&take.state))).transpose()?;
        let failed = verdicts.into_iter().flatten().find(|verdict| !verdict.passed);
        Ok(failed.map(|it| format!("the check {} expected {}, and found {}", it.id, it.expected, it.found)))
    }

    fn is_done(&self, attempt: &Attempt) -> Result<bool, Error> {
        attempt.as_ref().map_or(Ok(false), |made| Ok(self.failure(&made.take)?.is_none()))
    }

    /// Keeps a second right take, from another day if the app allows it. One that fails the checks may have gone
    /// astray by chance, so it loosens them only if the next one fails too.
    fn settle_replay(&mut self, first: Attempt, progress: &dyn Progress) -> Result<Option<Replayed>, Error> {
        let (mut attempt, mut problems) = (Some(first), Vec::new());
        for another_day in [true, false] {
            let retry = |lab: &Self, time| {
                progress.stage(&format!("replaying {} again", lab.task.name));
                lab.replays.attempt(&lab.shown.steps, &lab.again(another_day), time)
            };
            let mut made = attempt.take().map_or_else(|| retry(self, 0), Ok)?;
            if made.is_ok() && !self.is_done(&made)? {
                made = retry(self, 1)?;
            }
            match made {
                Ok(made) => {
                    let failure = self.failure(&made.take)?;
                    if self.admit(&made.take, Role::Right, "replay")? {
                        self.tell_of_replay(failure, problems.pop());
                        return Ok(Some(made));
                    }
                    problems.push(failure.unwrap_or("its end state cannot be told from a wrong one".into()));
                }
                Err(problem) => problems.push(problem.to_string()),
            }
        }
        let (name, problem) = (&self.task.name, problems.pop().unwrap_or_default());
        self.note(format!("The steps of {name} do not do the task when they are run again: {problem}."));
        Ok(None)
    }

    /// Keeps a right or an idle take, if the checks can be drafted to agree with it.
    fn admit(&mut self, take: &Take, role: Role, label: &str) -> Result<bool, Error> {
        let name = Checkpoint::experiment_name(&self.task.name, label);
        let given = rea_draft::NamedState {
            name: name.clone(),
            state: if role == Role::Idle {
                Subject::new(take.state.clone(), self.limits)
            } else {
                self.subject(&take.state)
            },
        };
        fn takes(evidence: &mut Evidence, role: Role) -> &mut Vec<rea_draft::NamedState> {
            if role == Role::Idle { &mut evidence.idle } else { &mut evidence.right }
        }
        takes(&mut self.evidence, role).push(given);
        let drafted = draft(&self.task.name, &self.evidence).ok();
        let agreeing = drafted.filter(|it| it.trials.iter().all(|trial| trial.state != name || trial.agrees()));
        if agreeing.is_none() && self.checks.is_some() {
            takes(&mut self.evidence, role).pop();
            return Ok(false);
        }
        self.checks = agreeing.map(|drafted| drafted.task);
        self.keep(take, role, label).map(|()| true)
    }

    fn keep(&mut self, take: &Take, role: Role, label: &str) -> Result<(), Error> {
        self.keep_as(take, (role, &self.task.name), label)
    }

    fn keep_as(&mut self, take: &Take, (role, of): (Role, &str), label: &str) -> Result<(), Error> {
        let name = Checkpoint::experiment_name(&self.task.name, label);
        let (screenshot, activity) = (Some(&take.screenshot[..]), take.activity.clone());
        let state = self.writer.store(&take.state)?;
        self.writer.checkpoint((&name, role, Some(of)), &state, screenshot, activity)
    }

    fn note(&mut self, note: String) {
        self.writer.manifest.notes.push(note);
    }
}
