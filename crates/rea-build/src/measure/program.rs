//! Running the program that plays a run, and collecting what it prints.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext};

/// How many of a program's last lines of output an error quotes.
const QUOTED_LINES: usize = 12;
/// How long a shell command has to end after SIGTERM.
const GRACE: Duration = Duration::from_secs(5);

/// How a program is ended before its time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stopping {
    /// It gets SIGTERM, and as long as it needs to end what it has started.
    ByItself,
    /// All of its process group is ended, since a shell would leave its children running.
    WholeGroup,
}

/// What a program printed, and how it ended.
pub(super) struct Printed {
    pub(super) stdout: String,
    pub(super) stderr: String,
    /// `None` if it ran out of time.
    pub(super) status: Option<ExitStatus>,
}

impl Printed {
    /// Returns the last lines of output, to quote below an error.
    pub(super) fn last_lines(&self) -> String {
        let lines = self.stdout.lines().chain(self.stderr.lines());
        let lines: Vec<_> = lines.filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n    ")
    }
}

/// Runs `command` until it exits. It is stopped if rea is interrupted or `limit` passes.
pub(super) fn run(
    system: &System,
    mut command: Command,
    limit: Duration,
    stopping: Stopping,
) -> Result<Printed, Error> {
    let name = command.get_program().to_string_lossy().into_owned();
    let temp_dir = std::env::temp_dir();
    let stdout = tempfile::tempfile().doing("write in", &temp_dir)?;
    let stderr = tempfile::tempfile().doing("write in", &temp_dir)?;
    command.env("NO_COLOR", "1").stdin(Stdio::null());
    command.stdout(stdout.try_clone().doing("write in", &temp_dir)?);
    command.stderr(stderr.try_clone().doing("write in", &temp_dir)?);
    // In its own process group, the program gets only rea's signal and not the terminal's Ctrl-C too. A second signal
    // would stop agent-env from tearing down its sandboxes.
    command.process_group(0);
    let cannot_run = |cause| Error::new(ErrorKind::Machine, format!("cannot run {name}")).because(cause);
    let mut child = command.spawn().map_err(cannot_run)?;
    let ended = system.wait_for(limit, || child.try_wait().cannot(&format!("wait for {name}")));
    if !matches!(ended, Ok(Some(_))) {
        let pid = Pid::from_raw(child.id() as i32);
        if stopping == Stopping::WholeGroup {
            let _ = killpg(pid, Signal::SIGTERM);
            // `system` may have been cancelled, and would then not wait.
            let _ = System::new(system.helper.clone()).wait_for(GRACE, || Ok(child.try_wait().ok().flatten()));
            let _ = killpg(pid, Signal::SIGKILL);
        } else {
            let _ = kill(pid, Signal::SIGTERM);
        }
        let _ = child.wait();
    }
    Ok(Printed { status: ended?, stdout: text_of(stdout), stderr: text_of(stderr) })
}

/// Returns as much of `file` as can be read, from its start.
fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    if file.rewind().is_ok() {
        let _ = file.read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
