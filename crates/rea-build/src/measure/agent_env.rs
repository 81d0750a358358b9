//! Running the `agent-env` program.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext};

/// The timeout for one `agent-env` command. It is far beyond the timeouts of a task's own steps.
const RUN_LIMIT: Duration = Duration::from_secs(24 * 3600);

/// What `agent-env` printed.
pub(super) struct Printed {
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// Runs the `agent-env` on `PATH` until it exits. It is sent SIGTERM if rea is interrupted or the timeout passes.
pub(super) fn agent_env(system: &System, arguments: &[impl AsRef<OsStr>]) -> Result<Printed, Error> {
    let temp_dir = std::env::temp_dir();
    let stdout = tempfile::tempfile().doing("write in", &temp_dir)?;
    let stderr = tempfile::tempfile().doing("write in", &temp_dir)?;
    let mut command = Command::new("agent-env");
    command.args(arguments).env("NO_COLOR", "1").stdin(Stdio::null());
    // agent-env runs the verifier on this machine, where a goal in Python then gets a sandbox.
    command.env("REA_SANDBOX_GOALS", "1").env_remove("REA_IS_CONTAINED");
    command.stdout(stdout.try_clone().doing("write in", &temp_dir)?);
    command.stderr(stderr.try_clone().doing("write in", &temp_dir)?);
    // In its own process group, agent-env gets only rea's signal and not the terminal's Ctrl-C too. A second signal
    // would stop it from tearing down its sandboxes.
    command.process_group(0);
    let mut child = command.spawn().map_err(|cause| {
        Error::new(ErrorKind::Machine, "cannot run agent-env")
            .because(cause)
            .hint("run `pip install agentenv-framework`, and put it on PATH")
    })?;
    let ended = system.wait_for(RUN_LIMIT, || child.try_wait().cannot("wait for agent-env"));
    if !matches!(ended, Ok(Some(_))) {
        let _ = kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM);
        let _ = child.wait();
    }
    ended?;
    Ok(Printed { stdout: text_of(stdout), stderr: text_of(stderr) })
}

/// Returns as much of `file` as can be read, from its start.
fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    if file.rewind().is_ok() {
        let _ = file.read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
