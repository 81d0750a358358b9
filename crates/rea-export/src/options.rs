//! The choices that an export is given.

use rea_check::{Bound, Task};
use rea_core::{Error, Limits};
use rea_evidence::World;

/// How to export.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Packages to install besides the app's own package.
    pub extra_packages: Vec<String>,
    /// Whether to install exactly the captured version of the app.
    pub pin: bool,
    /// Files of the seed that may ship though they look like a secret or a copy of the answer, by path in the home.
    pub safe_to_ship: Vec<String>,
    /// Whether to replace an earlier bundle.
    pub force: bool,
    /// Whether to go on with tasks that are not ready. The bundle then says so wherever it names them.
    pub unreviewed: bool,
    /// Whether the bundle is only for rea's own computers, so that it may need what agentenv cannot give.
    pub for_pool: bool,
    /// The tasks whose goals in Python may ship, by name.
    pub allow_python: Vec<String>,
    /// The limits on reading files as views, both in the bundle and during the export.
    pub limits: Limits,
}

/// Refuses a world that agentenv's computer cannot be set to.
pub fn check_for_agentenv(world: &World) -> Result<(), Error> {
    match world.today {
        Some(day) => Err(Error::input(format!("the tasks need the date {day}, which agentenv cannot set"))),
        None => Ok(()),
    }
}

impl Options {
    /// Refuses a task that is not ready, or that has Python which the user has not allowed.
    pub fn check_ready(&self, tasks: &[Task]) -> Result<(), Error> {
        if !self.unreviewed {
            Task::check_ready(tasks)?;
        }
        let is_refused =
            |task: &&Task| task.bound.iter().any(Bound::has_python) && !self.allow_python.contains(&task.name);
        let Some(Task { name, .. }) = tasks.iter().find(is_refused) else { return Ok(()) };
        let problem = format!("{name} has a goal in Python, which agentenv runs on the machine of whoever grades it");
        Err(Error::new(rea_core::ErrorKind::Unsound, problem)
            .cli_hint(format!("read that goal, and then pass --allow-python {name}"))
            .mcp_hint(format!("have the user read that goal, and run `rea export` with --allow-python {name}")))
    }
}
