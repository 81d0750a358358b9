use std::path::{Path, PathBuf};

use rea_core::{Error, Progress, Purpose};
use rea_evidence::Capture;
use rea_ship::Shipment;

use super::export::Contents;
use super::{Context, Sandbox};
use crate::report;
use crate::ui::printable;

/// Write a capture's base, apps and seeds as an OCI image, with files for Docker, Compose and Kubernetes beside it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea image captures/gnucash --load")]
pub(crate) struct Arguments {
    /// The capture's folder
    capture: PathBuf,
    /// The archive [default: images/NAME.tar]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also hand it to Docker, under the name that the Harbor tasks use
    #[arg(long)]
    load: bool,
    #[command(flatten)]
    contents: Contents,
}

pub(super) fn run(context: &Context<'_>, Arguments { capture, out, load, contents }: Arguments) -> Result<bool, Error> {
    let (ui, mut system) = (context.ui, Sandbox { no_sandbox: false }.system()?);
    contents.mirror.apply(&mut system);
    let of_docker = load.then(rea_ship::check_docker).transpose()?.flatten();
    let _lock = rea_build::lock_experiments(&system, &capture, Purpose::Read, ui)?;
    let capture = Capture::open(&capture)?;
    let file = out.unwrap_or_else(|| Path::new("images").join(format!("{}.tar", capture.manifest().name)));
    rea_ship::check_image_file(&file)?;
    let (tasks, options) = (rea_build::load_tasks(&capture, &contents.task)?, contents.packages.options(context));
    let shipment = Shipment::of(&system, &capture, &tasks, &options, contents.repository.as_deref())?;
    let mut imaged = shipment.to_image(&file, ui)?;
    if load {
        ui.stage("handing it to Docker");
        imaged.loaded = rea_ship::load_image(&file, [&imaged.image, &imaged.shell_image]).map(|()| true)?;
    }
    imaged.warnings.extend(of_docker);
    report::warn_of_export(ui, &shipment.exported);
    imaged.warnings.iter().for_each(|warning| ui.warn(warning));
    ui.result(&imaged, |it| {
        let loaded = if it.loaded { ", and Docker has it" } else { "" };
        let written = format!("Wrote {} to {} ({} MB){loaded}.", it.image, it.archive.display(), it.bytes / 1_000_000);
        let beside = [&it.dockerfile, &it.compose, &it.kubernetes].map(|file| format!("  {}", file.display()));
        [written].into_iter().chain(beside).map(printable).collect()
    })?;
    Ok(true)
}
