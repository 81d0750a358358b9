//! How often an agent solves a task, through `agent-env run`.

mod output;

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rea_bundle::{Bundle, Rate, Run, RunOutcome};
use rea_computer::System;
use rea_core::{Error, IoContext, Progress};
use rea_evidence::State;
use rea_report::Published;
use serde::Serialize;

/// After this many runs in a row that did not finish, the trouble is not going to pass.
const MOST_UNFINISHED: usize = 3;
/// Far beyond the time limits of a task's own steps.
const RUN_LIMIT: Duration = Duration::from_secs(24 * 3600);

/// What to measure.
#[derive(Debug, Clone, Default)]
pub struct Measuring {
    /// The bundle's task.
    pub task: String,
    /// The agent, as agent-env names it.
    pub agent: String,
    /// Its model.
    pub model: String,
    /// How many runs are to finish.
    pub runs: usize,
    /// agent-env's sandbox provider, if not its usual one.
    pub sandbox: Option<String>,
}

/// What a measurement found.
#[derive(Debug, Serialize)]
pub struct Measured {
    /// Its own runs.
    pub runs: Vec<Run>,
    /// The rate over these and the bundle's earlier runs of the same task, agent and model.
    pub rate: Rate,
    /// What no longer applies to the bundle, and what was kept.
    pub warnings: Vec<String>,
}

impl Measuring {
    /// Runs the task with the `agent-env` on `PATH`. Each run is written into the bundle as it ends.
    pub fn run(&self, system: &System, bundle: &Bundle, progress: &dyn Progress) -> Result<Measured, Error> {
        // What would keep a run from being recorded is found before one is paid for.
        bundle.prompt(&self.task).and_then(|_| rea_report::check_publishable(bundle))?;
        let (mut runs, mut warnings, mut finished, mut unfinished) = (Vec::new(), Vec::new(), 0, 0);
        loop {
            progress.stage(&format!(
                "run {} of {}{}",
                finished + 1,
                self.runs,
                if unfinished > 0 { ", again" } else { "" }
            ));
            let run = self.once(system, bundle)?;
            let published =
                rea_report::amend(bundle, &[], &State::of_folders([]), |results| results.runs.push(run.clone()))?;
            let Published { results, warnings: more, .. } = published;
            warnings.extend(more);
            if !results.runs.iter().any(|kept| (&kept.at, &kept.digest) == (&run.at, &run.digest)) {
                return Err(Error::input(format!(
                    "{} changed during a run, which results.json keeps under `outdated_runs`",
                    bundle.dir().display()
                ))
                .hint("measure again"));
            }
            (finished, unfinished) =
                if run.outcome == RunOutcome::DidNotFinish { (finished, unfinished + 1) } else { (finished + 1, 0) };
            if unfinished == MOST_UNFINISHED {
                return Err(Error::input(format!(
                    "{MOST_UNFINISHED} runs in a row did not finish; the last {}",
                    run.summary
                ))
                .hint(
                    "mend that, and measure again; \
                     results.json has every run so far",
                ));
            }
            runs.push(run);
            if finished >= self.runs {
                let is_own = |it: &Rate| (&it.task, &it.agent, &it.model) == (&self.task, &self.agent, &self.model);
                let rate = Rate::all_of(&results.runs).into_iter().find(is_own).expect("a run was just added");
                return Ok(Measured { runs, rate, warnings });
            }
        }
    }

    fn once(&self, system: &System, bundle: &Bundle) -> Result<Run, Error> {
        let mut run = Run::new(&self.task, &self.agent, &self.model);
        run.digest = Some(bundle.digests(&self.task)?.run);
        let mut command = Command::new("agent-env");
        command.arg("run").arg(std::path::absolute(bundle.dir()).doing("read", bundle.dir())?);
        command.args([
            format!("--task={}", self.task),
            format!("--agent={}", self.agent),
            format!("--model={}", self.model),
        ]);
        let [said, complaints] = finish(system, command.args(self.sandbox.iter().map(|it| format!("--sandbox={it}"))))?;
        if !output::read_summary(&said, &mut run) {
            let lines: Vec<_> = said.lines().chain(complaints.lines()).filter(|line| !line.trim().is_empty()).collect();
            return Err(Error::input(format!(
                "agent-env did not grade {}:\n    {}",
                self.task,
                lines[lines.len().saturating_sub(12)..].join("\n    ")
            ))
            .cli_hint("mend what it names; `agent-env run --dry-run` makes its checks alone"));
        }
        if let Some(instance) = &run.instance {
            let mut command = Command::new("agent-env");
            let [said, _] = finish(system, command.args(["task", "get-instance", &format!("--id={instance}")]))?;
            output::read_instance(&said, &mut run);
        }
        Ok(run)
    }
}

/// Runs agent-env to its end, and returns its standard output and error.
fn finish(system: &System, command: &mut Command) -> Result<[String; 2], Error> {
    let file =
        || tempfile::tempfile().and_then(|file| Ok([file.try_clone()?, file])).doing("write in", &std::env::temp_dir());
    let ([stdout, said], [stderr, complaints]) = (file()?, file()?);
    // In a group of its own it gets one signal, from rea. A second would stop it from tearing its sandboxes down.
    let started =
        command.env("NO_COLOR", "1").stdin(Stdio::null()).stdout(stdout).stderr(stderr).process_group(0).spawn();
    let mut child = started.map_err(|cause| {
        Error::input(format!("cannot run agent-env: {cause}"))
            .hint("run `pip install agentenv-framework`, and put it on PATH")
    })?;
    let ended = system.wait_for(RUN_LIMIT, || child.try_wait().doing("wait for", "agent-env".as_ref()));
    if !matches!(ended, Ok(Some(_))) {
        let _ = (kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM), child.wait());
    }
    ended?;
    Ok([said, complaints].map(|mut file: File| {
        let mut bytes = Vec::new();
        let _ = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }))
}
