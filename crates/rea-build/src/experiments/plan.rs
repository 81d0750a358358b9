//! Which replays are made of a task, and the order in which their results are judged.

use rea_capture::{Detours, Replayed, candidates, mistakes};
use rea_computer::System;
use rea_core::{Error, Limits, Progress};
use rea_evidence::{Activity, Capture, CaptureWriter, Role, TaskRecord, move_capture};

use super::lab::{Lab, proposal};
use super::replays::{Attempt, Replays, blank_manifest};
use crate::evidence::evidence_of;
use crate::parallel::in_parallel;

/// Runs the experiments on a task and stores them beside the capture, replacing any earlier ones. After an
/// interruption, the next run reuses the replays that had finished.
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
    let evidence = evidence_of(capture, &task.name, &limits, false)?;
    let checks = proposal(task, &evidence);
    let replays = Replays::of(system, capture, &task.name);
    let mut manifest = blank_manifest(capture);
    manifest.tasks.push(task.clone());
    let writer = CaptureWriter::create(&replays.fresh("chosen")?, manifest)?;
    let mut lab = Lab { system, capture, task, shown: &shown.activity, limits, replays, writer, evidence, checks };
    lab.run(progress)?;
    move_capture(lab.writer.finish()?.dir(), &capture.experiments_dir(&task.name))?;
    lab.replays.clear()
}

impl Lab<'_> {
    fn run(&mut self, progress: &dyn Progress) -> Result<(), Error> {
        let name = self.task.name.as_str();
        let steps = &self.shown.steps[..];
        // Copies of the seed and the demonstration tie the experiments to the recording that they were made from.
        for (checkpoint, role, of) in [("seed", Role::Seed, None), (name, Role::Right, Some(name))] {
            let state = self.writer.store(&self.capture.state(checkpoint)?)?;
            self.writer.checkpoint((checkpoint, role, of), &state, None, Activity::default())?;
        }
        // Mistakes in the steps are worth replaying only if a goal depends on the steps, and not just on the reply.
        let has_goal_on_files = self.checks.iter().any(|task| !task.files().is_empty());
        let mistakes = if has_goal_on_files { mistakes(steps, &self.task.prompt) } else { Vec::new() };
        let optional = candidates(self.system, self.capture.manifest());
        let masks = self.system.sandbox && self.checks.is_some() && !optional.is_empty();
        let detours = Detours::of(steps, &self.main_window());
        let looks_around = self.has_content_among_view_state();
        let dialog = if self.checks_settings() { detours.untouched_dialog.as_deref() } else { None };

        let mut plan = vec![(steps, self.again(true)), (&detours.idle_save[..], self.briefly(Role::Idle))];
        if looks_around {
            plan.push((&detours.looking_around, self.briefly(Role::Right)));
        }
        if let Some(dialog) = dialog {
            plan.push((dialog, self.briefly(Role::Idle)));
        }
        if masks {
            plan.push((steps, self.without(&optional)));
        }
        for mistake in &mistakes {
            plan.push((&mistake.steps, self.briefly(Role::Wrong)));
        }
        let kept = plan.iter().filter(|(steps, conditions)| self.replays.has(steps, conditions)).count();
        let kept = if kept > 0 { format!(", {kept} of them kept from before") } else { String::new() };
        progress.stage(&format!("experimenting on {name}: {} replays{kept}", plan.len()));
        let attempts =
            in_parallel(self.system, &plan, progress, |(steps, conditions)| self.replays.attempt(steps, conditions, 0));
        let mut attempts = attempts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter();
        let mut next = || attempts.next().expect("each entry of the plan has an attempt");

        progress.stage(&format!("comparing the replays of {name} with its recording"));
        let Some(replay) = self.settle_replay(next(), progress)? else { return Ok(()) };
        self.advise(&replay)?;
        self.settle_idle(next(), &detours)?;
        self.save_other_documents()?;
        if looks_around {
            self.settle_looking_around(&next())?;
        }
        if dialog.is_some() {
            self.settle_dialog(&next())?;
        }
        if masks {
            self.find_packages(&optional, &next(), progress)?;
        } else if !self.system.sandbox && !optional.is_empty() {
            let note =
                "With no sandbox, rea cannot find out whether the app needs packages that it does not depend on.";
            self.note(note.into());
        }
        progress.stage(&format!("judging the mistakes in {name}"));
        for (at, mistake) in mistakes.iter().enumerate() {
            self.system.check_cancelled()?;
            progress.advance(at, mistakes.len());
            if let Ok(made) = next() {
                self.judge(mistake, &made.take)?;
            }
        }
        Ok(())
    }

    /// Keeps a replay as a second right take, made on another day if the app allows it. A replay may fail the checks by
    /// chance, so the checks are loosened only if the next replay fails them too.
    fn settle_replay(&mut self, first: Attempt, progress: &dyn Progress) -> Result<Option<Replayed>, Error> {
        let mut first = Some(first);
        let mut last_problem = None;
        for another_day in [true, false] {
            let retry = |repeat| {
                progress.stage(&format!("replaying {} again", self.task.name));
                self.replays.attempt(&self.shown.steps, &self.again(another_day), repeat)
            };
            let mut attempt = match first.take() {
                Some(first) => first,
                None => retry(0)?,
            };
            if attempt.is_ok() && !self.is_done(&attempt)? {
                attempt = retry(1)?;
            }
            match attempt {
                Ok(made) => {
                    let failure = self.failure(&made.take)?;
                    if self.admit(&made.take, Role::Right, "replay")? {
                        self.tell_of_replay(failure, last_problem);
                        return Ok(Some(made));
                    }
                    last_problem = Some(failure.unwrap_or("its end state cannot be told from a wrong one".into()));
                }
                Err(error) => last_problem = Some(error.to_string()),
            }
        }
        let problem = last_problem.unwrap_or_default();
        self.note(format!("The steps of {} do not do the task when they are run again: {problem}.", self.task.name));
        Ok(None)
    }
}
