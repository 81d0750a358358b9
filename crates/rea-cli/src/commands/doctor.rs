//! `rea doctor`: checks this machine.

use console::style;
use rea_computer::Finding;
use rea_core::Error;
use serde_json::json;

use crate::context::Context;
use crate::flags::Sandbox;

/// Say what this machine lacks, and the command that mends it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea doctor")]
pub(crate) struct Arguments {
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let findings = rea_computer::examine(&arguments.sandbox.system()?);
    let ready = findings.iter().all(|finding| finding.ok || !finding.required);
    let line = |Finding { what, needed_for, required, cure, .. }: &Finding| match cure {
        None => format!("{}       {what}", style("ok").green()),
        Some(cure) if *required => format!("{}  {what}, for {needed_for}: {cure}", style("MISSING").red().bold()),
        Some(cure) => format!("{}  {what}, only for {needed_for}: {cure}", style("missing").yellow()),
    };
    context.ui.result(&json!({"ready": ready, "findings": findings}), |_| findings.iter().map(line).collect())?;
    Ok(ready)
}
