//! From a scenario to a witnessed bundle.

use std::path::{Path, PathBuf};

use rea_bundle::Bundle;
use rea_capture::{Scenario, record, record_more};
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, Progress, Purpose};
use rea_evidence::{Capture, CaptureWriter};
use rea_export::{Exported, Options, export};
use serde::Serialize;

use crate::drafting::{Drafted, Drafting};
use crate::locks::lock_experiments;
use crate::review::{Review, Reviewer};
use crate::standing::DraftStatus;
use crate::tasks::GivenStates;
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
    /// The program that reviews each task that is not ready.
    pub reviewer: Option<Reviewer>,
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
    let mut drafts = Drafting { experiments, limits, ..Drafting::default() }.run(&capture, progress)?;
    if let Some(reviewer) = &recipe.reviewer {
        for drafted in drafts.iter_mut().filter(|it| it.status == DraftStatus::Open && it.sheet.is_some()) {
            have_reviewed(system, reviewer, drafted, &limits, progress)?;
        }
    }
    progress.stage("exporting");
    let tasks: Vec<_> = drafts.iter().map(|drafted| drafted.task.clone()).collect();
    let go_on = format!("the capture is kept in {}; `rea build` goes on from there with --add", capture.display());
    options.check_ready(&tasks).map_err(|error| error.cli_hint(go_on))?;
    let lock = lock_experiments(system, &capture, Purpose::Read, progress)?;
    let exported = export(system, &Capture::open(&capture)?, &tasks, &options, &bundle)?;
    drop(lock);
    let witness = witness(system, &Bundle::open(&bundle)?, None, limits, progress)?;
    Ok(Built { capture, drafts, exported, witness })
}

/// Hands a draft to the reviewer. If no reply is taken, the draft stays open, and says why.
fn have_reviewed(
    system: &System,
    reviewer: &Reviewer,
    drafted: &mut Drafted,
    limits: &Limits,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let mut review = Review::open(&drafted.file, GivenStates::default(), limits)?;
    let outcome = reviewer.review(system, &mut review, progress);
    let problem = match outcome {
        Ok(reviewed) => reviewed.problem,
        Err(error) if error.is(ErrorKind::Unsound) => Some(error.to_string()),
        Err(error) => return Err(error),
    };
    let reviewed = Drafted::of_review(&review, problem.is_none())?;
    let (warnings, needed_packages) = (drafted.warnings.clone(), drafted.needed_packages.clone());
    *drafted = Drafted { warnings, needed_packages, ..reviewed };
    drafted.task.open.extend(problem.map(|problem| format!("no reply of the reviewer was taken: {problem}")));
    Ok(())
}
