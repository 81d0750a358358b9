//! Evaluating one check for the drafter, without Python if the check reads an outline.

use rea_core::Error;
use rea_view::unless_damaged;

use super::{Wants, fits};
use crate::grade::grade;
use crate::{Check, Subject, Task, Test};

/// Whether a check that is being drafted for `task` holds on a state.
pub fn holds(task: &Task, check: &Check, state: &Subject) -> Result<bool, Error> {
    let Some(reading) = check.reading() else {
        let verdicts = grade(&task.with_only(check), state)?;
        return Ok(verdicts[0].passed);
    };
    let outline = state.outline_through(&task.lens(), &check.file, check.format, reading).transpose();
    let Some(outline) = unless_damaged(outline)? else { return Ok(false) };
    Ok(match &check.test {
        Test::OutlineHas(wanted) => fits(&wanted.find, &outline.unwrap_or_default(), &Wants::default()),
        Test::OutlineUnchanged(rest) => rest.admits(outline.as_deref()),
        _ => unreachable!("only the outline checks have a reading"),
    })
}
