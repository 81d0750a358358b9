//! What rea keeps in a bundle for itself, where agentenv does not look and an agent cannot reach.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_evidence::{Distribution, Package, Step, check_name};
use rea_view::yaml;
use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const FACTS: &str = "rea.json";

/// `rea.json`: where a bundle came from and what it needs.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Facts {
    pub(crate) format: u64,
    /// The environment's name.
    pub name: String,
    /// The capture's evidence id.
    pub evidence: String,
    /// The system that it was captured on.
    pub distribution: Distribution,
    /// The app's package as it was captured.
    pub package: Option<Package>,
    /// The packages that the bundle installs, without versions.
    pub packages: Vec<String>,
    /// The paths that a reset restores.
    pub owned: Vec<String>,
    /// The names of its tasks.
    pub tasks: Vec<String>,
}

/// `witness/TASK.yaml`: how to do a task, and how to miss it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Solution {
    pub(crate) format: Option<u64>,
    /// The task, done.
    pub steps: Vec<Step>,
    /// Attempts that must fail, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
}

/// An exported bundle.
#[derive(Debug, Clone)]
pub struct Bundle {
    dir: PathBuf,
    facts: Facts,
}

impl Bundle {
    /// Opens the bundle in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let file = dir.join(FACTS);
        if !file.is_file() {
            let hint = "give the folder that `rea export` made";
            return Err(Error::Refused(format!(
                "{} is not a bundle of rea's: it has no {FACTS}\nhint: {hint}",
                dir.display()
            )));
        }
        rea_evidence::check_contained(dir)?;
        let facts: Facts = yaml::read(&file)?;
        let names = facts.tasks.iter().chain([&facts.name]);
        names
            .into_iter()
            .try_for_each(|name| check_name("anything", name))
            .map_err(|problem| yaml::Error::new(&file, problem))?;
        Ok(Self { dir: dir.to_owned(), facts })
    }

    /// The bundle's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Where it came from and what it needs.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The folder that agentenv installs in the computer.
    pub fn env_dir(&self) -> PathBuf {
        self.dir.join("envs").join(&self.facts.name)
    }

    /// Refuses a task that the bundle does not have.
    fn check_task(&self, task: &str) -> Result<(), Error> {
        if self.facts.tasks.iter().any(|known| known == task) {
            return Ok(());
        }
        Err(Error::Refused(format!("the bundle has no task `{task}`\nhint: it has {}", self.facts.tasks.join(", "))))
    }

    /// A task's `verify.py`.
    pub fn verifier(&self, task: &str) -> Result<PathBuf, Error> {
        self.check_task(task).map(|()| self.dir.join(format!("artifacts/{task}-check/verify.py")))
    }

    /// What a task's agent is told.
    pub fn prompt(&self, task: &str) -> Result<String, Error> {
        self.check_task(task)?;
        let steps: Vec<serde_json::Value> = yaml::read(&self.dir.join(format!("tasks/{task}.json")))?;
        Ok(steps.iter().find_map(|step| step["prompt"].as_str()).unwrap_or_default().to_owned())
    }

    /// A task's steps.
    pub fn solution(&self, task: &str) -> Result<Solution, Error> {
        self.check_task(task)?;
        Ok(yaml::read(&self.dir.join(format!("witness/{task}.yaml")))?)
    }
}
