//! What every part of the studio works with.

use std::path::PathBuf;

use rea_build::Reviewer;
use rea_computer::System;
use rea_core::{Error, Limits};
use rea_episodes::Effort;
use serde::{Deserialize, Serialize};

use crate::folder::{Folder, task_file};
use crate::jobs::{Job, Jobs};

pub(crate) struct Shared {
    pub(crate) folder: Folder,
    pub(crate) jobs: Jobs,
    pub(crate) system: System,
    pub(crate) reviewer: Option<Reviewer>,
    pub(crate) limits: Limits,
}

/// A task, as the page names it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TaskName {
    /// The path in the folder of the task's capture or, if it has none there, of its bundle.
    pub(crate) place: String,
    pub(crate) task: String,
}

impl Shared {
    /// This machine, for work that stopping `job` ends.
    pub(crate) fn system_for(&self, job: &Job) -> System {
        System { cancel: job.cancel.clone(), ..self.system.clone() }
    }

    pub(crate) fn effort<'a>(&self, job: &'a Job) -> Effort<'a> {
        Effort { progress: job, cancel: &job.cancel, jobs: self.system.jobs, limits: self.limits }
    }

    pub(crate) fn reviewer(&self) -> Result<Reviewer, Error> {
        let none = || Error::input("the studio has no reviewer").hint("start it with --reviewer COMMAND");
        self.reviewer.clone().ok_or_else(none)
    }

    /// The path of a task's file, which need not exist yet.
    pub(crate) fn task_file(&self, name: &TaskName) -> Result<PathBuf, Error> {
        task_file(&self.folder.resolve(&name.place)?, &name.task)
    }
}
