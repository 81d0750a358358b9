//! Proposing a task's template, and refusing one that does not fit the task or would pay a wrong reward.

use rea_check::{GoalFile, Subject, Task};
use rea_core::Error;
use rea_evidence::{Expected, Step};
use rea_family::{Family, Folder, Template, needs_goals, propose};

/// Prefixes `error` to say that it is about the template of `task`.
pub(super) fn in_template(task: &Task, error: Error) -> Error {
    error.prefixed(format!("in the template of {}, ", task.name))
}

/// Makes `error` say that it is about the file of `task`.
pub(super) fn in_task_file(task: &Task, error: Error) -> Error {
    match &task.file {
        Some(file) => error.in_file(file),
        None => error,
    }
}

/// Makes up a template for a task that has none, from the values that its prompt, its typing and its goals share.
pub(super) fn proposal(
    folder: &Folder,
    task: &Task,
    goals: Option<&GoalFile>,
    steps: &[Step],
    seed: &Subject,
) -> Result<Family, Error> {
    let goals = goals.ok_or_else(|| needs_goals(task))?;
    propose(task, goals, steps, &checked_text(task, seed)).ok_or_else(|| {
        let problem = format!(
            "{} has no `params`, and its prompt, its typing and its goals share no value that could be made up",
            task.name
        );
        Error::input(problem)
            .hint(format!("give the task `params` in its scenario, or write {}", folder.file().display()))
    })
}

/// Returns the views of a task's checked files in `seed`, as one text.
pub(super) fn checked_text(task: &Task, seed: &Subject) -> String {
    let seed = seed.through(task.lens());
    task.files().iter().filter_map(|file| serde_json::to_string(&seed.view(file, None)?.ok()?.value).ok()).collect()
}

/// Refuses a template whose recorded values do not give back the task's prompt, answer and `steps`.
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
    Ok(())
}

/// The error for a param that an agent is asked for, and that no goal depends on.
pub(super) fn unchecked(template: &Template<'_>, param: &str) -> Error {
    let task = template.task;
    if template.goals.is_none() {
        return needs_goals(task);
    }
    let problem = format!(
        "no goal of {} depends on `{param}`, which its prompt asks for, so an agent could get that wrong and pass",
        task.name
    );
    let hint = format!(
        "write {{{{ {param} }}}} in a goal, in place of `done` or the recorded value; if it is only scenery, quote it \
         under `context` and not in `says`"
    );
    in_task_file(task, Error::input(problem).hint(hint))
}

/// Refuses a template whose instances would pass their proof and yet pay a wrong reward. Returns the params that no goal
/// names, and that only a replay can show to be in a formula.
pub(super) fn refuse_flaws(template: &Template<'_>) -> Result<Vec<String>, Error> {
    let task = template.task;
    if template.has_fixed_checks() {
        return Err(needs_goals(task));
    }
    if let Some(goals) = &template.goals {
        template.family.fill_goals(goals, &template.family.recorded).map_err(|error| in_task_file(task, error))?;
    }
    if let Some((wording, param)) = template.untold()? {
        let problem = format!(
            "a goal depends on `{param}`, which neither the seed nor the wording {wording:?} gives, so no agent could \
             know it"
        );
        let hint = format!("put {{{{ {param} }}}} in that wording, in {}", template.folder.file().display());
        return Err(in_template(task, Error::input(problem).hint(hint)));
    }
    let params = template.unchecked()?;
    if let Some(param) = params.first().filter(|_| !template.has_results()) {
        return Err(unchecked(template, param));
    }
    if let Some(quote) = template.stale_quote()? {
        let error = Error::input(format!("a goal says {quote:?}, which the prompts of other instances do not"));
        return Err(in_task_file(task, error.hint("quote the template's prompt, with its blanks")));
    }
    Ok(params)
}
