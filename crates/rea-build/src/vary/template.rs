//! Proposing a task's template, and refusing one that does not fit the task or would pay a wrong reward.

use rea_check::{Subject, Task};
use rea_core::Error;
use rea_evidence::{Expected, Step};
use rea_family::{Family, Folder, Model, propose, untold};

/// Prefixes `error` to say that it is about the template of `task`.
pub(super) fn in_template(task: &Task, error: Error) -> Error {
    error.prefixed(format!("in the template of {}, ", task.name))
}

/// Makes up a template for a task that has none, from the values that its prompt, its typing and its goals share.
pub(super) fn proposal(folder: &Folder, task: &Task, steps: &[Step], seed: &Subject) -> Result<Family, Error> {
    propose(task, steps, &checked_text(task, seed)).ok_or_else(|| {
        let problem = format!(
            "{} has no `params`, and its prompt, its typing and its goals share no value that could be made up",
            task.name
        );
        Error::input(problem)
            .hint(format!("give the task `params` in its scenario, or write {}", folder.file().display()))
    })
}

/// Returns the views of a task's checked files in `seed`, as one text.
fn checked_text(task: &Task, seed: &Subject) -> String {
    let seed = seed.through(task.lens());
    task.files().iter().filter_map(|file| serde_json::to_string(&seed.view(file, None)?.ok()?.value).ok()).collect()
}

/// Refuses a template whose recorded values do not give back the task's prompt, answer and `steps`, or that has a
/// wording without a value that a goal needs.
pub(super) fn check_fit(family: &Family, folder: &Folder, task: &Task, steps: &[Step]) -> Result<(), Error> {
    let file = folder.file();
    let hint = format!("mend {}, or record the task again", file.display());
    let recorded = family.as_recorded()?;
    let prompt = &recorded.prompts[0];
    if prompt.trim() != task.prompt.trim() {
        return Err(
            Error::input(format!("the prompt comes to {prompt:?}, but the task's is {:?}", task.prompt)).hint(hint)
        );
    }
    if let Some(Expected::Answer(answer)) = task.expected()
        && answer.accept != recorded.answer.accept
    {
        let problem =
            format!("`answer` comes to {:?}, but the task accepts {:?}", recorded.answer.accept, answer.accept);
        return Err(Error::input(problem).hint(hint));
    }
    family.steps_for(steps, &family.recorded).map_err(|error| error.hint(hint))?;
    if let Some((wording, param)) = untold(family, task)? {
        let problem = format!(
            "a goal depends on `{param}`, which neither the seed nor the wording {wording:?} gives, so no agent could \
             know it"
        );
        return Err(Error::input(problem).hint(format!("put {{{{ {param} }}}} in that wording, in {}", file.display())));
    }
    Ok(())
}

/// Refuses a template whose instances would pass their proof and yet pay a wrong reward.
pub(super) fn refuse_flaws(model: &Model<'_>, folder: &Folder) -> Result<(), Error> {
    let name = &model.task.name;
    if let Some(param) = model.unchecked()?.first() {
        return Err(Error::input(format!(
            "no goal of {name} depends on `{param}`, which its prompt gives and its steps use, so an agent could get \
             that wrong and pass"
        ))
        .hint(format!("add a check on that value, or take the param out of {}", folder.file().display())));
    }
    if let Some(param) = model.ambiguous()?.first() {
        return Err(Error::input(format!(
            "the prompt of {name} has the recorded value of `{param}` among its fixed words too, so a check on those \
             words would change with it"
        ))
        .hint("record the task again with another value, given in `recorded`"));
    }
    Ok(())
}
