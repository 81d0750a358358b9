//! Proving one instance: replaying it, keeping where that ends, and having it judged.

use std::time::Duration;

use rea_capture::{Conditions, Replayed, mistakes, replay_from};
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, PrivateFolder};
use rea_evidence::{Capture, CaptureWriter, Role, State, Step, placed_as_in};
use rea_family::{Dropped, Instance, Patch};

use super::judge::{Flaw, Judge};
use crate::experiments::blank_manifest;

/// Proves the instances of one template.
pub(super) struct Prover<'a> {
    pub(super) system: &'a System,
    /// The capture with all its tasks, in which `seed` is the shared seed.
    pub(super) whole: &'a Capture,
    /// The capture, with this task's own seed.
    pub(super) capture: &'a Capture,
    pub(super) judge: Judge<'a>,
    pub(super) limits: Limits,
}

/// An instance's row after one try, and the fault of the template that it showed, if it did.
struct Attempt {
    row: Instance,
    fault: Option<Error>,
}

impl Attempt {
    fn into_row(self) -> Result<Instance, Error> {
        self.fault.map_or(Ok(self.row), Err)
    }
}

impl Prover<'_> {
    /// Returns the instance's row, proven or dropped. If `row` has an end state, that is judged and the instance is not
    /// replayed. Otherwise a failed proof is tried once more, and the drop is confirmed only if the reason is the
    /// same. An error is a fault of the machine or of the template, and says nothing about the instance.
    pub(super) fn prove(&self, row: &Instance, with_near_miss: bool) -> Result<Instance, Error> {
        if row.has_sure_end() {
            return self.attempt(row.clone(), with_near_miss)?.into_row();
        }
        let Instance { index, values, prompt, start, dropped, .. } = row.clone();
        let fresh = Instance { index, values, prompt, ..Instance::default() };
        // A second try makes the seed again, in case that is what went wrong.
        let first =
            self.attempt(Instance { start: start.filter(|_| dropped.is_none()), ..fresh.clone() }, with_near_miss)?;
        let Some(earlier) = first.row.dropped else { return Ok(first.row) };
        let mut second = self.attempt(fresh, with_near_miss)?;
        if let Some(dropped) = second.row.dropped.as_mut().filter(|dropped| dropped.reason != earlier.reason) {
            dropped.confirmed = false;
            // What differs from one replay to the next is a fault of the template too, if both show it.
            second.fault = second.fault.filter(|_| first.fault.is_some());
        }
        second.into_row()
    }

    fn attempt(&self, mut row: Instance, with_near_miss: bool) -> Result<Attempt, Error> {
        let earlier_screenshot = row.dropped.take().and_then(|dropped| dropped.screenshot);
        let mut screen = None;
        let (reason, confirmed, fault) = match self.find_flaw(&mut row, with_near_miss, &mut screen) {
            Ok(None) => return Ok(Attempt { row, fault: None }),
            Ok(Some(Flaw::OfInstance(reason))) => (reason, true, None),
            Ok(Some(Flaw::OfTemplate(error))) => (error.briefly(), true, Some(error)),
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::BadGesture | ErrorKind::App) => {
                screen = error.screenshot().map(<[u8]>::to_vec).or(screen);
                // A crash or a timeout may be caused by a busy machine rather than by the instance.
                (error.briefly(), !error.is(ErrorKind::App), None)
            }
            Err(error) => return Err(error),
        };
        // If Ctrl-C ended the app, the instance is not at fault, and must not be dropped.
        self.system.check_cancelled()?;
        let folder = &self.judge.template.folder;
        let screenshot = screen.map(|png| folder.keep_screenshot(row.index, &png)).transpose()?.or(earlier_screenshot);
        row.dropped = Some(Dropped { reason, screenshot, confirmed });
        Ok(Attempt { row, fault })
    }

    /// Replays what `row` lacks, and judges it. `screen` gets the screenshot at the end of each replay.
    fn find_flaw(
        &self,
        row: &mut Instance,
        with_near_miss: bool,
        screen: &mut Option<Vec<u8>>,
    ) -> Result<Option<Flaw>, Error> {
        let template = self.judge.template;
        let scratch = PrivateFolder::new("vary")?;
        let writer = CaptureWriter::create(&scratch.at("states"), blank_manifest(self.capture))?;
        let filled = template.family.fill(&mut row.values.clone())?;
        // States are stored and read back, so that the proof is of exactly what will be exported.
        if row.end.is_none() {
            if row.start.is_none() {
                row.start = self.make_seed(&filled)?;
            }
            row.reply = self.judge.reply_of(&filled);
            row.steps = template.family.steps_for(self.judge.steps, &row.values)?;
            let start = template.start_of(row)?;
            let chain = self.whole.manifest().chains.get(&template.task.name);
            let stops = chain.map(|chain| chain.stops_in(self.judge.steps, &row.steps)).unwrap_or_default();
            let Replayed { take, stops, .. } = self.replay(&start, &row.steps, stops, &writer)?;
            row.stops = stops.iter().map(|stop| template.folder.keep_end(&start, stop)).collect::<Result<_, _>>()?;
            row.steps = placed_as_in(&row.steps, &take.activity.steps);
            row.end = Some(template.folder.keep_end(&start, &take.state)?);
            *screen = Some(take.screenshot);
        }
        self.replay_idle_saves(row, &writer).map_err(|error| error.prefixed("in a save with no edit, "))?;
        let task = template.task_of(row, self.limits).map_err(|error| error.prefixed("its goals cannot be bound: "))?;
        if let Some(flaw) = self.judge.flaw_in_replay(&task, row, &filled)? {
            return Ok(Some(flaw));
        }
        if with_near_miss && !row.is_miss_tried {
            *screen = None;
            if !self.replay_written_takes(row, &writer)? {
                *screen = self.replay_near_miss(row, &writer)?;
            }
            row.is_miss_tried = true;
        }
        row.patch = Patch::between(template.task, &task);
        self.judge.flaw_in_other_takes(&task, row)
    }

    fn replay(
        &self,
        seed: &State,
        steps: &[Step],
        stops: Vec<usize>,
        writer: &CaptureWriter,
    ) -> Result<Replayed, Error> {
        // `Role::Right` waits for a late save. A question saves nothing, so it is replayed with no such wait.
        let role = if self.judge.template.task.expected().is_some() { Role::Wrong } else { Role::Right };
        let mut conditions = Conditions::new(role, self.limits);
        conditions.linger = self.last_save();
        conditions.stops = stops;
        replay_from(self.system, self.capture, seed, steps, &conditions, writer)
    }

    /// The longest that a right take of the recording took to write a checked file, after its last input.
    fn last_save(&self) -> Duration {
        let task = self.judge.template.task;
        let files = task.files();
        let is_checked = |path: &str| files.iter().any(|file| rea_core::is_within(path, file));
        let delays =
            self.capture.takes(&task.name, Role::Right).filter_map(|take| take.activity.last_write(is_checked));
        Duration::from_millis(delays.map(|(_, delay)| delay).max().unwrap_or(0))
    }

    /// Replays the saves with no edit that rewrite a file of which the instance has its own.
    fn replay_idle_saves(&self, row: &mut Instance, writer: &CaptureWriter) -> Result<(), Error> {
        let template = self.judge.template;
        for save in template.missing_saves(row) {
            let start = template.start_of(row)?;
            let steps = template.family.take_for(&[], &save.steps, &row.values)?;
            let conditions = Conditions { linger: self.last_save(), ..Conditions::new(Role::Idle, self.limits) };
            let take = replay_from(self.system, self.capture, &start, &steps, &conditions, writer)?.take;
            row.idle.insert(save.key.clone(), template.folder.keep_end(&start, &take.state)?);
        }
        Ok(())
    }

    /// Replays the template's other routes and near misses, and notes in `row` where they end. Returns whether a near
    /// miss was among them.
    fn replay_written_takes(&self, row: &mut Instance, writer: &CaptureWriter) -> Result<bool, Error> {
        let template = self.judge.template;
        let (family, start) = (&template.family, template.start_of(row)?);
        let mut has_missed = false;
        for (role, takes) in [(Role::Right, &family.other_routes), (Role::Wrong, &family.near_misses)] {
            for (label, written) in takes {
                let name = format!("{}.{label}", template.task.name);
                // A take that was added to the template later has no recording, and so only its own waits.
                let steps = match self.capture.checkpoints().find(|take| take.name == name) {
                    Some(recorded) => family.take_for(written, &recorded.activity.steps, &row.values),
                    None => family.take_for(written, &family.fill_steps(written)?, &row.values),
                };
                let steps = steps.map_err(|error| error.prefixed(format!("in `{label}`, ")))?;
                let inputs =
                    |steps: &[Step]| Vec::from_iter(steps.iter().filter(|step| step.is_input()).map(Step::bare));
                // With these values the mistake is none, as when the first row happens to be the right one.
                if role == Role::Wrong && inputs(&steps) == inputs(&row.steps) {
                    continue;
                }
                let take = match role {
                    Role::Right => self.replay(&start, &steps, Vec::new(), writer),
                    _ => replay_from(
                        self.system,
                        self.capture,
                        &start,
                        &steps,
                        &Conditions::new(role, self.limits),
                        writer,
                    ),
                };
                let take = match take {
                    // An app may refuse a mistake with these values, which leaves no near miss to grade.
                    Err(error) if role == Role::Wrong && error.is(ErrorKind::App) => continue,
                    other => other.map_err(|error| error.prefixed(format!("in `{label}`, ")))?.take,
                };
                row.takes.insert(label.clone(), template.folder.keep_end(&start, &take.state)?);
                has_missed |= role == Role::Wrong;
            }
        }
        Ok(has_missed)
    }

    /// Replays the instance with a mistyped value, or else without saving, and notes in `row` where that ends. Returns
    /// the screenshot, or `None` if no mistake could be made.
    fn replay_near_miss(&self, row: &mut Instance, writer: &CaptureWriter) -> Result<Option<Vec<u8>>, Error> {
        let template = self.judge.template;
        if template.task.expected().is_some() {
            return Ok(None);
        }
        let start = template.start_of(row)?;
        let recorded = format!("{:?}", self.judge.steps);
        let mut candidates = mistakes(&row.steps, &row.prompt);
        candidates.retain(|mistake| mistake.mistyped.is_some() || mistake.label == "unsaved");
        // A typo in one of the instance's own values, which the recording does not have, is tried first.
        candidates.sort_by_key(|mistake| mistake.mistyped.as_ref().is_none_or(|(meant, _)| recorded.contains(meant)));
        for mistake in candidates {
            let conditions = Conditions::new(Role::Wrong, self.limits);
            let take = match replay_from(self.system, self.capture, &start, &mistake.steps, &conditions, writer) {
                Ok(replayed) => replayed.take,
                // An app may refuse a mistyped value, which leaves no near miss to grade.
                Err(error) if error.is(ErrorKind::App) => continue,
                Err(error) => return Err(error),
            };
            row.miss_end = Some(template.folder.keep_end(&start, &take.state)?);
            row.near_miss = Some(mistake.what);
            return Ok(Some(take.screenshot));
        }
        Ok(None)
    }
}
