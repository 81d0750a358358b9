//! `rea image`: writes a capture as an OCI image.

use std::path::{Path, PathBuf};

use rea_core::{Error, Progress, Purpose};
use rea_evidence::Capture;
use rea_ship::Shipment;

use crate::context::Context;
use crate::flags::{Contents, Sandbox};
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

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { capture, out, load, contents } = arguments;
    let ui = context.ui;
    let mut system = Sandbox::ON.system()?;
    contents.mirror.apply(&mut system);
    let docker_warning = if load { rea_ship::check_docker()? } else { None };
    let _lock = rea_build::lock_experiments(&system, &capture, Purpose::Read, ui)?;
    let capture = Capture::open(&capture)?;
    let file = out.unwrap_or_else(|| Path::new("images").join(format!("{}.tar", capture.manifest().name)));
    rea_ship::check_image_file(&file)?;
    let tasks = rea_build::load_tasks(&capture, &contents.task, &context.limits)?;
    let options = contents.packages.options(context);
    let shipment = Shipment::of(&system, &capture, &tasks, &options, contents.repository.as_deref())?;
    let mut imaged = shipment.to_image(&file, ui)?;
    if load {
        ui.stage("handing it to Docker");
        rea_ship::load_image(&file, [&imaged.image, &imaged.shell_image])?;
        imaged.loaded = true;
    }
    imaged.warnings.extend(docker_warning);
    report::warn_of_export(ui, &shipment.exported);
    ui.warn_all(&imaged.warnings);
    ui.result(&imaged, |imaged| {
        let loaded = if imaged.loaded { ", and Docker has it" } else { "" };
        let megabytes = imaged.bytes / 1_000_000;
        let written = format!("Wrote {} to {} ({megabytes} MB){loaded}.", imaged.image, imaged.archive.display());
        let beside =
            [&imaged.dockerfile, &imaged.compose, &imaged.kubernetes].map(|file| format!("  {}", file.display()));
        [written].into_iter().chain(beside).map(printable).collect()
    })?;
    Ok(true)
}
