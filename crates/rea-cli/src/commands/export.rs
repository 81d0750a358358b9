//! `rea export`: writes a bundle, a Harbor dataset or trajectories.

use std::path::{Path, PathBuf};

use rea_core::{Error, Purpose};
use rea_evidence::Capture;
use rea_export::Options;
use rea_ship::Shipment;

use crate::context::Context;
use crate::flags::{Contents, Jobs, Sandbox, Strict};
use crate::report;
use crate::ui::printable;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// A bundle, which `rea witness`, `rea serve` and `rea pool` take too
    Agentenv,
    /// A bundle for those three alone, as a capture with `today` needs, since agentenv cannot set the date
    Pool,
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

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { capture, dir, to, contents, force, strict, jobs } = arguments;
    let ui = context.ui;
    let mut system = jobs.system(&Sandbox::ON)?;
    contents.mirror.apply(&mut system);
    let _lock = rea_build::lock_experiments(&system, &capture, Purpose::Read, ui)?;
    let capture = Capture::open(&capture)?;
    let tasks = rea_build::load_tasks(&capture, &contents.task, &context.limits)?;
    let usual = match to {
        Target::Agentenv | Target::Pool => "exported",
        Target::Harbor => "harbor",
        Target::Trajectories => "trajectories",
    };
    let dir = dir.unwrap_or_else(|| Path::new(usual).join(&capture.manifest().name));
    let options = Options { force, for_pool: to == Target::Pool, ..contents.packages.options(context) };
    if matches!(to, Target::Agentenv | Target::Pool) {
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
    ui.warn_all(&shipped.warnings);
    ui.result(&shipped, |shipped| {
        let templates = shipped.tasks.len();
        let instances: usize = shipped.instances.values().sum();
        let mut lines =
            vec![format!("Exported to {}. Templates: {templates}. Instances beside them: {instances}.", dir.display())];
        if let Some(image) = &shipped.image {
            lines.push(format!("They run in {image}, which `rea image {} --load` makes.", capture.dir().display()));
        }
        lines.into_iter().map(printable).collect()
    })?;
    Ok(!strict.strict || shipped.questions.is_empty())
}
