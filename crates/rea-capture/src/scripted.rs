//! Recording a scenario.

use std::path::Path;

use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, Progress};
use rea_evidence::{Capture, CaptureWriter, Desk, TaskRecord};

use crate::edits::refuse_edits;
use crate::engines::CHROMIUM_FLAGS;
use crate::error::{after_notes, during};
use crate::scenario::PlannedTake;
use crate::{OnQuestion, Scenario, ScenarioTask, Session};

/// Records a scenario into the folder `out`. `progress` is told of each stage. A failure leaves nothing, since the
/// scenario can be run again; an interruption leaves the finished checkpoints.
pub fn record(
    system: &System,
    scenario: &Scenario,
    out: &Path,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    let plan = scenario.plan();
    CaptureWriter::check_free(out)?;
    let system = &plan.provide(system, progress)?;
    progress.stage(&format!("starting {}", plan.programs()));
    let mut session = Session::begin(system, &plan, out, limits)?;
    match record_all(&mut session, scenario, &limits, progress) {
        Ok(()) => finish(session, scenario, &limits),
        Err(error) if error.is(ErrorKind::Interrupted) => Err(error),
        Err(error) => {
            let error = after_notes(error, &session.manifest().notes);
            session.discard()?;
            Err(error)
        }
    }
}

/// Records the scenario's setup, its seed and all its tasks.
fn record_all(
    session: &mut Session,
    scenario: &Scenario,
    limits: &Limits,
    progress: &dyn Progress,
) -> Result<(), Error> {
    session.play(&scenario.setup).map_err(|error| during(error, "setup"))?;
    progress.stage("taking the seed");
    session.take_seed(&mut |_| OnQuestion::Terminate, true)?;
    for task in &scenario.tasks {
        record_task(session, task, limits, progress)?;
    }
    scenario.record_chains(session, progress)
}

/// Records the scenario's new tasks into the capture in `dir`, from its existing seed. A task that fails leaves
/// nothing behind.
pub fn record_more(
    system: &System,
    scenario: &Scenario,
    dir: &Path,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    let mut session = Session::resume_with(system, dir, limits, progress)?;
    let known = session.manifest().clone();
    if known.name != scenario.name || plain_commands(&known.desk()) != plain_commands(&scenario.plan().desk()) {
        let problem =
            format!("the capture in {} is {}, with the command {:?}", dir.display(), known.name, known.command);
        return Err(
            Error::input(problem).hint("only tasks can be added; for another name, command or seed, capture again")
        );
    }
    if known.world != scenario.plan().world {
        let problem = format!("the capture in {} was recorded with {}", dir.display(), known.world);
        return Err(Error::input(problem).hint("for another `today`, `timezone` or `screen`, capture again"));
    }
    refuse_edits(&Capture::open(dir)?, scenario, &limits)?;
    for task in scenario.tasks.iter().filter(|task| known.tasks.iter().all(|old| old.name != task.name)) {
        let before = session.manifest().clone();
        if let Err(error) = record_task(&mut session, task, &limits, progress) {
            session.roll_back(before);
            finish(session, scenario, &limits)?;
            return Err(error);
        }
    }
    let chained = scenario.record_chains(&mut session, progress);
    let capture = finish(session, scenario, &limits)?;
    chained.map(|()| capture)
}

/// Returns the desk's commands without the flags that rea adds for Chromium-based apps.
fn plain_commands(desk: &Desk) -> Vec<Vec<String>> {
    let mut commands: Vec<Vec<String>> = desk.commands().cloned().collect();
    for command in &mut commands {
        command.retain(|word| !CHROMIUM_FLAGS.contains(&word.as_str()));
    }
    commands
}

/// Marks the capture complete, and saves the template and the goals of each task that has them.
fn finish(session: Session, scenario: &Scenario, limits: &Limits) -> Result<Capture, Error> {
    let capture = session.finish()?;
    for task in &scenario.tasks {
        task.keep_family(&capture, limits)?;
        task.keep_goals(&capture)?;
    }
    scenario.keep_chains(&capture)?;
    Ok(capture)
}

fn record_task(
    session: &mut Session,
    task: &ScenarioTask,
    limits: &Limits,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let record = TaskRecord { name: task.name.clone(), prompt: task.prompt.clone() };
    if task.has_own_start() {
        progress.stage(&format!("taking the seed of {}", task.name));
        let mut files = task.own_files(limits)?;
        files.extend(task.made_files(session, &files, limits)?);
        let in_setup = |error| during(error, &format!("the setup of {}", task.name));
        let begun = match &task.after {
            Some(earlier) => session.begin_own_start_after((&task.name, earlier), &files, &task.dconf, task.own_apps()),
            None => session.begin_own_start(&task.name, &files, &task.dconf, task.own_apps()),
        };
        begun.map_err(in_setup)?;
        session.play(&task.setup).map_err(in_setup)?;
        session.take_seed(&mut |_| OnQuestion::Terminate, true).map_err(in_setup)?;
    } else if let Some(earlier) = &task.after {
        progress.stage(&format!("taking the seed of {}", task.name));
        session.follow(&task.name, earlier).map_err(|error| during(error, &format!("the start of {}", task.name)))?;
    }
    session.turn_to(&task.name)?;
    session.expect(&task.name, task.expected()?);
    for PlannedTake { name, role, label, steps } in task.takes() {
        progress.stage(&format!("recording {name}"));
        let in_take = |error| during(error, &name);
        session.begin_take().map_err(in_take)?;
        session.play(steps).map_err(in_take)?;
        let take = session.end_take(role).map_err(in_take)?;
        session.keep(&take, role, &record, label)?;
    }
    Ok(())
}
