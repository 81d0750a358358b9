//! From a scenario to a witnessed bundle.

use std::path::{Path, PathBuf};

use rea_bundle::Bundle;
use rea_capture::{Scenario, is_unfinished, record, record_more};
use rea_check::GoalFile;
use rea_computer::System;
use rea_core::{Error, Limits, Progress, Purpose};
use rea_evidence::{Capture, CaptureWriter};
use rea_export::{Exported, Options, check_for_agentenv, export};
use serde::Serialize;

use crate::drafting::{Drafted, Drafting};
use crate::evidence::of_task;
use crate::grounds::Grounds;
use crate::locks::lock_experiments;
use crate::review::Reviewer;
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
    /// The checkpoints to record anew. With any, the build adds.
    pub again: Vec<String>,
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
    let is_adding = recipe.add || !recipe.again.is_empty();
    let not_for_agentenv = check_for_agentenv(&scenario.plan().world).err();
    let for_pool = not_for_agentenv.is_some();
    let options = Options { force: recipe.options.force || is_adding, for_pool, ..recipe.options.clone() };
    let limits = options.limits;
    if !is_adding {
        if Capture::is_at(&capture) && !is_unfinished(&capture, scenario) {
            return Err(Error::input(format!("{} is already in use", capture.display()))
                .cli_hint("pass --add to record only the takes that it lacks, or choose another --out"));
        }
        CaptureWriter::check_free(&bundle)?;
    }
    rea_export::check_destination(&bundle, options.force)?;
    let recorded = if is_adding {
        record_more(system, scenario, &capture, &recipe.again, limits, progress)?
    } else {
        record(system, scenario, &capture, limits, progress)?
    };
    let go_on = format!("the capture is kept in {}; `rea build` goes on from there with --add", capture.display());
    let experiments = if recipe.no_experiments { None } else { Some(system) };
    let drafting = Drafting { experiments, limits, ..Drafting::default() };
    for task in scenario.tasks.iter().filter(|task| !task.goals.is_empty()) {
        drafting.learn_defaults(&recorded, &task.name, progress)?;
    }
    let warnings = check_goals(scenario, &recorded, &limits).map_err(|error| error.cli_hint(&go_on))?;
    let mut drafts = drafting.run(&capture, progress)?;
    for drafted in &mut drafts {
        let own = warnings.iter().filter(|(task, _)| *task == drafted.task.name);
        drafted.warnings.extend(own.map(|(_, warning)| warning.clone()));
        if let Some(reviewer) = &recipe.reviewer {
            drafted.have_reviewed(system, reviewer, progress)?;
        }
    }
    progress.stage("exporting");
    let tasks: Vec<_> = drafts.iter().map(|drafted| drafted.task.clone()).collect();
    options.check_ready(&tasks).map_err(|error| error.cli_hint(go_on))?;
    let lock = lock_experiments(system, &capture, Purpose::Read, progress)?;
    let mut exported = export(system, &Capture::open(&capture)?, &tasks, &options, &bundle)?;
    drop(lock);
    if let Some(reason) = not_for_agentenv {
        exported.warnings.push(format!("The bundle is for `rea pool` and `rea serve` alone: {reason}."));
    }
    let witness = witness(system, &Bundle::open(&bundle)?, None, limits, progress)?;
    Ok(Built { capture, drafts, exported, witness })
}

/// Looks the scenario's goals up in their takes, so that a mistake is told with its line in the scenario, and before any
/// replay. Returns a warning for each task whose file in the capture has been edited, and so outranks the scenario.
fn check_goals(scenario: &Scenario, capture: &Capture, limits: &Limits) -> Result<Vec<(String, String)>, Error> {
    let mut warnings = Vec::new();
    for task in &scenario.tasks {
        let Some(goals) = task.goal_file() else { continue };
        let file = capture.tasks_dir().join(format!("{}.yaml", task.name));
        if GoalFile::is_as_rea_wrote_it(&file) {
            let grounds = Grounds::of_capture(capture, &task.name, limits)?;
            grounds.bind(&goals).map_err(|error| of_task(&task.name, error))?;
        } else if !GoalFile::load(&file).is_ok_and(|edited| edited.is_same_as(&goals)) {
            let warning = format!("{} has been edited, so the scenario's goals are not used.", file.display());
            warnings.push((task.name.clone(), format!("{warning} Delete it to use them.")));
        }
    }
    Ok(warnings)
}
