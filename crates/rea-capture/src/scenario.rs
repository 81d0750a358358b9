//! The scenario file: a capture that needs no person.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rea_computer::{Chord, Key, check_point};
use rea_core::{Error, Stored, check_name, typed_path};
use rea_evidence::{Action, Answer, Desk, Expected, Launch, Software, Step};
use rea_family::{Family, Values};
use serde::{Deserialize, Serialize};

use crate::{Plan, WrittenSource, read_software};

/// Names that checkpoints and a bundle's own task already have.
const RESERVED: [&str; 4] = ["before", "seed", "idle", "smoke"];

/// An app, its starting files, and the steps of each task.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario with `name`, `command` and `tasks`")]
pub struct Scenario {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u64>,
    /// The name of the capture and of its environment.
    pub name: String,
    /// The system to install `extra_packages` in, if not this machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// Vendors' repositories.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<WrittenSource>,
    /// Packages that come as files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub debs: Vec<PathBuf>,
    /// Those three, as they were read.
    #[serde(skip)]
    software: Software,
    /// What starts the app, from the home.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// Several apps, in place of `command`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub apps: Vec<Launch>,
    /// Programs with no window, which start first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub services: Vec<Vec<String>>,
    /// For each path in the home, the file or folder to put there, relative to the scenario.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, PathBuf>,
    /// GVariant text, by full key path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dconf: BTreeMap<String, String>,
    /// Packages that the app needs but does not depend on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra_packages: Vec<String>,
    /// The programs that read files which rea does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<rea_evidence::NamedReader>,
    /// What is done before the seed is taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Step>,
    /// Each starts from the seed.
    pub tasks: Vec<ScenarioTask>,
    /// What its file's author may not have meant as it was read, in sentences.
    #[serde(skip)]
    pub doubts: Vec<String>,
}

/// A task, and how to do it rightly and wrongly.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a task with `name`, `prompt` and `steps`")]
pub struct ScenarioTask {
    /// The task's name.
    pub name: String,
    /// What an agent is told.
    pub prompt: String,
    /// What varies, which makes it a template. A scenario that has been read has one set of values in its other fields.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub params: Values,
    /// The values to record it with, where rea is not to choose them.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub recorded: Values,
    /// Other ways to say a template's prompt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<String>,
    /// The template as it was written.
    #[serde(skip)]
    pub(crate) family: Option<Family>,
    /// As the scenario's, for this task alone.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, PathBuf>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dconf: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub apps: Vec<Launch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Step>,
    /// Its answer, if it is a question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// Whether it cannot be done.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub infeasible: bool,
    /// The task, done.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// Other right ways to do it, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_routes: BTreeMap<String, Vec<Step>>,
    /// Attempts that must fail, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
}

/// The apps that `command` or `apps` name.
fn apps_of(command: &[String], apps: &[Launch]) -> Result<Vec<Launch>, Error> {
    match (command, apps) {
        ([], apps) => Ok(apps.to_vec()),
        (command, []) => Ok(vec![Launch::at_boot(command.to_vec())]),
        _ => Err(Error::input("`command` and `apps` cannot both be given; make the command one of the `apps`")),
    }
}

/// Refuses a name that a task cannot have.
pub fn check_task_name(name: &str) -> Result<(), Error> {
    if RESERVED.contains(&name) {
        return Err(Error::input(format!("`{name}` cannot name a task, because rea uses that name itself")));
    }
    check_name("a task", name)
}

impl Scenario {
    /// Reads and validates a scenario. Its `files` are resolved against its own folder.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let (scenario, doubts) = rea_yaml::read_stored(file, Stored::Scenario)?;
        let (mut scenario, folder) = (Self { doubts, ..scenario }, file.parent().unwrap_or(Path::new("")));
        for source in scenario.files.values_mut().chain(scenario.tasks.iter_mut().flat_map(|it| it.files.values_mut()))
        {
            *source = folder.join(&*source);
        }
        for task in &mut scenario.tasks {
            let filled = task.fill_in(folder, &scenario.files);
            filled.map_err(|problem| Error::input(format!("in the task `{}`, {problem}", task.name)).in_file(file))?;
        }
        scenario.validate().map_err(|problem| problem.in_file(file))?;
        scenario.software = read_software(scenario.base.as_deref(), &scenario.sources, &scenario.debs, folder)
            .map_err(|problem| Error::input(problem.to_string()).in_file(file))?;
        Ok(scenario)
    }

    /// The computer and the app that it asks for.
    pub fn plan(&self) -> Plan {
        let files = self.files.iter().map(|(at, source)| (source.clone(), at.clone())).collect();
        Plan {
            files,
            dconf: self.dconf.clone(),
            extra_packages: self.extra_packages.clone(),
            readers: self.readers.clone(),
            software: self.software.clone(),
            apps: self.apps.clone(),
            services: self.services.clone(),
            later: self.tasks.iter().flat_map(ScenarioTask::own_apps).map(|app| app.command).collect(),
            ..Plan::new(&self.name, self.command.clone())
        }
    }

    fn validate(&self) -> Result<(), Error> {
        check_name("a capture", &self.name)?;
        if self.apps.is_empty() && self.command.first().is_none_or(String::is_empty) {
            return Err(Error::input(
                "`command` needs the app and its arguments, as in [mousepad, Documents/todo.txt]",
            ));
        }
        Desk { apps: apps_of(&self.command, &self.apps)?, services: self.services.clone(), ..Desk::default() }
            .validate()?;
        self.extra_packages
            .iter()
            .filter(|_| self.base.is_some())
            .try_for_each(|it| rea_base::check_package_name(it))?;
        check_start(&self.files, &self.dconf, &self.setup)?;
        if self.tasks.is_empty() {
            return Err(Error::input("`tasks` needs at least one task"));
        }
        let mut names = BTreeSet::new();
        for task in &self.tasks {
            check_task_name(&task.name)?;
            task.validate().map_err(|error| error.prefixed(format!("in the task `{}`, ", task.name)))?;
            if !names.insert(&task.name) {
                return Err(Error::input(format!("two tasks are named `{}`", task.name)));
            }
        }
        Ok(())
    }
}

impl ScenarioTask {
    pub(crate) fn expected(&self) -> Result<Option<Expected>, Error> {
        Expected::of(self.answer.clone(), self.infeasible)
    }

    /// Empty if it has the scenario's.
    pub(crate) fn own_apps(&self) -> Vec<Launch> {
        apps_of(&self.command, &self.apps).unwrap_or_default()
    }

    pub(crate) fn has_own_start(&self) -> bool {
        !(self.files.is_empty() && self.dconf.is_empty() && self.setup.is_empty() && self.own_apps().is_empty())
    }

    fn validate(&self) -> Result<(), Error> {
        if self.prompt.trim().is_empty() || self.steps.is_empty() && self.expected()?.is_none() {
            return Err(Error::input("`prompt` and `steps` cannot be empty"));
        }
        self.expected()?;
        match apps_of(&self.command, &self.apps)? {
            apps if apps.is_empty() => {}
            apps => Desk { apps, ..Desk::default() }.validate()?,
        }
        check_start(&self.files, &self.dconf, &self.setup)?;
        if let Some(name) = self.other_routes.keys().find(|name| self.near_misses.contains_key(*name)) {
            return Err(Error::input(format!("`{name}` names both another route and a near miss")));
        }
        for (name, steps) in self.other_routes.iter().chain(&self.near_misses) {
            check_name("a take", name)?;
            if name == "seed" && self.has_own_start() {
                return Err(Error::input("`seed` names the task's own start, so it cannot name a take"));
            }
            check_steps(steps).map_err(|error| error.prefixed(format!("in `{name}`, ")))?;
        }
        check_steps(&self.steps)
    }
}

fn check_start(
    files: &BTreeMap<String, PathBuf>,
    dconf: &BTreeMap<String, String>,
    setup: &[Step],
) -> Result<(), Error> {
    for (at, source) in files {
        typed_path(at).map_err(|error| error.prefixed("in `files`, "))?;
        source.metadata().map_err(|cause| {
            Error::input(format!("in `files`, {} cannot be read: {cause}", source.display()))
                .hint("an entry is `path in the home: source`")
        })?;
    }
    let is_key = |key: &str| {
        key.starts_with('/') && !key.ends_with('/') && !key.contains("//") && !key.contains(['\n', '=', '[', ']'])
    };
    if let Some((key, _)) = dconf.iter().find(|(key, value)| !is_key(key) || value.contains('\n')) {
        return Err(Error::input(format!(
            "in `dconf`, `{key}` needs to be a full key path such as /org/gtk/a-key, with a value on one line"
        )));
    }
    check_steps(setup).map_err(|error| error.prefixed("in `setup`, "))
}

/// Finds a bad key, character or point before any app is started.
pub(crate) fn check_steps(steps: &[Step]) -> Result<(), Error> {
    let check = |step: &Step| {
        step.hold.as_deref().map(Chord::parse).transpose()?;
        match &step.action {
            Action::Key(chord) => Chord::parse(chord).map(drop),
            Action::Type(text) => text.chars().try_for_each(|letter| Key::of_char(letter).map(drop)),
            Action::IfWindow { then, .. } => check_steps(then),
            _ if step.within.is_some() => Ok(()),
            Action::Click { at, .. } | Action::Scroll { at, .. } | Action::Move(at) => check_point(*at),
            Action::Drag { path, .. } => path.iter().copied().try_for_each(check_point),
            _ => Ok(()),
        }
    };
    steps
        .iter()
        .enumerate()
        .try_for_each(|(at, step)| check(step).map_err(|error| error.prefixed(format!("step {}: ", at + 1))))
}
