//! Proving one instance: its seed scores 0, its replay passes, and another instance's end state fails.

use std::time::Duration;

use rea_capture::{Conditions, Take, mistakes, replay_from, set_up};
use rea_check::outlined::looser_place;
use rea_check::{CheckRole, Subject, Task, Verdict, grade, score};
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, PrivateFolder};
use rea_evidence::{Capture, CaptureWriter, Reply, Role, State, Step};
use rea_family::{Draw, Dropped, Filled, Folder, Instance, Model, Patch};

use crate::experiments::blank_manifest;

/// Proves the instances of one template.
pub(super) struct Prover<'a> {
    pub(super) system: &'a System,
    /// The capture with all its tasks, in which `seed` is the shared seed.
    pub(super) whole: &'a Capture,
    /// The capture, with this task's own seed.
    pub(super) capture: &'a Capture,
    pub(super) folder: &'a Folder,
    pub(super) model: Model<'a>,
    /// The steps of the recorded demonstration.
    pub(super) steps: &'a [Step],
    /// The state at the end of the recorded demonstration.
    pub(super) end: Subject,
    pub(super) limits: Limits,
}

/// Returns the error that drops an instance, because its checks cannot be trusted.
fn unsound(reason: impl ToString) -> Error {
    Error::new(ErrorKind::Unsound, reason)
}

fn is_goal(verdict: &Verdict) -> bool {
    verdict.role == CheckRole::Goal
}

fn first_failure(verdicts: &[Verdict]) -> Option<&Verdict> {
    verdicts.iter().find(|verdict| !verdict.passed)
}

impl Prover<'_> {
    /// Returns the instance's row, proven or dropped. A failed proof is tried once more, and the drop is confirmed only
    /// if the reason is the same. An error means a fault of the machine, and says nothing about the instance.
    pub(super) fn prove(&self, draw: &Draw, with_near_miss: bool) -> Result<Instance, Error> {
        let first = self.prove_once(draw, with_near_miss)?;
        let Some(earlier) = first.dropped else { return Ok(first) };
        let mut row = self.prove_once(draw, with_near_miss)?;
        if let Some(dropped) = &mut row.dropped {
            dropped.confirmed &= dropped.reason == earlier.reason;
        }
        Ok(row)
    }

    fn prove_once(&self, draw: &Draw, with_near_miss: bool) -> Result<Instance, Error> {
        let Draw { index, values, prompt, .. } = draw.clone();
        let mut row = Instance { index, values, prompt, ..Instance::default() };
        let scratch = PrivateFolder::new("vary")?;
        let writer = CaptureWriter::create(&scratch.at("states"), blank_manifest(self.capture))?;
        let Err(error) = self.try_proof(draw, with_near_miss, &mut row, &writer) else { return Ok(row) };
        let confirmed = match error.kind() {
            ErrorKind::Unsound | ErrorKind::Input | ErrorKind::BadGesture => true,
            // A crash or a timeout may be caused by a busy machine rather than by the instance.
            ErrorKind::App => false,
            _ => return Err(error),
        };
        // If Ctrl-C ended the app, the instance is not at fault, and must not be dropped.
        self.system.check_cancelled()?;
        let screenshot = error.screenshot().map(|png| self.folder.keep_screenshot(index, png)).transpose()?;
        Ok(Instance { dropped: Some(Dropped { reason: error.briefly(), screenshot, confirmed }), ..row })
    }

    /// Fills in `row` with the instance's seed, checks and steps, and fails if a replay does not prove them.
    fn try_proof(
        &self,
        draw: &Draw,
        with_near_miss: bool,
        row: &mut Instance,
        writer: &CaptureWriter,
    ) -> Result<(), Error> {
        let start = match self.seed_of(&draw.filled, writer)? {
            Some(made) => {
                // The seed is stored and read back, so that the proof is of exactly what will be exported.
                let shared = self.model.seed.state();
                let stored = row.start.insert(self.folder.keep_seed(shared, &made)?);
                Subject::new(self.folder.seed(shared, stored)?, self.limits)
            }
            None => self.model.seed.with_reply(Reply::None),
        };
        // The instance's checks are made before any replay, so that the replay is a real test of them.
        let task = self
            .model
            .instance(&draw.values, &start)
            .map_err(|error| error.prefixed("its values make no checks: ").with_kind(ErrorKind::Unsound))?;
        row.patch = Patch::between(self.model.task, &task);
        row.reply = self.reply_of(&draw.filled);
        row.steps = self.model.family.steps_for(self.steps, &draw.values)?;

        let take = self.replay(start.state(), &row.steps, writer)?;
        let end = Subject::new(take.state, self.limits).with_reply(row.reply.clone());
        let mut flaw = self.flaw_in_checks(&task, &start, &end)?;
        if flaw.is_none() && self.accepts_sibling(&task, &draw.filled, row, writer)? {
            flaw = Some("another instance's end state passes its checks".into());
        }
        if let Some(reason) = flaw {
            return Err(unsound(reason).with_screenshot(Some(take.screenshot)));
        }
        if with_near_miss {
            row.near_miss = self.near_miss(&task, start.state(), row, writer)?;
        }
        Ok(())
    }

    /// Says how an instance's checks misjudge its `start` or the `end` of its replay, if they do.
    fn flaw_in_checks(&self, task: &Task, start: &Subject, end: &Subject) -> Result<Option<String>, Error> {
        let at_start = grade(task, start)?;
        let in_template = grade(self.model.task, &self.model.seed.with_reply(Reply::None))?;
        // A goal may pass at the start only if it does so in the template too, and the start still scores 0.
        for goal in at_start.iter().filter(|verdict| verdict.passed && is_goal(verdict)) {
            let fails_in_template = in_template.iter().any(|verdict| verdict.id == goal.id && !verdict.passed);
            if score(&at_start) > 0.0 || fails_in_template {
                return Ok(Some(format!(
                    "its goal {} holds at the start already: it wants {}",
                    goal.id, goal.expected
                )));
            }
        }
        if let Some(Verdict { id, expected, found, .. }) = first_failure(&grade(task, end)?) {
            return Ok(Some(format!("its replay fails {id}: expected {expected}; found {found}")));
        }
        if let Some(pair) = looser_place((self.model.task, &self.end), (task, end)) {
            return Ok(Some(format!(
                "its checks would let a wrong place pass: they go by {pair}, which its replay does not leave as close \
                 as the recording does"
            )));
        }
        Ok(None)
    }

    /// Whether the checks `task` of the instance `row` accept the end state of another instance.
    fn accepts_sibling(
        &self,
        task: &Task,
        filled: &Filled,
        row: &Instance,
        writer: &CaptureWriter,
    ) -> Result<bool, Error> {
        // An instance with its own seed has guards that fail on any other instance's state. So if its steps or its
        // reply differ from the recording's, a goal has to fail.
        let needs_goal = row.start.is_some() && (row.steps != self.steps || row.reply != self.model.task.right_reply());
        let verdicts = grade(task, &self.sibling(filled, writer)?)?;
        let is_rejected = verdicts.iter().any(|verdict| !verdict.passed && (is_goal(verdict) || !needs_goal));
        Ok(!is_rejected)
    }

    fn replay(&self, seed: &State, steps: &[Step], writer: &CaptureWriter) -> Result<Take, Error> {
        // `Role::Right` waits for a late save. A question saves nothing, so it is replayed with no such wait.
        let role = if self.model.task.expected().is_some() { Role::Wrong } else { Role::Right };
        let mut conditions = Conditions::new(role, self.limits);
        conditions.linger = self.last_save();
        Ok(replay_from(self.system, self.capture, seed, steps, &conditions, writer)?.take)
    }

    /// The longest that a right take of the recording took to write a checked file, after its last input.
    fn last_save(&self) -> Duration {
        let task = self.model.task;
        let files = task.files();
        let is_checked = |path: &str| files.iter().any(|file| rea_core::is_within(path, file));
        let delays =
            self.capture.takes(&task.name, Role::Right).filter_map(|take| take.activity.last_write(is_checked));
        Duration::from_millis(delays.map(|(_, delay)| delay).max().unwrap_or(0))
    }

    /// Makes an instance's own seed. Returns `None` if all instances use the template's seed.
    fn seed_of(&self, filled: &Filled, writer: &CaptureWriter) -> Result<Option<State>, Error> {
        let family = self.model.family;
        let recorded = family.as_recorded()?;
        if !family.varies_seed() {
            return Ok(None);
        }
        let shared = self.model.seed.state();
        let files = State::of_files(&filled.files);
        let is_in_seed = |path: &str, text: &str| shared.read(path).is_ok_and(|bytes| bytes == text.as_bytes());
        // With no setup steps, and the template's files unchanged in the seed, the files can simply be swapped.
        if family.setup.is_empty() && recorded.files.iter().all(|(path, text)| is_in_seed(path, text)) {
            return Ok(Some(shared.under(&files)));
        }
        let given = self.whole.state("seed")?.under(&self.folder.given(&self.limits)?).under(&files);
        let seed = set_up(self.system, self.capture, (&given, &family.dconf), &filled.setup, self.limits, writer)?;
        Ok(Some(seed))
    }

    /// Returns the end state of an instance other than `filled`. That is the recording's end state, unless `filled`
    /// does the same as the recording, in which case another instance is replayed.
    fn sibling(&self, filled: &Filled, writer: &CaptureWriter) -> Result<Subject, Error> {
        let family = self.model.family;
        let differs = |other: &Filled| *filled != Filled { prompts: filled.prompts.clone(), ..other.clone() };
        if differs(&family.as_recorded()?) {
            return Ok(self.end.with_reply(self.model.task.right_reply()));
        }
        let other = family.draws(8, 0)?.into_iter().find(|draw| differs(&draw.filled));
        let other = other.ok_or_else(|| unsound("its values change nothing but the prompt"))?;
        let seed = self.seed_of(&other.filled, writer)?.unwrap_or(self.model.seed.state().clone());
        let take = self.replay(&seed, &family.steps_for(self.steps, &other.values)?, writer)?;
        Ok(Subject::new(take.state, self.limits).with_reply(self.reply_of(&other.filled)))
    }

    /// Returns an instance's right reply. It is taken from the template rather than the checks, so that it tests them.
    fn reply_of(&self, filled: &Filled) -> Reply {
        filled.answer.accept.first().map_or(self.model.task.right_reply(), |answer| Reply::Answer(answer.clone()))
    }

    /// Replays the instance with a mistyped value, or else without saving, and fails if the checks accept that. Returns
    /// a description of the mistake, or `None` if none could be made.
    fn near_miss(
        &self,
        task: &Task,
        seed: &State,
        row: &Instance,
        writer: &CaptureWriter,
    ) -> Result<Option<String>, Error> {
        if task.expected().is_some() {
            return Ok(None);
        }
        let recorded = format!("{:?}", self.steps);
        let mut candidates = mistakes(&row.steps, &row.prompt);
        candidates.retain(|mistake| mistake.mistyped.is_some() || mistake.label == "unsaved");
        // A typo in one of the instance's own values, which the recording does not have, is tried first.
        candidates.sort_by_key(|mistake| mistake.mistyped.as_ref().is_none_or(|(meant, _)| recorded.contains(meant)));
        for mistake in candidates {
            let conditions = Conditions::new(Role::Wrong, self.limits);
            let take = match replay_from(self.system, self.capture, seed, &mistake.steps, &conditions, writer) {
                Ok(replayed) => replayed.take,
                // An app may refuse a mistyped value, which leaves no near miss to grade.
                Err(error) if error.is(ErrorKind::App) => continue,
                Err(error) => return Err(error),
            };
            let end = Subject::new(take.state, self.limits).with_reply(row.reply.clone());
            if first_failure(&grade(task, &end)?).is_none() {
                let reason = format!("a replay {} passes its checks", mistake.what);
                return Err(unsound(reason).with_screenshot(Some(take.screenshot)));
            }
            return Ok(Some(mistake.what));
        }
        Ok(None)
    }
}
