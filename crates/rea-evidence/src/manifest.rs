//! A capture's manifest. `docs/capture-format.md` describes it for readers outside rea.

use std::collections::{BTreeMap, BTreeSet};

use rea_core::Stored;
use serde::{Deserialize, Serialize};

use crate::{Action, Desk, Expected, Software, Step};

/// Everything a capture knows, apart from the content that it names by digest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub(crate) format: u64,
    /// The name of the capture and of the environment made from it.
    pub name: String,
    /// False while recording, and for good if the recording was interrupted.
    pub complete: bool,
    /// When the recording began, in seconds since 1970.
    pub recorded_at: u64,
    /// What starts the app, from the home. Of several, it is the one that has the focus.
    pub command: Vec<String>,
    /// The package that holds the app, if one does.
    pub package: Option<Package>,
    /// Packages that the author says the app needs, though it does not depend on them.
    pub extra_packages: Vec<String>,
    /// The programs that read files which rea does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<crate::NamedReader>,
    /// The base, and vendors' packages.
    #[serde(flatten)]
    pub software: Software,
    /// The packages of the other apps and the services, and those that the apps used and a bundle's base lacks.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub other_packages: BTreeSet<String>,
    /// The version of every package in a base, or else of those that the apps depend on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub versions: BTreeMap<String, String>,
    /// Whose archive each of [`Self::packages`] is in, such as `Debian`. It is `local` for one that is in none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub origins: BTreeMap<String, String>,
    /// What runs, if that is more than `command`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    desk: Option<Desk>,
    /// What runs for each task that has a seed of its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own_starts: BTreeMap<String, Desk>,
    /// What each question and each impossible task wants to be told.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub expected: BTreeMap<String, Expected>,
    /// The system that the app came from.
    pub distribution: Distribution,
    /// The computer that it ran in.
    pub computer: Identity,
    /// The window that shows the app is ready, once the seed has been proven to start.
    pub main_window: Option<Window>,
    /// The tasks that were shown.
    pub tasks: Vec<TaskRecord>,
    /// `before`, `seed`, then one for each take.
    pub checkpoints: Vec<Checkpoint>,
    /// Every file that the app opened or ran; those in the home start with `~/`.
    pub opened: BTreeSet<String>,
    /// What an author should know about this recording.
    pub notes: Vec<String>,
}

impl Manifest {
    /// The manifest of a recording that is about to begin.
    pub fn new(name: String, command: Vec<String>, distribution: Distribution, computer: Identity) -> Self {
        let (software, other_packages, versions, origins, desk, own_starts, expected) = Default::default();
        Self {
            software,
            other_packages,
            versions,
            origins,
            desk,
            own_starts,
            expected,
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
            opened: BTreeSet::new(),
            notes: Vec::new(),
        }
    }

    /// The app's package, and those that it needs but does not depend on.
    pub fn packages(&self) -> impl Iterator<Item = &str> {
        let own = self.package.iter().map(|package| &package.name);
        own.chain(&self.extra_packages).chain(&self.other_packages).map(String::as_str)
    }

    /// What runs in the computer.
    pub fn desk(&self) -> Desk {
        let plain = || Desk { windows: Vec::from_iter(self.main_window.clone()), ..Desk::of(self.command.clone()) };
        self.desk.clone().unwrap_or_else(plain)
    }

    /// Sets that, and with it `command` and `main_window`.
    pub fn set_desk(&mut self, desk: Desk) {
        (self.command, self.main_window) = (desk.focused(), desk.windows.last().cloned());
        self.desk = Some(desk).filter(|it| !it.is_plain());
    }

    /// The name of the checkpoint that a task starts from.
    pub fn seed_of(&self, task: &str) -> String {
        if self.own_starts.contains_key(task) { format!("{task}.seed") } else { "seed".into() }
    }
}

/// An installed package.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub architecture: String,
    /// The package's one-line description.
    pub summary: String,
    /// The licences that its copyright file names.
    pub licenses: Vec<String>,
}

/// A system, as `/etc/os-release` names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Distribution {
    pub id: String,
    pub version: String,
    pub name: String,
}

/// The names that a computer showed to its app, which the app may have written into its files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Identity {
    pub sandboxed: bool,
    pub host: String,
    pub user: String,
    pub home: String,
    pub window_manager: String,
}

/// A task's name and the words that an agent will be given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct TaskRecord {
    pub name: String,
    pub prompt: String,
}

/// What a checkpoint stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The starting files, before the app first ran.
    Before,
    /// The state every attempt starts from.
    Seed,
    /// The task, done.
    Right,
    /// A near miss.
    Wrong,
    /// The app was started and nothing was edited.
    Idle,
}

/// A state, and what led to it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Its name in `CAPTURE@CHECKPOINT`.
    pub name: String,
    /// What it stands for.
    pub role: Role,
    /// The task that it is a take of.
    pub task: Option<String>,
    /// The digest of its list of files.
    pub tree: String,
    /// The digest of a PNG of the screen.
    pub screenshot: Option<String>,
    /// What happened from the app's start until then.
    #[serde(flatten)]
    pub activity: Activity,
}

impl Checkpoint {
    /// The name of a take of `task` that rea made by experiment. No label of an author's gives such a name.
    pub fn experiment_name(task: &str, label: &str) -> String {
        format!("{task}.auto.{label}")
    }

    /// Whether rea made it by experiment.
    pub fn is_experiment(&self) -> bool {
        self.name.matches('.').count() == 2
    }

    /// Whether it is a take of `task` with `role`. An idle take is one of every task.
    pub fn is_take(&self, task: &str, role: Role) -> bool {
        self.role == role && self.task.as_deref().is_none_or(|own| own == task)
    }
}

/// What happened in one run of the app. Times are milliseconds since it was started.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Activity {
    /// The input, with the waits that make it repeatable.
    pub steps: Vec<Step>,
    /// When the app was ready for input.
    pub ready_ms: u64,
    /// When the last input was given.
    pub last_input_ms: u64,
    /// Each window as it opened, changed and closed.
    pub windows: Vec<WindowEvent>,
    /// The paths in the home that were written or removed, each with the last time.
    pub written: Vec<Write>,
    /// Each change to a dconf key.
    pub dconf: Vec<DconfChange>,
}

impl Activity {
    /// The last write to a path that `matters`, and how many milliseconds after the last input it came.
    pub fn last_write(&self, matters: impl Fn(&str) -> bool) -> Option<(&str, u64)> {
        let last = self.written.iter().filter(|write| matters(&write.path)).max_by_key(|write| write.at_ms)?;
        Some((&last.path, last.at_ms.saturating_sub(self.last_input_ms)))
    }

    /// The texts that were typed.
    pub fn typed(&self) -> Vec<String> {
        let text = |step: &Step| if let Action::Type(text) = &step.action { Some(text.clone()) } else { None };
        self.steps.iter().filter_map(text).collect()
    }
}

/// A top-level window.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The second `WM_CLASS` string.
    pub class: String,
    /// The first `WM_CLASS` string.
    pub instance: String,
    /// Its `_NET_WM_WINDOW_TYPE` in lower case, such as `normal` or `dialog`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its title.
    pub title: String,
}

/// A window opened, changed or closed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct WindowEvent {
    pub at_ms: u64,
    /// `opened`, `changed` or `closed`.
    pub event: String,
    #[serde(flatten)]
    pub window: Window,
}

/// A path in the home was written or removed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Write {
    pub at_ms: u64,
    pub path: String,
}

/// A dconf key took a value, in GVariant text, or was reset.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct DconfChange {
    pub at_ms: u64,
    pub key: String,
    pub value: Option<String>,
}
