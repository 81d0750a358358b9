//! Reading a bundle.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rea_core::{Error, IoContext, Stored};
use rea_evidence::State;
use serde::de::DeserializeOwned;

use crate::facts::Facts;
use crate::instruction::ReplyBy;
use crate::layout::{FACTS, verifier_path};
use crate::results::Results;
use crate::solution::{Row, Solution};
use crate::sources::{Digests, Sources};
use crate::update::lock_to_read;

/// An exported bundle.
#[derive(Debug, Clone)]
pub struct Bundle {
    dir: PathBuf,
    facts: Facts,
    /// What is read in place of the folder, once it has been [frozen](Self::frozen).
    sources: Option<Arc<Sources>>,
}

impl Bundle {
    /// Opens the bundle in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let _lock = dir.is_dir().then(|| lock_to_read(dir)).transpose()?;
        if dir.join(FACTS).exists() {
            rea_core::check_contained(dir)?;
        }
        Ok(Self { dir: dir.to_owned(), facts: Facts::read(dir)?, sources: None })
    }

    /// The bundle as it is now, in memory, so that an export or an edit cannot change it under a computer.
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
    pub fn check_task(&self, task: &str) -> Result<(), Error> {
        if self.facts.tasks.iter().any(|known| known == task) {
            return Ok(());
        }
        Err(Error::input(format!("the bundle has no task `{task}`"))
            .hint(format!("it has {}", self.facts.tasks.join(", "))))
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

    /// What has been run on it so far.
    pub fn results(&self) -> Result<Results, Error> {
        Results::read(&self.dir, &self.facts)
    }

    /// Its files as they were when it was [frozen](Self::frozen), if it was.
    pub fn frozen_sources(&self) -> Option<&Sources> {
        self.sources.as_deref()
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
    pub fn instances(&self, task: &str) -> Result<Vec<Row>, Error> {
        let path = self.check_task(task).map(|()| format!("instances/{task}.jsonl"))?;
        let bytes = if self.facts.instances.contains_key(task) { self.read(&path)? } else { Vec::new() };
        let rows = serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<_, _>>();
        rows.map_err(|why| Error::input(why).in_file(&self.dir.join(path)))
    }

    /// The text of a task's `verify.py`.
    pub fn verifier_source(&self, task: &str) -> Result<String, Error> {
        let bytes = self.check_task(task).and_then(|()| self.read(&verifier_path(task)))?;
        Ok(with_typed_answers(String::from_utf8_lossy(&bytes).into_owned()))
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
        bytes.doing("read", &file)
    }

    fn parse<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        Ok(rea_yaml::read_stored_bytes(&self.dir.join(path), &self.read(path)?, Stored::Bundle)?.0)
    }
}

/// A stored `verify.py` of format 2 may search a reply's words for its answer, and so pay for wrong replies. This
/// gives such a one the typed comparison.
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
