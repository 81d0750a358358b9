//! A scenario's `make`, as it is written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_core::{Error, file_name};
use rea_family::Recipe;
use serde::{Deserialize, Serialize};

/// A [`Recipe`] as a scenario has it, with the paths of its files.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a recipe with `run`, and `from` or `params`")]
pub struct ScenarioRecipe {
    /// The program and its arguments.
    pub run: Vec<String>,
    /// The text files to put in the program's folder, relative to the scenario.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<PathBuf>,
    /// The params that the program reads from its standard input.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub params: Vec<String>,
}

impl ScenarioRecipe {
    pub(crate) fn read(&self, folder: &Path) -> Result<Recipe, Error> {
        let mut from = BTreeMap::new();
        for source in &self.from {
            let file = folder.join(source);
            let shown = file.display();
            let bytes =
                std::fs::read(&file).map_err(|why| Error::input(format!("{shown} cannot be read")).because(why))?;
            let text = rea_core::text::decode(&bytes).ok_or_else(|| {
                Error::input(format!("{shown} is not a text file"))
                    .hint("put it under `files`, and have the program read it from the home")
            })?;
            let name = file_name(&source.to_string_lossy()).to_owned();
            if from.insert(name.clone(), text.into()).is_some() {
                return Err(Error::input(format!("`from` has two files named {name}")));
            }
        }
        Ok(Recipe { run: self.run.clone(), from, params: self.params.clone() })
    }
}
