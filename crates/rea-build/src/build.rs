//! From a scenario to a bundle.

use std::path::{Path, PathBuf};

use rea_capture::{Scenario, record};
use rea_computer::System;
use rea_evidence::CaptureWriter;
use rea_export::{Exported, Options, export};
use serde::Serialize;

use crate::{Drafted, Error, draft_capture};

/// What a build made.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Built {
    /// The capture's folder.
    pub capture: PathBuf,
    /// Its tasks.
    pub drafts: Vec<Drafted>,
    /// The bundle.
    #[serde(flatten)]
    pub exported: Exported,
}

/// Captures, drafts and exports, into `out/captures/NAME` and `out/exported/NAME`. `progress` is told of each stage.
pub fn build(
    system: &System,
    scenario: &Scenario,
    out: &Path,
    options: &Options,
    progress: &dyn Fn(&str),
) -> Result<Built, Error> {
    let [capture_dir, bundle_dir] = ["captures", "exported"].map(|folder| out.join(folder).join(&scenario.name));
    CaptureWriter::check_free(&capture_dir)?;
    options.check_destination(&bundle_dir)?;
    let capture = record(system, scenario, &capture_dir, options.limits, progress)?;
    progress("drafting checks");
    let drafts = draft_capture(&capture, None, None, &options.limits)?;
    progress("exporting");
    let tasks: Vec<_> = drafts.iter().map(|drafted| drafted.task.clone()).collect();
    let exported = export(system, &capture, &tasks, options, &bundle_dir)?;
    Ok(Built { capture: capture_dir, drafts, exported })
}
