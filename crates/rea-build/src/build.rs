//! From a scenario to a witnessed bundle.

use std::path::{Path, PathBuf};

use rea_bundle::Bundle;
use rea_capture::{Scenario, record, record_more};
use rea_computer::System;
use rea_core::{Error, Progress, Purpose};
use rea_evidence::{Capture, CaptureWriter};
use rea_export::{Exported, Options, export};
use serde::Serialize;

use crate::drafting::{Drafted, Drafting};
use crate::locks::lock_experiments;
use crate::witness::{Testimony, witness};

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
    /// The drafts of the capture's tasks.
    pub drafts: Vec<Drafted>,
    /// The bundle.
    #[serde(flatten)]
    pub exported: Exported,
    /// What the bundle's witness found.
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
    let capture = out.join("captures").join(&scenario.name);
    let bundle = out.join("exported").join(&scenario.name);
    let options = Options { force: recipe.options.force || recipe.add, ..recipe.options.clone() };
    let limits = options.limits;
    if !recipe.add {
        if Capture::is_at(&capture) {
            return Err(Error::input(format!("{} is already in use", capture.display()))
                .cli_hint("pass --add to record only the tasks that it lacks, or choose another --out"));
        }
        CaptureWriter::check_free(&bundle)?;
    }
    rea_export::check_destination(&bundle, options.force)?;
    if recipe.add {
        record_more(system, scenario, &capture, limits, progress)?;
    } else {
        record(system, scenario, &capture, limits, progress)?;
    }
    let experiments = if recipe.no_experiments { None } else { Some(system) };
    let drafts = Drafting { experiments, limits, ..Drafting::default() }.run(&capture, progress)?;
    progress.stage("exporting");
    let tasks: Vec<_> = drafts.iter().map(|drafted| drafted.task.clone()).collect();
    let lock = lock_experiments(system, &capture, Purpose::Read, progress)?;
    let exported = export(system, &Capture::open(&capture)?, &tasks, &options, &bundle)?;
    drop(lock);
    let witness = witness(system, &Bundle::open(&bundle)?, None, limits, progress)?;
    Ok(Built { capture, drafts, exported, witness })
}
