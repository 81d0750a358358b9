//! A task with blanks in it, and the values that it was recorded with.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use rea_core::Error;
use rea_evidence::{Answer, Step};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Values;
use crate::param::{Param, rows_of};
use crate::render::Renderer;
use crate::spellings::Spellings;

/// What a division leaves: more decimals than a param can have.
static ENDLESS_NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d\.\d{9}").expect("it is well formed"));

/// `family.yaml`. `docs/families.md` describes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a family with `params`, `recorded`, `prompt` and `steps`")]
#[allow(missing_docs)]
pub struct Family {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u64>,
    pub params: Values,
    #[serde(default)]
    pub recorded: Values,
    pub prompt: String,
    /// Other ways to say the prompt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<String>,
    #[serde(default, skip_serializing_if = "Answer::is_empty")]
    pub answer: Answer,
    #[serde(default)]
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Step>,
    /// What the setup starts with.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dconf: BTreeMap<String, String>,
    /// The text of each `.tera` file, by the path in the home of what it becomes.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

/// The parts of a family with one set of values in them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Filled {
    /// The prompt, and then its other wordings.
    pub prompts: Vec<String>,
    pub answer: Answer,
    pub steps: Vec<Step>,
    pub setup: Vec<Step>,
    pub files: BTreeMap<String, String>,
}

pub(crate) fn strings_in<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(value.as_str());
    let fields = value.as_object().into_iter().flat_map(|all| all.values());
    value.as_array().into_iter().flatten().chain(fields).for_each(|inner| strings_in(inner, found));
}

impl Family {
    pub(crate) fn read_params(&self) -> Result<Vec<(String, Param)>, Error> {
        let read = |(name, written): (&String, &Value)| {
            Ok((
                name.clone(),
                Param::read(written).map_err(|error| error.prefixed(format!("in the param `{name}`: ")))?,
            ))
        };
        self.params.iter().map(read).collect()
    }

    /// All that has blanks, in the shape of [`Filled`].
    pub(crate) fn templates(&self) -> Value {
        let prompts = Vec::from_iter([&self.prompt].into_iter().chain(&self.wordings));
        json!({"prompts": prompts, "answer": self.answer, "steps": self.steps, "setup": self.setup, "files": self.files})
    }

    /// Reads each `csv` from `folder`, and refuses what could make no instances. Any value to record that is not given
    /// is chosen, and is if possible none that `seed_text` has.
    pub fn prepared(mut self, folder: &Path, seed_text: &str) -> Result<Self, Error> {
        for (name, written) in &mut self.params {
            if let Some(file) = written.get("csv").and_then(Value::as_str) {
                *written =
                    rows_of(&folder.join(file)).map_err(|error| error.prefixed(format!("in the param `{name}`: ")))?;
            }
        }
        let (params, templates, mut texts) = (self.read_params()?, self.templates(), Vec::new());
        strings_in(&templates, &mut texts);
        let mut used = String::from_iter(texts.iter().filter_map(|text| Some(&text[text.find('{')?..])));
        used.extend(self.params.values().filter_map(|it| Some(format!(" {} ", it.get("expr")?.as_str()?))));
        for (name, param) in &params {
            let is_name = Regex::new("^[A-Za-z_][A-Za-z0-9_]*$").is_ok_and(|it| it.is_match(name));
            if !is_name {
                return Err(
                    Error::input(format!("`{name}` cannot name a param")).hint("use ASCII letters, digits and _")
                );
            }
            // What an app computes is in no step, and is given only so that it can be found in the checks.
            if param.at(0).is_some() && !Regex::new(&format!(r"\b{name}\b")).is_ok_and(|it| it.is_match(&used)) {
                return Err(Error::input(format!("the param `{name}` is used nowhere"))
                    .hint(format!("write {{{{ {name} }}}} where it goes")));
            }
        }
        if let Some(name) = self.recorded.keys().find(|name| !self.params.contains_key(*name)) {
            return Err(Error::input(format!("`recorded` has a value for `{name}`, which is no param")));
        }
        if params.iter().all(|(_, param)| param.size() == 1) {
            return Err(Error::input("`params` leaves nothing to vary").hint("give one of them several values"));
        }
        self.recorded = self.telling_values(seed_text)?;
        Ok(self)
    }

    /// The family with `values` in it. What its expressions come to is added to them.
    pub fn fill(&self, values: &mut Values) -> Result<Filled, Error> {
        let filled = Renderer::new(&self.read_params()?, values)?.all(&self.templates())?;
        let bad = |error: Error| error.prefixed(format!("with the values {}: ", json!(values)));
        let filled: Filled = serde_json::from_value(filled).map_err(|why| bad(Error::input(why)))?;
        let is_computed = |text: &&String| !self.answer.accept.contains(text) && ENDLESS_NUMBER.is_match(text);
        if let Some(answer) = filled.answer.accept.iter().find(is_computed) {
            return Err(bad(Error::input(format!("the answer comes to {answer}, which no agent would give")).hint(
                "round it with `| number(decimals=2)`, \
                 and say so in the prompt",
            )));
        }
        Ok(filled)
    }

    /// The family as it was recorded.
    pub fn as_recorded(&self) -> Result<Filled, Error> {
        self.fill(&mut self.recorded.clone())
    }

    /// Other steps of the same task, with the recorded values in them.
    pub fn fill_steps(&self, steps: &[Step]) -> Result<Vec<Step>, Error> {
        let filled = Renderer::new(&self.read_params()?, &mut self.recorded.clone())?.all(&json!(steps))?;
        serde_json::from_value(filled).map_err(Error::input)
    }

    /// Whether instances start from seeds of their own.
    pub fn varies_seed(&self) -> bool {
        !self.files.is_empty() || self.as_recorded().is_ok_and(|filled| filled.setup != self.setup)
    }

    /// The steps of an instance. `taken` are those of the recording, which has added the waits that it found.
    pub fn steps_for(&self, taken: &[Step], values: &Values) -> Result<Vec<Step>, Error> {
        let (old, new) = (self.as_recorded()?.steps, self.fill(&mut values.clone())?.steps);
        let (spellings, mut own) = (Spellings::between(self, values)?, old.iter().zip(new).peekable());
        let mut steps = Vec::new();
        for step in taken {
            steps.push(match own.next_if(|(old, _)| *old == step) {
                Some((_, new)) => new,
                None if step.is_input() => step.clone(),
                None => spellings.in_step(step),
            });
        }
        own.next().map_or(Ok(steps), |(old, _)| {
            Err(Error::input(format!(
                "with the values in `recorded` it has the step `{old}`, which the recording has not"
            )))
        })
    }
}
