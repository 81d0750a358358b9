//! `rea vary`: makes and proves instances of a task.

use std::path::PathBuf;

use rea_build::{Varied, Varying};
use rea_core::Error;

use crate::context::Context;
use crate::flags::{Jobs, Sandbox, Unreviewed};
use crate::ui::printable;

/// Make instances of a recorded task with other values, and prove each by replay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea vary captures/gnucash -n 20")]
pub(crate) struct Arguments {
    /// The capture; the instances go to CAPTURE/families/NAME
    capture: PathBuf,
    /// The task. If it has no params, rea proposes some [default: every task that has]
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// Make the instances 0 to N-1 of each task. Those that are there already are kept
    #[arg(long = "count", short = 'n', value_name = "N", default_value_t = 0)]
    n: usize,
    /// The same seed gives the same instances, and another replaces them [default: theirs, or 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Also replay the template's other routes and near misses, or else a slip, for the first N of each task
    #[arg(long, value_name = "N", default_value_t = 3)]
    near_misses: usize,
    #[command(flatten)]
    unreviewed: Unreviewed,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { capture, task, n: count, seed, near_misses, unreviewed, jobs, sandbox } = arguments;
    let (only, unreviewed, limits) = (task.as_deref(), unreviewed.unreviewed, context.limits);
    let varying = Varying { only, family: None, count, seed, near_misses, unreviewed, limits };
    let varied = varying.run(&jobs.system(&sandbox)?, &capture, context.ui)?;
    context.ui.result(&varied, |varied| summary(varied, count).into_iter().map(printable).collect())?;
    context.ui.warn_all(&varied.warnings);
    Ok(count == 0 || varied.templates.iter().all(|template| template.proven > 0))
}

fn summary(varied: &Varied, count: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for template in &varied.templates {
        if let Some(family) = &template.proposed {
            lines.push(format!("{} had no params. These are proposed, and you can edit them:", template.task));
            lines.extend(family.params.iter().map(|(name, param)| format!("  {name}: {param}")));
            lines.push(format!("  prompt: {}", family.prompt));
        }
        let proven = if count == 0 {
            "pass -n N to prove N instances".into()
        } else {
            format!("{} of {count} instances proven", template.proven)
        };
        lines.push(format!("{}: {proven}", template.file.display()));
        for dropped in varied.dropped.iter().filter(|dropped| dropped.task == template.task) {
            lines.push(format!("  dropped {}: {}", dropped.index, dropped.reason));
            if let Some(file) = &dropped.screenshot {
                lines.push(format!("    screenshot: {}", file.display()));
            }
        }
    }
    let Varied { templates, proven, dropped, near_misses, other_routes, redrawn, tried, regraded, seconds, .. } =
        varied;
    if count > 0 {
        lines.push(format!(
            "Templates: {}. Instances: {proven} proven, {} dropped. Near misses caught: {near_misses}. Other routes \
             passed: {other_routes}. This run replayed {tried}, regraded {regraded} and drew {redrawn} again, in {seconds:.0} s.",
            templates.len(),
            dropped.len()
        ));
    }
    lines
}
