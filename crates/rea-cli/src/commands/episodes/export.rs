//! `rea episodes export`: writes episodes as a dataset for fine-tuning.

use std::path::PathBuf;

use rea_core::Error;
use rea_ship::{FineTuning, Words};

use super::shared::{Only, effort, one_line, system, warn_of_skipped};
use crate::context::Context;
use crate::report::count;

/// Write the episodes that earned enough as a dataset for fine-tuning, with a row for each step
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea episodes export runs datasets/notes --actions openai")]
pub(crate) struct Arguments {
    /// Folders of episodes, or Harbor's jobs
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    /// The folder to write
    out: PathBuf,
    /// The least reward that an episode must have, by its latest grade
    #[arg(long, value_name = "R", default_value_t = 1.0)]
    min_reward: f64,
    /// Whose words the actions are in
    #[arg(long, value_name = "WORDS", default_value = "anthropic", value_parser = ["anthropic", "openai"])]
    actions: String,
    #[command(flatten)]
    only: Only,
    /// Replace an earlier dataset
    #[arg(long)]
    force: bool,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let words = if arguments.actions == "openai" { Words::OpenAi } else { Words::Anthropic };
    let tuning = FineTuning { min_reward: arguments.min_reward, words, force: arguments.force };
    let system = system(None)?;
    let written = tuning.write(&arguments.only.among(arguments.dirs), &arguments.out, &effort(context, &system))?;
    warn_of_skipped(context.ui, &written.skipped);
    context.ui.result(&written, |written| {
        let (rows, episodes) = (count(written.rows, "step"), count(written.episodes, "episode"));
        let mut lines = vec![format!("{} has {rows} of {episodes}.", written.dataset.display())];
        lines.extend(written.policies.iter().map(|(policy, number)| one_line(format!("  {number} by {policy}"))));
        lines.push(format!("{} earned less than {}, or had no reward.", written.below_min_reward, tuning.min_reward));
        lines
    })?;
    Ok(true)
}
