//! Opening the states that a task is drafted from and reviewed against.

use std::path::Path;

use rea_capture::mistakes;
use rea_check::Subject;
use rea_core::{Error, Limits};
use rea_draft::{Evidence, NamedState};
use rea_evidence::{Capture, Expected, Role, State};

/// Opens a state as the command line names it: a folder, or `CAPTURE@CHECKPOINT`.
pub fn open_take(named: &Path, limits: &Limits) -> Result<NamedState, Error> {
    Ok(NamedState { name: named.display().to_string(), state: Subject::new(State::open(named, limits)?, *limits) })
}

/// Prefixes `error` with the name of the task that could not be drafted or compared.
pub(crate) fn of_task(task: &str, error: Error) -> Error {
    error.prefixed(format!("{task}: "))
}

/// Returns the task name under which a replay is stored if it is neither surely right nor surely wrong. No real task
/// has that name, so none counts the replay among its takes.
pub(crate) fn doubts_of(task: &str) -> String {
    format!("{task}?")
}

/// Opens the seed and the takes of one of a capture's tasks.
pub(crate) fn evidence_of(
    capture: &Capture,
    task: &str,
    prompt: &str,
    limits: &Limits,
    with_experiments: bool,
) -> Result<Evidence, Error> {
    let capture = &capture.for_task(task);
    let expected = capture.manifest().expected.get(task);
    let reply = expected.map(Expected::right).unwrap_or_default();
    let without_reply = |name: &str| -> Result<NamedState, Error> {
        Ok(NamedState { name: name.to_owned(), state: Subject::new(capture.state(name)?, *limits) })
    };
    let with_reply = |name: &str| -> Result<NamedState, Error> {
        let take = without_reply(name)?;
        Ok(NamedState { state: take.state.with_reply(reply.clone()), ..take })
    };
    let other_takes = |role| {
        let takes = capture.takes(task, role).filter(|take| with_experiments || !take.is_experiment());
        takes.map(|take| take.name.as_str()).filter(|name| *name != task)
    };
    let mut evidence = Evidence::new(prompt, without_reply("seed")?, with_reply(task)?);
    evidence.expected = expected.cloned();
    evidence.lens.readers = capture.manifest().readers.clone();
    evidence.right = other_takes(Role::Right).map(with_reply).collect::<Result<_, _>>()?;
    evidence.wrong = other_takes(Role::Wrong).map(with_reply).collect::<Result<_, _>>()?;
    evidence.idle = other_takes(Role::Idle).map(without_reply).collect::<Result<_, _>>()?;
    if with_experiments {
        let demonstration = capture.takes(task, Role::Right).next();
        let tried = demonstration.map(|take| mistakes(&take.activity.steps, prompt)).unwrap_or_default();
        for take in capture.takes(&doubts_of(task), Role::Wrong) {
            let mistake = tried.iter().find(|mistake| {
                mistake.steps == take.activity.steps || take.name.ends_with(&format!(".{}", mistake.label))
            });
            let name = mistake.map_or_else(|| format!("as {}", take.name), |mistake| mistake.what.clone());
            evidence.doubtful.push(NamedState { name, ..with_reply(&take.name)? });
        }
    }
    Ok(evidence)
}
