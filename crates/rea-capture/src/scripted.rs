//! Recording a scenario.

use std::path::Path;

use rea_computer::System;
use rea_evidence::{Capture, Limits, Progress, Role, TaskRecord};

use crate::{Error, OnQuestion, Scenario, ScenarioTask, Session};

/// Records a scenario into the folder `out`. `progress` is told of each stage. A failure leaves nothing, since the
/// scenario can be run again; an interruption leaves the finished checkpoints.
pub fn record(
    system: &System,
    scenario: &Scenario,
    out: &Path,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Capture, Error> {
    progress.stage(&format!("starting {}", scenario.command[0]));
    let mut session = Session::begin(system, &scenario.plan(), out, limits)?;
    let mut run = || {
        session.play(&scenario.setup).map_err(|error| error.during("setup"))?;
        progress.stage("taking the seed");
        session.take_seed(&mut |_| OnQuestion::Terminate, true)?;
        scenario.tasks.iter().try_for_each(|task| record_task(&mut session, task, progress))
    };
    match run() {
        Ok(()) => session.finish(),
        Err(error) if error.is_interruption() => Err(error),
        Err(error) => session.discard().and(Err(error)),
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
    let mut session = Session::resume(system, dir, limits)?;
    let known = session.manifest().clone();
    if (&known.name, &known.command) != (&scenario.name, &scenario.command) {
        return Err(Error::Refused(format!(
            "the capture in {} is {}, with the command {:?}\nhint: only tasks can be added; for another name, command or \
             seed, capture again",
            dir.display(),
            known.name,
            known.command
        )));
    }
    for task in scenario.tasks.iter().filter(|task| known.tasks.iter().all(|old| old.name != task.name)) {
        let before = session.manifest().clone();
        if let Err(error) = record_task(&mut session, task, progress) {
            session.roll_back(before);
            return session.finish().and(Err(error));
        }
    }
    session.finish()
}

fn record_task(session: &mut Session, task: &ScenarioTask, progress: &dyn Progress) -> Result<(), Error> {
    let record = TaskRecord { name: task.name.clone(), prompt: task.prompt.clone() };
    let routes = task.other_routes.iter().map(|(label, steps)| (Role::Right, Some(label.as_str()), steps));
    let misses = task.near_misses.iter().map(|(label, steps)| (Role::Wrong, Some(label.as_str()), steps));
    for (role, label, steps) in [(Role::Right, None, &task.steps)].into_iter().chain(routes).chain(misses) {
        let name = label.map_or(task.name.clone(), |label| format!("{}.{label}", task.name));
        progress.stage(&format!("recording {name}"));
        let take = session.begin_take().and_then(|()| session.play(steps)).and_then(|()| session.end_take(role));
        session.keep(&take.map_err(|error| error.during(&name))?, role, &record, label)?;
    }
    Ok(())
}
