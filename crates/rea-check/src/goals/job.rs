//! Asking the worker about goals. `rea_worker/goals.py` is the other end.

use std::path::PathBuf;

use rea_core::Error;
use rea_evidence::State;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::takes::{Listing, Takes};

/// One question to the worker about some takes.
pub struct GoalJob<'a> {
    fields: Value,
    takes: Vec<&'a Takes>,
    states: Vec<Listing>,
    source: Option<&'a (PathBuf, String)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Outcome<T> {
    Ok(T),
    Mistake { message: String, hint: String, r#where: Vec<Value> },
}

impl<'a> GoalJob<'a> {
    /// `what` names a method of the worker's `Job`, and `fields` has what that method reads.
    pub fn new(what: &str, takes: &'a Takes, mut fields: Value) -> Self {
        fields["job"] = "goals".into();
        fields["do"] = what.into();
        fields["takes"] = takes.sent.clone();
        fields["readers"] = json!(takes.readers);
        fields["calendar"] = json!(takes.calendar);
        fields["limits"] = json!(takes.limits);
        fields["side"] = rea_evidence::side_lists();
        Self { fields, takes: vec![takes], states: Vec::new(), source: None }
    }

    /// Sends further states along, as the job's `states`.
    pub fn with_states<'s>(mut self, states: impl IntoIterator<Item = &'s State>) -> Result<Self, Error> {
        self.states = states.into_iter().map(Listing::of).collect::<Result<_, _>>()?;
        self.fields["states"] = self.states.iter().map(|listing| listing.entries.clone()).collect();
        Ok(self)
    }

    /// Says that the job's task is an instance of the template `task`, which is bound to `takes`.
    pub(super) fn with_template(mut self, task: &Value, takes: &'a Takes) -> Self {
        self.fields["template"] = json!({"task": task, "takes": takes.sent});
        self.takes.push(takes);
        self
    }

    /// Gives the path and the text of the task file, so that a mistake in it can be told with its line.
    pub(super) fn in_source(mut self, source: Option<&'a (PathBuf, String)>) -> Self {
        self.source = source;
        self
    }

    /// Has the worker do the job.
    pub fn ask<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let read = |digest: &str| {
            let mut listings = self.takes.iter().flat_map(|takes| takes.all_listings()).chain(&self.states);
            listings.find_map(|listing| listing.read(digest)).unwrap_or_else(|| Err(Error::input("no state has it")))
        };
        match rea_python::ask(&self.fields, read)? {
            Outcome::Ok(result) => Ok(result),
            Outcome::Mistake { message, hint, r#where } => Err(mistake(self.source, &r#where, &message, &hint)),
        }
    }
}

/// The error for a mistake at `path` in a task file.
pub(super) fn mistake(source: Option<&(PathBuf, String)>, path: &[Value], message: &str, hint: &str) -> Error {
    let entry = match (path.first().and_then(Value::as_str), path.get(1).and_then(Value::as_u64)) {
        (Some("goals"), Some(at)) => format!("in goal {}, ", at + 1),
        (Some(list), Some(at)) => format!("in entry {} of `{list}`, ", at + 1),
        _ => String::new(),
    };
    let line = source.and_then(|(_, text)| rea_yaml::line_of(text, path));
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let mut error = Error::input(format!("{line}{entry}{message}"));
    if !hint.is_empty() {
        error = error.hint(hint);
    }
    match source {
        Some((file, _)) => error.in_file(file),
        None => error,
    }
}
