use std::path::{Path, PathBuf};

use rea_core::{Error, Purpose};
use rea_evidence::Capture;
use rea_export::Options;
use rea_ship::Shipment;

use super::{Context, Jobs, Mirror, Sandbox, Strict};
use crate::report;
use crate::ui::printable;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// A bundle, which `rea witness`, `rea serve` and `rea pool` take too
    Agentenv,
    /// A dataset with a task for each task and instance; `rea image` makes what they run in
    Harbor,
    /// Each replay with its screenshots, as ATIF and as a dataset of images
    Trajectories,
}

/// Write a capture and its tasks as an agentenv bundle, as Harbor's tasks, or as trajectories
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rea export captures/mypaint /tmp/mypaint\n  rea export captures/gnucash --to harbor"
)]
pub(crate) struct Arguments {
    /// The capture's folder
    capture: PathBuf,
    /// The folder to write [default: exported/NAME, harbor/NAME or trajectories/NAME]
    dir: Option<PathBuf>,
    /// What to write
    #[arg(long, value_name = "TARGET", default_value = "agentenv")]
    to: Target,
    #[command(flatten)]
    contents: Contents,
    /// Replace the export that is in DIR; your own files there stay
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    jobs: Jobs,
}

/// What goes into an export or an image. Harbor's tasks find their image only if both were given the same.
#[derive(clap::Args)]
pub(super) struct Contents {
    /// A task file [default: all in CAPTURE/tasks]
    #[arg(long, value_name = "FILE")]
    pub(super) task: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) packages: PackageFlags,
    /// Begin the images' names with this, such as HOST/TEAM, for engines that pull them
    #[arg(long, value_name = "PREFIX")]
    pub(super) repository: Option<String>,
    #[command(flatten)]
    pub(super) mirror: Mirror,
}

/// What a bundle installs, and what it may hold.
#[derive(clap::Args)]
pub(super) struct PackageFlags {
    /// Also install this package, which the app needs but does not depend on
    #[arg(long, value_name = "PKG")]
    pub(super) extra_package: Vec<String>,
    /// Install exactly the captured version; only for a capture made on Ubuntu 24.04
    #[arg(long)]
    pin: bool,
    /// Ship this file of the seed, by its path in the home, though it looks like a secret or a copy of the answer
    #[arg(long, value_name = "PATH")]
    safe_to_ship: Vec<String>,
}

impl PackageFlags {
    pub(super) fn options(self, context: &Context<'_>) -> Options {
        let mut options = Options::default();
        (options.extra_packages, options.pin, options.limits) = (self.extra_package, self.pin, context.limits);
        options.safe_to_ship = self.safe_to_ship;
        options
    }
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { capture, dir, to, contents, force, strict, jobs } = arguments;
    let (ui, mut system) = (context.ui, jobs.system(&Sandbox { no_sandbox: false })?);
    contents.mirror.apply(&mut system);
    let _lock = rea_build::lock_experiments(&system, &capture, Purpose::Read, ui)?;
    let capture = Capture::open(&capture)?;
    let tasks = rea_build::load_tasks(&capture, &contents.task)?;
    let usual = ["exported", "harbor", "trajectories"][to as usize];
    let dir = dir.unwrap_or_else(|| Path::new(usual).join(&capture.manifest().name));
    let mut options = contents.packages.options(context);
    options.force = force;
    if to == Target::Agentenv {
        let exported = rea_export::export(&system, &capture, &tasks, &options, &dir)?;
        report::warn_of_export(ui, &exported);
        ui.result(&exported, |exported| vec![report::exported(exported)])?;
        return Ok(strict.accepts_bundle(&exported));
    }
    let shipment = Shipment::of(&system, &capture, &tasks, &options, contents.repository.as_deref())?;
    let shipped = match to {
        Target::Harbor => shipment.to_harbor(&dir, force, ui)?,
        _ => shipment.to_trajectories(&dir, force, ui)?,
    };
    report::warn_of_export(ui, &shipment.exported);
    shipped.warnings.iter().for_each(|warning| ui.warn(warning));
    ui.result(&shipped, |shipped| {
        let (templates, instances) = (shipped.tasks.len(), shipped.instances.values().sum::<usize>());
        let written =
            format!("Exported to {}. Templates: {templates}. Instances beside them: {instances}.", dir.display());
        let next = shipped
            .image
            .iter()
            .map(|it| format!("They run in {it}, which `rea image {} --load` makes.", capture.dir().display()));
        [written].into_iter().chain(next).map(printable).collect()
    })?;
    Ok(!strict.strict || shipped.questions.is_empty())
}
