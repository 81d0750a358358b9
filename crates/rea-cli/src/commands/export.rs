use std::path::{Path, PathBuf};

use anyhow::Result;
use rea_evidence::{Capture, Purpose};
use rea_export::Options;

use super::{Context, Sandbox, Strict};
use crate::report;

/// Write a capture and its tasks as an agentenv bundle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea export captures/mypaint /tmp/mypaint")]
pub(crate) struct Arguments {
    /// The capture's folder
    capture: PathBuf,
    /// The bundle's folder [default: exported/NAME]
    dir: Option<PathBuf>,
    /// A task file [default: all in CAPTURE/tasks]
    #[arg(long, value_name = "FILE")]
    task: Vec<PathBuf>,
    #[command(flatten)]
    packages: Packages,
    /// Replace the bundle that is in DIR; your own files there stay
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    strict: Strict,
}

/// What a bundle installs.
#[derive(clap::Args)]
pub(super) struct Packages {
    /// Also install this package, which the app needs but does not depend on
    #[arg(long, value_name = "PKG")]
    pub(super) extra_package: Vec<String>,
    /// Install exactly the captured version; only for a capture made on Ubuntu 24.04
    #[arg(long)]
    pin: bool,
}

impl Packages {
    pub(super) fn options(self, context: &Context<'_>) -> Options {
        let mut options = Options::default();
        (options.extra_packages, options.pin, options.limits) = (self.extra_package, self.pin, context.limits);
        options
    }
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool> {
    let system = Sandbox { no_sandbox: false }.system()?;
    let _lock = rea_build::lock_experiments(&system, &arguments.capture, Purpose::Read, context.ui)?;
    let capture = Capture::open(&arguments.capture)?;
    let tasks = rea_build::load_tasks(&capture, &arguments.task)?;
    let dir = arguments.dir.unwrap_or_else(|| Path::new("exported").join(&capture.manifest().name));
    let mut options = arguments.packages.options(context);
    options.force = arguments.force;
    let exported = rea_export::export(&system, &capture, &tasks, &options, &dir)?;
    report::warn_of_export(context.ui, &exported);
    context.ui.result(&exported, |exported| vec![report::exported(exported)])?;
    Ok(arguments.strict.accepts_bundle(&exported))
}
