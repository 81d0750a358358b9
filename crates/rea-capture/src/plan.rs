//! What to record: the apps, their packages and their starting files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rea_computer::System;
use rea_core::{Error, Limits, Progress, relative_path};
use rea_evidence::{Desk, Launch, NamedReader, Software, State, World};

/// The app to record, and what its home starts with.
#[derive(Debug, Clone)]
pub struct Plan {
    /// The name of the capture.
    pub name: String,
    /// The command that starts the app, run from the home.
    pub command: Vec<String>,
    /// A folder whose contents the home starts with.
    pub home: Option<PathBuf>,
    /// Each file or folder to add, and its path in the home.
    pub files: Vec<(PathBuf, String)>,
    /// More starting files, already at their paths in the home.
    pub contents: Vec<State>,
    /// The dconf settings to load: values in GVariant text, by full key path.
    pub dconf: BTreeMap<String, String>,
    /// Packages that the app needs but does not depend on.
    pub extra_packages: Vec<String>,
    /// The programs that read files which rea does not know.
    pub readers: Vec<NamedReader>,
    /// The base to install the apps in, and any vendors' repositories and `.deb` files.
    pub software: Software,
    /// The computer's date, time zone and screen.
    pub world: World,
    /// Several apps, in place of `command`.
    pub apps: Vec<Launch>,
    /// Programs with no window, which start first.
    pub services: Vec<Vec<String>>,
    /// The commands that tasks with their own start will run.
    pub(crate) task_commands: Vec<Vec<String>>,
}

impl Plan {
    /// Returns a plan for a single app in an empty home.
    pub fn new(name: &str, command: Vec<String>) -> Self {
        Self {
            name: name.to_owned(),
            command,
            home: None,
            files: Vec::new(),
            contents: Vec::new(),
            dconf: BTreeMap::new(),
            extra_packages: Vec::new(),
            readers: Vec::new(),
            software: Software::default(),
            world: World::default(),
            apps: Vec::new(),
            services: Vec::new(),
            task_commands: Vec::new(),
        }
    }

    /// Returns the apps and services to run. `command`, if it is given, becomes the last app.
    pub fn desk(&self) -> Desk {
        let mut apps = self.apps.clone();
        if !self.command.is_empty() || apps.is_empty() {
            apps.push(Launch::at_boot(self.command.clone()));
        }
        Desk { apps, services: self.services.clone(), windows: Vec::new() }
    }

    /// Lists the programs that start at boot, separated by commas, for a progress message.
    pub fn programs(&self) -> String {
        Vec::from_iter(self.desk().booted().filter_map(|command| command.first().cloned())).join(", ")
    }

    /// Returns `system` on a root that has the plan's packages, which is built if need be.
    pub fn provide(&self, system: &System, progress: &dyn Progress) -> Result<System, Error> {
        let (system, _) = self.install(system, progress)?;
        Ok(system)
    }

    /// Returns `system` on a root that has the plan's packages, and the names of those packages. If the plan has a base
    /// but names no packages, each program that the base lacks is assumed to be a package's name.
    pub(crate) fn install(&self, system: &System, progress: &dyn Progress) -> Result<(System, Vec<String>), Error> {
        let provide =
            |names: &[String]| rea_base::provide(system, &self.software, names.iter().map(String::as_str), progress);
        let provided = provide(&self.extra_packages)?;
        if provided.base.is_none() || !self.extra_packages.is_empty() {
            return Ok((provided, self.extra_packages.clone()));
        }
        let desk = self.desk();
        let programs = desk.commands().chain(&self.task_commands).filter_map(|command| command.first());
        let lacking: BTreeSet<&String> =
            programs.filter(|program| !program.contains('/') && provided.find(program).is_none()).collect();
        let lacking: Vec<String> = lacking.into_iter().cloned().collect();
        Ok((provide(&lacking)?, lacking))
    }

    /// Returns the states to lay in the home, in order: `home`, `files`, then `contents`.
    pub(crate) fn starting_files(&self, limits: &Limits) -> Result<Vec<State>, Error> {
        let mut states = Vec::new();
        if let Some(home) = &self.home {
            states.push(State::of_folder(home, limits)?);
        }
        for (source, at) in &self.files {
            states.push(State::placed(source, &relative_path(at)?, limits)?);
        }
        states.extend(self.contents.iter().cloned());
        Ok(states)
    }
}
