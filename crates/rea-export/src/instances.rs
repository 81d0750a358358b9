//! The proven instances of a task, in the form that any export target takes.

use std::collections::BTreeSet;

use rea_check::Task;
use rea_core::{Error, Limits};
use rea_evidence::{Capture, State};
use rea_family::{Folder, Instance, Patch, Template};

use crate::seed::Seed;

/// One proven instance of a template.
pub(crate) struct Variant {
    pub(crate) row: Instance,
    /// The paths that the instance's checks read.
    pub(crate) checked: BTreeSet<String>,
    /// A sentence for the agent on the form that the answer must have.
    pub(crate) answer_form: Option<String>,
    /// The files in which the instance's seed differs from its template's, if the seeds vary.
    pub(crate) own_files: Option<State>,
    /// `own_files` as they go into a bundle, once they have been packed.
    pub(crate) seed: Option<Seed>,
}

/// Returns the instances that were proven with `task` as it is now, and a warning if others are out of date.
pub(crate) fn proven(capture: &Capture, task: &Task) -> Result<(Vec<Variant>, Option<String>), Error> {
    let name = &task.name;
    let folder = Folder::of(capture, name);
    let Some(family) = folder.family()? else { return Ok((Vec::new(), None)) };
    let template = Template::new(capture, family, task)?;
    let mut variants = Vec::new();
    let mut stale = 0;
    for row in folder.rows()?.into_values().filter(|row| row.dropped.is_none()) {
        if !template.is_current(&row) {
            stale += 1;
            continue;
        }
        let patched =
            row.patch.apply(task).map_err(|error| error.prefixed(format!("in instance {} of {name}, ", row.index)))?;
        variants.push(Variant {
            checked: patched.files().into_iter().map(str::to_owned).collect(),
            answer_form: patched.answer_form(),
            own_files: row.start.as_ref().map(|start| folder.own_files(start)).transpose()?,
            seed: None,
            row,
        });
    }
    let warning = (stale > 0).then(|| {
        format!(
            "{stale} instances of {name} are left out, since its goals or its template have changed. `rea vary` \
             proves them again."
        )
    });
    Ok((variants, warning))
}

/// Gives each instance of a task with goals what its verifier needs, as its difference from the `packed` template.
pub(crate) fn pack(
    capture: &Capture,
    task: &Task,
    packed: &Task,
    variants: &mut [Variant],
    owned: &[String],
    limits: Limits,
) -> Result<(), Error> {
    let family = Folder::of(capture, &task.name).family()?;
    let Some(family) = family.filter(|_| task.bound.is_some()) else { return Ok(()) };
    let template = Template::new(capture, family, task)?;
    for Variant { row, .. } in variants {
        let own = template.task_of(row, limits).and_then(|own| own.packed(owned));
        let own = own.map_err(|error| error.prefixed(format!("in instance {} of {}, ", row.index, task.name)))?;
        row.patch = Patch::between(packed, &own);
    }
    Ok(())
}
