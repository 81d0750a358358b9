//! A run through the `agent-env` program.

use std::ffi::OsStr;
use std::io;
use std::process::Command;
use std::time::Duration;

use rea_bundle::{Bundle, Run};
use rea_computer::System;
use rea_core::{Error, IoContext};

use super::output::{read_instance, read_summary};
use super::program::{self, Printed, Stopping};

/// The timeout for one `agent-env` command. It is far beyond the timeouts of a task's own steps.
const RUN_LIMIT: Duration = Duration::from_secs(24 * 3600);

/// Has agent-env make `run`, with the provider `sandbox` or else its usual one, and returns how that went.
pub(super) fn play(system: &System, bundle: &Bundle, sandbox: Option<&str>, run: Run) -> Result<Run, Error> {
    rea_export::check_for_agentenv(&bundle.facts().world)
        .map_err(|error| error.cli_hint("measure on this machine, with --loop"))?;
    let mut arguments = vec![
        "run".into(),
        std::path::absolute(bundle.dir()).doing("read", bundle.dir())?.into_os_string(),
        format!("--task={}", run.task).into(),
        format!("--agent={}", run.agent).into(),
        format!("--model={}", run.model).into(),
    ];
    if let Some(sandbox) = sandbox {
        arguments.push(format!("--sandbox={sandbox}").into());
    }
    let printed = agent_env(system, &arguments)?;
    let task = run.task.clone();
    let mut run = read_summary(&printed.stdout, run).ok_or_else(|| {
        Error::input(format!("agent-env did not grade {task}:\n    {}", printed.last_lines()))
            .cli_hint("mend what it names; `agent-env run --dry-run` makes its checks alone")
    })?;
    if let Some(instance) = &run.instance {
        let printed = agent_env(system, &["task", "get-instance", &format!("--id={instance}")])?;
        read_instance(&printed.stdout, &mut run);
    }
    Ok(run)
}

/// Runs the `agent-env` on `PATH` until it exits.
fn agent_env(system: &System, arguments: &[impl AsRef<OsStr>]) -> Result<Printed, Error> {
    let mut command = Command::new("agent-env");
    // agent-env runs the verifier on this machine, where a goal in Python then gets a sandbox.
    command.args(arguments).env("REA_SANDBOX_GOALS", "1").env_remove("REA_IS_CONTAINED");
    program::run(system, command, RUN_LIMIT, Stopping::ByItself).map_err(|error| match error.io_kind() {
        Some(io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied) => error
            .hint("run `pip install agentenv-framework`, and put it on PATH")
            .cli_hint("or measure on this machine, with --loop"),
        _ => error,
    })
}
