//! A task with blanks in it, and the values that it was recorded with.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rea_core::Error;
use rea_evidence::{Answer, Step};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::param::{Param, read_named};
use crate::recipe::{Making, Recipe};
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
    /// The params of the tasks that this one was recorded after. Its seed holds their recorded values, so they stay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<String>,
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
    /// The program that makes each further file of the seed, by its path in the home.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub make: BTreeMap<String, Recipe>,
    /// Other right ways to do the task, with blanks, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_routes: BTreeMap<String, Vec<Step>>,
    /// Attempts that must fail, with blanks, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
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
    /// How each further file is made, by its path in the home.
    pub make: BTreeMap<String, Making>,
}

impl Filled {
    /// Whether two instances start from the same state.
    pub fn has_seed_of(&self, other: &Self) -> bool {
        self.files == other.files && self.make == other.make && self.setup == other.setup
    }

    /// Whether two instances differ at most in their prompts.
    pub fn is_done_as(&self, other: &Self) -> bool {
        self.has_seed_of(other) && self.steps == other.steps && self.answer == other.answer
    }
}

impl Family {
    /// Parses the params' definitions, in their written order.
    pub(crate) fn read_params(&self) -> Result<Vec<(String, Param)>, Error> {
        read_named(&self.params, "param")
    }

    /// The prompt, and then its other wordings.
    pub(crate) fn all_wordings(&self) -> impl Iterator<Item = &String> {
        [&self.prompt].into_iter().chain(&self.wordings)
    }

    /// Returns every part that can have blanks, as JSON.
    pub(crate) fn templates(&self) -> Value {
        let prompts = Vec::from_iter(self.all_wordings());
        let made = Vec::from_iter(self.make.values().flat_map(Recipe::templates));
        json!([prompts, self.answer, self.steps, self.setup, self.files, made, self.other_routes, self.near_misses])
    }

    /// Fills the template's blanks with `values`. What follows from the drawn params is added to `values`.
    pub fn fill(&self, values: &mut Values) -> Result<Filled, Error> {
        let params = self.read_params()?;
        let renderer = Renderer::new(&params, values)?;
        let bad = |error: Error| error.prefixed(format!("with the values {}: ", json!(values)));
        let answer = serde_json::from_value(renderer.all(&json!(self.answer))?);
        let mut filled = Filled {
            prompts: self.all_wordings().map(|wording| renderer.text(wording)).collect::<Result<_, _>>()?,
            answer: answer.map_err(|error| bad(Error::input(error)))?,
            steps: renderer.steps(&self.steps)?,
            setup: renderer.steps(&self.setup)?,
            files: BTreeMap::new(),
            make: BTreeMap::new(),
        };
        for (path, template) in &self.files {
            filled.files.insert(path.clone(), renderer.file(path, template)?);
        }
        for (path, recipe) in &self.make {
            filled.make.insert(path.clone(), recipe.fill(&renderer, values)?);
        }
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

    /// Whether instances start from seeds of their own.
    pub fn varies_seed(&self) -> bool {
        !(self.files.is_empty() && self.make.is_empty())
            || self.as_recorded().is_ok_and(|filled| filled.setup != self.setup)
    }

    /// Whether a param is a table.
    pub fn has_table(&self) -> bool {
        self.params.values().any(|param| param.get("columns").is_some())
    }

    /// Whether a param, or a column of one, takes its values from a file.
    pub fn names_a_file(&self) -> bool {
        let columns = self.params.values().filter_map(|param| param["columns"].as_object()).flat_map(Values::values);
        self.params.values().chain(columns).any(|param| param.get("csv").is_some())
    }
}
