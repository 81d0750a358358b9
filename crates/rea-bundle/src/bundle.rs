//! Reading a bundle.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rea_core::{Error, IoContext, Stored};
use rea_evidence::State;
use serde::de::DeserializeOwned;

use crate::facts::Facts;
use crate::instruction::ReplyBy;
use crate::layout::{FACTS, changes_path, verifier_path};
use crate::results::Results;
use crate::solution::{Row, Solution};
use crate::sources::{Digests, Sources};
use crate::starts;
use crate::update::lock_to_read;

/// An exported bundle.
#[derive(Debug, Clone)]
pub struct Bundle {
    dir: PathBuf,
    facts: Facts,
    /// The files in memory, which are read instead of the folder once the bundle is [frozen](Self::frozen).
    sources: Option<Arc<Sources>>,
}

impl Bundle {
    /// Opens the bundle in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let _lock = if dir.is_dir() { Some(lock_to_read(dir)?) } else { None };
        if dir.join(FACTS).exists() {
            rea_core::check_contained(dir)?;
        }
        Ok(Self { dir: dir.to_owned(), facts: Facts::read(dir)?, sources: None })
    }

    /// Returns a copy of the bundle held in memory, so that a later export or edit cannot affect a running computer.
    pub fn frozen(&self) -> Result<Self, Error> {
        if self.sources.is_some() {
            return Ok(self.clone());
        }
        let _lock = lock_to_read(&self.dir)?;
        let facts = Facts::read(&self.dir)?;
        let sources = Sources::read(&self.dir)?;
        Ok(Self { dir: self.dir.clone(), facts, sources: Some(Arc::new(sources)) })
    }

    /// The bundle's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The bundle's `rea.json`: where it came from and what it needs.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The folder that agentenv installs in the computer.
    pub fn env_dir(&self) -> PathBuf {
        self.dir.join("envs").join(&self.facts.name)
    }

    /// Refuses a task that the bundle does not have.
    pub fn check_task(&self, task: &str) -> Result<(), Error> {
        if self.facts.tasks.iter().any(|known| known == task) {
            return Ok(());
        }
        Err(Error::input(format!("the bundle has no task `{task}`"))
            .hint(format!("it has {}", self.facts.tasks.join(", "))))
    }

    /// A task's prompt, without the instructions on how to reply.
    pub fn prompt(&self, task: &str) -> Result<String, Error> {
        self.check_task(task)?;
        let steps: Vec<serde_json::Value> = self.parse(&format!("tasks/{task}.json"))?;
        let instruction = steps.iter().find_map(|step| step["prompt"].as_str()).unwrap_or_default();
        match instruction.rsplit_once(ReplyBy::OPENING) {
            Some((prompt, _)) if self.facts.takes_replies => Ok(prompt.to_owned()),
            _ => Ok(instruction.to_owned()),
        }
    }

    /// The full text for the agent: the prompt of the task or its `instance`, the date if one is set, and how to reply
    /// if replies are taken.
    pub fn instruction(&self, task: &str, instance: Option<&Row>, by: ReplyBy) -> Result<String, Error> {
        let (prompt, form) = match instance {
            Some(row) => (row.prompt.clone(), row.answer_form.as_ref()),
            None => (self.prompt(task)?, self.facts.answer_forms.get(task)),
        };
        let prompt = self.facts.world.with_date(&prompt);
        Ok(if self.facts.takes_replies { by.instruction(&prompt, form.map(String::as_str)) } else { prompt })
    }

    /// Reads the bundle's `results.json`: its witnesses and agent runs so far.
    pub fn results(&self) -> Result<Results, Error> {
        Results::read(&self.dir, &self.facts)
    }

    /// The bundle's files as they were when it was [frozen](Self::frozen), or `None` if it is not frozen.
    pub fn frozen_sources(&self) -> Option<&Sources> {
        self.sources.as_deref()
    }

    /// Whether two [frozen](Self::frozen) bundles come of one reading of their folder.
    pub fn shares_sources_with(&self, other: &Self) -> bool {
        self.sources.as_ref().map(Arc::as_ptr) == other.sources.as_ref().map(Arc::as_ptr)
    }

    /// The tasks for which no witness has passed.
    pub fn unwitnessed(&self) -> Result<Vec<String>, Error> {
        let results = self.results()?;
        let has_passed = |task: &&String| results.witness.get(*task).is_some_and(|witnessed| witnessed.passed);
        Ok(self.facts.tasks.iter().filter(|task| !has_passed(task)).cloned().collect())
    }

    /// The steps that do a task, and its near misses.
    pub fn solution(&self, task: &str) -> Result<Solution, Error> {
        self.check_task(task)?;
        self.parse(&format!("witness/{task}.yaml"))
    }

    /// What a task's demonstration and right examples changed, as JSON. An older bundle does not say.
    pub fn known_changes(&self, task: &str) -> Option<Vec<u8>> {
        self.check_task(task).and_then(|()| self.read(&changes_path(task))).ok()
    }

    /// The proven instances of a task, by index.
    pub fn instances(&self, task: &str) -> Result<Vec<Row>, Error> {
        self.check_task(task)?;
        if !self.facts.instances.contains_key(task) {
            return Ok(Vec::new());
        }
        let path = format!("instances/{task}.jsonl");
        let bytes = self.read(&path)?;
        let rows = serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<_, _>>();
        rows.map_err(|cause| Error::input(self.dir.join(path).display()).because(cause))
    }

    /// The text of a task's `verify.py`.
    pub fn verifier_source(&self, task: &str) -> Result<String, Error> {
        self.check_task(task)?;
        let bytes = self.read(&verifier_path(task))?;
        Ok(with_typed_answers(String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// The files of the env that agentenv would pack, and `env.toml`. The only seed among them is that of `start`,
    /// which is a task, an instance such as `add-item/17`, or empty for the shared seed.
    pub fn env_files(&self, start: &str) -> Result<State, Error> {
        Ok(State::of_files(starts::env_files(&self.sources()?.0, &self.facts.name, start)?))
    }

    /// Those of [`Self::env_files`] that differ between a template's instances. They are all below `instances/`.
    pub fn instance_files(&self, start: &str) -> Result<State, Error> {
        Ok(State::of_files(starts::instance_files(&self.sources()?.0, start)?))
    }

    /// The size in bytes of the bundle's largest file. No file of a seed is larger.
    pub fn largest_file(&self) -> Result<u64, Error> {
        Ok(self.sources()?.0.values().map(|bytes| bytes.len() as u64).max().unwrap_or(0))
    }

    /// The digests of the files that a task's results depend on.
    pub fn digests(&self, task: &str) -> Result<Digests, Error> {
        self.check_task(task)?;
        let (_, digests) = self.sources()?.digests(&[task.to_owned()]).next().expect("one task was given");
        Ok(digests)
    }

    fn sources(&self) -> Result<Arc<Sources>, Error> {
        Ok(self.frozen()?.sources.expect("a frozen bundle has its sources"))
    }

    /// The bytes of a source file, by its path in the bundle.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Error> {
        let file = self.dir.join(path);
        let bytes = match &self.sources {
            Some(sources) => sources.0.get(path).cloned().ok_or(std::io::ErrorKind::NotFound.into()),
            None => std::fs::read(&file),
        };
        bytes.doing("read", &file)
    }

    fn parse<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        let (parsed, _doubts) = rea_yaml::read_stored_bytes(&self.dir.join(path), &self.read(path)?, Stored::Bundle)?;
        Ok(parsed)
    }
}

/// A stored `verify.py` of format 2 may look for the answer anywhere in a reply, and so reward wrong replies. Such a
/// verifier is returned with the typed comparison of answers appended, and any other is returned unchanged.
fn with_typed_answers(verifier: String) -> String {
    if !verifier.contains("def answer_flaw(accepted: list[str], ") {
        return verifier;
    }
    let mut modules = rea_python::Modules::default();
    modules.add("rea_checks/answer.py");
    format!(
        "{verifier}\n{}\nTYPED = MODULES.load('rea_checks.answer')\n\
         answer_flaw = lambda accepted, reply, prompt: TYPED.answer_flaw({{'accept': accepted}}, reply, prompt)\n",
        modules.embedded()
    )
}
