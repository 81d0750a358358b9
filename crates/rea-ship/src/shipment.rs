//! The common source of images, Harbor tasks and trajectories: a bundle of the capture as it is now, and the names of its images.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rea_bundle::{Bundle, ReplyBy};
use rea_check::Task;
use rea_computer::System;
use rea_core::{Error, Limits, PrivateFolder, Progress};
use rea_evidence::{Capture, Reply, Software, State, Step, sha256_hex};
use rea_export::{Exported, Options};
use rea_template::Templates;
use serde::Serialize;
use serde_json::{Value, json};

use crate::container::{CONTROL, EPISODES, PORT, STATE};

/// A capture that is ready to be shipped.
pub struct Shipment<'a> {
    pub(crate) system: &'a System,
    pub(crate) capture: &'a Capture,
    pub(crate) bundle: Bundle,
    /// The bundle's files, without its README, which is only about agentenv.
    pub(crate) files: State,
    pub(crate) limits: Limits,
    pub(crate) templates: Templates,
    /// The prefix of each image's name, such as `HOST/TEAM`.
    repository: Option<String>,
    /// The result of exporting the bundle, with its warnings and open questions.
    pub exported: Exported,
    _folder: PrivateFolder,
}

/// A dataset that was written.
#[derive(Debug, Serialize)]
pub struct Shipped {
    /// The dataset's folder.
    pub dataset: PathBuf,
    /// The evidence id of the capture that the dataset was made from.
    pub evidence: String,
    /// The names of the dataset's tasks.
    pub tasks: Vec<String>,
    /// The number of instances of each template in the dataset, not counting the recorded task.
    pub instances: BTreeMap<String, usize>,
    /// The image that the dataset's tasks run in. Trajectories have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The checks that nobody has reviewed.
    pub unreviewed: Vec<String>,
    /// The drafts' questions that have no answer.
    pub questions: Vec<String>,
    /// Problems that did not stop the dataset from being written.
    pub warnings: Vec<String>,
}

/// A task as it was recorded, or one of its instances.
pub(crate) struct Exercise {
    pub(crate) task: String,
    pub(crate) index: Option<usize>,
    /// The instruction for an agent that uses the MCP tools.
    pub(crate) for_tools: String,
    /// The instruction for an agent that uses the pool's actions.
    pub(crate) for_actions: String,
    pub(crate) steps: Vec<Step>,
    pub(crate) reply: Reply,
}

impl Exercise {
    fn joined(&self, by: char) -> String {
        self.index.map_or(self.task.clone(), |index| format!("{}{by}{index}", self.task))
    }

    /// Returns the exercise's name in the bundle: `TASK`, or `TASK/INDEX` for an instance.
    pub(crate) fn name(&self) -> String {
        self.joined('/')
    }

    /// Returns the name of the exercise's folder: `TASK` or `TASK_INDEX`. No task's name has `_`, so these cannot clash.
    pub(crate) fn folder(&self) -> String {
        self.joined('_')
    }
}

/// Validates the prefix for images' names, and returns it without trailing slashes.
fn check_repository(name: &str) -> Result<String, Error> {
    let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "._-:".contains(letter);
    let is_part =
        |part: &str| part.starts_with(|first: char| first.is_ascii_alphanumeric()) && part.chars().all(is_allowed);
    let name = name.trim_end_matches('/');
    if !name.split('/').all(is_part) {
        let problem = format!("`{name}` cannot begin the name of an image");
        return Err(Error::input(problem).hint("give it in lower case, as HOST/TEAM"));
    }
    Ok(name.to_owned())
}

impl<'a> Shipment<'a> {
    /// Exports `tasks` into a temporary bundle. The images' names begin with `repository`.
    pub fn of(
        system: &'a System,
        capture: &'a Capture,
        tasks: &[Task],
        options: &Options,
        repository: Option<&str>,
    ) -> Result<Self, Error> {
        let repository = repository.map(check_repository).transpose()?;
        let folder = PrivateFolder::new("ship")?;
        let options = &Options { for_pool: true, ..options.clone() };
        let exported = rea_export::export(system, capture, tasks, options, &folder.at("bundle"))?;
        let mut files = State::of_folder(&exported.bundle, &options.limits)?;
        files.retain(|path, _| path != "README.md");
        let templates = rea_template::templates!("ship":
            "task.toml",
            "instruction.md",
            "sidecar.yaml",
            "verifier.yaml",
            "harbor.md",
            "card.md",
            "Dockerfile",
            "compose.yaml",
            "kubernetes.yaml"
        );
        let bundle = Bundle::open(&exported.bundle)?.frozen()?;
        let limits = options.limits;
        Ok(Self { system, capture, bundle, files, limits, templates, repository, exported, _folder: folder })
    }

    /// Lists each recorded task, followed by its instances.
    pub(crate) fn exercises(&self) -> Result<Vec<Exercise>, Error> {
        let mut all = Vec::new();
        for task in &self.bundle.facts().tasks {
            let solution = self.bundle.solution(task)?;
            let rows = self.bundle.instances(task)?;
            for row in [None].into_iter().chain(rows.iter().map(Some)) {
                all.push(Exercise {
                    task: task.clone(),
                    index: row.map(|row| row.index),
                    for_tools: self.bundle.instruction(task, row, ReplyBy::Tool)?,
                    for_actions: self.bundle.instruction(task, row, ReplyBy::Action)?,
                    steps: row.map_or(&solution.steps, |row| &row.steps).clone(),
                    reply: row.map_or(&solution.reply, |row| &row.reply).clone(),
                });
            }
        }
        Ok(all)
    }

    /// Returns the capture's distribution in the form of a base's name, such as `debian:13`.
    pub(crate) fn release(&self) -> String {
        let distribution = &self.bundle.facts().distribution;
        format!("{}:{}", distribution.id, distribution.version)
    }

    /// Lists the packages that the image has in addition to the desktop.
    pub(crate) fn packages(&self) -> Vec<&str> {
        let facts = self.bundle.facts();
        let mut packages = Vec::from_iter(facts.packages.iter().map(String::as_str));
        if facts.software.base.is_none() {
            // A capture with no base was recorded under Openbox, and its windows must open in the same places.
            packages.push("openbox");
        }
        packages
    }

    /// Builds and returns two systems: the image's whole root, and the bare desktop that is the image's first layer.
    pub(crate) fn roots(&self, progress: &dyn Progress) -> Result<[System; 2], Error> {
        let recorded = &self.bundle.facts().software;
        let release = self.release();
        if recorded.base.is_none() && rea_base::resolve_base(&release, "".as_ref()).is_err() {
            let problem = format!("the capture was made on {release}, of which rea cannot build a base");
            return Err(Error::input(problem).hint("record it again with `base: debian:13`"));
        }
        let base = recorded.base.clone().or(Some(release));
        let software = Software { base: base.clone(), ..recorded.clone() };
        let mut root = rea_base::provide(self.system, &software, self.packages(), progress)?;
        root.xfce = recorded.base.is_some();
        let desktop = rea_base::provide(self.system, &Software { base, ..Software::default() }, [], progress)?;
        Ok([root, desktop])
    }

    /// Returns the names of the computer's image and of the image for the shell of Harbor's agent. The tag is a digest
    /// of the bundle's files and rea's version, so an older image is never mistaken for a newer one.
    pub(crate) fn images(&self) -> Result<[String; 2], Error> {
        let mut hashed = String::new();
        for path in self.files.files() {
            hashed += &format!("{} {path}\n", self.files.digest(path)?);
        }
        hashed += env!("CARGO_PKG_VERSION");
        let tag = &sha256_hex(hashed.as_bytes())[..12];
        let prefix = self.repository.as_ref().map(|repository| format!("{repository}/")).unwrap_or_default();
        let name = &self.bundle.facts().name;
        Ok([format!("{prefix}rea-{name}:{tag}"), format!("{prefix}rea-{name}.shell:{tag}")])
    }

    /// Returns the values that every text template in `templates/ship` can use.
    pub(crate) fn values(&self) -> Result<Value, Error> {
        let facts = self.bundle.facts();
        let [image, shell] = self.images()?;
        Ok(json!({
            "name": facts.name,
            "evidence": facts.evidence,
            "version": env!("CARGO_PKG_VERSION"),
            "tasks": facts.tasks,
            "instances": facts.instances.values().sum::<usize>(),
            "distribution": facts.distribution.name,
            "release": self.release(),
            "has_base": facts.software.base.is_some(),
            "image": image,
            "shell": shell,
            "is_local": self.repository.is_none(),
            "port": PORT,
            "control": CONTROL,
            "state": STATE,
            "episodes": EPISODES,
            "questions": self.exported.questions,
            "unreviewed": facts.unreviewed,
        }))
    }

    pub(crate) fn shipped(&self, dataset: PathBuf, image: Option<String>) -> Shipped {
        let Exported { evidence, tasks, instances, unreviewed, questions, warnings, .. } = self.exported.clone();
        Shipped { dataset, evidence, tasks, instances, image, unreviewed, questions, warnings }
    }
}

#[cfg(test)]
mod tests {
    use super::check_repository;

    #[test]
    fn a_repository_is_only_a_name() {
        assert_eq!(check_repository("localhost:5000/team/").unwrap(), "localhost:5000/team");
        assert!(["", "Team", "a//b", "a b", "a\"", "-a", "$HOME"].iter().all(|name| check_repository(name).is_err()));
    }
}
