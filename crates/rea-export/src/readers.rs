//! The external programs that read a task's files as views. They run in the computer, which installs their packages.

use std::collections::BTreeSet;

use rea_check::Task;
use rea_core::{Error, Limits};
use rea_evidence::Capture;
use rea_view::{Format, reader_packages};
use serde_json::{Value, json};

use crate::instances::Variant;
use crate::validate::Validated;

/// The packages with which `rea_goals/recalculate.py` tries formulas.
const OFFICE_PACKAGES: [&str; 2] = ["libreoffice-calc", "python3-uno"];

/// Adds to `task` the readers that its scenario named. A task of format 1 cannot have any.
pub(crate) fn with_readers(capture: &Capture, mut task: Task) -> Task {
    if task.lens().version > 1 {
        let named = capture.manifest().readers.iter();
        let missing: Vec<_> = named.filter(|reader| !task.readers.contains(reader)).cloned().collect();
        task.readers.extend(missing);
    }
    task
}

/// What the computer must provide for one task's verifier.
pub(crate) struct Needs {
    /// The packages of the readers.
    pub(crate) packages: BTreeSet<String>,
    /// The formats of the task's files that need a reader.
    pub(crate) formats: BTreeSet<&'static str>,
    /// The task's files and how to read them, as JSON for the bundle's app module.
    pub(crate) watched: Value,
}

impl Needs {
    /// Finds the readers that a task's checked files need, in its seed and in its end state.
    pub(crate) fn of(validated: &Validated<'_>, limits: &Limits) -> Self {
        let lens = validated.task.lens();
        let readings = validated.task.readings();
        let seed = validated.capture.state("seed").ok();
        let mut packages = BTreeSet::new();
        let mut formats = BTreeSet::new();
        for (file, pinned) in &readings {
            for state in seed.iter().chain([&validated.end]) {
                let detect = || lens.view(state, file, None, limits).ok().map(|view| view.format);
                let Some(format) = pinned.or_else(detect) else { continue };
                let named = if format == Format::Named { lens.reader_of(file) } else { None };
                let needed = named.map_or(reader_packages(format), |reader| &reader.packages);
                if named.is_some() || !needed.is_empty() {
                    formats.insert(format.name());
                }
                packages.extend(needed.iter().cloned());
            }
        }
        if validated.task.bound.iter().any(|bound| bound.recalculates) {
            packages.extend(OFFICE_PACKAGES.map(str::to_owned));
        }
        let watched = json!({"version": lens.version, "readers": lens.readers, "files": readings, "formats": formats});
        Self { packages, formats, watched }
    }

    /// Adds the files that only the task's instances check, since the app module reads no file that is not listed.
    pub(crate) fn add_instances(&mut self, variants: &[Variant], task: &Task) -> Result<(), Error> {
        let Some(Value::Array(files)) = self.watched.get_mut("files") else { return Ok(()) };
        for variant in variants.iter().filter(|variant| variant.checked.iter().ne(task.files())) {
            let patched = variant.row.patch.apply(task)?;
            let readings = patched.readings().into_iter().map(|reading| json!(reading));
            let missing: Vec<_> = readings.filter(|reading| !files.contains(reading)).collect();
            files.extend(missing);
        }
        Ok(())
    }
}
