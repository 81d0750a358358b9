//! Runs of an agent on a bundle, as `results.json` keeps them, and the success rates computed from them.

use std::collections::BTreeSet;

use rea_check::Verdict;
use rea_core::now;
use serde::{Deserialize, Serialize};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// How a run ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunOutcome {
    /// agent-env said `passed`.
    #[serde(rename = "solved")]
    Solved,
    /// agent-env said `scored below 1`.
    #[serde(rename = "not solved")]
    NotSolved,
    /// agent-env said `failed`, so the run tells nothing about the agent.
    #[default]
    #[serde(rename = "did not finish")]
    DidNotFinish,
}

/// One `agent-env run`, or one episode in a pool. What was not reported is `None`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// The task's name.
    pub task: String,
    /// The agent, as agent-env names it.
    pub agent: String,
    /// The agent's model.
    pub model: String,
    /// When the run began.
    pub at: String,
    /// How the run ended.
    pub outcome: RunOutcome,
    /// The outcome in agent-env's own words.
    pub summary: String,
    /// How long the run took.
    pub seconds: Option<f64>,
    /// The id under which agent-env keeps the run, or the pool's `episode_id`.
    pub instance: Option<String>,
    /// The verdict of each check.
    pub checks: Vec<Verdict>,
    /// How many turns the agent took.
    pub turns: Option<u64>,
    /// How many tool calls the agent made.
    pub tool_calls: Option<u64>,
    /// What the agent's model calls cost, in US dollars.
    pub cost_usd: Option<f64>,
    /// The id of the artifact that holds the run's screen recording.
    pub video: Option<String>,
    /// The digest of the files that the run used. A run with none is assumed to have used the current files.
    pub digest: Option<String>,
}

impl Run {
    /// A run that is about to begin.
    pub fn new(task: &str, agent: &str, model: &str) -> Self {
        Self { task: task.into(), agent: agent.into(), model: model.into(), at: now(), ..Self::default() }
    }
}

/// How often one agent and model solved one task.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rate {
    /// The task's name.
    pub task: String,
    /// The agent, as agent-env names it.
    pub agent: String,
    /// The agent's model.
    pub model: String,
    /// How many runs solved the task.
    pub solved: usize,
    /// How many runs were graded.
    pub finished: usize,
    /// How many runs ended with no grade.
    pub unfinished: usize,
    /// The share of the finished runs that solved the task, or `None` if no run finished.
    pub rate: Option<f64>,
    /// Wilson's 95% interval, which is sound for few runs and for a rate of 0 or 1.
    pub interval: Option<[f64; 2]>,
}

impl Rate {
    /// Returns a rate for each combination of task, agent and model among `runs`, sorted by those three.
    pub fn all_of(runs: &[Run]) -> Vec<Self> {
        let groups: BTreeSet<_> = runs.iter().map(|run| (&run.task, &run.agent, &run.model)).collect();
        groups.into_iter().map(|(task, agent, model)| Self::of(runs, task, agent, model)).collect()
    }

    /// Returns the rate over those of `runs` that have this task, agent and model.
    pub fn of(runs: &[Run], task: &str, agent: &str, model: &str) -> Self {
        let is_counted = |run: &Run| run.task == task && run.agent == agent && run.model == model;
        let count = |outcome| runs.iter().filter(|run| is_counted(run) && run.outcome == outcome).count();
        let solved = count(RunOutcome::Solved);
        let finished = solved + count(RunOutcome::NotSolved);
        let rate = (finished > 0).then(|| solved as f64 / finished as f64);
        Self {
            task: task.to_owned(),
            agent: agent.to_owned(),
            model: model.to_owned(),
            solved,
            finished,
            unfinished: count(RunOutcome::DidNotFinish),
            rate,
            interval: rate.map(|rate| wilson(rate, finished as f64)),
        }
    }

    /// Returns the rate as text, such as "2 of 3 solved: 67% (95% interval 21% to 94%)".
    pub fn in_words(&self) -> String {
        let Some((rate, [low, high])) = self.rate.zip(self.interval) else { return "no run finished".into() };
        let [rate, low, high] = [rate, low, high].map(|share| (share * 100.0).round());
        format!("{} of {} solved: {rate}% (95% interval {low}% to {high}%)", self.solved, self.finished)
    }
}

/// Returns the ends of Wilson's 95% score interval, rounded to three decimals.
pub fn wilson(rate: f64, runs: f64) -> [f64; 2] {
    let middle = rate + Z * Z / (2.0 * runs);
    let spread = Z * (rate * (1.0 - rate) / runs + (Z / runs).powi(2) / 4.0).sqrt();
    let scale = 1.0 + Z * Z / runs;
    // `abs` turns -0.0 into 0.0.
    [middle - spread, middle + spread].map(|end| (end / scale * 1000.0).round().abs() / 1000.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        assert_eq!(wilson(0.0, 3.0), [0.0, 0.561]);
        assert_eq!(wilson(1.0, 3.0), [0.439, 1.0]);
        assert_eq!(wilson(0.8, 10.0), [0.49, 0.943]);
    }
}
