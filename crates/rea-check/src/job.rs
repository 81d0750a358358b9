//! The job that asks the Python worker to grade a state.

use std::collections::BTreeSet;

use rea_core::Error;
use rea_evidence::{Entry, JOURNALS, State};
use rea_view::outline::Record;
use serde_json::{Map, Value, json};

use crate::expectation::expectation;
use crate::verdict::{Verdict, score};
use crate::{Subject, Task};

/// Has the Python worker grade every check of `task`, which must have a `format`.
pub(crate) fn ask_worker(task: &Task, subject: &Subject) -> Result<Vec<Verdict>, Error> {
    let state = subject.state();
    let files = task.files();
    let mut outlines = Vec::new();
    for made_up in subject.made_up.iter().filter(|made_up| files.contains(made_up.path.as_str())) {
        outlines.push(json!({
            "file": made_up.path,
            "format": made_up.format,
            "reading": made_up.reading,
            "outline": record_json(&made_up.outline),
        }));
    }
    let job = json!({
        "job": "grade",
        "task": task.for_grading(),
        "entries": entries(state, &files)?,
        "outlines": outlines,
        "reply": subject.reply,
        "images": task.reads_images(),
        "limits": subject.limits(),
    });
    let mut verdicts: Vec<Verdict> = rea_python::ask(&job, |path| state.read(path))?;
    for (verdict, check) in verdicts.iter_mut().zip(&task.checks) {
        verdict.expected = expectation(check);
    }
    tracing::debug!(task = task.name, score = score(&verdicts), "graded a state");
    Ok(verdicts)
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

fn record_json(record: &Record) -> Value {
    let fields = Map::from_iter(record.fields.iter().map(|(name, value)| (name.to_string(), json!(value))));
    let children = Vec::from_iter(record.children.iter().map(|child| record_json(child)));
    let parts = [
        ("kind", json!(&*record.kind)),
        ("row", json!(record.row)),
        ("fields", fields.into()),
        ("children", children.into()),
    ];
    Value::from_iter(parts)
}
