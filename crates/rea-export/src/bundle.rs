//! What rea keeps in a bundle for itself, where agentenv does not look and an agent cannot reach.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rea_evidence::{
    Deb, Desk, Distribution, IoContext, Package, Reply, ReplyBy, Software, State, Step, Stored, check_name,
};
use rea_view::yaml;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::About;
use crate::sources::Sources;
use crate::update::lock_to_read;
use crate::written::Written;
use crate::{Digests, Error};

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
    /// The base that rea runs it in, and vendors' packages.
    #[doc(hidden)]
    #[serde(flatten)]
    pub software: Software,
    /// What starts with the shared seed.
    #[doc(hidden)]
    #[serde(default)]
    pub desk: Desk,
    /// What starts for each task that has its own seed.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own_starts: BTreeMap<String, Desk>,
    /// Whether an agent may answer or decline.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_replies: bool,
    /// What an agent must be told of the form of a task's own answer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answer_forms: BTreeMap<String, String>,
    /// The paths that a reset restores.
    pub owned: Vec<String>,
    /// The names of its tasks.
    pub tasks: Vec<String>,
    /// How many proven instances each template has.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub instances: BTreeMap<String, usize>,
    /// The templates whose instances have seeds of their own.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub varied_seeds: Vec<String>,
    /// The files that export wrote, which are all that a later export may replace.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) files: Written,
}

impl Facts {
    pub(crate) fn read(dir: &Path) -> Result<Self, Error> {
        let file = dir.join(FACTS);
        if !file.is_file() {
            let hint = "give the folder that `rea export` made";
            return Err(Error::Refused(format!(
                "{} is not a bundle of rea's: it has no {FACTS}\nhint: {hint}",
                dir.display()
            )));
        }
        let (mut facts, _) = yaml::read_stored::<Self>(&file, Stored::Bundle)?;
        for name in facts.tasks.iter().chain([&facts.name]) {
            check_name("anything", name).map_err(|problem| yaml::Error::new(&file, problem))?;
        }
        for deb in &mut facts.software.debs {
            rea_base::check_package_name(&deb.package)
                .ok()
                .filter(|()| !deb.package.contains('/'))
                .ok_or_else(|| yaml::Error::new(&file, format!("{:?} names no package", deb.package)))?;
            deb.file = dir.join("envs").join(&facts.name).join(deb_path(deb));
        }
        Ok(facts)
    }
}

/// `witness/TASK.yaml`: how to do a task, and how to miss it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Solution {
    pub(crate) format: Option<u64>,
    /// The task, done.
    pub steps: Vec<Step>,
    /// What is said then.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    /// What must fail if it is said in place of that, by name.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub wrong_replies: BTreeMap<String, Reply>,
    /// Attempts that must fail, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
    /// What a report says of the checks.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
}

/// A line of `instances/TASK.jsonl`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Row {
    pub index: usize,
    pub prompt: String,
    pub values: rea_family::Values,
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_form: Option<String>,
}

/// An exported bundle.
#[derive(Debug, Clone)]
pub struct Bundle {
    dir: PathBuf,
    facts: Facts,
    /// What is read in place of the folder, once it has been [frozen](Self::frozen).
    pub(crate) sources: Option<Arc<Sources>>,
}

impl Bundle {
    /// Opens the bundle in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let _lock = dir.is_dir().then(|| lock_to_read(dir)).transpose()?;
        if dir.join(FACTS).exists() {
            rea_evidence::check_contained(dir)?;
        }
        Ok(Self { dir: dir.to_owned(), facts: Facts::read(dir)?, sources: None })
    }

    /// The bundle as it is now, in memory, so that an export or an edit cannot change it under a computer.
    #[doc(hidden)]
    pub fn frozen(&self) -> Result<Self, Error> {
        if self.sources.is_some() {
            return Ok(self.clone());
        }
        let (dir, _lock) = (self.dir.clone(), lock_to_read(&self.dir)?);
        Ok(Self { facts: Facts::read(&dir)?, sources: Some(Arc::new(Sources::read(&dir)?)), dir })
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
    #[doc(hidden)]
    pub fn check_task(&self, task: &str) -> Result<(), Error> {
        if self.facts.tasks.iter().any(|known| known == task) {
            return Ok(());
        }
        Err(Error::Refused(format!("the bundle has no task `{task}`\nhint: it has {}", self.facts.tasks.join(", "))))
    }

    /// A task's `verify.py`.
    pub fn verifier(&self, task: &str) -> Result<PathBuf, Error> {
        self.check_task(task).map(|()| self.dir.join(verifier_path(task)))
    }

    /// A task's prompt, without the words on how to reply.
    pub fn prompt(&self, task: &str) -> Result<String, Error> {
        self.check_task(task)?;
        let steps: Vec<serde_json::Value> = self.parse(&format!("tasks/{task}.json"))?;
        let told = steps.iter().find_map(|step| step["prompt"].as_str()).unwrap_or_default();
        let prompt = told.rsplit_once(ReplyBy::OPENING).filter(|_| self.facts.takes_replies);
        Ok(prompt.map_or(told, |(prompt, _)| prompt).to_owned())
    }

    /// All that the agent of a task, or of its `instance`, is told.
    pub fn instruction(&self, task: &str, instance: Option<&Row>, by: ReplyBy) -> Result<String, Error> {
        let (prompt, form) = match instance {
            Some(row) => (row.prompt.clone(), row.answer_form.as_ref()),
            None => (self.prompt(task)?, self.facts.answer_forms.get(task)),
        };
        Ok(if self.facts.takes_replies { by.instruction(&prompt, form.map(String::as_str)) } else { prompt })
    }

    /// The tasks for which no witness has passed.
    pub fn unwitnessed(&self) -> Result<Vec<String>, Error> {
        let results = self.results()?;
        let has_passed = |task: &&String| results.witness.get(*task).is_some_and(|witnessed| witnessed.passed);
        Ok(self.facts.tasks.iter().filter(|task| !has_passed(task)).cloned().collect())
    }

    /// A task's steps.
    pub fn solution(&self, task: &str) -> Result<Solution, Error> {
        self.check_task(task)?;
        self.parse(&format!("witness/{task}.yaml"))
    }

    /// The proven instances of a task, by index.
    #[doc(hidden)]
    pub fn instances(&self, task: &str) -> Result<Vec<Row>, Error> {
        let path = self.check_task(task).map(|()| format!("instances/{task}.jsonl"))?;
        let bytes = if self.facts.instances.contains_key(task) { self.read(&path)? } else { Vec::new() };
        let rows = serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<_, _>>();
        Ok(rows.map_err(|why| yaml::Error::new(&self.dir.join(path), why))?)
    }

    /// The text of a task's `verify.py`.
    #[doc(hidden)]
    pub fn verifier_source(&self, task: &str) -> Result<String, Error> {
        let bytes = self.check_task(task).and_then(|()| self.read(&verifier_path(task)))?;
        Ok(crate::python::with_typed_answers(String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// The files of the env that agentenv would pack, and `env.toml`. Of the seeds, it has only that of `start`, which is
    /// a task, an instance such as `add-item/17`, or empty for the shared one.
    pub fn env_files(&self, start: &str) -> Result<State, Error> {
        Ok(State::of_files(crate::starts::env_files(&self.sources()?.0, &self.facts.name, start)?))
    }

    /// The size of its largest file, which no file of a seed passes.
    pub fn largest_file(&self) -> Result<u64, Error> {
        Ok(self.sources()?.0.values().map(|bytes| bytes.len() as u64).max().unwrap_or(0))
    }

    /// What the results of a task hold for.
    #[doc(hidden)]
    pub fn digests(&self, task: &str) -> Result<Digests, Error> {
        self.check_task(task)?;
        Ok(self.sources()?.digests(&[task.to_owned()]).next().expect("one was asked for").1)
    }

    fn sources(&self) -> Result<Arc<Sources>, Error> {
        Ok(self.frozen()?.sources.expect("it is frozen"))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Error> {
        let file = self.dir.join(path);
        let bytes = match &self.sources {
            Some(sources) => sources.0.get(path).cloned().ok_or(std::io::ErrorKind::NotFound.into()),
            None => std::fs::read(&file),
        };
        Ok(bytes.doing("read", &file)?)
    }

    fn parse<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        Ok(yaml::read_stored_bytes(&self.dir.join(path), &self.read(path)?, Stored::Bundle)?.0)
    }
}

pub(crate) fn verifier_path(task: &str) -> String {
    format!("artifacts/{task}-check/verify.py")
}

/// In the env's folder.
pub(crate) fn deb_path(deb: &Deb) -> String {
    format!("vendor/{}.deb", deb.package)
}
