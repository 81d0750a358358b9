//! Recording a scenario.

use std::path::Path;

use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, Progress};
use rea_evidence::{Capture, CaptureWriter, Desk, Role, TaskRecord};

use crate::edits::refuse_edits;
use crate::engines::CHROMIUM_FLAGS;
use crate::error::{after_notes, during};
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
    let system = &CaptureWriter::check_free(out).and_then(|()| plan.provide(system, progress))?;
    progress.stage(&format!("starting {}", plan.programs()));
    let mut session = Session::begin(system, &plan, out, limits)?;
    let mut run = || {
        session.play(&scenario.setup).map_err(|error| during(error, "setup"))?;
        progress.stage("taking the seed");
        session.take_seed(&mut |_| OnQuestion::Terminate, true)?;
        scenario.tasks.iter().try_for_each(|task| record_task(&mut session, task, &limits, progress))
    };
    match run() {
        Ok(()) => finish(session, scenario, &limits),
        Err(error) if error.is(ErrorKind::Interrupted) => Err(error),
        Err(error) => {
            let error = after_notes(error, &session.manifest().notes);
            session.discard().and(Err(error))
        }
    }
}

/// Adds those of a scenario's tasks that the capture in `dir` lacks, from the seed that it has. A task that fails
/// leaves nothing of itself.
pub fn record_more(
    system: &System,
    scenario: &Scenario,
    dir: &Path,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    let mut session = Session::resume_with(system, dir, limits, progress)?;
    let known = session.manifest().clone();
    let bare = |desk: Desk| {
        let own = |command: &Vec<String>| {
            Vec::from_iter(command.iter().filter(|it| !CHROMIUM_FLAGS.contains(&it.as_str())).cloned())
        };
        Vec::from_iter(desk.commands().map(own))
    };
    if known.name != scenario.name || bare(known.desk()) != bare(scenario.plan().desk()) {
        return Err(Error::input(format!(
            "the capture in {} is {}, with the command {:?}",
            dir.display(),
            known.name,
            known.command
        ))
        .hint(
            "only tasks can be added; for another name, command or \
             seed, capture again",
        ));
    }
    refuse_edits(&Capture::open(dir)?, scenario, &limits)?;
    for task in scenario.tasks.iter().filter(|task| known.tasks.iter().all(|old| old.name != task.name)) {
        let before = session.manifest().clone();
        if let Err(error) = record_task(&mut session, task, &limits, progress) {
            session.roll_back(before);
            return finish(session, scenario, &limits).and(Err(error));
        }
    }
    finish(session, scenario, &limits)
}

fn finish(session: Session, scenario: &Scenario, limits: &Limits) -> Result<Capture, Error> {
    let capture = session.finish()?;
    scenario.tasks.iter().try_for_each(|task| task.keep_family(&capture, limits)).map(|()| capture)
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
        let files = task.own_files(limits)?;
        let set_up = session.begin_own_start(&task.name, &files, &task.dconf, task.own_apps());
        let seeded = set_up
            .and_then(|()| session.play(&task.setup))
            .and_then(|()| session.take_seed(&mut |_| OnQuestion::Terminate, true));
        seeded.map_err(|error| during(error, &format!("the setup of {}", task.name)))?;
    }
    session.turn_to(&task.name)?;
    session.expect(&task.name, task.expected()?);
    let routes = task.other_routes.iter().map(|(label, steps)| (Role::Right, Some(label.as_str()), steps));
    let misses = task.near_misses.iter().map(|(label, steps)| (Role::Wrong, Some(label.as_str()), steps));
    for (role, label, steps) in [(Role::Right, None, &task.steps)].into_iter().chain(routes).chain(misses) {
        let name = label.map_or(task.name.clone(), |label| format!("{}.{label}", task.name));
        progress.stage(&format!("recording {name}"));
        let take = session.begin_take().and_then(|()| session.play(steps)).and_then(|()| session.end_take(role));
        session.keep(&take.map_err(|error| during(error, &name))?, role, &record, label)?;
    }
    Ok(())
}
