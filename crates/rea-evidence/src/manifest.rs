//! A capture's manifest. `docs/capture-format.md` describes it for readers outside rea.

use std::collections::{BTreeMap, BTreeSet};

use rea_core::Stored;
use serde::{Deserialize, Serialize};

use crate::{After, Chain, Checkpoint, Desk, Expected, NamedReader, Software, Window, World};

/// Everything a capture knows, apart from the content that it names by digest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub(crate) format: u64,
    /// The name of the capture and of the environment made from it.
    pub name: String,
    /// False while recording, and after a recording that failed or was interrupted, until one finishes.
    pub complete: bool,
    /// When the recording began, in seconds since 1970.
    pub recorded_at: u64,
    /// The command that starts the app, run from the home. With several apps, that of the app with the focus.
    pub command: Vec<String>,
    /// The package that installs the app, if there is one.
    pub package: Option<Package>,
    /// Packages that the author says the app needs, though it does not depend on them.
    pub extra_packages: Vec<String>,
    /// The programs that read files which rea does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<NamedReader>,
    /// The base that the apps were installed in, and any vendors' repositories and `.deb` files.
    #[serde(flatten)]
    pub software: Software,
    /// The date, the time zone and the screen that the computer was set to.
    #[serde(flatten)]
    pub world: World,
    /// The packages of the other apps and the services, plus packages that the apps used but a bundle's base lacks.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub other_packages: BTreeSet<String>,
    /// Versions by package name: of every package in the base or, with no base, of the apps' dependencies.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub versions: BTreeMap<String, String>,
    /// The archive that each of [`Self::packages`] came from, such as `Debian`, or `local` if it is in no archive.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub origins: BTreeMap<String, String>,
    /// The apps and services that run. `None` if `command` is the only one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    desk: Option<Desk>,
    /// By task name, the apps and services of each task that has its own seed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own_starts: BTreeMap<String, Desk>,
    /// By task name, how each task that starts from the end of another does.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub after: BTreeMap<String, After>,
    /// By task name, the links of each task that is a chain.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub chains: BTreeMap<String, Chain>,
    /// By task name, the right reply to each question and each impossible task.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub expected: BTreeMap<String, Expected>,
    /// The system that the app came from.
    pub distribution: Distribution,
    /// The host name, user and home of the computer that the app ran in.
    pub computer: Identity,
    /// The window that shows the app is ready, once the seed has been proven to start.
    pub main_window: Option<Window>,
    /// The tasks that were recorded.
    pub tasks: Vec<TaskRecord>,
    /// The checkpoints in order: `before`, `seed`, then one for each take.
    pub checkpoints: Vec<Checkpoint>,
    /// By name, for each checkpoint that a scenario made, the digest of what the scenario said for it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scripted: BTreeMap<String, String>,
    /// Every file that the app opened or ran; those in the home start with `~/`.
    pub opened: BTreeSet<String>,
    /// What an author should know about this recording.
    pub notes: Vec<String>,
}

impl Manifest {
    /// The manifest of a recording that is about to begin.
    pub fn new(name: String, command: Vec<String>, distribution: Distribution, computer: Identity) -> Self {
        Self {
            software: Software::default(),
            world: World::default(),
            other_packages: BTreeSet::new(),
            versions: BTreeMap::new(),
            origins: BTreeMap::new(),
            desk: None,
            own_starts: BTreeMap::new(),
            after: BTreeMap::new(),
            chains: BTreeMap::new(),
            expected: BTreeMap::new(),
            format: Stored::Capture.format(),
            name,
            complete: false,
            recorded_at: std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()),
            command,
            package: None,
            extra_packages: Vec::new(),
            readers: Vec::new(),
            distribution,
            computer,
            main_window: None,
            tasks: Vec::new(),
            checkpoints: Vec::new(),
            scripted: BTreeMap::new(),
            opened: BTreeSet::new(),
            notes: Vec::new(),
        }
    }

    /// The app's package, and those that it needs but does not depend on.
    pub fn packages(&self) -> impl Iterator<Item = &str> {
        let app = self.package.iter().map(|package| &package.name);
        app.chain(&self.extra_packages).chain(&self.other_packages).map(String::as_str)
    }

    /// Returns the apps and services that run in the computer.
    pub fn desk(&self) -> Desk {
        match &self.desk {
            Some(desk) => desk.clone(),
            None => Desk { windows: Vec::from_iter(self.main_window.clone()), ..Desk::of(self.command.clone()) },
        }
    }

    /// Sets the apps and services that run, and updates `command` and `main_window` to match.
    pub fn set_desk(&mut self, desk: Desk) {
        self.command = desk.focused();
        self.main_window = desk.windows.last().cloned();
        self.desk = if desk.is_plain() { None } else { Some(desk) };
    }

    /// The tasks and chains that depend on the demonstration of `task`: those after it, those after them, and so on.
    pub fn all_followers(&self, task: &str) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![task];
        while let Some(earlier) = waiting.pop() {
            let after = self.after.iter().filter(|(_, after)| after.task == earlier).map(|(name, _)| name);
            let chains = self.chains.iter().filter(|(_, chain)| chain.of.iter().any(|link| link == earlier));
            for name in after.chain(chains.map(|(name, _)| name)) {
                if found.insert(name.clone()) {
                    waiting.push(name);
                }
            }
        }
        found
    }

    /// The name of the checkpoint that a task starts from.
    pub fn seed_of(&self, task: &str) -> String {
        if self.own_starts.contains_key(task) { format!("{task}.seed") } else { "seed".into() }
    }
}

/// An installed package.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Package {
    /// The package's name.
    pub name: String,
    /// The installed version, as dpkg gives it.
    pub version: String,
    /// The Debian architecture, such as `amd64`.
    pub architecture: String,
    /// The package's one-line description.
    pub summary: String,
    /// The licences that its copyright file names.
    pub licenses: Vec<String>,
}

/// A system, as `/etc/os-release` names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distribution {
    /// The distribution's short name, such as `debian`.
    pub id: String,
    /// The release number, such as `13`.
    pub version: String,
    /// The distribution's name as it is shown to people.
    pub name: String,
}

/// The names that a computer showed to its app, which the app may have written into its files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Whether the computer ran in the sandbox.
    pub sandboxed: bool,
    /// The host name.
    pub host: String,
    /// The user's login name.
    pub user: String,
    /// The absolute path of the home, as the app saw it.
    pub home: String,
    /// The name of the window manager.
    pub window_manager: String,
}

/// A task's name and the words that an agent will be given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskRecord {
    /// The task's name, which is also the name of its first right take.
    pub name: String,
    /// The instruction that an agent is given.
    pub prompt: String,
}
