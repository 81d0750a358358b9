//! Running an agent on a task until enough runs have finished, and recording each run in the bundle.

use rea_bundle::{Bundle, Rate, Run, RunOutcome};
use rea_computer::System;
use rea_core::{Error, Progress};
use rea_evidence::State;
use rea_report::Published;
use serde::Serialize;

use super::agent_env;
use super::in_pool::InPool;

/// The measurement gives up after this many runs in a row that did not finish.
const MOST_UNFINISHED: usize = 3;

/// What to measure.
#[derive(Debug, Clone, Default)]
pub struct Measuring {
    /// The bundle's task.
    pub task: String,
    /// The agent, as agent-env names it, or a name for the loop.
    pub agent: String,
    /// The agent's model.
    pub model: String,
    /// How many runs are to finish.
    pub runs: usize,
}

/// What makes the runs.
pub enum Player<'a> {
    /// The `agent-env` on `PATH`.
    AgentEnv {
        /// Its sandbox provider, if not its usual one.
        sandbox: Option<&'a str>,
    },
    /// A command that plays in a pool.
    InPool(InPool<'a>),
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
    /// Has `player` run the task. Each run is written into the bundle as it ends.
    pub fn run(
        &self,
        system: &System,
        bundle: &Bundle,
        player: &Player<'_>,
        progress: &dyn Progress,
    ) -> Result<Measured, Error> {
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
            let run = self.once(system, bundle, player)?;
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

    fn once(&self, system: &System, bundle: &Bundle, player: &Player<'_>) -> Result<Run, Error> {
        let mut run = Run::new(&self.task, &self.agent, &self.model);
        run.digest = Some(bundle.digests(&self.task)?.run);
        match player {
            Player::AgentEnv { sandbox } => agent_env::play(system, bundle, *sandbox, run),
            Player::InPool(in_pool) => in_pool.play(system, run),
        }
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
