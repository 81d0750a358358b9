//! The list of every task, with what each still needs.
//!
//! The list reads only small files, so that it comes at once. Whether a signed task still judges its takes and examples
//! rightly takes grading them, so a job finds that out afterwards.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use rayon::prelude::*;
use rea_build::{load_tasks, task_files_in};
use rea_bundle::layout::{FACTS, RESULTS};
use rea_bundle::{Facts, Results};
use rea_check::{Check, GoalFile, TaskFile};
use rea_core::{Error, ErrorKind, Progress};
use rea_evidence::Capture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::folder::{Glance, name_in, task_file};
use crate::jobs::Outcome;
use crate::shared::Shared;

const LANE: &str = "check";

/// The next thing that a task needs. What is most wrong comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Need {
    /// Its capture or its bundle cannot be read.
    Repair,
    /// Its file is invalid, or misjudges a take or an example.
    Mend,
    WitnessFailed,
    Record,
    Draft,
    Review,
    Export,
    Witness,
    #[default]
    Nothing,
}

#[derive(Default, Serialize)]
struct Row {
    place: String,
    has_capture: bool,
    /// The name of the environment.
    name: String,
    task: String,
    prompt: String,
    need: Need,
    why: String,
    instances: usize,
    /// Whether the task is signed, and has not been graded on its takes since it last changed.
    is_unchecked: bool,
    /// When its file, or that of one of its links, was last written.
    #[serde(skip)]
    edited: Option<SystemTime>,
}

impl Row {
    /// Notes a need, unless the task has a more pressing one.
    fn needs(&mut self, need: Need, why: impl Into<String>) {
        if need < self.need {
            (self.need, self.why) = (need, why.into());
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// When each of the files was last written that decide whether a task is ready.
pub(crate) type Stamp = [Option<SystemTime>; 4];

/// `edited` is when the task's own file was last written.
pub(crate) fn stamp_of(capture: &Path, task: &str, edited: Option<SystemTime>) -> Stamp {
    let at = |path: &str| modified(&capture.join(path));
    [
        edited,
        at(&format!("families/{task}/family.yaml")),
        at("evidence-id"),
        at(&format!("experiments/{task}/evidence-id")),
    ]
}

/// Reads a file that is as rea wrote it. The usual readers also look for a person's slips, and take far longer.
fn as_plain_json<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_slice(&std::fs::read(file).ok()?).ok()
}

/// What a bundle says of itself.
struct Exported {
    facts: Facts,
    results: Results,
    at: Option<SystemTime>,
}

impl Exported {
    fn read(dir: &Path) -> Result<Self, Error> {
        let facts = as_plain_json(&dir.join(FACTS)).map_or_else(|| Facts::read(dir), Ok)?;
        let results = as_plain_json(&dir.join(RESULTS)).map_or_else(|| Results::read(dir, &facts), Ok)?;
        Ok(Self { results, facts, at: modified(&dir.join(FACTS)) })
    }

    fn describe(&self, row: &mut Row) {
        if !self.facts.tasks.contains(&row.task) {
            return row.needs(Need::Export, "It is not in the bundle.");
        }
        row.instances = self.facts.instances.get(&row.task).copied().unwrap_or(0);
        if self.facts.unreviewed.contains(&row.task) {
            row.needs(Need::Export, "It was exported before it was reviewed.");
        }
        let Some(witnessed) = self.results.witness.get(&row.task) else { return row.needs(Need::Witness, "") };
        if row.prompt.is_empty() {
            row.prompt = witnessed.prompt.clone();
        }
        if !witnessed.passed {
            let problem = witnessed.stages.iter().find_map(|stage| stage.problem.clone());
            row.needs(Need::WitnessFailed, problem.unwrap_or_default());
        }
    }
}

pub(crate) struct Overview {
    shared: Arc<Shared>,
    /// What keeps each signed task open, by its file.
    checked: Mutex<HashMap<PathBuf, (Stamp, Vec<String>)>>,
}

impl Overview {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, checked: Mutex::default() }
    }

    fn unreadable(&self, dir: &Path, error: &Error) -> Vec<Row> {
        let place = self.shared.folder.name_of(dir);
        vec![Row { name: place.clone(), place, need: Need::Repair, why: error.with_hints(), ..Row::default() }]
    }

    /// Fills in what a task's own file says.
    fn read_task(&self, capture: &Path, file: &Path, row: &mut Row) {
        let task = match TaskFile::load(file) {
            Ok(task) => task,
            Err(error) => {
                row.task = GoalFile::name_for(file);
                return row.needs(Need::Mend, error.to_string());
            }
        };
        (row.task, row.prompt) = (name_in(&task).to_owned(), task.prompt().to_owned());
        row.edited = modified(file);
        if let TaskFile::Goals(goals) = &task {
            for link in goals.of.iter().filter_map(|link| task_file(capture, link).ok()) {
                row.edited = row.edited.max(modified(&link));
            }
        }
        let is_signed = match &task {
            TaskFile::Goals(GoalFile { unfair: Some(why), .. }) => {
                return row.needs(Need::Mend, format!("Its prompt cannot be graded fairly: {why}"));
            }
            TaskFile::Goals(goals) => goals.signed && goals.questions.is_empty(),
            TaskFile::Checks(task) => !task.checks.iter().any(Check::is_unreviewed),
        };
        if !is_signed {
            return row.needs(Need::Review, "");
        }
        let stamp = stamp_of(capture, &row.task, row.edited);
        match self.checked.lock().get(file).filter(|(checked, _)| *checked == stamp) {
            None => row.is_unchecked = true,
            Some((_, open)) if open.is_empty() => {}
            Some((_, open)) => row.needs(Need::Mend, open.join("\n")),
        }
    }

    /// Returns the rows of a capture, and the folder in which its bundle belongs.
    fn rows_of_capture(&self, dir: &Path) -> Result<(Vec<Row>, PathBuf), Error> {
        let Glance { name, tasks } = Glance::at(dir)?;
        let bundle_dir = self.shared.folder.bundle_of(dir, &name);
        let bundle = if bundle_dir.join(FACTS).exists() { Some(Exported::read(&bundle_dir)?) } else { None };
        let evidence = std::fs::read_to_string(dir.join("evidence-id")).unwrap_or_default();
        let place = self.shared.folder.name_of(dir);
        let blank = || Row { place: place.clone(), name: name.clone(), has_capture: true, ..Row::default() };

        let mut rows = Vec::new();
        for file in task_files_in(&dir.join("tasks"))? {
            let mut row = blank();
            self.read_task(dir, &file, &mut row);
            let instances = dir.join(format!("families/{}/instances.jsonl", row.task));
            match &bundle {
                None => row.needs(Need::Export, ""),
                Some(bundle) => {
                    let is_edited = row.edited.max(modified(&instances)) > bundle.at;
                    if is_edited || evidence.trim() != bundle.facts.evidence {
                        row.needs(Need::Export, "It has changed since the last export.");
                    }
                    bundle.describe(&mut row);
                }
            }
            rows.push(row);
        }
        // The one task of a capture may have been given another name in its file.
        let is_renamed = tasks.len() == 1 && rows.len() == 1;
        for recorded in tasks {
            if !is_renamed && rows.iter().all(|row| row.task != recorded.name) {
                rows.push(Row { task: recorded.name, prompt: recorded.prompt, need: Need::Draft, ..blank() });
            }
        }
        if rows.is_empty() {
            rows.push(Row { need: Need::Record, ..blank() });
        }
        Ok((rows, bundle_dir))
    }

    fn rows_of_bundle(&self, dir: &Path) -> Vec<Row> {
        let bundle = match Exported::read(dir) {
            Ok(bundle) => bundle,
            Err(error) => return self.unreadable(dir, &error),
        };
        let mut rows = Vec::new();
        for task in &bundle.facts.tasks {
            let (place, name) = (self.shared.folder.name_of(dir), bundle.facts.name.clone());
            let mut row = Row { place, name, task: task.clone(), ..Row::default() };
            bundle.describe(&mut row);
            rows.push(row);
        }
        rows
    }

    fn rows(&self) -> Vec<Row> {
        let found = self.shared.folder.find();
        let read = |dir: &PathBuf| {
            self.rows_of_capture(dir).unwrap_or_else(|error| (self.unreadable(dir, &error), dir.clone()))
        };
        let (of_captures, owned): (Vec<_>, HashSet<_>) = found.captures.par_iter().map(read).unzip();
        let others = found.bundles.iter().filter(|dir| !owned.contains(*dir)).map(|dir| self.rows_of_bundle(dir));
        let mut rows = Vec::from_iter(of_captures.into_iter().chain(others).flatten());
        rows.sort_by_key(|row| row.need);
        rows
    }

    pub(crate) fn list(&self) -> Value {
        json!({"rows": self.rows()})
    }

    /// Starts grading the takes and examples of each signed task that has changed since that was last done.
    pub(crate) fn check(self: &Arc<Self>) -> Result<Value, Error> {
        if self.shared.jobs.is_running(LANE) {
            return Ok(Value::Null);
        }
        let own = self.clone();
        self.shared.jobs.start(LANE, "Checking the signed tasks", move |job| {
            let Shared { folder, limits, .. } = &*own.shared;
            let waiting = Vec::from_iter(own.rows().into_iter().filter(|row| row.is_unchecked));
            let mut opened: Option<Capture> = None;
            for (done, row) in waiting.iter().enumerate() {
                own.shared.effort(job).check_cancelled()?;
                job.advance(done, waiting.len());
                let dir = folder.resolve(&row.place)?;
                let file = task_file(&dir, &row.task)?;
                let stamp = stamp_of(&dir, &row.task, row.edited);
                let capture =
                    opened.take().filter(|capture| capture.dir() == dir).map_or_else(|| Capture::open(&dir), Ok);
                let loaded = capture.and_then(|it| load_tasks(opened.insert(it), std::slice::from_ref(&file), limits));
                let open = match loaded {
                    Ok(tasks) => tasks.into_iter().flat_map(|task| task.open).collect(),
                    Err(error) if error.is(ErrorKind::Interrupted) => return Err(error),
                    Err(error) => vec![error.to_string()],
                };
                own.checked.lock().insert(file, (stamp, open));
            }
            Ok(Outcome::default())
        })
    }
}
