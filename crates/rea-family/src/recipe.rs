//! How a program makes a file of the seed from an instance's values.

use std::collections::BTreeMap;

use rea_core::Error;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::render::Renderer;
use crate::values::Values;

/// The ending of the name of a file that has blanks.
pub const TEMPLATE_ENDING: &str = ".tera";

/// A program that makes one file or folder, with all that it is given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a recipe with `run`, and `from` or `params`")]
pub struct Recipe {
    /// The program and its arguments. They have no blanks, so no value is ever read as an option or as shell.
    pub run: Vec<String>,
    /// The text of each file in the program's folder, by its name. One that ends in `.tera` has blanks.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub from: BTreeMap<String, String>,
    /// The params that the program reads from its standard input, as a JSON object.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub params: Vec<String>,
}

/// A [`Recipe`] with one instance's values in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Making {
    /// The program and its arguments.
    pub run: Vec<String>,
    /// The text of each file in the program's folder, by its name.
    pub files: BTreeMap<String, String>,
    /// What the program reads from its standard input.
    pub input: String,
}

impl Recipe {
    /// Refuses a recipe that could not run, or that has something which would be ignored.
    pub(crate) fn check(&self, params: &Values) -> Result<(), Error> {
        if self.run.first().is_none_or(String::is_empty) {
            return Err(Error::input("`run` needs a program and its arguments, as in [python3, orders.py]"));
        }
        if let Some(word) = self.run.iter().find(|word| word.contains("{{")) {
            return Err(Error::input(format!("`run` takes no blanks, and has {word:?}"))
                .hint("list the param under `params`, or put it in a `.tera` file under `from`"));
        }
        let is_value = |name: &String| params.get(name).is_some_and(|param| param.get("require").is_none());
        if let Some(name) = self.params.iter().find(|name| !is_value(name)) {
            return Err(Error::input(format!("`{name}` is no param with a value")));
        }
        match self.from.keys().find(|name| name.contains('/') || name.trim_matches('.').is_empty()) {
            Some(name) => Err(Error::input(format!("{name:?} is no plain name of a file"))),
            None => Ok(()),
        }
    }

    /// The text of each file that has blanks.
    pub(crate) fn templates(&self) -> impl Iterator<Item = &String> {
        self.from.iter().filter(|(name, _)| name.ends_with(TEMPLATE_ENDING)).map(|(_, text)| text)
    }

    pub(crate) fn fill(&self, renderer: &Renderer<'_>, values: &Values) -> Result<Making, Error> {
        let mut files = BTreeMap::new();
        for (name, text) in &self.from {
            match name.strip_suffix(TEMPLATE_ENDING) {
                Some(name) => files.insert(name.to_owned(), renderer.file(name, text)?),
                None => files.insert(name.clone(), text.clone()),
            };
        }
        let input =
            Value::from_iter(self.params.iter().filter_map(|name| Some((name.clone(), values.get(name)?.clone()))));
        Ok(Making { run: self.run.clone(), files, input: format!("{input}\n") })
    }
}
