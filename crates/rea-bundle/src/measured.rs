//! Runs of an agent on a bundle, as `results.json` keeps them, and the rates that they come to.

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
    /// It said `scored below 1`.
    #[serde(rename = "not solved")]
    NotSolved,
    /// It said `failed`, so the run tells nothing of the agent.
    #[default]
    #[serde(rename = "did not finish")]
    DidNotFinish,
}

/// One `agent-env run`. What agent-env did not report is `None`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Run {
    pub task: String,
    pub agent: String,
    pub model: String,
    /// When it began.
    pub at: String,
    pub outcome: RunOutcome,
    /// The outcome in agent-env's own words.
    pub summary: String,
    pub seconds: Option<f64>,
    /// The id under which agent-env keeps it.
    pub instance: Option<String>,
    pub checks: Vec<Verdict>,
    pub turns: Option<u64>,
    pub tool_calls: Option<u64>,
    pub cost_usd: Option<f64>,
    /// The id of the artifact that holds its screen recording.
    pub video: Option<String>,
    /// The digest of the files that it ran on. With none, it is of the bundle as that stands.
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
#[allow(missing_docs)]
pub struct Rate {
    pub task: String,
    pub agent: String,
    pub model: String,
    pub solved: usize,
    /// The runs that were graded.
    pub finished: usize,
    pub unfinished: usize,
    /// `None` if no run finished.
    pub rate: Option<f64>,
    /// Wilson's 95% interval, which is sound for few runs and for a rate of 0 or 1.
    pub interval: Option<[f64; 2]>,
}

impl Rate {
    /// One for each task, agent and model among `runs`.
    pub fn all_of(runs: &[Run]) -> Vec<Self> {
        let key = |run: &Run| (run.task.clone(), run.agent.clone(), run.model.clone());
        let rate = |group| {
            let count = |outcome| runs.iter().filter(|run| key(run) == group && run.outcome == outcome).count();
            let (solved, unfinished) = (count(RunOutcome::Solved), count(RunOutcome::DidNotFinish));
            let finished = solved + count(RunOutcome::NotSolved);
            let ((task, agent, model), rate) = (group, (finished > 0).then(|| solved as f64 / finished as f64));
            let interval = rate.map(|rate| wilson(rate, finished as f64));
            Self { task, agent, model, solved, finished, unfinished, rate, interval }
        };
        runs.iter().map(key).collect::<std::collections::BTreeSet<_>>().into_iter().map(rate).collect()
    }

    /// As in "2 of 3 solved: 67% (95% interval 21% to 94%)".
    pub fn in_words(&self) -> String {
        let Some((rate, [low, high])) = self.rate.zip(self.interval) else { return "no run finished".into() };
        let [rate, low, high] = [rate, low, high].map(|share| (share * 100.0).round());
        format!("{} of {} solved: {rate}% (95% interval {low}% to {high}%)", self.solved, self.finished)
    }
}

fn wilson(rate: f64, runs: f64) -> [f64; 2] {
    let (middle, spread) =
        (rate + Z * Z / (2.0 * runs), Z * (rate * (1.0 - rate) / runs + (Z / runs).powi(2) / 4.0).sqrt());
    [middle - spread, middle + spread].map(|end| (end / (1.0 + Z * Z / runs) * 1000.0).round().abs() / 1000.0)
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
