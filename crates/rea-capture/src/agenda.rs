//! Deciding which checkpoints of an earlier capture a scenario's recording keeps, and which it makes anew.

use std::collections::BTreeSet;

use rea_computer::System;
use rea_core::{Error, Limits, did_you_mean};
use rea_evidence::{Capture, CaptureWriter, Role};

use crate::edits::{Comparison, Edit};
use crate::scenario::Scenario;

/// What to do with the checkpoints that a capture has. All that the scenario has and the capture lacks is recorded.
#[derive(Debug, Default)]
pub(crate) struct Agenda {
    /// The checkpoints to record again.
    pub(crate) again: BTreeSet<String>,
    /// The checkpoints that the scenario no longer has, and that are to go.
    pub(crate) dropped: Vec<String>,
}

impl Agenda {
    /// Plans to add to `capture`, and to record the checkpoints in `again` anew. Any other edit is refused.
    pub(crate) fn for_adding(
        system: &System,
        capture: &Capture,
        scenario: &Scenario,
        again: &[String],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let known = checkpoint_names(scenario, capture);
        if let Some(name) = again.iter().find(|name| !known.contains(name)) {
            let hint = did_you_mean(name, known.iter().map(String::as_str));
            return Err(Error::input(format!("the scenario has no take `{name}`"))
                .hint(hint.unwrap_or(format!("it has {}", known.join(", ")))));
        }
        let comparison = Comparison { capture, scenario, is_exact: false, limits };
        refuse_start(capture, comparison.edited_start(system)?)?;
        let mut edits = comparison.edits()?;
        let remade = remade_with(capture, again);
        edits.retain(|edit| !again.contains(&edit.checkpoint) && !remade.contains(task_of(&edit.checkpoint)));
        refuse_edits(capture, &edits, again)?;
        refuse_losses(capture, &remade, &known)?;
        Ok(Self { again: again.iter().cloned().collect(), dropped: Vec::new() })
    }

    /// Plans to go on with an unfinished `capture`. Returns `None` if the recording has to start over.
    ///
    /// While a capture holds only what a scenario can make again, it follows every edit of that scenario. Once it has
    /// a person's takes or task files, nothing of it is replaced unasked.
    pub(crate) fn for_going_on(
        system: &System,
        capture: &Capture,
        scenario: &Scenario,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        let manifest = capture.manifest();
        let has_only_capture = CaptureWriter::holds_nothing_else(capture.dir());
        if manifest.main_window.is_none() {
            if !has_only_capture {
                CaptureWriter::check_free(capture.dir())?;
            }
            return Ok(None);
        }
        let is_scripted =
            manifest.checkpoints.iter().all(|checkpoint| manifest.scripted.contains_key(&checkpoint.name));
        let is_replaceable = has_only_capture && is_scripted;
        let comparison = Comparison { capture, scenario, is_exact: true, limits };
        match comparison.edited_start(system)? {
            Some(_) if is_replaceable => return Ok(None),
            edited => refuse_start(capture, edited)?,
        }
        let edits = comparison.edits()?;
        let known = checkpoint_names(scenario, capture);
        let of_tasks = manifest.checkpoints.iter().filter(|checkpoint| checkpoint.task.is_some());
        let is_of_chain = |name: &str| scenario.chains.iter().any(|chain| chain.name == task_of(name));
        let is_gone = |name: &String| !known.contains(name) && !is_of_chain(name);
        let dropped = Vec::from_iter(of_tasks.map(|take| take.name.clone()).filter(is_gone));
        if !is_replaceable {
            refuse_edits(capture, &edits, &[])?;
            if let Some(name) = dropped.first() {
                let problem = format!("{} has the take `{name}`, which the scenario lacks", capture.dir().display());
                return Err(Error::input(problem).cli_hint("pass --add to keep it and go on, or choose another --out"));
            }
        }
        Ok(Some(Self { again: edits.into_iter().map(|edit| edit.checkpoint).collect(), dropped }))
    }
}

/// Lists the checkpoints of the scenario's tasks: their own seeds, which they have or had, and their takes. Then the
/// takes of its chains.
fn checkpoint_names(scenario: &Scenario, capture: &Capture) -> Vec<String> {
    let mut names = Vec::new();
    for task in &scenario.tasks {
        if task.has_own_seed() || capture.manifest().own_starts.contains_key(&task.name) {
            names.push(task.seed_name());
        }
        names.extend(task.takes().into_iter().map(|take| take.name));
    }
    names.extend(scenario.chains.iter().map(|chain| chain.name.clone()));
    names
}

/// Returns the task that a checkpoint of a task belongs to.
pub(crate) fn task_of(checkpoint: &str) -> &str {
    checkpoint.split('.').next().unwrap_or(checkpoint)
}

/// Lists the tasks and chains that lose all their takes when the checkpoints in `again` are recorded anew.
fn remade_with(capture: &Capture, again: &[String]) -> BTreeSet<String> {
    let manifest = capture.manifest();
    let mut remade = BTreeSet::new();
    for name in again {
        let task = task_of(name);
        let is_start = *name == format!("{task}.seed");
        if is_start || manifest.chains.contains_key(name) {
            remade.insert(task.to_owned());
        }
        if is_start || name == task {
            remade.extend(manifest.all_followers(task));
        }
    }
    remade
}

/// Refuses to remake tasks if that would lose a take which is not among the `known` ones that the scenario records.
fn refuse_losses(capture: &Capture, remade: &BTreeSet<String>, known: &[String]) -> Result<(), Error> {
    let manifest = capture.manifest();
    for take in manifest.checkpoints.iter().filter(|take| take.role != Role::Seed && !known.contains(&take.name)) {
        let Some(task) = take.task.as_ref().filter(|task| remade.contains(*task)) else { continue };
        // A near miss that the author has taken out of the scenario is meant to go.
        if take.name == *task || !manifest.scripted.contains_key(&take.name) {
            return Err(Error::input(format!(
                "the take `{}` would go out of date, and the scenario lacks it",
                take.name
            ))
            .cli_hint("add it to the scenario; `rea show --unpack` writes its steps"));
        }
    }
    Ok(())
}

fn refuse_start(capture: &Capture, edited: Option<String>) -> Result<(), Error> {
    let Some(what) = edited else { return Ok(()) };
    let problem = format!("{what} is not what {} has recorded, and every task starts from it", capture.dir().display());
    Err(Error::input(problem).cli_hint("capture the scenario again into another folder, with --out"))
}

/// Refuses `edits`, and gives the flags that would take them up beside the checkpoints that were `named`.
fn refuse_edits(capture: &Capture, edits: &[Edit], named: &[String]) -> Result<(), Error> {
    let Some(Edit { what, .. }) = edits.first() else { return Ok(()) };
    let names = BTreeSet::from_iter(edits.iter().map(|edit| &edit.checkpoint).chain(named));
    let flags = Vec::from_iter(names.into_iter().map(|name| format!("--again {name}"))).join(" ");
    Err(Error::input(format!("{what} is not what {} has recorded", capture.dir().display()))
        .cli_hint(format!("to record what was edited anew, pass {flags}")))
}
