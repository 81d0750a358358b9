//! Running an agent on a task until enough runs have finished, and recording each run in the bundle.

use rea_bundle::{Bundle, Rate, Run, RunOutcome};
use rea_computer::System;
use rea_core::{Error, IoContext, Progress};
use rea_evidence::State;
use rea_report::Published;
use serde::Serialize;

use super::agent_env::{Printed, agent_env};
use super::output::{read_instance, read_summary};

/// The measurement gives up after this many runs in a row that did not finish.
const MOST_UNFINISHED: usize = 3;
/// How many of agent-env's last lines of output an error quotes.
const QUOTED_LINES: usize = 12;

/// What to measure.
#[derive(Debug, Clone, Default)]
pub struct Measuring {
    /// The bundle's task.
    pub task: String,
    /// The agent, as agent-env names it.
    pub agent: String,
    /// The agent's model.
    pub model: String,
    /// How many runs are to finish.
    pub runs: usize,
    /// agent-env's sandbox provider, if not its usual one.
    pub sandbox: Option<String>,
}

/// What a measurement found.
#[derive(Debug, Serialize)]
pub struct Measured {
    /// The runs that this measurement made.
    pub runs: Vec<Run>,
    /// The success rate over all the bundle's runs of this task, agent and model, earlier runs included.
    pub rate: Rate,
    /// Which results no longer apply to the bundle, and which edited files were copied before they were replaced.
    pub warnings: Vec<String>,
}

impl Measuring {
    /// Runs the task with the `agent-env` on `PATH`. Each run is written into the bundle as it ends.
    pub fn run(&self, system: &System, bundle: &Bundle, progress: &dyn Progress) -> Result<Measured, Error> {
        // A run costs money, so anything that would keep it from being recorded is found first.
        bundle.prompt(&self.task)?;
        rea_report::check_publishable(bundle)?;
        let mut runs = Vec::new();
        let mut warnings = Vec::new();
        let mut finished = 0;
        let mut unfinished_in_a_row = 0;
        loop {
            let again = if unfinished_in_a_row > 0 { ", again" } else { "" };
            progress.stage(&format!("run {} of {}{again}", finished + 1, self.runs));
            let run = self.once(system, bundle)?;
            let published = record(bundle, &run)?;
            warnings.extend(published.warnings);
            if run.outcome == RunOutcome::DidNotFinish {
                unfinished_in_a_row += 1;
            } else {
                finished += 1;
                unfinished_in_a_row = 0;
            }
            if unfinished_in_a_row == MOST_UNFINISHED {
                let problem = format!("{MOST_UNFINISHED} runs in a row did not finish; the last {}", run.summary);
                return Err(
                    Error::input(problem).hint("mend that, and measure again; results.json has every run so far")
                );
            }
            runs.push(run);
            if finished >= self.runs {
                let rate = Rate::of(&published.results.runs, &self.task, &self.agent, &self.model);
                return Ok(Measured { runs, rate, warnings });
            }
        }
    }

    fn once(&self, system: &System, bundle: &Bundle) -> Result<Run, Error> {
        let mut run = Run::new(&self.task, &self.agent, &self.model);
        run.digest = Some(bundle.digests(&self.task)?.run);
        let mut arguments = vec![
            "run".into(),
            std::path::absolute(bundle.dir()).doing("read", bundle.dir())?.into_os_string(),
            format!("--task={}", self.task).into(),
            format!("--agent={}", self.agent).into(),
            format!("--model={}", self.model).into(),
        ];
        if let Some(sandbox) = &self.sandbox {
            arguments.push(format!("--sandbox={sandbox}").into());
        }
        let printed = agent_env(system, &arguments)?;
        let mut run = read_summary(&printed.stdout, run).ok_or_else(|| self.not_graded(&printed))?;
        if let Some(instance) = &run.instance {
            let printed = agent_env(system, &["task", "get-instance", &format!("--id={instance}")])?;
            read_instance(&printed.stdout, &mut run);
        }
        Ok(run)
    }

    fn not_graded(&self, printed: &Printed) -> Error {
        let lines = printed.stdout.lines().chain(printed.stderr.lines());
        let lines: Vec<_> = lines.filter(|line| !line.trim().is_empty()).collect();
        let last_lines = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n    ");
        Error::input(format!("agent-env did not grade {}:\n    {last_lines}", self.task))
            .cli_hint("mend what it names; `agent-env run --dry-run` makes its checks alone")
    }
}

/// Adds `run` to the bundle's results. Fails if the bundle changed during the run, so that the run does not count.
fn record(bundle: &Bundle, run: &Run) -> Result<Published, Error> {
    let published = rea_report::amend(bundle, &[], &State::of_folders([]), |results| results.runs.push(run.clone()))?;
    if !published.results.runs.iter().any(|kept| kept.at == run.at && kept.digest == run.digest) {
        let dir = bundle.dir().display();
        let problem = format!("{dir} changed during a run, which results.json keeps under `outdated_runs`");
        return Err(Error::input(problem).hint("measure again"));
    }
    Ok(published)
}
