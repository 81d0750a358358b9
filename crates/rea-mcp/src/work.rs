//! The state that the build tools share.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rea_capture::Session;
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits};
use rea_evidence::{Capture, Role, TaskRecord};
use rea_tools::desktop::Desktop;

use crate::folders::Folders;

/// A take that is being recorded.
#[derive(Clone)]
pub(crate) struct OpenTake {
    pub(crate) task: TaskRecord,
    pub(crate) role: Role,
    /// Whether this take replaces all earlier takes of its task when it ends.
    pub(crate) replaces: bool,
}

/// The environment that is being built, and how far the work on it has come.
pub(crate) struct Work {
    pub(crate) system: System,
    pub(crate) folders: Folders,
    pub(crate) limits: Limits,
    pub(crate) desktop: Desktop,
    /// The environment's name. `None` until `start_computer` has been called.
    pub(crate) name: Option<String>,
    /// The recording session, while a computer is running.
    pub(crate) session: Option<Session>,
    pub(crate) take: Option<OpenTake>,
    /// The tasks that have a take newer than their draft.
    pub(crate) undrafted: BTreeSet<String>,
    /// Whether a task has been drafted or revised since the last export.
    pub(crate) unexported: bool,
    /// The bundles that this server wrote, and so may replace.
    pub(crate) exported: BTreeSet<PathBuf>,
}

impl Work {
    pub(crate) fn new(system: System, folders: Folders, limits: Limits) -> Self {
        Self {
            system,
            folders,
            limits,
            desktop: Desktop::default(),
            name: None,
            session: None,
            take: None,
            undrafted: BTreeSet::new(),
            unexported: false,
            exported: BTreeSet::new(),
        }
    }

    /// Turns to the environment called `name`, and forgets what the previous one had left to draft or export.
    pub(crate) fn switch_to(&mut self, name: String) {
        self.name = Some(name);
        self.undrafted.clear();
        self.unexported = false;
    }

    /// Returns the usual next step at this point of the work, for a reply or an error with no more specific one.
    pub(crate) fn next(&self) -> &'static str {
        match (&self.name, &self.session, &self.take) {
            (None, ..) => "call start_computer",
            (_, Some(session), _) if session.is_in_setup() => "finish the setup, save, and call take_seed",
            (.., Some(_)) => "finish the task, save, and call end_take; start_take starts over",
            _ if !self.undrafted.is_empty() => "call draft, or start_take for another take",
            _ => "call start_take to record a task, or draft, review, export and witness in that order",
        }
    }

    /// Returns the error for a tool that was called at the wrong time, with the usual next step as its hint.
    pub(crate) fn out_of_order(&self, problem: &str) -> Error {
        Error::new(ErrorKind::OutOfOrder, problem).hint(self.next())
    }

    pub(crate) fn name(&self) -> Result<&str, Error> {
        self.name.as_deref().ok_or_else(|| self.out_of_order("no environment is being built"))
    }

    pub(crate) fn capture_dir(&self) -> Result<PathBuf, Error> {
        self.folders.capture(self.name()?)
    }

    /// Returns the path of a task's YAML file, which need not exist yet.
    pub(crate) fn task_file(&self, task: &str) -> Result<PathBuf, Error> {
        rea_capture::check_task_name(task).map_err(|error| error.only_hint("give another `task`"))?;
        Ok(self.capture_dir()?.join(format!("tasks/{task}.yaml")))
    }

    /// Returns the path of a task's YAML file. Fails unless it was drafted after its last take.
    pub(crate) fn drafted_file(&self, task: &str) -> Result<PathBuf, Error> {
        let file = self.task_file(task)?;
        if !file.exists() || self.undrafted.contains(task) {
            let problem = format!("the task {task} has not been drafted since its last take");
            return Err(self.out_of_order(&problem).only_hint("call draft"));
        }
        Ok(file)
    }

    pub(crate) fn session(&mut self) -> Result<&mut Session, Error> {
        let error = self.out_of_order("no computer is running");
        self.session.as_mut().ok_or(error)
    }

    /// Stops the computer and opens the finished capture. Fails if a take is open, or if no task has been recorded.
    pub(crate) fn sealed_capture(&mut self) -> Result<Capture, Error> {
        let dir = self.capture_dir()?;
        if self.take.is_some() {
            return Err(self.out_of_order("a take is open").only_hint("call end_take to keep it, or stop to drop it"));
        }
        if Capture::open(&dir)?.manifest().tasks.is_empty() {
            return Err(self.out_of_order("no task has been recorded"));
        }
        self.stop_computer()?;
        Capture::open(&dir)
    }

    /// Stops the computer and drops any open take. The capture is sealed, or is deleted if it has no seed.
    pub(crate) fn stop_computer(&mut self) -> Result<(), Error> {
        self.take = None;
        match self.session.take() {
            Some(session) if session.seed().is_some() => drop(session.finish()?),
            Some(session) => {
                self.name = None;
                session.discard()?;
            }
            None => {}
        }
        Ok(())
    }
}
