use std::path::PathBuf;

use anyhow::Result;
use rea_build::open_take;
use rea_check::{Task, grade};
use rea_evidence::Reply;
use serde_json::json;

use super::Context;
use crate::report::{self, verdict};
use crate::ui::printable;

/// Grade a state against a task
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rea check captures/gnucash/tasks/record-grocery-purchase.yaml captures/gnucash@seed"
)]
pub(crate) struct Arguments {
    /// The task file
    task: PathBuf,
    /// A home folder, or CAPTURE@CHECKPOINT
    state: PathBuf,
    /// What the agent answered
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "declined")]
    answer: Option<String>,
    /// The agent said that the task cannot be done
    #[arg(long)]
    declined: bool,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool> {
    let task = Task::load(&arguments.task)?;
    task.doubts.iter().for_each(|doubt| context.ui.warn(doubt));
    let take = open_take(&arguments.state, &context.limits)?;
    let outcomes = grade(&task, &take.state.with_reply(Reply::of(arguments.answer, arguments.declined)))?;
    let passing = outcomes.iter().filter(|outcome| outcome.passed).count();
    let score = rea_check::score(&outcomes);
    let line = |it: &rea_check::Outcome| {
        format!(
            "{}  {}",
            verdict(it.passed),
            printable(format!("{}: expected {}; found {}", it.id, it.expected, it.found)).replace('\n', "\\n")
        )
    };
    let result = json!({"task": task.name, "passed": passing == outcomes.len(), "score": score, "checks": outcomes});
    context.ui.result(&result, |_| outcomes.iter().map(line).collect())?;
    context.ui.say(format!("{passing} of {} checks pass. Score: {}.", outcomes.len(), report::score(score)));
    Ok(passing == outcomes.len())
}
