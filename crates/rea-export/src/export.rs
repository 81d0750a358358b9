//! From a capture and its tasks to a bundle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_check::{Subject, Task};
use rea_computer::System;
use rea_core::Error;
use rea_evidence::Capture;
use serde::Serialize;

use crate::environment::Environment;
use crate::options::{Options, check_for_agentenv};
use crate::readers::with_readers;
use crate::{agentenv, destination};

/// A bundle that was written.
#[derive(Debug, Clone, Serialize)]
pub struct Exported {
    /// The bundle's folder.
    pub bundle: PathBuf,
    /// The capture's evidence id.
    pub evidence: String,
    /// The names of the bundle's tasks.
    pub tasks: Vec<String>,
    /// How many proven instances each template has.
    pub instances: BTreeMap<String, usize>,
    /// The drafted checks that nobody has accepted or edited, as `TASK/ID`.
    pub unreviewed: Vec<String>,
    /// The questions that have no answer, as `TASK/ID`.
    pub questions: Vec<String>,
    /// The packages that agentenv's base cannot install. The warnings say why.
    pub uninstallable: Vec<String>,
    /// What the bundle's author should know.
    pub warnings: Vec<String>,
}

/// Writes the bundle into `dir`, whole or not at all. The same inputs give the same bytes. Of an earlier bundle it
/// replaces only the files that rea wrote, and keeps the results that still apply.
pub fn export(
    system: &System,
    capture: &Capture,
    tasks: &[Task],
    options: &Options,
    dir: &Path,
) -> Result<Exported, Error> {
    if !options.for_pool {
        check_for_agentenv(&capture.manifest().world).map_err(|error| {
            error
                .cli_hint("pass --to pool for a bundle that `rea pool` and `rea serve` run, or --to harbor")
                .mcp_hint("pass `for_pool` for a bundle that `rea pool` and `rea serve` run")
        })?;
    }
    destination::check_destination(dir, options.force)?;
    options.check_ready(tasks)?;
    let mut recorded = Vec::new();
    for task in tasks {
        let recording = capture.for_task(&task.name);
        let mut states = Vec::new();
        for checkpoint in recording.checkpoints() {
            states.push(Subject::new(recording.state(&checkpoint.name)?, options.limits));
        }
        recorded.push((with_readers(capture, task.with_format_for(&states)?), recording));
    }
    let environment = Environment::of(system, capture, &recorded, options)?;
    let agentenv::Rendered { facts, files, mut warnings, mut uninstallable } =
        agentenv::render(&environment, options.pin)?;
    if options.for_pool {
        warnings.clone_from(&environment.warnings);
        uninstallable.clear();
    }
    system.check_cancelled()?;

    let mut exported = Exported {
        bundle: dir.to_owned(),
        evidence: facts.evidence.clone(),
        tasks: facts.tasks.clone(),
        instances: facts.instances.clone(),
        unreviewed: Vec::new(),
        questions: Vec::new(),
        uninstallable,
        warnings,
    };
    for task in tasks {
        let unreviewed = task.checks.iter().filter(|check| task.is_unreviewed(check));
        exported.unreviewed.extend(unreviewed.map(|check| format!("{}/{}", task.name, check.id)));
        exported.questions.extend(task.open_questions().map(|question| format!("{}/{}", task.name, question.id)));
        exported.warnings.extend(task.doubts.clone());
    }
    exported.warnings.extend(destination::write(dir, options.force, facts, files)?);
    tracing::info!(bundle = %dir.display(), tasks = exported.tasks.len(), "exported");
    Ok(exported)
}
