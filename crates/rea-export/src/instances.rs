//! The proven instances of a task, as any target takes them.

use std::collections::BTreeSet;

use rea_check::Task;
use rea_core::Error;
use rea_evidence::{Capture, State};
use rea_family::{Folder, Instance};

pub(crate) struct Variant {
    pub(crate) row: Instance,
    /// The paths that its checks read.
    pub(crate) checked: BTreeSet<String>,
    /// What an agent must be told of the form of its answer.
    pub(crate) answer_form: Option<String>,
    /// What its seed has that its template's has not, if the seeds vary.
    pub(crate) own_files: Option<State>,
}

/// Those that were proven with `task` as it is now, and a warning if there are others.
pub(crate) fn proven(capture: &Capture, task: &Task) -> Result<(Vec<Variant>, Option<String>), Error> {
    let (folder, name) = (Folder::of(capture, &task.name), &task.name);
    let Some(family) = folder.family()? else { return Ok((Vec::new(), None)) };
    let (of, rows) = (Folder::digest(capture, &family, task), folder.rows()?);
    let (current, stale): (Vec<_>, Vec<_>) =
        rows.into_values().filter(|it| it.dropped.is_none()).partition(|it| it.is_current(&family, &of));
    let variant = |row: Instance| {
        let own =
            row.patch.apply(task).map_err(|error| error.prefixed(format!("in instance {} of {name}, ", row.index)))?;
        let own_files = row.start.as_ref().map(|own| folder.own_files(own)).transpose()?;
        Ok(Variant {
            checked: own.files().into_iter().map(str::to_owned).collect(),
            answer_form: own.answer_form(),
            own_files,
            row,
        })
    };
    let warning = (!stale.is_empty()).then(|| {
        format!("{} instances of {name} are left out, since its checks or its template have changed. `rea vary` proves them again.", stale.len())
    });
    Ok((current.into_iter().map(variant).collect::<Result<_, Error>>()?, warning))
}
