//! `rea episodes stats`: pass rates by task, goal and policy.

use std::path::PathBuf;

use rea_core::Error;
use rea_episodes::{Difficulty, PassRate, PolicyStats, Stats, TaskStats};

use super::shared::{Only, one_line, warn_of_skipped};
use crate::context::Context;
use crate::report::count;

/// Show the runs, the pass rate and the mean score by task, goal and policy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea episodes stats runs jobs/2026-11-03__09-30-00")]
pub(crate) struct Arguments {
    /// Folders of episodes, or Harbor's jobs
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    #[command(flatten)]
    only: Only,
}

/// A task's name, with its bundle's if another bundle has such a task too.
fn name_of(task: &TaskStats, stats: &Stats) -> String {
    let is_shared = stats.tasks.iter().filter(|other| other.task == task.task).count() > 1;
    match &task.bundle {
        Some(bundle) if is_shared => format!("{bundle}/{}", task.task),
        _ => task.task.clone(),
    }
}

fn policy_rows<'a>(policies: &'a [PolicyStats], indent: &str) -> Vec<(String, &'a PassRate)> {
    let name = |policy: &PolicyStats| format!("{indent}policy {}", policy.policy.as_deref().unwrap_or("(none named)"));
    policies.iter().map(|policy| (name(policy), &policy.rate)).collect()
}

fn table(stats: &Stats) -> Vec<String> {
    let mut rows = Vec::new();
    for task in &stats.tasks {
        rows.push((name_of(task, stats), &task.rate));
        rows.extend(task.goals.iter().map(|goal| (format!("  {} {}", goal.role, goal.id), &goal.rate)));
        if stats.policies.len() > 1 {
            rows.extend(policy_rows(&task.policies, "  "));
        }
    }
    rows.push(("all tasks".to_owned(), &stats.rate));
    rows.extend(policy_rows(&stats.policies, "  "));

    let width = rows.iter().map(|(name, _)| one_line(name).chars().count()).max().unwrap_or(0);
    let mut lines = vec![format!("{:width$}    runs  passed  95% interval  mean score", "")];
    for (name, rate) in rows {
        let mut line = format!("{:width$}  {:6}", one_line(name), rate.runs);
        if let (Some(share), Some(interval), Some(mean)) = (rate.pass_rate, rate.interval, rate.mean_score) {
            let [share, low, high] = [share, interval[0], interval[1]].map(|share| share * 100.0);
            line += &format!("  {share:5.0}%  {low:3.0}% to {high:3.0}%  {mean:10.2}");
        }
        lines.push(line);
    }
    lines
}

fn findings(stats: &Stats) -> Vec<String> {
    let mut lines = Vec::new();
    for (difficulty, words) in [(Difficulty::TooEasy, "Too easy"), (Difficulty::TooHard, "Too hard")] {
        let tasks = stats.tasks.iter().filter(|task| task.difficulty == Some(difficulty));
        let names = Vec::from_iter(tasks.map(|task| name_of(task, stats)));
        if !names.is_empty() {
            lines.push(format!("{words}: {}.", names.join(", ")));
        }
    }
    for task in &stats.tasks {
        let name = name_of(task, stats);
        if let Some(goal) = task.goals.iter().find(|goal| Some(&goal.id) == task.fails_most.as_ref()) {
            let PassRate { runs, passed, .. } = goal.rate;
            lines.push(format!("In {name}, `{}` fails most: in {} of {}.", goal.id, runs - passed, count(runs, "run")));
        }
        if task.flat_rollout_groups > 0 {
            let (flat, all) = (task.flat_rollout_groups, count(task.rollout_groups, "group"));
            lines.push(format!("In {name}, all rollouts got one reward in {flat} of {all}."));
        }
        if task.graders.len() > 1 {
            lines.push(format!(
                "In {name}, the rewards are from {} graders; regrade to have one's.",
                task.graders.len()
            ));
        }
    }
    let others = [
        (stats.ungraded, "Could not be graded"),
        (stats.abandoned, "Abandoned"),
        (stats.flagged, "Graded as they stood, as after a crash"),
        (stats.without_state, "With no state, and so not to be regraded or grouped"),
    ];
    for (number, words) in others.into_iter().filter(|(number, _)| *number > 0) {
        lines.push(format!("{words}: {}.", count(number, "episode")));
    }
    lines.into_iter().map(one_line).collect()
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let stats = rea_episodes::stats(&arguments.only.among(arguments.dirs), context.ui)?;
    context.ui.result(&stats, |stats| [table(stats), findings(stats)].join(&String::new()))?;
    warn_of_skipped(context.ui, &stats.skipped);
    Ok(true)
}
