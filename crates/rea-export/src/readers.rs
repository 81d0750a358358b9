//! The readers that a bundle's tasks need. They run in the computer, where their packages are installed.

use std::collections::BTreeSet;

use rea_check::Task;
use rea_core::{Error, Limits};
use rea_evidence::Capture;
use rea_view::{Format, reader_packages};
use serde_json::{Value, json};

use crate::instances::Variant;
use crate::validate::Validated;

/// A task with the readers that its scenario named, if its format can have any.
pub(crate) fn with_readers(capture: &Capture, task: &Task) -> Task {
    let (mut task, named) = (task.clone(), &capture.manifest().readers);
    let is_new = task.lens().version > 1;
    task.readers.extend(Vec::from_iter(named.iter().filter(|it| is_new && !task.readers.contains(it)).cloned()));
    task
}

/// What the computer must do for one task's verifier.
pub(crate) struct Needs {
    pub(crate) packages: BTreeSet<String>,
    /// The formats, of those that have readers, that the task's files are in.
    pub(crate) formats: BTreeSet<&'static str>,
    /// The task's lens and its files, as the app takes them.
    pub(crate) watched: Value,
}

impl Needs {
    pub(crate) fn of(validated: &Validated<'_>, capture: &Capture, limits: &Limits) -> Self {
        let (lens, readings) = (validated.task.lens(), validated.task.readings());
        let states = [capture.state("seed").ok(), Some(validated.end.clone())];
        let (mut packages, mut formats) = (BTreeSet::new(), BTreeSet::new());
        for ((file, pinned), state) in
            readings.iter().flat_map(|it| states.iter().flatten().map(move |state| (it, state)))
        {
            let Some(format) = pinned.or_else(|| Some(lens.view(state, file, None, limits).ok()?.format)) else {
                continue;
            };
            let named = lens.reader_of(file).filter(|_| format == Format::Named);
            let own = named.map_or(reader_packages(format), |reader| &reader.packages);
            formats.extend((named.is_some() || !own.is_empty()).then(|| format.name()));
            packages.extend(own.iter().cloned());
        }
        let watched = json!({"version": lens.version, "readers": lens.readers, "files": readings, "formats": formats});
        Self { packages, formats, watched }
    }

    /// The computer reads only the files that it has been told of, so it is told of the instances' too.
    pub(crate) fn with_those_of(mut self, variants: &[Variant], task: &Task) -> Result<Self, Error> {
        let Some(Value::Array(files)) = self.watched.get_mut("files") else { return Ok(self) };
        for variant in variants.iter().filter(|it| it.checked.iter().ne(task.files())) {
            let own = variant.row.patch.apply(task)?;
            files.extend(Vec::from_iter(own.readings().iter().map(|it| json!(it)).filter(|it| !files.contains(it))));
        }
        Ok(self)
    }
}
