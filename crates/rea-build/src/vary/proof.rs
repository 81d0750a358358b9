//! Proving one instance: its start earns nothing, its replay passes, and a sibling's end state fails.

use rea_capture::{Conditions, Take, mistakes, replay_from, set_up};
use rea_check::outlined::looser_place;
use rea_check::{Subject, Task, Verdict, grade, score};
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, PrivateFolder};
use rea_evidence::{Capture, CaptureWriter, Reply, Role, State, Step};
use rea_family::{Draw, Dropped, Filled, Folder, Instance, Model, Patch};

use crate::experiments::blank_manifest;

pub(super) struct Prover<'a> {
    pub(super) system: &'a System,
    pub(super) whole: &'a Capture,
    /// As the task has it.
    pub(super) capture: &'a Capture,
    pub(super) folder: &'a Folder,
    pub(super) model: Model<'a>,
    /// The recorded steps, and the state that they left.
    pub(super) taken: &'a [Step],
    pub(super) end: Subject,
    pub(super) limits: Limits,
}

/// The error that drops an instance.
fn astray(reason: impl ToString) -> Error {
    Error::new(ErrorKind::Unsound, reason)
}

fn is_goal(outcome: &Verdict) -> bool {
    outcome.role == rea_check::CheckRole::Goal
}

fn first_failure(verdicts: &[Verdict]) -> Option<&Verdict> {
    verdicts.iter().find(|verdict| !verdict.passed)
}

impl Prover<'_> {
    /// The instance's row, proven or dropped. An error is the machine's.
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
        let (mut row, scratch) =
            (Instance { index, values, prompt, ..Instance::default() }, PrivateFolder::new("vary")?);
        let writer = CaptureWriter::create(&scratch.at("states"), blank_manifest(self.capture))?;
        let Err(error) = self.try_proof(draw, with_near_miss, &mut row, &writer) else { return Ok(row) };
        let confirmed = match error.kind() {
            ErrorKind::Unsound | ErrorKind::Input | ErrorKind::BadGesture => true,
            // A busy machine can make an app crash or a wait time out, as well as the instance can.
            ErrorKind::App => false,
            _ => return Err(error),
        };
        // An app that Ctrl-C has ended did not go astray.
        self.system.check_cancelled()?;
        let screenshot = error.screenshot().map(|png| self.folder.keep_screenshot(index, png)).transpose()?;
        Ok(Instance { dropped: Some(Dropped { reason: error.briefly(), screenshot, confirmed }), ..row })
    }

    fn try_proof(
        &self,
        draw: &Draw,
        with_near_miss: bool,
        row: &mut Instance,
        writer: &CaptureWriter,
    ) -> Result<(), Error> {
        let (shared, family) = (self.model.seed.state(), self.model.family);
        let mut seed = shared.clone();
        if let Some(own) = self.seed_of(&draw.filled, writer)? {
            // What is proven is what will be exported, so it is read back.
            seed = self.folder.seed(shared, row.start.insert(self.folder.keep_seed(shared, &own)?))?;
        }
        let start = if row.start.is_some() {
            Subject::new(seed.clone(), self.limits)
        } else {
            self.model.seed.with_reply(Reply::None)
        };
        // The checks are settled before anything is replayed.
        let task = self
            .model
            .instance(&draw.values, &start)
            .map_err(|why| astray(format!("its values make no checks: {why}")))?;
        (row.patch, row.reply) = (Patch::between(self.model.task, &task), self.reply_of(&draw.filled));
        row.steps = family.steps_for(self.taken, &draw.values)?;

        let take = self.replay(&seed, &row.steps, writer)?;
        let wrong = |reason: String| Err(astray(reason).with_screenshot(Some(take.screenshot.clone())));
        // A goal may ask for what is so already, but then it does in the template too.
        let (at_start, in_template) =
            (grade(&task, &start)?, grade(self.model.task, &self.model.seed.with_reply(Reply::None))?);
        let is_given =
            |own: &&Verdict| score(&at_start) > 0.0 || in_template.iter().any(|it| it.id == own.id && !it.passed);
        if let Some(held) = at_start.iter().filter(|it| it.passed && is_goal(it)).find(is_given) {
            return wrong(format!("its goal {} holds at the start already: it wants {}", held.id, held.expected));
        }
        let end = Subject::new(take.state.clone(), self.limits).with_reply(row.reply.clone());
        if let Some(failed) = first_failure(&grade(&task, &end)?) {
            return wrong(format!(
                "its replay fails {}: expected {}; found {}",
                failed.id, failed.expected, failed.found
            ));
        }
        if let Some(pair) = looser_place((self.model.task, &self.end), (&task, &end)) {
            return wrong(format!(
                "its checks would let a wrong place pass: they go by {pair}, which its replay does not leave as close \
                 as the recording does"
            ));
        }
        // With a seed of its own, an instance's guards fail on any other's state. That says nothing of its goals.
        let needs_goal = row.start.is_some() && (row.steps != self.taken || row.reply != self.model.task.right_reply());
        let of_sibling = grade(&task, &self.sibling(&draw.filled, writer)?)?;
        if !of_sibling.iter().any(|it| !it.passed && (is_goal(it) || !needs_goal)) {
            return wrong("another instance's end state passes its checks".into());
        }
        if with_near_miss {
            row.near_miss = self.near_miss(&task, &seed, row, writer)?;
        }
        Ok(())
    }

    fn replay(&self, seed: &State, steps: &[Step], writer: &CaptureWriter) -> Result<Take, Error> {
        // `Role::Right` waits for a late save. A question saves nothing, so it is replayed with no such wait.
        let role = if self.model.task.expected().is_some() { Role::Wrong } else { Role::Right };
        let mut conditions = Conditions::new(role, self.limits);
        conditions.linger = self.last_save();
        Ok(replay_from(self.system, self.capture, seed, steps, &conditions, writer)?.take)
    }

    /// How long after its last input the recording wrote a checked file.
    fn last_save(&self) -> std::time::Duration {
        let (task, files) = (self.model.task, self.model.task.files());
        let is_checked = |path: &str| files.iter().any(|file| rea_core::is_within(path, file));
        let delays =
            self.capture.takes(&task.name, Role::Right).filter_map(|take| take.activity.last_write(is_checked));
        std::time::Duration::from_millis(delays.map(|(_, delay)| delay).max().unwrap_or(0))
    }

    /// An instance's own seed, unless all have the template's.
    fn seed_of(&self, filled: &Filled, writer: &CaptureWriter) -> Result<Option<State>, Error> {
        let (family, shared) = (self.model.family, self.model.seed.state());
        let (recorded, files) = (family.as_recorded()?, State::of_files(&filled.files));
        let is_untouched = |(path, text): (&String, &String)| shared.read(path).is_ok_and(|it| it == text.as_bytes());
        Ok(match family.varies_seed() {
            false => None,
            // With no setup, nothing can have been made from the files.
            true if family.setup.is_empty() && recorded.files.iter().all(is_untouched) => Some(shared.under(&files)),
            true => {
                let given = self.whole.state("seed")?.under(&self.folder.given(&self.limits)?).under(&files);
                Some(set_up(self.system, self.capture, (&given, &family.dconf), &filled.setup, self.limits, writer)?)
            }
        })
    }

    /// How another instance ends. That is the recording, but for the one instance that does the same as the recording.
    fn sibling(&self, own: &Filled, writer: &CaptureWriter) -> Result<Subject, Error> {
        let (family, template) = (self.model.family, self.model.task);
        let differs = |other: &Filled| *own != Filled { prompts: own.prompts.clone(), ..other.clone() };
        if differs(&family.as_recorded()?) {
            return Ok(self.end.with_reply(template.right_reply()));
        }
        let other = family.draws(8, 0)?.into_iter().find(|it| differs(&it.filled));
        let other = other.ok_or_else(|| astray("its values change nothing but the prompt"))?;
        let seed = self.seed_of(&other.filled, writer)?.unwrap_or(self.model.seed.state().clone());
        let take = self.replay(&seed, &family.steps_for(self.taken, &other.values)?, writer)?;
        Ok(Subject::new(take.state, self.limits).with_reply(self.reply_of(&other.filled)))
    }

    /// What an instance's agent should say. It comes from the template, so that it is a test of the instance's check.
    fn reply_of(&self, filled: &Filled) -> Reply {
        filled.answer.accept.first().map_or(self.model.task.right_reply(), |answer| Reply::Answer(answer.clone()))
    }

    /// Replays the steps with a slip in a value of the instance's own or else with no save, and says which failed.
    fn near_miss(
        &self,
        task: &Task,
        seed: &State,
        row: &Instance,
        writer: &CaptureWriter,
    ) -> Result<Option<String>, Error> {
        let typed = format!("{:?}", self.taken);
        let mut all = mistakes(&row.steps, &row.prompt);
        all.retain(|it| task.expected().is_none() && (it.mistyped.is_some() || it.label == "unsaved"));
        all.sort_by_key(|it| it.mistyped.as_ref().is_none_or(|(meant, _)| typed.contains(meant)));
        for mistake in all {
            let conditions = Conditions::new(Role::Wrong, self.limits);
            let take = match replay_from(self.system, self.capture, seed, &mistake.steps, &conditions, writer) {
                // An app may refuse a slip, and then it is no near miss.
                Err(error) if error.is(ErrorKind::App) => continue,
                other => other?.take,
            };
            let end = Subject::new(take.state, self.limits).with_reply(row.reply.clone());
            return match first_failure(&grade(task, &end)?) {
                Some(_) => Ok(Some(mistake.what)),
                None => Err(astray(format!("a replay {} passes its checks", mistake.what))
                    .with_screenshot(Some(take.screenshot))),
            };
        }
        Ok(None)
    }
}
