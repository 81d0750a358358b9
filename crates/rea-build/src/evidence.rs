//! Opening and storing the states that a task is proposed from and reviewed against.

use std::path::{Path, PathBuf};

use rea_capture::mistakes;
use rea_check::{GoalFile, Subject};
use rea_core::{Error, IoContext, Limits, is_within, remove_tree, write_atomically};
use rea_draft::{Evidence, NamedState};
use rea_episodes::{Episode, Kept};
use rea_evidence::{Capture, Checkpoint, Expected, Role, State};
use serde_json::{Map, Value, json};

/// In a folder of states, the file with the defaults of the app's dconf keys.
const DEFAULTS: &str = "defaults.json";
/// The file that marks a folder of states as one that rea wrote, and may write again.
const MARK: &str = ".written-by-rea";

/// Opens a state as the command line names it: a folder, `CAPTURE@CHECKPOINT`, or a kept episode as `DIR/ID`.
pub fn open_take(named: &Path, limits: &Limits) -> Result<NamedState, Error> {
    open_take_beside(named, None, limits)
}

/// Opens a state that is to be compared with `other`. An episode gets the paths that it cannot tell of from there.
pub fn open_take_beside(named: &Path, other: Option<&State>, limits: &Limits) -> Result<NamedState, Error> {
    let state = if Episode::is_at(named) {
        subject_of(&Kept::open(named)?, other, limits)?
    } else {
        Subject::new(State::open(named, limits)?, *limits)
    };
    Ok(NamedState { name: named.display().to_string(), state })
}

/// An episode's end state and reply, for comparing with `other`.
pub(crate) fn subject_of(kept: &Kept, other: Option<&State>, limits: &Limits) -> Result<Subject, Error> {
    let state = other.map_or_else(|| kept.state(), |other| kept.state_beside(other))?;
    Ok(Subject::new(state, *limits).with_reply(kept.reply().clone()))
}

/// Prefixes `error` with the name of the task that could not be drafted or compared.
pub(crate) fn of_task(task: &str, error: Error) -> Error {
    error.prefixed(format!("{task}: "))
}

/// The file in which a capture keeps the defaults of the dconf keys that a task is about.
pub(crate) fn defaults_file(capture: &Capture, task: &str) -> PathBuf {
    GoalFile::note_beside(&capture.tasks_dir().join(task), DEFAULTS)
}

fn read_defaults(file: &Path) -> Result<Map<String, Value>, Error> {
    if !file.exists() {
        return Ok(Map::new());
    }
    let bytes = std::fs::read(file).doing("read", file)?;
    serde_json::from_slice(&bytes).map_err(|cause| Error::input("is damaged").because(cause).in_file(file))
}

/// Writes the defaults that `evidence` has, if it has any.
pub(crate) fn write_defaults(evidence: &Evidence, file: &Path) -> Result<(), Error> {
    if evidence.defaults.is_empty() {
        return Ok(());
    }
    write_atomically(file, format!("{:#}\n", json!(evidence.defaults)).as_bytes())
}

/// Opens the seed and the takes of one of a capture's tasks.
pub(crate) fn evidence_of(
    capture: &Capture,
    task: &str,
    limits: &Limits,
    with_experiments: bool,
) -> Result<Evidence, Error> {
    let mut evidence = own_evidence(capture, task, limits, with_experiments)?;
    let Some(chain) = capture.manifest().chains.get(task) else { return Ok(evidence) };
    for (at, name) in chain.of.iter().enumerate() {
        // The chain has from its start what the later links bring along, so each link is read with that too.
        let later = chain.of[at + 1..].iter().filter_map(|later| capture.manifest().after.get(later));
        let brings = Vec::from_iter(later.flat_map(|after| &after.brings));
        let mut brought = evidence.seed.state.state().clone();
        brought.retain(|path, _| brings.iter().any(|top| is_within(path, top) || is_within(top, path)));
        let mut link = own_evidence(capture, name, limits, with_experiments)?;
        for take in [&mut link.seed, &mut link.done].into_iter().chain(&mut link.idle) {
            take.state = Subject::new(brought.under(take.state.state()), *limits);
        }
        evidence.links.push(link);
    }
    evidence.idle.extend(evidence.links[0].idle.clone());
    Ok(evidence)
}

fn own_evidence(capture: &Capture, task: &str, limits: &Limits, with_experiments: bool) -> Result<Evidence, Error> {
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
    let others = |role| {
        let takes = capture.takes(task, role).filter(|take| with_experiments || !take.is_experiment());
        takes.filter(|take| take.name != task)
    };
    let mut evidence = Evidence::new(without_reply("seed")?, with_reply(task)?);
    evidence.expected = expected.cloned();
    evidence.readers = capture.manifest().readers.clone();
    evidence.world = capture.manifest().world.clone();
    evidence.defaults = read_defaults(&defaults_file(capture, task))?;
    evidence.right = others(Role::Right).map(|take| with_reply(&take.name)).collect::<Result<_, _>>()?;
    evidence.idle = others(Role::Idle).map(|take| without_reply(&take.name)).collect::<Result<_, _>>()?;
    for take in others(Role::Wrong) {
        if take.is_experiment() {
            evidence.doubtful.push(NamedState { name: mistake_in(capture, task, take), ..with_reply(&take.name)? });
        } else {
            evidence.wrong.push(with_reply(&take.name)?);
        }
    }
    Ok(evidence)
}

/// Says which mistake an experiment made in the steps of the demonstration.
fn mistake_in(capture: &Capture, task: &str, experiment: &Checkpoint) -> String {
    let prompt = capture.manifest().tasks.iter().find(|it| it.name == task).map_or("", |it| &it.prompt);
    let steps = capture.takes(task, Role::Right).next().map_or(&[][..], |take| &take.activity.steps);
    let tried = mistakes(steps, prompt).into_iter().find(|it| experiment.name.ends_with(&format!(".{}", it.label)));
    tried.map_or_else(|| experiment.name.clone(), |mistake| format!("a replay {}", mistake.what))
}

/// Opens a folder of homes: `seed`, `done`, and any that begin with `idle`, `pass` or `fail`.
pub(crate) fn evidence_of_folder(folder: &Path, limits: &Limits) -> Result<Evidence, Error> {
    if let Some(missing) = ["seed", "done"].into_iter().find(|name| !folder.join(name).is_dir()) {
        return Err(Error::input(format!("its `states` are {}, which has no folder `{missing}`", folder.display()))
            .hint("keep that folder beside the task file, or say where it is now"));
    }
    let open =
        |name: &str| Ok::<_, Error>(NamedState { name: name.to_owned(), ..open_take(&folder.join(name), limits)? });
    let mut evidence = Evidence::new(open("seed")?, open("done")?);
    evidence.defaults = read_defaults(&folder.join(DEFAULTS))?;
    let entries = std::fs::read_dir(folder).doing("read", folder)?.flatten().filter(|entry| entry.path().is_dir());
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    names.sort();
    for name in names {
        match name.split('-').next() {
            Some("idle") => evidence.idle.push(open(&name)?),
            Some("pass") => evidence.right.push(open(&name)?),
            Some("fail") => evidence.wrong.push(open(&name)?),
            _ => {}
        }
    }
    Ok(evidence)
}

/// Copies a task's takes into `folder`, so that its verdicts do not change when the homes that it was drafted from do.
/// Only a folder that rea wrote is replaced, and what a person has added to it stays.
pub(crate) fn store_evidence(evidence: &Evidence, folder: &Path) -> Result<(), Error> {
    if folder.exists() && !folder.join(MARK).exists() {
        return Err(Error::input(format!("{} is in the way: the task's states go there", folder.display()))
            .cli_hint("move it, or choose another --out"));
    }
    // The states may be read from the folder that is being replaced, so they are written beside it first.
    let fresh = GoalFile::note_beside(folder, "new");
    remove_tree(&fresh).doing("replace", &fresh)?;
    let mut named = vec![("seed".to_owned(), &evidence.seed), ("done".to_owned(), &evidence.done)];
    for (role, takes) in [("idle", &evidence.idle), ("pass", &evidence.right), ("fail", &evidence.wrong)] {
        named.extend(takes.iter().enumerate().map(|(at, take)| (format!("{role}-{}", at + 1), take)));
    }
    for (name, take) in named {
        take.state.state().lay(&fresh.join(name))?;
    }
    write_defaults(evidence, &fresh.join(DEFAULTS))?;
    write_atomically(&fresh.join(MARK), b"")?;
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let place = fresh.join(entry.file_name());
        if !place.exists() && !is_numbered_take(&entry.file_name().to_string_lossy()) {
            std::fs::rename(entry.path(), &place).doing("keep", &entry.path())?;
        }
    }
    remove_tree(folder).and_then(|()| std::fs::rename(&fresh, folder)).doing("replace", folder)
}

/// Whether a name is one that rea gives a take, such as `pass-2`.
fn is_numbered_take(name: &str) -> bool {
    name.split_once('-')
        .is_some_and(|(role, number)| ["idle", "pass", "fail"].contains(&role) && number.parse::<usize>().is_ok())
}
