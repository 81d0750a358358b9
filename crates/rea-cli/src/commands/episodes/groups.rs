//! `rea episodes groups`: puts together the episodes that did the same, with the likeliest mistakes of the grader first.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use console::style;
use rea_build::gather_opinions;
use rea_core::Error;
use rea_episodes::{Group, Groups, Judgement, Opinion, Request};
use serde_json::json;

use super::shared::{Only, effort, one_line, system, warn_of_skipped};
use crate::context::Context;
use crate::flags::ReviewerFlags;
use crate::report::{count, score};
use crate::ui::printable;

/// Without `--top`, how many groups of a task a person is shown.
const TOP: usize = 5;
/// How many lines of each kind are shown of one group.
const MOST_LINES: usize = 6;

/// Group the episodes that did the same, with the likeliest mistakes of the grader first
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rea episodes groups runs\n  rea episodes groups runs --reviewer 'claude -p'")]
pub(crate) struct Arguments {
    /// Folders of episodes, or Harbor's jobs
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    #[command(flatten)]
    only: Only,
    /// How many groups of each task to list [default: 5, or all with --json]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// How many episodes of each group to list
    #[arg(long, value_name = "N", default_value_t = 3)]
    members: usize,
    /// Print only what a reviewer is asked about this group: the task, the changes, and the data that they bear on
    #[arg(long, value_name = "GROUP", conflicts_with = "reviewer")]
    show: Option<String>,
    #[command(flatten)]
    reviewer: ReviewerFlags,
    /// Ask the reviewer about at most this many groups [default: all that have no opinion yet]
    #[arg(long, value_name = "N", requires = "reviewer")]
    max_opinions: Option<usize>,
    /// How many episodes are read, and how many reviewers run, at once [default: about as many as the cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

fn lines_of(group: &Group) -> Vec<String> {
    let size = count(group.size, "episode");
    let mut head =
        format!("{}  {size}, score {}: {}", style(&group.id).bold(), score(group.mean_score), group.sign.words());
    if group.disagrees {
        head += &format!("  {}", style("DISPUTED").red().bold());
    }
    let told = |opinion: &Opinion| match opinion.why.as_str() {
        "" => opinion.verdict.to_string(),
        why => format!("{}: {why}", opinion.verdict),
    };
    let parts = [
        ("has", group.has.clone()),
        ("lacks", group.lacks.clone()),
        ("fails", group.failures.iter().map(|check| format!("{}: {}", check.id, check.found)).collect()),
        ("opinion", group.opinion.iter().map(told).collect()),
        ("label", group.label.iter().map(told).collect()),
    ];
    let mut lines = vec![format!("  {head}")];
    for (name, mut part) in parts {
        if part.len() > MOST_LINES {
            let more = part.len() - MOST_LINES;
            part.splice(MOST_LINES.., [format!("and {more} more")]);
        }
        lines.extend(part.iter().map(|line| format!("    {name:8} {}", one_line(line))));
    }
    for member in &group.members {
        let policy = member.policy.as_ref().map(|policy| format!("  by {policy}")).unwrap_or_default();
        lines.push(one_line(format!("    episode  {}  {}{policy}", member.episode, score(member.reward))));
    }
    lines
}

/// Lists each task's first groups. The task with the likeliest mistake comes first.
fn report(groups: &Groups, top: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for first in groups.groups.iter().filter(|group| group.rank == 1) {
        let own = Vec::from_iter(groups.groups.iter().filter(|it| it.task == first.task && it.bundle == first.bundle));
        let episodes = count(own.iter().map(|group| group.size).sum(), "episode");
        lines.push(one_line(format!("{}/{}: {episodes} in {}", first.bundle, first.task, count(own.len(), "group"))));
        lines.extend(own.iter().take(top).flat_map(|group| lines_of(group)));
        if own.len() > top {
            lines.push(format!("  and {} more, which --top lists", own.len() - top));
        }
    }
    lines
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Context { ui, limits } = context;
    let (selection, system) = (arguments.only.among(arguments.dirs), system(arguments.jobs)?);
    if let Some(id) = &arguments.show {
        let group = rea_episodes::group_named(&selection, id, &effort(context, &system))?;
        let request = Request::about(&group.sample(Judgement::Unsure)?, *limits)?;
        let shown = json!({"group": group.id, "request": request.text(), "screenshot": request.screenshot});
        ui.result(&shown, |_| vec![printable(request.text())])?;
        return Ok(true);
    }

    let mut groups = rea_episodes::groups(&selection, arguments.members, &effort(context, &system))?;
    warn_of_skipped(ui, &groups.skipped);
    let mut problems = Vec::new();
    if let Some(reviewer) = arguments.reviewer.reviewer() {
        problems = gather_opinions(&system, &reviewer, &mut groups, arguments.max_opinions, *limits, *ui)?;
    }
    let disputed = groups.groups.iter().filter(|group| group.disagrees).count();
    let waiting = groups.groups.iter().filter(|group| group.opinion.is_none() && group.label.is_none()).count();
    let (episodes, all) = (count(groups.episodes, "episode"), count(groups.groups.len(), "group"));
    if let Some(top) = arguments.top.filter(|_| ui.is_json()) {
        groups.groups.retain(|group| group.rank <= top);
    }
    ui.result(&groups, |groups| report(groups, arguments.top.unwrap_or(TOP)))?;
    ui.say(format!("{episodes} in {all}: {disputed} disputed, and {waiting} with no opinion or label."));
    ui.warn_all(&problems);
    if problems.is_empty() {
        ui.say("`--show GROUP` prints a group's evidence, and `rea episodes label` makes it an example of its task.");
    } else {
        ui.say(
            "Try the reviewer with `rea episodes groups DIR --show GROUP | COMMAND`. The next run asks about the rest.",
        );
    }
    Ok(problems.is_empty() && groups.episodes > 0)
}
