//! The instances of a task of format 1 or 2. Its checks have no blanks, so only its answer and its seed can vary.

use rea_check::{Check, Subject, Task, Test};
use rea_core::Error;
use rea_evidence::Expected;
use serde_json::json;

use crate::blanks::in_form_of;
use crate::values::strings_in;
use crate::{Family, Filled};

/// The error for a task whose checks would have to change with its params.
pub fn needs_goals(task: &Task) -> Error {
    let file = task.file.as_ref().map_or("its file".into(), |file| file.display().to_string());
    let problem = format!("{} has checks of format 1 or 2, which cannot take other values", task.name);
    Error::input(problem).hint(format!("move {file} away, draft goals in its place, review them, and vary it again"))
}

/// Whether a check other than the answer spells out a recorded value.
pub(crate) fn holds_recorded_value(family: &Family, task: &Task) -> bool {
    let mut tests = Vec::new();
    for check in task.checks.iter().filter(|check| !matches!(check.test, Test::Reply(_))) {
        tests.push(Check::new("", &check.file, None, check.test.clone()));
    }
    family.is_recorded_in(&strings_in(&json!([tests, task.lookups])))
}

/// The task of the instance that is `filled` and starts from `start`. The template started from `seed`.
pub(crate) fn instance(template: &Task, filled: &Filled, seed: &Subject, start: &Subject) -> Task {
    let mut task = template.for_grading();
    for check in &mut task.checks {
        if let Some(guard) = resealed(template, check, seed, start) {
            *check = guard;
        }
        if let Test::Reply(Expected::Answer(answer)) = &mut check.test
            && !filled.answer.is_empty()
        {
            *answer = in_form_of(filled.answer.clone(), answer);
            check.description = Some(format!("The agent answers {:?}.", answer.accept[0]));
        }
    }
    task
}

/// An `outline_unchanged` guard for an instance. A digest that came from the template's `seed` is taken from the
/// instance's own `start`. Any other stays, and the proof tests it.
fn resealed(template: &Task, check: &Check, seed: &Subject, start: &Subject) -> Option<Check> {
    let Test::OutlineUnchanged(mut guard) = check.test.clone() else { return None };
    let recorded = template.seal_of(check, seed).ok()?.expect?;
    let own = template.seal_of(check, start).ok()?;
    let expect = own.expect?;
    if recorded == guard.expect {
        (guard.expect, guard.values, guard.marks, guard.start) = (expect, own.values, own.marks, None);
    } else if guard.start.is_some() {
        guard.start = own.start;
    }
    Some(Check { test: Test::OutlineUnchanged(guard), ..check.clone() })
}
