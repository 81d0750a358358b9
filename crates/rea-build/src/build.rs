//! From a scenario to a witnessed bundle.

use std::path::{Path, PathBuf};

use rea_bundle::Bundle;
use rea_capture::{Scenario, record, record_more};
use rea_computer::System;
use rea_core::{Error, Progress, Purpose};
use rea_evidence::{Capture, CaptureWriter};
use rea_export::{Exported, Options, export};
use serde::Serialize;

use crate::{Drafted, Drafting, Testimony, lock_experiments, witness};

/// How to build.
#[derive(Debug, Clone, Default)]
pub struct Recipe {
    /// How to export.
    pub options: Options,
    /// Whether to draft from the recorded takes alone.
    pub no_experiments: bool,
    /// Whether to add to the capture that is there, and replace its bundle.
    pub add: bool,
}

/// What a build made.
#[derive(Debug, Serialize)]
pub struct Built {
    /// The capture's folder.
    pub capture: PathBuf,
    /// Its tasks.
    pub drafts: Vec<Drafted>,
    /// The bundle.
    #[serde(flatten)]
    pub exported: Exported,
    /// What its witness found.
    pub witness: Testimony,
}

/// Captures, drafts, exports and witnesses, into `out/captures/NAME` and `out/exported/NAME`. `progress` is told of
/// each stage.
pub fn build(
    system: &System,
    scenario: &Scenario,
    out: &Path,
    recipe: &Recipe,
    progress: &dyn Progress,
) -> Result<Built, Error> {
    let [capture, bundle] = ["captures", "exported"].map(|folder| out.join(folder).join(&scenario.name));
    let (mut options, limits) = (recipe.options.clone(), recipe.options.limits);
    options.force |= recipe.add;
    if !recipe.add && Capture::is_at(&capture) {
        return Err(Error::input(format!("{} is already in use", capture.display()))
            .cli_hint("pass --add to record only the tasks that it lacks, or choose another --out"));
    }
    if !recipe.add {
        CaptureWriter::check_free(&bundle)?;
    }
    rea_export::check_destination(&bundle, options.force)?;
    (if recipe.add { record_more } else { record })(system, scenario, &capture, limits, progress)?;
    let drafting = Drafting { experiments: (!recipe.no_experiments).then_some(system), limits, ..Drafting::default() };
    let drafts = drafting.run(&capture, progress)?;
    progress.stage("exporting");
    let tasks: Vec<_> = drafts.iter().map(|drafted| drafted.task.clone()).collect();
    let lock = lock_experiments(system, &capture, Purpose::Read, progress)?;
    let exported = export(system, &Capture::open(&capture)?, &tasks, &options, &bundle)?;
    drop(lock);
    let witness = witness(system, &Bundle::open(&bundle)?, None, limits, progress)?;
    Ok(Built { capture, drafts, exported, witness })
}
