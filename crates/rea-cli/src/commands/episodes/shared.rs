//! The flags and the output that the commands on episodes share.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rea_computer::System;
use rea_core::Error;
use rea_episodes::{Effort, Selection, Skipped};

use crate::context::Context;
use crate::flags::Sandbox;
use crate::report::count;
use crate::ui::{Ui, printable};

/// How many episodes that are left out for one reason are named, and how many reasons.
const MOST_NAMED: usize = 5;
const MOST_REASONS: usize = 20;

/// The flags that choose among episodes.
#[derive(clap::Args)]
pub(super) struct Only {
    /// Only the episodes of this task
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// Only the episodes of this policy
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
}

impl Only {
    pub(super) fn among(self, dirs: Vec<PathBuf>) -> Selection {
        Selection { dirs, task: self.task, policy: self.policy }
    }
}

/// Returns this machine, with Ctrl-C set to cancel the work.
pub(super) fn system(jobs: Option<NonZeroUsize>) -> Result<System, Error> {
    let mut system = Sandbox::ON.system()?;
    system.jobs = jobs;
    Ok(system)
}

pub(super) fn effort<'a>(context: &'a Context<'_>, system: &'a System) -> Effort<'a> {
    Effort { progress: context.ui, cancel: &system.cancel, jobs: system.jobs, limits: context.limits }
}

/// Makes text that an agent or a client wrote safe for one line of a terminal.
pub(super) fn one_line(text: impl std::fmt::Display) -> String {
    printable(text).replace('\n', "\\n")
}

/// Names the episodes that were left out, by reason. `--json` has them all.
pub(super) fn warn_of_skipped(ui: &Ui, skipped: &[Skipped]) {
    let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
    for Skipped { episode, why } in skipped {
        by_reason.entry(why).or_default().push(episode);
    }
    for (why, episodes) in by_reason.iter().take(MOST_REASONS) {
        let named = episodes[..episodes.len().min(MOST_NAMED)].join(", ");
        let more = episodes.len().saturating_sub(MOST_NAMED);
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        ui.warn(format!("Skipped {named}{rest}: {why}"));
    }
    if by_reason.len() > MOST_REASONS {
        ui.warn(format!("{} skipped in all. --json lists them.", count(skipped.len(), "episode")));
    }
}
