//! `rea episodes regrade`: grades kept episodes again, and lists what moved.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use rea_bundle::Bundle;
use rea_core::Error;
use rea_episodes::Moved;

use super::shared::{Only, effort, one_line, system, warn_of_skipped};
use crate::context::Context;
use crate::report::{count, score};

/// Grade episodes again with a bundle's verifiers and no computer, and list what moved. Earlier rewards are kept
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea episodes regrade runs exported/notes")]
pub(crate) struct Arguments {
    /// Folders of episodes, or Harbor's jobs
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    /// The bundle, as it is now
    bundle: PathBuf,
    #[command(flatten)]
    only: Only,
    /// How many verifiers run at once [default: the cores, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

fn lines_of(moved: &Moved) -> Vec<String> {
    let mut lines = vec![format!("{}  {}  {} → {}", moved.episode, moved.task, score(moved.was), score(moved.now))];
    for check in &moved.checks {
        let what = if check.result { "now holds".to_owned() } else { format!("now fails: {}", check.found) };
        lines.push(format!("  `{}` {what}", check.id));
    }
    lines.into_iter().map(one_line).collect()
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let (bundle, system) = (Bundle::open(&arguments.bundle)?, system(arguments.jobs)?);
    let done = rea_episodes::regrade(&arguments.only.among(arguments.dirs), &bundle, &effort(context, &system))?;
    warn_of_skipped(context.ui, &done.skipped);
    context.ui.result(&done, |done| done.moved.iter().flat_map(lines_of).collect())?;
    let up = done.moved.iter().filter(|moved| moved.now > moved.was).count();
    let down = done.moved.len() - up;
    let moved =
        if done.moved.is_empty() { "No reward moved".to_owned() } else { format!("{up} went up, and {down} down") };
    context.ui.say(format!(
        "Regraded {}, and skipped {}. {moved}.",
        count(done.regraded, "episode"),
        done.skipped.len()
    ));
    Ok(done.regraded > 0)
}
