//! The jobs that have the Python worker read a state for a task.

use std::collections::BTreeSet;

use rea_core::Error;
use rea_evidence::{Entry, JOURNALS, State};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::goals::Listing;
use crate::{Subject, Task, Verdict};

/// Has the Python worker grade every check of `task`, which must have a `format`.
pub(crate) fn ask_worker(task: &Task, subject: &Subject) -> Result<Vec<Verdict>, Error> {
    ask("grade", task, subject)
}

/// Sends the worker the job called `name`, with the files of `subject` that `task` reads.
pub(crate) fn ask<T: DeserializeOwned>(name: &str, task: &Task, subject: &Subject) -> Result<T, Error> {
    let state = subject.state();
    // The guard of a task with goals looks at every path.
    let entries =
        if task.bound.is_some() { Listing::of(state)?.entries } else { entries(state, &task.files())?.into() };
    let job = json!({
        "job": name,
        "task": task.for_grading(),
        "entries": entries,
        "reply": subject.reply,
        "images": task.reads_images(),
        "limits": subject.limits(),
    });
    rea_python::ask(&job, |path| state.read(path))
}

/// Describes each of `files`, its SQLite journals and everything below it, in the form that `rea_views/files.py` uses.
fn entries(state: &State, files: &BTreeSet<&str>) -> Result<Map<String, Value>, Error> {
    let describe = |entry: &Entry| match entry {
        Entry::File { size, .. } => json!({"kind": "file", "size": size}),
        Entry::Folder { .. } => json!({"kind": "folder"}),
        Entry::Link { target } => json!({"kind": "link", "target": target}),
        Entry::Other { .. } => json!({"kind": "other"}),
    };
    let mut entries = Map::new();
    for file in files {
        for path in [""].into_iter().chain(JOURNALS).map(|suffix| format!("{file}{suffix}")) {
            if let Some(entry) = state.entries().get(&path) {
                entries.entry(path).or_insert_with(|| describe(entry));
            }
        }
        // Files below a folder also get a SHA-256, because a folder's view lists the digest of each file.
        for (path, entry) in state.below(file) {
            let mut described = describe(entry);
            if let Entry::File { .. } = entry {
                described["sha256"] = state.digest(path)?.into();
            }
            entries.insert(path.clone(), described);
        }
    }
    Ok(entries)
}
