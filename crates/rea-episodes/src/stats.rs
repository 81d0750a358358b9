//! Counting episodes by task, goal and policy.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::AtomicBool;

use rea_bundle::wilson;
use rea_check::CheckRole;
use rea_core::{Error, Limits, Progress};
use serde::Serialize;

use crate::effort::Effort;
use crate::episode::Episode;
use crate::finding::{Selection, Skipped};
use crate::record::{Ended, Grade};

/// A task is too easy or too hard if it has this many runs, and at most this share of them went the other way.
const FEWEST_RUNS: usize = 8;
const RARELY: f64 = 0.1;

/// How often something passed.
#[derive(Debug, Clone, Default, Serialize)]
pub struct PassRate {
    /// How many episodes were graded.
    pub runs: usize,
    /// How many of those passed.
    pub passed: usize,
    /// Their share, if there are any runs.
    pub pass_rate: Option<f64>,
    /// Wilson's 95% interval of that share.
    pub interval: Option<[f64; 2]>,
    /// The mean reward.
    pub mean_score: Option<f64>,
    #[serde(skip)]
    total_score: f64,
}

impl PassRate {
    fn add(&mut self, passed: bool, score: f64) {
        self.runs += 1;
        self.passed += usize::from(passed);
        self.total_score += score;
        let (runs, rate) = (self.runs as f64, self.passed as f64 / self.runs as f64);
        self.pass_rate = Some(rate);
        self.interval = Some(wilson(rate, runs));
        self.mean_score = Some(self.total_score / runs);
    }
}

/// Why a task teaches little.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// Nearly every run passes.
    TooEasy,
    /// Nearly none does.
    TooHard,
}

/// How often one goal, or the guard, held.
#[derive(Debug, Clone, Serialize)]
#[allow(missing_docs)]
pub struct GoalStats {
    pub id: String,
    pub role: CheckRole,
    #[serde(flatten)]
    pub rate: PassRate,
}

/// How one policy did. Episodes that name none are counted together.
#[derive(Debug, Clone, Serialize)]
#[allow(missing_docs)]
pub struct PolicyStats {
    pub policy: Option<String>,
    #[serde(flatten)]
    pub rate: PassRate,
}

/// How a task, with all its instances, has gone.
#[derive(Debug, Clone, Default, Serialize)]
pub struct TaskStats {
    /// The bundle's name, if the episodes say.
    pub bundle: Option<String>,
    /// The task's name.
    pub task: String,
    /// Its graded episodes.
    #[serde(flatten)]
    pub rate: PassRate,
    /// Whether it is too easy or too hard.
    pub difficulty: Option<Difficulty>,
    /// The id of the goal that fails most, which may be the guard.
    pub fails_most: Option<String>,
    /// Each goal, and the guard.
    pub goals: Vec<GoalStats>,
    /// Each policy.
    pub policies: Vec<PolicyStats>,
    /// How many episodes each grader gave its latest reward, by the grader's digest.
    pub graders: BTreeMap<String, usize>,
    /// How many of the client's `group`s have several episodes.
    pub rollout_groups: usize,
    /// How many of those have one reward throughout, and so teach nothing.
    pub flat_rollout_groups: usize,
}

/// The figures of some episodes, each by its latest grade.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Stats {
    /// How many episodes were read.
    pub episodes: usize,
    /// Those that were graded.
    #[serde(flatten)]
    pub rate: PassRate,
    /// How many could not be graded.
    pub ungraded: usize,
    /// How many their clients left.
    pub abandoned: usize,
    /// How many were graded as they stood, as after a crash.
    pub flagged: usize,
    /// How many were graded and have no state, and so can be neither regraded nor grouped.
    pub without_state: usize,
    /// Each task, by name.
    pub tasks: Vec<TaskStats>,
    /// Each policy, over all tasks.
    pub policies: Vec<PolicyStats>,
    /// The episodes that could not be read.
    pub skipped: Vec<Skipped>,
}

/// The rewards in one of the client's groups.
struct Rollouts {
    count: usize,
    first: f64,
    varies: bool,
}

#[derive(Default)]
struct TaskTally {
    stats: TaskStats,
    policies: BTreeMap<Option<String>, PassRate>,
    rollouts: HashMap<String, Rollouts>,
}

impl TaskTally {
    fn add(&mut self, episode: &Episode, grade: &Grade) {
        self.stats.rate.add(grade.passed, grade.reward);
        self.policies.entry(episode.record.policy.clone()).or_default().add(grade.passed, grade.reward);
        for check in &grade.checks {
            let goals = &mut self.stats.goals;
            let at = goals.iter().position(|goal| goal.id == check.id).unwrap_or(goals.len());
            if at == goals.len() {
                goals.push(GoalStats { id: check.id.clone(), role: check.role, rate: PassRate::default() });
            }
            goals[at].rate.add(check.result, f64::from(check.result));
        }
        if let Some(grader) = &grade.grader {
            *self.stats.graders.entry(grader.clone()).or_default() += 1;
        }
        if let Some(group) = &episode.record.group {
            let fresh = Rollouts { count: 0, first: grade.reward, varies: false };
            let rollouts = self.rollouts.entry(group.clone()).or_insert(fresh);
            rollouts.count += 1;
            rollouts.varies |= rollouts.first != grade.reward;
        }
    }

    fn finish(self, task: String, bundle: Option<String>) -> TaskStats {
        let PassRate { runs, passed, .. } = self.stats.rate;
        let is_rare = |count: usize| runs >= FEWEST_RUNS && count as f64 <= RARELY * runs as f64;
        let difficulty = if is_rare(runs - passed) {
            Some(Difficulty::TooEasy)
        } else if is_rare(passed) {
            Some(Difficulty::TooHard)
        } else {
            None
        };
        let failures = |goal: &&GoalStats| goal.rate.runs - goal.rate.passed;
        // Of several that fail as often, the first is named.
        let worst = self.stats.goals.iter().rev().max_by_key(failures).filter(|goal| failures(goal) > 0);
        let groups = || self.rollouts.values().filter(|rollouts| rollouts.count > 1);
        TaskStats {
            task,
            bundle,
            difficulty,
            fails_most: worst.map(|goal| goal.id.clone()),
            rollout_groups: groups().count(),
            flat_rollout_groups: groups().filter(|rollouts| !rollouts.varies).count(),
            policies: by_policy(self.policies),
            ..self.stats
        }
    }
}

fn by_policy(rates: BTreeMap<Option<String>, PassRate>) -> Vec<PolicyStats> {
    rates.into_iter().map(|(policy, rate)| PolicyStats { policy, rate }).collect()
}

/// Counts the selected episodes. It reads no state.
pub fn stats(selection: &Selection, progress: &dyn Progress) -> Result<Stats, Error> {
    let cancel = &AtomicBool::new(false);
    stats_within(selection, &Effort { progress, cancel, jobs: None, limits: Limits::default() })
}

/// Counts as [`stats`] does, unless it is cancelled first.
pub fn stats_within(selection: &Selection, effort: &Effort<'_>) -> Result<Stats, Error> {
    let mut stats = Stats::default();
    let mut tasks = BTreeMap::<(String, Option<String>), TaskTally>::new();
    let mut policies = BTreeMap::<Option<String>, PassRate>::new();
    let skipped = selection.in_batches("counting", effort.progress, |episodes, _| {
        effort.check_cancelled()?;
        for episode in &episodes {
            let record = &episode.record;
            let task = tasks.entry((record.task.clone(), record.bundle.clone())).or_default();
            stats.episodes += 1;
            stats.flagged += usize::from(record.flag.is_some());
            match &episode.grade {
                Some(grade) => {
                    stats.rate.add(grade.passed, grade.reward);
                    stats.without_state += usize::from(record.end.is_none());
                    policies.entry(record.policy.clone()).or_default().add(grade.passed, grade.reward);
                    task.add(episode, grade);
                }
                None if record.ended == Ended::Abandoned => stats.abandoned += 1,
                None => stats.ungraded += 1,
            }
        }
        Ok(())
    })?;
    let tasks = tasks.into_iter().map(|((task, bundle), tally)| tally.finish(task, bundle)).collect();
    Ok(Stats { tasks, policies: by_policy(policies), skipped, ..stats })
}
