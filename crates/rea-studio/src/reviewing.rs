//! Reviewing a task: showing it, trying a change, and saving one.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use rea_build::{Review, draft_afresh};
use rea_check::{GoalFile, TaskFile};
use rea_core::Error;
use rea_evidence::Capture;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::jobs::Outcome;
use crate::overview::{Stamp, stamp_of};
use crate::shared::{Shared, TaskName};
use crate::texts::{self, Text};

/// One decision of a reviewer's.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    /// Replaces the whole file.
    Text(String),
    Answers(BTreeMap<String, String>),
    Discard(String),
    Require(String),
    /// Allows what a take or an example does beside the goals.
    Allow(String),
    /// Says that a sentence of the prompt needs no goal.
    Context(String),
    /// Takes out the entry of `may_change`, or the example, with this index.
    Guard(usize),
    DropExample(usize),
    Sign,
    Afresh,
}

#[derive(Deserialize)]
pub(crate) struct Decision {
    #[serde(flatten)]
    name: TaskName,
    /// The version of the file that the reviewer saw.
    version: String,
    change: Change,
}

/// A task's takes, as they were last opened. Opening them verifies the whole capture, which a keystroke cannot wait for.
#[derive(Clone)]
struct Opened {
    stamp: Stamp,
    review: Review,
    /// The path of the screenshot of each take, by the name of its trial.
    pictures: Map<String, Value>,
}

pub(crate) struct Reviews {
    shared: Arc<Shared>,
    opened: Mutex<Option<Opened>>,
}

fn without(list: &[Value], index: usize) -> Vec<Value> {
    list.iter().enumerate().filter(|(at, _)| *at != index).map(|(_, entry)| entry.clone()).collect()
}

/// All that the page shows of a review, but for the audit.
fn describe(Opened { review, pictures, .. }: &Opened) -> Result<Value, Error> {
    let sheet = review.sheet_without_audit()?;
    let goals = review.goals();
    let mut shown = json!(sheet);
    for (at, goal) in sheet.goals.iter().enumerate() {
        let mut demand = goal.written.as_object().cloned().unwrap_or_default();
        demand.retain(|key, _| !["id", "says", "accepted"].contains(&key.as_str()));
        shown["goals"][at]["demand"] = rea_yaml::write(&demand).trim_end().into();
    }
    shown["may_change"] = goals.may_change.iter().map(rea_yaml::write_on_one_line).collect();
    shown["examples"] = json!(goals.examples);
    shown["problems"] = json!(review.standing().problems);
    shown["links"] = json!(goals.of);
    shown["doubts"] = json!(goals.doubts);
    shown["pictures"] = json!(pictures);
    Ok(shown)
}

impl Reviews {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, opened: Mutex::default() }
    }

    fn pictures(&self, capture: &Path, task: &str) -> Result<Map<String, Value>, Error> {
        let capture = Capture::open(capture)?.for_task(task);
        let mut pictures = Map::new();
        for checkpoint in capture.checkpoints() {
            if let Some(file) = capture.screenshot(checkpoint) {
                pictures.insert(checkpoint.name.clone(), self.shared.folder.name_of(&file).into());
            }
        }
        Ok(pictures)
    }

    /// Opens the task as it would be if its file held `text`.
    fn open(&self, name: &TaskName, file: &Path, text: &str) -> Result<Opened, Error> {
        let capture = self.shared.folder.resolve(&name.place)?;
        // The takes do not depend on when the task's own file was written.
        let stamp = stamp_of(&capture, &name.task, None);
        let goals = GoalFile::parse(file, text.as_bytes())?;
        let has_the_takes = |old: &Opened| {
            let (old_file, old_goals) = (old.review.file(), old.review.goals());
            old.stamp == stamp
                && old_file == file
                && old_goals.name == goals.name
                && old_goals.states.is_none()
                && goals.states.is_none()
        };
        let earlier = self.opened.lock().clone().filter(has_the_takes);
        if let Some(earlier) = earlier {
            return Ok(Opened { review: earlier.review.with(goals)?, ..earlier });
        }
        let review = Review::open_edited(file, text.as_bytes(), &self.shared.limits)?;
        let opened = Opened { stamp, review, pictures: self.pictures(&capture, &name.task)? };
        *self.opened.lock() = Some(opened.clone());
        Ok(opened)
    }

    fn open_saved(&self, name: &TaskName) -> Result<Review, Error> {
        let file = self.shared.task_file(name)?;
        Ok(self.open(name, &file, &Text::read(&file)?.text)?.review)
    }

    /// The digest of the task's file, by which the page notices an edit that was made elsewhere.
    pub(crate) fn version(&self, name: &TaskName) -> Result<Value, Error> {
        Ok(json!(Text::read(&self.shared.task_file(name)?).ok().map(|text| text.version)))
    }

    /// The file's text, and either its sheet or why it has none.
    fn shown(&self, file: &Path, text: Text, opened: Result<Opened, Error>) -> Value {
        let mut shown = json!({"path": self.shared.folder.name_of(file), "text": text.text, "version": text.version});
        match opened.and_then(|opened| describe(&opened)) {
            Ok(sheet) => shown["sheet"] = sheet,
            Err(error) => shown["mistake"] = error.with_hints().into(),
        }
        shown
    }

    pub(crate) fn show(&self, name: &TaskName) -> Result<Value, Error> {
        let file = self.shared.task_file(name)?;
        if !file.exists() {
            return Ok(Value::Null);
        }
        let text = Text::read(&file)?;
        if let Ok(TaskFile::Checks(_)) = TaskFile::load(&file) {
            let older = Error::input("This task has checks of an older format, and the studio reviews goals.")
                .hint(format!("review it with `rea review {}`", file.display()));
            return Ok(self.shown(&file, text, Err(older)));
        }
        let opened = self.open(name, &file, &text.text);
        Ok(self.shown(&file, text, opened))
    }

    /// Returns the sheet as an edit or some answers would leave it. Nothing is saved.
    pub(crate) fn preview(&self, decision: &Decision) -> Result<Value, Error> {
        let file = self.shared.task_file(&decision.name)?;
        match &decision.change {
            Change::Text(text) => describe(&self.open(&decision.name, &file, text)?),
            Change::Answers(answers) => {
                let opened = self.open(&decision.name, &file, &Text::read_as_seen(&file, &decision.version)?.text)?;
                describe(&Opened { review: opened.review.with(opened.review.answered(answers)?)?, ..opened })
            }
            _ => Err(Error::input("only a text or answers can be tried before they are saved")),
        }
    }

    /// Saves a decision, unless the file is no longer as the reviewer saw it. Returns the task as it then is.
    pub(crate) fn decide(&self, Decision { name, version, change }: Decision) -> Result<Value, Error> {
        let file = self.shared.task_file(&name)?;
        let seen = Text::read_as_seen(&file, &version)?;
        let open = || self.open(&name, &file, &seen.text).map(|opened| opened.review);
        let edit = |change: &dyn Fn(&mut GoalFile)| {
            let mut review = open()?;
            let mut goals = GoalFile { source: None, ..review.goals().clone() };
            change(&mut goals);
            review.change(goals)
        };
        match change {
            Change::Text(text) => {
                self.open(&name, &file, &text)?;
                texts::save(&file, &version, &text)?;
            }
            Change::Answers(answers) => open()?.answer(&answers)?,
            Change::Discard(id) => open()?.decide(&[], &[id])?,
            Change::Require(id) => open()?.require(&id)?,
            Change::Allow(state) => open()?.allow(&state)?,
            Change::Context(sentence) => edit(&|goals| goals.context.push(sentence.clone()))?,
            Change::Guard(at) => edit(&|goals| goals.may_change = without(&goals.may_change, at))?,
            Change::DropExample(at) => edit(&|goals| goals.examples = without(&goals.examples, at))?,
            Change::Sign => open()?.sign()?,
            Change::Afresh => draft_afresh(&file, &self.shared.limits)?,
        }
        self.show(&name)
    }

    /// The slow parts of a sheet: the audit, and the goals that could be added.
    pub(crate) fn audit(&self, name: &TaskName) -> Result<Value, Error> {
        let review = self.open_saved(name)?;
        Ok(json!({"findings": review.findings()?, "requirable": review.requirable()?}))
    }

    pub(crate) fn changes(&self, name: &TaskName, state: &str) -> Result<Value, Error> {
        Ok(json!(self.open_saved(name)?.changes_in(state)?))
    }

    pub(crate) fn ask_reviewer(&self, name: &TaskName) -> Result<Value, Error> {
        let (shared, reviewer, mut review) = (self.shared.clone(), self.shared.reviewer()?, self.open_saved(name)?);
        self.shared.jobs.start(&name.place, &format!("Having {} reviewed", name.task), move |job| {
            Ok(match reviewer.review(&shared.system_for(job), &mut review, job)?.problem {
                None => Outcome::saying("The reviewer's reply is saved.", review.standing().reasons()),
                Some(problem) => Outcome { said: "No reply was taken.".into(), notes: vec![problem], is_bad: true },
            })
        })
    }
}
