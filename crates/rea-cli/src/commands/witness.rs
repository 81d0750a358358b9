//! `rea witness`: proves a bundle's tasks in a fresh computer.

use std::path::PathBuf;

use rea_bundle::Bundle;
use rea_core::Error;
use rea_evidence::ScreenSize;

use crate::context::Context;
use crate::flags::{BaseFlags, Jobs, Sandbox};
use crate::report;

/// Prove in a fresh computer that a bundle's tasks can be done and are graded rightly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea witness exported/gnucash")]
pub(crate) struct Arguments {
    /// The bundle's folder, into which the results, the report and the video go
    bundle: PathBuf,
    /// Witness only this task
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Run with a screen of this size, such as 1920x1080, in place of the bundle's own
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    screen: Option<ScreenSize>,
    #[command(flatten)]
    base: BaseFlags,
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let ui = context.ui;
    let mut system = arguments.base.apply(arguments.jobs.system(&arguments.sandbox)?);
    system.other_screen = arguments.screen;
    let bundle = Bundle::open(&arguments.bundle)?;
    let testimony = rea_build::witness(&system, &bundle, arguments.task.as_deref(), context.limits, ui)?;
    ui.result(&testimony, report::witnessed)?;
    report::warn_of_witness(ui, &testimony);
    Ok(testimony.passed)
}
