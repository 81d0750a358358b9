use std::path::PathBuf;

use rea_build::Measuring;
use rea_bundle::{Bundle, Run};
use rea_core::Error;

use super::{Context, Sandbox};
use crate::ui::printable;

/// Measure how often an agent solves a task, through agent-env, and write that into the bundle
#[derive(clap::Args)]
#[command(after_help = "agent-env must be on PATH, with a model endpoint and a sandbox provider set up.\n\n\
                        Example:\n  rea measure exported/gnucash --task record-grocery-purchase --agent claude-code --model MODEL")]
pub(crate) struct Arguments {
    /// The bundle's folder
    bundle: PathBuf,
    /// The task
    #[arg(long, value_name = "NAME")]
    task: String,
    /// The agent, as agent-env names it
    #[arg(long, value_name = "A")]
    agent: String,
    /// The agent's model
    #[arg(long, value_name = "M")]
    model: String,
    /// How many runs are to finish
    #[arg(short, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    k: u16,
    /// agent-env's sandbox provider, such as modal or e2b
    #[arg(long, value_name = "PROVIDER")]
    sandbox: Option<String>,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let (Arguments { bundle, task, agent, model, k, sandbox }, mut it) = (arguments, Measuring::default());
    (it.task, it.agent, it.model, it.runs, it.sandbox) = (task, agent, model, k.into(), sandbox);
    let system = Sandbox { no_sandbox: false }.system()?;
    let measured = it.run(&system, &Bundle::open(&bundle)?, context.ui)?;
    measured.warnings.iter().for_each(|warning| context.ui.warn(warning));
    context.ui.result(&measured, |measured| {
        let line = |run: &Run| {
            let failed = run.checks.iter().filter(|check| !check.passed).map(|check| format!("; {} fails", check.id));
            format!("  {}{}", run.summary, failed.collect::<String>())
        };
        let total = format!("{} with {} on {}, in all: {}", it.agent, it.model, it.task, measured.rate.in_words());
        measured.runs.iter().map(line).chain([total]).map(printable).collect()
    })?;
    Ok(true)
}
