//! Whether a scenario still says what a capture has recorded. Only tasks can be added, so an edit would be ignored.

use rea_core::{Error, Limits, is_hidden};
use rea_evidence::{Capture, Role, State, Step};
use rea_family::Folder;

use crate::{Scenario, ScenarioTask};

/// Whether `recorded` is `written`, with nothing added but the waits that a recording finds.
fn is_recording_of(recorded: &[Step], written: &[Step]) -> bool {
    let mut written = written.iter().peekable();
    let has_no_other = recorded.iter().all(|step| written.next_if_eq(&step).is_some() || !step.is_input());
    has_no_other && written.all(|step| !step.is_input())
}

/// A file of `given` that none of `recorded` has with the same content.
fn changed_file(given: &[State], recorded: &[State]) -> Option<String> {
    for files in given {
        // An app may rewrite its own settings before a seed is taken.
        for path in files.files().filter(|path| !is_hidden(path)) {
            if recorded.iter().all(|state| state.digest(path).ok() != files.digest(path).ok()) {
                return Some(format!("file {path}"));
            }
        }
    }
    None
}

/// The first part of a recorded task that the scenario has otherwise.
fn edited_part(capture: &Capture, task: &ScenarioTask, limits: &Limits) -> Result<Option<String>, Error> {
    let manifest = capture.manifest();
    let Some(recorded) = manifest.tasks.iter().find(|recorded| recorded.name == task.name) else { return Ok(None) };
    if recorded.prompt != task.prompt {
        return Ok(Some("prompt".into()));
    }
    if manifest.expected.get(&task.name) != task.expected()?.as_ref() {
        return Ok(Some("answer".into()));
    }
    let others = task.other_routes.iter().map(|(label, steps)| (Role::Right, format!("{}.{label}", task.name), steps));
    let misses = task.near_misses.iter().map(|(label, steps)| (Role::Wrong, format!("{}.{label}", task.name), steps));
    for (role, name, steps) in [(Role::Right, task.name.clone(), &task.steps)].into_iter().chain(others).chain(misses) {
        let take = capture.checkpoints().find(|take| take.name == name && take.role == role);
        if !take.is_some_and(|take| is_recording_of(&take.activity.steps, steps)) {
            return Ok(Some(format!("take `{name}`")));
        }
    }
    if task.family.is_some() && !Folder::of(capture, &task.name).file().exists() {
        return Ok(Some("list of params".into()));
    }
    let seed = [capture.state(&manifest.seed_of(&task.name))?];
    Ok(changed_file(&task.own_files(limits)?, &seed).filter(|_| task.setup.is_empty()))
}

/// Refuses a scenario that differs from `capture` in more than its new tasks.
pub(crate) fn refuse_edits(capture: &Capture, scenario: &Scenario, limits: &Limits) -> Result<(), Error> {
    let refusal = |what: String, cure: &str| {
        let dir = capture.dir().display();
        Error::input(format!("{what} is not what {dir} has recorded, and only new tasks can be added")).cli_hint(
            format!(
                "{cure}capture the scenario \
             again into another folder, with --out"
            ),
        )
    };
    let mut given = Vec::new();
    for (at, source) in &scenario.files {
        given.push(State::placed(source, &rea_core::relative_path(at)?, limits)?);
    }
    if let Some(file) = changed_file(&given, &[capture.state("before")?, capture.state("seed")?]) {
        return Err(refusal(format!("the scenario's {file}"), ""));
    }
    for task in &scenario.tasks {
        if let Some(part) = edited_part(capture, task, limits)? {
            return Err(refusal(format!("the {part} of the task {}", task.name), "give that task a new name, or "));
        }
    }
    Ok(())
}
