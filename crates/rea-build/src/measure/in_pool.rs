//! A run by a command that plays one episode in a pool. The pool says how it ended, and the command has no say.

use std::process::Command;
use std::time::Duration;

use rea_bundle::Run;
use rea_computer::System;
use rea_core::Error;

use super::program::{self, Printed, Stopping};

/// The exit code of a shell that did not find its command.
const NOT_FOUND: i32 = 127;
/// How long the pool may take to end the episode of a command that has gone.
const ENDING_LIMIT: Duration = Duration::from_secs(900);

/// A command, and the running pool that it is to play in.
pub struct InPool<'a> {
    /// A shell command. It is told of its run by `REA_POOL`, `REA_TOKEN`, `REA_TASK` and `REA_MODEL`.
    pub command: &'a str,
    /// How long the command may take.
    pub limit: Duration,
    /// The pool's address.
    pub url: &'a str,
    /// The pool's token.
    pub token: &'a str,
    /// Returns the episodes that have ended since it last did, or `None` while a client is still connected.
    pub take_runs: &'a dyn Fn() -> Option<Vec<Run>>,
}

impl InPool<'_> {
    /// Has the command make `run`, and returns how that went.
    pub(super) fn play(&self, system: &System, run: Run) -> Result<Run, Error> {
        let mut command = Command::new("sh");
        command.args(["-c", self.command]).env("REA_POOL", self.url).env("REA_TOKEN", self.token);
        command.env("REA_TASK", &run.task).env("REA_MODEL", &run.model);
        let printed = program::run(system, command, self.limit, Stopping::WholeGroup)?;
        let ended = system.wait_for(ENDING_LIMIT, || Ok((self.take_runs)()))?.unwrap_or_default();
        // Only the first counts, so that a command cannot try until it passes.
        if let Some(played) = ended.into_iter().find(|played| played.task == run.task) {
            let Run { agent, model, at, digest, .. } = run;
            return Ok(Run { agent, model, at, digest, ..played });
        }
        if printed.status.and_then(|status| status.code()) == Some(NOT_FOUND) {
            return Err(Error::input(format!("the loop's command was not found:\n    {}", printed.last_lines()))
                .cli_hint("`pip install ./python` in rea's checkout gives `rea-play`; put it on PATH"));
        }
        Ok(Run { summary: self.failure(&printed, &run.task), ..run })
    }

    fn failure(&self, printed: &Printed, task: &str) -> String {
        let how = match printed.status {
            Some(status) if status.success() => "ended".to_owned(),
            Some(status) => format!("ended with {status}"),
            None => format!("was stopped after {} s", self.limit.as_secs()),
        };
        let mut summary = format!("failed: the loop {how}, and had finished no episode of {task}");
        if let Some(last) = printed.stderr.lines().rfind(|line| !line.trim().is_empty()) {
            summary += &format!(": {}", &last[..last.floor_char_boundary(300)]);
        }
        summary
    }
}
