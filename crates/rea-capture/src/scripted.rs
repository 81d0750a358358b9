//! Recording a scenario. Each take is sealed as it ends, so a recording that stops can go on from there.

use std::path::Path;

use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, Progress};
use rea_evidence::{Capture, CaptureWriter, TaskRecord};
use serde_json::json;

use crate::agenda::{Agenda, task_of};
use crate::edits::digest_of;
use crate::error::{after_notes, during};
use crate::outdated::{outdate, update_template};
use crate::scenario::PlannedTake;
use crate::{OnQuestion, Scenario, ScenarioChain, ScenarioTask, Session};

/// Whether `dir` has a capture of `scenario` whose recording failed or was interrupted.
pub fn is_unfinished(dir: &Path, scenario: &Scenario) -> bool {
    Capture::open(dir).is_ok_and(|capture| !capture.manifest().complete && capture.manifest().name == scenario.name)
}

/// Records a scenario into the folder `out`, or goes on with an unfinished recording of it there. `progress` is told of
/// each stage. A failure keeps the finished takes, and leaves nothing if there are none.
pub fn record(
    system: &System,
    scenario: &Scenario,
    out: &Path,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    if is_unfinished(out, scenario) {
        let (writer, earlier) = CaptureWriter::reopen(out)?;
        if let Some(agenda) = Agenda::for_going_on(system, &earlier, scenario, &limits)? {
            progress.stage(&format!("going on with {}", out.display()));
            return go_on(system, scenario, (writer, earlier), agenda, limits, progress);
        }
        writer.discard()?;
    }
    let plan = scenario.plan();
    CaptureWriter::check_free(out)?;
    let provided = &plan.provide(system, progress)?;
    progress.stage(&format!("starting {}", plan.programs()));
    let mut session = Session::begin(provided, &plan, out, limits)?;
    session.note_script("before", scenario.software_digest(system));
    let mut recorder = Recorder { session, scenario, earlier: None, agenda: Agenda::default(), limits, progress };
    match recorder.record_seed().and_then(|()| recorder.record_tasks()) {
        Ok(()) => recorder.finish(),
        Err(error) if recorder.session.manifest().tasks.is_empty() && !error.is(ErrorKind::Interrupted) => {
            let error = after_notes(error, &recorder.session.manifest().notes);
            recorder.session.discard()?;
            Err(error)
        }
        Err(error) => Err(recorder.with_way_on(error, out)),
    }
}

/// Records what the capture in `dir` lacks of the scenario, from its seed, and the checkpoints in `again` anew. Each of
/// those stays as it is until its new take has ended.
pub fn record_more(
    system: &System,
    scenario: &Scenario,
    dir: &Path,
    again: &[String],
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    let (writer, earlier) = CaptureWriter::reopen(dir)?;
    if earlier.manifest().main_window.is_none() {
        return Err(Error::input("the capture has no seed").cli_hint("leave out --add and --again, to start over"));
    }
    let agenda = Agenda::for_adding(system, &earlier, scenario, again, &limits)?;
    go_on(system, scenario, (writer, earlier), agenda, limits, progress)
}

fn go_on(
    system: &System,
    scenario: &Scenario,
    (writer, earlier): (CaptureWriter, Capture),
    agenda: Agenda,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    let commands = scenario.plan().task_commands;
    let session = Session::resume_for(system, (writer, earlier.clone()), &commands, limits, progress)?;
    let mut recorder = Recorder { session, scenario, earlier: Some(&earlier), agenda, limits, progress };
    recorder.drop_takes();
    match recorder.record_tasks() {
        Ok(()) => recorder.finish(),
        Err(error) => Err(recorder.with_way_on(error, earlier.dir())),
    }
}

struct Recorder<'a> {
    session: Session,
    scenario: &'a Scenario,
    /// The capture as it was before this recording, if there was one.
    earlier: Option<&'a Capture>,
    agenda: Agenda,
    limits: Limits,
    progress: &'a dyn Progress,
}

impl Recorder<'_> {
    fn record_seed(&mut self) -> Result<(), Error> {
        self.session.note_script("seed", self.scenario.seed_digest(&self.limits)?);
        self.session.play(&self.scenario.setup).map_err(|error| during(error, "setup"))?;
        self.progress.stage("taking the seed");
        self.session.take_seed(&mut |_| OnQuestion::Terminate, true)
    }

    fn drop_takes(&mut self) {
        for name in &self.agenda.dropped {
            let task = task_of(name);
            if self.scenario.tasks.iter().any(|kept| kept.name == task) {
                self.session.forget_checkpoint(name);
            } else {
                self.session.forget_wholly(task);
            }
        }
    }

    fn has(&self, checkpoint: &str) -> bool {
        self.session.manifest().checkpoints.iter().any(|kept| kept.name == checkpoint)
    }

    fn record_tasks(&mut self) -> Result<(), Error> {
        for task in &self.scenario.tasks {
            // An own seed with no take yet is made again too, since mending the first take may have changed it.
            if !self.has(&task.name) || self.agenda.again.contains(&task.seed_name()) {
                self.record_start(task)?;
            }
            for take in task.takes() {
                if !self.has(&take.name) || self.agenda.again.contains(&take.name) {
                    self.record_take(task, &take)?;
                }
            }
        }
        for chain in &self.scenario.chains {
            if !self.has(&chain.name) || self.agenda.again.contains(&chain.name) {
                self.record_chain(chain)?;
            }
        }
        Ok(())
    }

    /// Forgets the task's takes and what came after them, and records its own seed if it has one. The capture changes
    /// only at the next seal.
    fn record_start(&mut self, task: &ScenarioTask) -> Result<(), Error> {
        let session = &mut self.session;
        session.forget_followers(&task.name);
        session.forget_wholly(&task.name);
        if !task.has_own_seed() {
            return Ok(());
        }
        self.progress.stage(&format!("taking the seed of {}", task.name));
        session.note_script(&task.seed_name(), task.seed_digest(&self.limits)?);
        if let Some(earlier) = task.after.as_ref().filter(|_| !task.has_own_start()) {
            return session
                .follow(&task.name, earlier)
                .map_err(|error| during(error, &format!("the start of {}", task.name)));
        }
        let mut files = task.own_files(&self.limits)?;
        files.extend(task.made_files(session, &files, &self.limits)?);
        let in_setup = |error| during(error, &format!("the setup of {}", task.name));
        let begun = match &task.after {
            Some(earlier) => session.begin_own_start_after((&task.name, earlier), &files, &task.dconf, task.own_apps()),
            None => session.begin_own_start(&task.name, &files, &task.dconf, task.own_apps()),
        };
        begun.map_err(in_setup)?;
        session.play(&task.setup).map_err(in_setup)?;
        session.take_seed(&mut |_| OnQuestion::Terminate, true).map_err(in_setup)
    }

    fn record_chain(&mut self, chain: &ScenarioChain) -> Result<(), Error> {
        self.progress.stage(&format!("recording {}", chain.name));
        self.session.forget_wholly(&chain.name);
        for checkpoint in [format!("{}.seed", chain.name), chain.name.clone()] {
            self.session.note_script(&checkpoint, digest_of(&json!(chain.of)));
        }
        let recorded = self.session.record_chain(&self.scenario.record_of(chain)?, &chain.of);
        recorded.map_err(|error| during(error, &format!("the chain {}", chain.name)))
    }

    fn record_take(&mut self, task: &ScenarioTask, planned: &PlannedTake<'_>) -> Result<(), Error> {
        let PlannedTake { name, role, steps, .. } = planned;
        self.progress.stage(&format!("recording {name}"));
        let in_take = |error| during(error, name);
        self.session.turn_to(&task.name)?;
        self.session.expect(&task.name, task.expected()?);
        self.session.begin_take().map_err(in_take)?;
        self.session.play(steps).map_err(in_take)?;
        let take = self.session.end_take(*role).map_err(in_take)?;
        if *name == task.name {
            if let Some((earlier, seed)) = self.earlier.zip(self.session.seed()) {
                outdate(earlier, task, [seed, &take.state], self.progress)?;
            }
            // They go in the seal that keeps this take, so no capture has a task after an end that it lacks.
            self.session.forget_followers(name);
        } else if let Some((earlier, label)) = self.earlier.zip(planned.label) {
            update_template(earlier, task, label)?;
        }
        self.session.note_script(name, digest_of(&json!(steps)));
        self.session.keep_as(name, &take, *role, &TaskRecord { name: task.name.clone(), prompt: task.prompt.clone() })
    }

    /// Adds to `error` what may explain it, and how to go on.
    fn with_way_on(&self, error: Error, dir: &Path) -> Error {
        let way_on =
            format!("the finished takes are kept in {}, and the same command goes on from there", dir.display());
        after_notes(error, &self.session.manifest().notes).cli_hint(way_on)
    }

    /// Saves the template and the goals of each task that has them, and each chain's file. Marks the capture complete.
    fn finish(self) -> Result<Capture, Error> {
        // The files come first, so that a capture which is complete has them whenever rea is killed.
        let sealed = self.session.sealed()?;
        for task in &self.scenario.tasks {
            task.keep_family(&sealed, &self.limits)?;
            task.keep_goals(&sealed)?;
        }
        self.scenario.keep_chains(&sealed)?;
        self.session.finish()
    }
}
