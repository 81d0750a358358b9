//! A task with blanks in it, and the values that it was recorded with.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rea_core::Error;
use rea_evidence::{Answer, Step};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::param::Param;
use crate::render::Renderer;
use crate::values::Values;

/// Matches a number with more decimals than a param can have, such as an unrounded division gives.
static ENDLESS_NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d\.\d{9}").expect("it is well formed"));

/// A task's template, as stored in `family.yaml`. `docs/families.md` describes the file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a family with `params`, `recorded`, `prompt` and `steps`")]
pub struct Family {
    /// The version of the file's format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u64>,
    /// Each param's definition as written, such as a list or a range, by name.
    pub params: Values,
    /// The param values that the task was recorded with.
    #[serde(default)]
    pub recorded: Values,
    /// The instruction that an agent is given, with blanks such as `{{ amount }}`.
    pub prompt: String,
    /// Other ways to say the prompt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<String>,
    /// The right answer, with blanks. It is empty unless the task is a question.
    #[serde(default, skip_serializing_if = "Answer::is_empty")]
    pub answer: Answer,
    /// The steps that do the task, with blanks.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// The steps to perform before the task's seed is taken, with blanks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Step>,
    /// The dconf settings to load before the setup: values in GVariant text, by full key path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dconf: BTreeMap<String, String>,
    /// The text of each `.tera` file, by the path in the home of what it becomes.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

/// The parts of a family with one set of values in them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Filled {
    /// The prompt, and then its other wordings.
    pub prompts: Vec<String>,
    /// The right answer. It is empty unless the task is a question.
    pub answer: Answer,
    /// The steps that do the task.
    pub steps: Vec<Step>,
    /// The steps to perform before the seed is taken.
    pub setup: Vec<Step>,
    /// The text of each rendered `.tera` file, by its path in the home.
    pub files: BTreeMap<String, String>,
}

impl Filled {
    /// Whether two instances start from the same state.
    pub fn has_seed_of(&self, other: &Self) -> bool {
        self.files == other.files && self.setup == other.setup
    }

    /// Whether two instances differ at most in their prompts.
    pub fn is_done_as(&self, other: &Self) -> bool {
        self.has_seed_of(other) && self.steps == other.steps && self.answer == other.answer
    }
}

impl Family {
    /// Parses the params' definitions, in their written order.
    pub(crate) fn read_params(&self) -> Result<Vec<(String, Param)>, Error> {
        let mut params = Vec::new();
        for (name, written) in &self.params {
            let param = Param::read(written).map_err(|error| error.prefixed(format!("in the param `{name}`: ")))?;
            params.push((name.clone(), param));
        }
        Ok(params)
    }

    /// Returns every part that can have blanks, as JSON in the shape of [`Filled`].
    pub(crate) fn templates(&self) -> Value {
        let prompts = Vec::from_iter([&self.prompt].into_iter().chain(&self.wordings));
        json!({
            "prompts": prompts,
            "answer": self.answer,
            "steps": self.steps,
            "setup": self.setup,
            "files": self.files,
        })
    }

    /// Fills the template's blanks with `values`. The results of the `expr` params are added to `values`.
    pub fn fill(&self, values: &mut Values) -> Result<Filled, Error> {
        let filled = Renderer::new(&self.read_params()?, values)?.all(&self.templates())?;
        let bad = |error: Error| error.prefixed(format!("with the values {}: ", json!(values)));
        let filled: Filled = serde_json::from_value(filled).map_err(|error| bad(Error::input(error)))?;
        let is_computed = |text: &&String| !self.answer.accept.contains(text) && ENDLESS_NUMBER.is_match(text);
        if let Some(answer) = filled.answer.accept.iter().find(is_computed) {
            let problem = format!("the answer comes to {answer}, which no agent would give");
            let hint = "round it with `| number(decimals=2)`, and say so in the prompt";
            return Err(bad(Error::input(problem).hint(hint)));
        }
        Ok(filled)
    }

    /// Fills the template's blanks with the values that it was recorded with.
    pub fn as_recorded(&self) -> Result<Filled, Error> {
        self.fill(&mut self.recorded.clone())
    }

    /// Fills the blanks in other steps of the task, such as a near miss, with the recorded values.
    pub fn fill_steps(&self, steps: &[Step]) -> Result<Vec<Step>, Error> {
        self.fill_steps_with(steps, &self.recorded)
    }

    pub(crate) fn fill_steps_with(&self, steps: &[Step], values: &Values) -> Result<Vec<Step>, Error> {
        let filled = Renderer::new(&self.read_params()?, &mut values.clone())?.all(&json!(steps))?;
        serde_json::from_value(filled).map_err(Error::input)
    }

    /// Whether instances start from seeds of their own.
    pub fn varies_seed(&self) -> bool {
        !self.files.is_empty() || self.as_recorded().is_ok_and(|filled| filled.setup != self.setup)
    }
}
