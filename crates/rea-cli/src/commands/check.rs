//! `rea check`: grades one state against a task.

use std::path::PathBuf;

use rea_build::open_attempt;
use rea_check::{Verdict, grade};
use rea_core::Error;
use rea_evidence::Reply;
use serde_json::json;

use crate::context::Context;
use crate::report;
use crate::ui::printable;

/// Grade a state against a task
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rea check captures/gnucash/tasks/record-grocery-purchase.yaml captures/gnucash@seed"
)]
pub(crate) struct Arguments {
    /// The task file
    task: PathBuf,
    /// A home folder, CAPTURE@CHECKPOINT, or a kept episode as DIR/ID
    state: PathBuf,
    /// What the agent answered [default: an episode's own answer]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "declined")]
    answer: Option<String>,
    /// The agent said that the task cannot be done
    #[arg(long)]
    declined: bool,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let (task, mut state) = open_attempt(&arguments.task, &arguments.state, &context.limits)?;
    context.ui.warn_all(&task.doubts);
    let reply = Reply::of(arguments.answer, arguments.declined);
    if !reply.is_none() {
        state = state.with_reply(reply);
    }
    let verdicts = grade(&task, &state)?;
    let passing = verdicts.iter().filter(|verdict| verdict.passed).count();
    let score = rea_check::score(&verdicts);
    let line = |Verdict { id, passed, expected, found, .. }: &Verdict| {
        let words = match (&task.bound, passed) {
            (Some(_), true) => format!("{id}: {expected}"),
            (Some(_), false) => format!("{id}: {found}"),
            (None, _) => format!("{id}: expected {expected}; found {found}"),
        };
        let text = printable(words).replace('\n', "\\n");
        format!("{}  {text}", report::pass_or_fail(*passed))
    };
    let checks = verdicts.iter().map(|Verdict { id, passed, expected, found, role, .. }| {
        json!({"id": id, "passed": passed, "expected": expected, "found": found, "role": role})
    });
    let result = json!({
        "task": task.name,
        "passed": passing == verdicts.len(),
        "score": score,
        "checks": Vec::from_iter(checks),
    });
    context.ui.result(&result, |_| verdicts.iter().map(line).collect())?;
    context.ui.say(format!("{passing} of {} checks pass. Score: {}.", verdicts.len(), report::score(score)));
    Ok(passing == verdicts.len())
}
