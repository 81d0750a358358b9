//! Refusing a scenario that was edited after it was recorded. Only new tasks can be added, so an edit would be ignored.

use rea_core::{Error, Limits, is_hidden};
use rea_evidence::{Capture, State, Step};
use rea_family::Folder;

use crate::scenario::{PlannedTake, Scenario, ScenarioTask};

/// Whether `recorded` is `written`, with nothing added but the waits, pixels and names that a recording finds.
fn is_recording_of(recorded: &[Step], written: &[Step]) -> bool {
    let mut written = written.iter().peekable();
    for step in recorded {
        let is_written = written.next_if(|next| next.bare() == step.bare()).is_some();
        if !is_written && step.is_input() {
            return false;
        }
    }
    written.all(|step| !step.is_input())
}

/// Names the first visible file in `given` whose content is in none of the `recorded` states.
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

/// Names the first part of a task, such as its prompt, that differs from the recording. `None` for a new task too.
fn edited_part(capture: &Capture, task: &ScenarioTask, limits: &Limits) -> Result<Option<String>, Error> {
    let manifest = capture.manifest();
    let Some(recorded) = manifest.tasks.iter().find(|recorded| recorded.name == task.name) else { return Ok(None) };
    if recorded.prompt != task.prompt {
        return Ok(Some("prompt".into()));
    }
    if manifest.after.get(&task.name).map(|after| &after.task) != task.after.as_ref() {
        return Ok(Some("`after`".into()));
    }
    if manifest.expected.get(&task.name) != task.expected()?.as_ref() {
        return Ok(Some("answer".into()));
    }
    for PlannedTake { name, role, steps, .. } in task.takes() {
        let take = capture.checkpoints().find(|take| take.name == name && take.role == role);
        if !take.is_some_and(|take| is_recording_of(&take.activity.steps, steps)) {
            return Ok(Some(format!("take `{name}`")));
        }
    }
    if task.family.is_some() && !Folder::of(capture, &task.name).file().exists() {
        return Ok(Some("list of params".into()));
    }
    let seed = [capture.state(&manifest.seed_of(&task.name))?];
    let mut files = task.own_files(limits)?;
    if let (Some(family), Some(kept)) = (&task.family, Folder::of(capture, &task.name).family()?) {
        if family.make != kept.make {
            return Ok(Some("`make`".into()));
        }
        // A program may have made its file in place of one that it was given.
        for state in &mut files {
            state.retain(|path, _| !family.make.contains_key(path));
        }
    }
    if !task.setup.is_empty() {
        // The setup may have changed the files before the seed was taken, so they cannot be compared.
        return Ok(None);
    }
    Ok(changed_file(&files, &seed))
}

/// Refuses a scenario that differs from `capture` in more than its new tasks.
pub(crate) fn refuse_edits(capture: &Capture, scenario: &Scenario, limits: &Limits) -> Result<(), Error> {
    let refusal = |what: String, cure: &str| {
        let dir = capture.dir().display();
        let problem = format!("{what} is not what {dir} has recorded, and only new tasks can be added");
        Error::input(problem).cli_hint(format!("{cure}capture the scenario again into another folder, with --out"))
    };
    let mut given = Vec::new();
    for (at, source) in &scenario.files {
        given.push(State::placed(source, &rea_core::relative_path(at)?, limits)?);
    }
    if let Some(file) = changed_file(&given, &[capture.state("before")?, capture.state("seed")?]) {
        return Err(refusal(format!("the scenario's {file}"), ""));
    }
    for chain in &scenario.chains {
        if capture.manifest().chains.get(&chain.name).is_some_and(|recorded| recorded.of != chain.of) {
            return Err(refusal(format!("the `of` of the chain {}", chain.name), "give that chain a new name, or "));
        }
    }
    for task in &scenario.tasks {
        if let Some(part) = edited_part(capture, task, limits)? {
            return Err(refusal(format!("the {part} of the task {}", task.name), "give that task a new name, or "));
        }
    }
    Ok(())
}
