//! What a reviewer says of a task, as data: answers, and goals in place of the proposed ones.

use std::collections::BTreeMap;

use rea_core::Error;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Review;
use super::goals::FAIR;

/// What a reviewer says of a task: a program in its reply, or a coding agent through MCP.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a reply with `fair`, and `answers` or `goals`")]
pub struct Revision {
    /// Whether the prompt can be graded fairly.
    pub fair: Option<bool>,
    /// Why it cannot, or any other remark.
    pub why: Option<String>,
    /// By the id of a question, the options that hold.
    pub answers: Option<BTreeMap<String, Value>>,
    /// These replace the task's own. New goals settle all its questions.
    pub goals: Option<Vec<Value>>,
    /// In place of the task's `file`.
    pub file: Option<String>,
    /// In place of the task's `may_change`.
    pub may_change: Option<Vec<Value>>,
    /// In place of the task's `defaults`.
    pub defaults: Option<Map<String, Value>>,
    /// In place of the task's `context`.
    pub context: Option<Vec<String>>,
    /// Examples to add to the task's own.
    pub examples: Option<Vec<Value>>,
}

/// An answer as the task's questions take it. A reply may give a list of numbers, one number, or true or false.
fn choice_of(answer: &Value) -> String {
    match answer {
        Value::String(text) => text.clone(),
        Value::Bool(holds) => if *holds { "yes" } else { "no" }.to_owned(),
        Value::Array(numbers) => Vec::from_iter(numbers.iter().map(choice_of)).join(","),
        other => other.to_string(),
    }
}

impl Review {
    /// Returns the review as `revision` would leave it, unsigned. Nothing is saved.
    pub fn revised(&self, revision: &Revision) -> Result<Self, Error> {
        let mut answers = BTreeMap::new();
        for (id, answer) in revision.answers.iter().flatten() {
            answers.insert(id.clone(), choice_of(answer));
        }
        if let Some(is_fair) = revision.fair {
            let choice = choice_of(&is_fair.into());
            if let Some(other) = answers.insert(FAIR.into(), choice)
                && self.answered(&BTreeMap::from([(FAIR.into(), other)]))?.unfair.is_none() != is_fair
            {
                return Err(Error::input("`fair` and the answer to the question `fair` disagree"));
            }
        }
        let mut goals = self.answered(&answers)?;
        if let Some(new) = &revision.goals {
            goals.goals = new.clone();
            goals.questions.retain(|question| question.id == FAIR);
        }
        goals.file = revision.file.clone().or(goals.file);
        goals.may_change = revision.may_change.clone().unwrap_or(goals.may_change);
        goals.defaults = revision.defaults.clone().unwrap_or(goals.defaults);
        goals.context = revision.context.clone().unwrap_or(goals.context);
        for example in revision.examples.iter().flatten() {
            if example.get("state").is_some() {
                return Err(Error::input("a reviewer's example cannot name a `state` on this machine")
                    .hint("say what to `set` or `remove` in the demonstration"));
            }
            if !goals.examples.contains(example) {
                goals.examples.push(example.clone());
            }
        }
        if revision.fair == Some(false) {
            let why = revision.why.clone().filter(|why| !why.trim().is_empty());
            goals.unfair = Some(why.ok_or_else(|| Error::input("`fair: false` needs its reason under `why`"))?);
        }
        goals.signed = false;
        self.with(goals)
    }
}
