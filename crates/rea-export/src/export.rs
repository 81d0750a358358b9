//! From a capture and its tasks to a bundle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_check::{Subject, Task};
use rea_computer::System;
use rea_core::Error;
use rea_evidence::Capture;
use serde::Serialize;

use crate::environment::Environment;
use crate::readers::with_readers;
use crate::{Options, agentenv, destination};

/// A bundle that was written.
#[derive(Debug, Clone, Serialize)]
pub struct Exported {
    /// Its folder.
    pub bundle: PathBuf,
    /// The capture's evidence id.
    pub evidence: String,
    /// The names of its tasks.
    pub tasks: Vec<String>,
    /// How many proven instances each template has.
    pub instances: BTreeMap<String, usize>,
    /// The drafted checks that nobody has accepted or edited, as `TASK/ID`.
    pub unreviewed: Vec<String>,
    /// The questions that have no answer, as `TASK/ID`.
    pub questions: Vec<String>,
    /// The packages that agentenv's base cannot install. The warnings say why.
    pub uninstallable: Vec<String>,
    /// How many of the first warnings are about agentenv's base, and matter to no other target.
    #[serde(skip)]
    pub of_agentenv: usize,
    /// What its author should know.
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
    destination::check_destination(dir, options.force)?;
    let mut own = Vec::new();
    for task in tasks {
        let recording = capture.for_task(&task.name);
        let states = recording.checkpoints().map(|it| Ok(Subject::new(recording.state(&it.name)?, options.limits)));
        let task = task.with_format_for(&states.collect::<Result<Vec<_>, Error>>()?)?;
        own.push((with_readers(capture, &task), recording));
    }
    let environment = Environment::of(system, capture, &own, options)?;
    let agentenv::Rendered { facts, files, mut warnings, uninstallable } = agentenv::render(&environment, options.pin)?;
    system.check_cancelled()?;
    let of_agentenv = warnings.len() - environment.warnings.len();
    let (names, evidence, instances) = (facts.tasks.clone(), facts.evidence.clone(), facts.instances.clone());
    warnings.extend(tasks.iter().flat_map(|task| task.doubts.clone()));
    warnings.extend(destination::write(dir, options.force, facts, files)?);

    tracing::info!(bundle = %dir.display(), tasks = names.len(), "exported");
    let unreviewed = tasks.iter().flat_map(|task| {
        task.checks.iter().filter(|it| it.is_unreviewed()).map(|it| format!("{}/{}", task.name, it.id))
    });
    let questions =
        tasks.iter().flat_map(|task| task.open_questions().map(|it| format!("{}/{}", task.name, it.id))).collect();
    Ok(Exported {
        bundle: dir.to_owned(),
        evidence,
        tasks: names,
        instances,
        unreviewed: unreviewed.collect(),
        questions,
        uninstallable,
        of_agentenv,
        warnings,
    })
}
