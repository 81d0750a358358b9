//! Recording a scenario.

use std::path::Path;

use rea_computer::System;
use rea_evidence::{Capture, Limits, Role, TaskRecord};

use crate::{Error, Scenario, Session};

/// Records a scenario into the folder `out`. `progress` is told of each stage. A failure leaves nothing, since the
/// scenario can be run again; an interruption leaves the finished checkpoints.
pub fn record(
    system: &System,
    scenario: &Scenario,
    out: &Path,
    limits: Limits,
    progress: &dyn Fn(&str),
) -> Result<Capture, Error> {
    progress(&format!("starting {}", scenario.command[0]));
    let mut session = Session::begin(system, &scenario.plan(), out, limits)?;
    let mut run = || {
        session.play(&scenario.setup).map_err(|error| error.during("setup"))?;
        progress("taking the seed");
        session.take_seed(&mut |_| false)?;
        for task in &scenario.tasks {
            let record = TaskRecord { name: task.name.clone(), prompt: task.prompt.clone() };
            let routes = task.other_routes.iter().map(|(label, steps)| (Role::Right, Some(label.as_str()), steps));
            let misses = task.near_misses.iter().map(|(label, steps)| (Role::Wrong, Some(label.as_str()), steps));
            for (role, label, steps) in [(Role::Right, None, &task.steps)].into_iter().chain(routes).chain(misses) {
                let name = label.map_or(task.name.clone(), |label| format!("{}.{label}", task.name));
                progress(&format!("recording {name}"));
                let take =
                    session.begin_take().and_then(|()| session.play(steps)).and_then(|()| session.end_take(role));
                session.keep(&take.map_err(|error| error.during(&name))?, role, &record, label)?;
            }
        }
        Ok::<_, Error>(())
    };
    match run() {
        Ok(()) => session.finish(),
        Err(error) if error.is_interruption() => Err(error),
        Err(error) => session.discard().and(Err(error)),
    }
}
