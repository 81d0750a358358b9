//! `rea measure`: measures how often an agent solves a task.

use std::path::PathBuf;

use rea_build::Measuring;
use rea_bundle::{Bundle, Run};
use rea_core::Error;

use crate::context::Context;
use crate::flags::Sandbox;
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
    let Arguments { bundle, task, agent, model, k, sandbox } = arguments;
    let measuring = Measuring { task, agent, model, runs: k.into(), sandbox };
    let system = Sandbox::ON.system()?;
    let measured = measuring.run(&system, &Bundle::open(&bundle)?, context.ui)?;
    context.ui.warn_all(&measured.warnings);
    context.ui.result(&measured, |measured| {
        let line = |run: &Run| {
            let failed =
                run.checks.iter().filter(|verdict| !verdict.passed).map(|verdict| format!("; {} fails", verdict.id));
            format!("  {}{}", run.summary, failed.collect::<String>())
        };
        let Measuring { agent, model, task, .. } = &measuring;
        let total = format!("{agent} with {model} on {task}, in all: {}", measured.rate.in_words());
        measured.runs.iter().map(line).chain([total]).map(printable).collect()
    })?;
    Ok(true)
}
