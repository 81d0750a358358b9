//! What every target is made from: a bundle of the capture as it is now, and the names of its images.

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

/// A capture that is ready to be shipped.
pub struct Shipment<'a> {
    pub(crate) system: &'a System,
    pub(crate) capture: &'a Capture,
    pub(crate) bundle: Bundle,
    /// The bundle's files, without the one that is only about agentenv.
    pub(crate) files: State,
    pub(crate) limits: Limits,
    pub(crate) templates: Templates,
    /// What is put before the name of each image.
    repository: Option<String>,
    /// What the export of the bundle found.
    pub exported: Exported,
    _folder: PrivateFolder,
}

/// A dataset that was written.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Shipped {
    pub dataset: PathBuf,
    pub evidence: String,
    pub tasks: Vec<String>,
    /// How many instances each template has in it, beside its recording.
    pub instances: BTreeMap<String, usize>,
    /// The image that its tasks run in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    pub unreviewed: Vec<String>,
    pub questions: Vec<String>,
    pub warnings: Vec<String>,
}

/// A task as it was recorded, or one of its instances.
pub(crate) struct Exercise {
    pub(crate) task: String,
    pub(crate) index: Option<usize>,
    /// What an agent is told that has the MCP tools, and one that has the pool's actions.
    pub(crate) for_tools: String,
    pub(crate) for_actions: String,
    pub(crate) steps: Vec<Step>,
    pub(crate) reply: Reply,
}

impl Exercise {
    fn joined(&self, by: char) -> String {
        self.index.map_or(self.task.clone(), |index| format!("{}{by}{index}", self.task))
    }

    /// As a bundle names it.
    pub(crate) fn name(&self) -> String {
        self.joined('/')
    }

    /// The name of its folder. No task's own name has an underscore.
    pub(crate) fn folder(&self) -> String {
        self.joined('_')
    }
}

fn check_repository(name: &str) -> Result<String, Error> {
    let is_allowed = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "._-:".contains(it);
    let is_part = |part: &str| part.starts_with(|it: char| it.is_ascii_alphanumeric()) && part.chars().all(is_allowed);
    let name = name.trim_end_matches('/');
    name.split('/').all(is_part).then(|| name.to_owned()).ok_or_else(|| {
        Error::input(format!("`{name}` cannot begin the name of an image")).hint("give it in lower case, as HOST/TEAM")
    })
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
        let (repository, folder) = (repository.map(check_repository).transpose()?, PrivateFolder::new("ship")?);
        let mut exported = rea_export::export(system, capture, tasks, options, &folder.at("bundle"))?;
        exported.warnings.drain(..exported.of_agentenv);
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
        let (bundle, limits) = (Bundle::open(&exported.bundle)?.frozen()?, options.limits);
        Ok(Self { system, capture, bundle, files, limits, templates, repository, exported, _folder: folder })
    }

    /// Each task, followed by its instances.
    pub(crate) fn exercises(&self) -> Result<Vec<Exercise>, Error> {
        let mut all = Vec::new();
        for task in &self.bundle.facts().tasks {
            let (solution, rows) = (self.bundle.solution(task)?, self.bundle.instances(task)?);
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

    /// The capture's distribution, as a base is named.
    pub(crate) fn release(&self) -> String {
        let own = &self.bundle.facts().distribution;
        format!("{}:{}", own.id, own.version)
    }

    /// What the image has beside the desktop. With no base the recording was made under Openbox, and its windows must
    /// open in the same places.
    pub(crate) fn packages(&self) -> Vec<&str> {
        let facts = self.bundle.facts();
        facts.packages.iter().map(String::as_str).chain(facts.software.base.is_none().then_some("openbox")).collect()
    }

    /// Two systems: one on the image's whole root, and one on the bare desktop that is its first layer.
    pub(crate) fn roots(&self, progress: &dyn Progress) -> Result<[System; 2], Error> {
        let (own, release) = (&self.bundle.facts().software, self.release());
        if own.base.is_none() && rea_base::resolve_base(&release, "".as_ref()).is_err() {
            let problem = format!("the capture was made on {release}, of which rea cannot build a base");
            return Err(Error::input(problem).hint("record it again with `base: debian:13`"));
        }
        let base = own.base.clone().or(Some(release));
        let mut root =
            rea_base::provide(self.system, &Software { base: base.clone(), ..own.clone() }, self.packages(), progress)?;
        root.xfce = own.base.is_some();
        Ok([root, rea_base::provide(self.system, &Software { base, ..Software::default() }, [], progress)?])
    }

    /// The names of the computer's image, and of the one that Harbor's agent has its shell in. A tag stands for the
    /// tasks and their checks, so an older image is never taken for a newer one.
    pub(crate) fn images(&self) -> Result<[String; 2], Error> {
        let digests = self.files.files().map(|path| Ok(format!("{} {path}\n", self.files.digest(path)?)));
        let digest = sha256_hex((digests.collect::<Result<String, Error>>()? + env!("CARGO_PKG_VERSION")).as_bytes());
        let (name, before) = (&self.bundle.facts().name, self.repository.as_ref().map(|it| format!("{it}/")));
        let before = before.unwrap_or_default();
        Ok([name.clone(), format!("{name}.shell")].map(|name| format!("{before}rea-{name}:{}", &digest[..12])))
    }

    /// What every template is told.
    pub(crate) fn values(&self) -> Result<Value, Error> {
        let (facts, [image, shell]) = (self.bundle.facts(), self.images()?);
        Ok(json!({
            "name": facts.name, "evidence": facts.evidence, "version": env!("CARGO_PKG_VERSION"), "tasks": facts.tasks,
            "instances": facts.instances.values().sum::<usize>(),
            "distribution": facts.distribution.name, "release": self.release(), "has_base": facts.software.base.is_some(),
            "image": image, "shell": shell, "is_local": self.repository.is_none(), "port": crate::PORT,
            "control": crate::CONTROL, "state": crate::STATE, "questions": self.exported.questions,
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
        assert!(["", "Team", "a//b", "a b", "a\"", "-a", "$HOME"].iter().all(|it| check_repository(it).is_err()));
    }
}
