//! The fields of a [`Session`], and the operations that its setup and its takes share.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use rea_computer::{Computer, Hour, Packages};
use rea_core::{Error, Limits};
use rea_evidence::{After, CaptureWriter, Desk, Manifest, State, Step};

use crate::player::Player;
use crate::run::{AppRun, Starting, ready_windows};
use crate::software::OriginQueries;
use crate::stills::Camera;

/// A capture that is being recorded.
pub struct Session {
    pub(crate) computer: Arc<Computer>,
    /// The player that records the current run, if there is one. It is locked because a person's input arrives on
    /// another thread.
    pub(crate) recording: Arc<Mutex<Option<Player>>>,
    pub(super) writer: CaptureWriter,
    pub(super) packages: Packages,
    pub(super) limits: Limits,
    /// The state that the next run starts from: the starting files during the setup, and the seed after it.
    pub(super) start: State,
    /// The apps and services that the next run starts. Its `windows` is empty during a setup.
    pub(super) desk: Desk,
    /// The task that `start` and `desk` belong to. `None` while they are the ones that all tasks share.
    pub(super) owner: Option<String>,
    /// The seeds so far, by the names of their checkpoints.
    pub(super) seeds: BTreeMap<String, State>,
    /// The name of the task that the next take is for.
    pub(super) task: Option<String>,
    pub(super) origins: OriginQueries,
    /// The app's latest launch. `None` before the first launch, and after one that failed.
    pub(super) run: Option<AppRun>,
    /// Whether the app is running from the seed and has had no input.
    pub(super) fresh: bool,
    /// The checkpoint of the take that the running app has just ended, if it has had no input since.
    pub(super) ended: Option<String>,
    /// What the seed that is being set up follows, if it is the end of another task.
    pub(super) following: Option<Following>,
}

/// The end of a task, as the start of another.
pub(super) struct Following {
    pub(super) after: After,
    pub(super) end: State,
}

impl Session {
    /// Returns a session in which no app has been launched yet.
    pub(super) fn new(
        computer: Arc<Computer>,
        writer: CaptureWriter,
        packages: Packages,
        limits: Limits,
        start: State,
    ) -> Self {
        Self {
            desk: writer.manifest.desk(),
            computer,
            recording: Arc::default(),
            writer,
            packages,
            limits,
            start,
            owner: None,
            seeds: BTreeMap::new(),
            task: None,
            origins: OriginQueries::default(),
            run: None,
            fresh: false,
            ended: None,
            following: None,
        }
    }
    /// The computer, for looking at its screen.
    pub fn computer(&self) -> &Arc<Computer> {
        &self.computer
    }

    /// The manifest of what has been recorded so far.
    pub fn manifest(&self) -> &Manifest {
        &self.writer.manifest
    }

    /// The seed, once it has been taken.
    pub fn seed(&self) -> Option<&State> {
        self.manifest().main_window.is_some().then_some(&self.start)
    }

    pub(super) fn player(&self) -> MutexGuard<'_, Option<Player>> {
        self.recording.lock()
    }

    /// Adds a note for the author to the manifest, unless it is there already.
    pub(super) fn note(&mut self, note: String) {
        if !self.manifest().notes.contains(&note) {
            self.writer.manifest.notes.push(note);
        }
    }

    /// Whether a seed is being set up: the first, or a task's own.
    pub fn is_in_setup(&self) -> bool {
        self.desk.windows.is_empty()
    }

    /// Stops recording, makes `state` the home, and starts the apps with tracing.
    pub(super) fn launch(&mut self, state: &State, hour: Hour) -> Result<(), Error> {
        *self.player() = None;
        self.run = None;
        self.fresh = false;
        self.ended = None;
        let expected = &ready_windows(&self.desk, &self.manifest().computer);
        let starting = Starting { desk: &self.desk, expected, traced: true, hour };
        let run = AppRun::start(&self.computer, state, &starting, self.limits)?;
        if !run.is_traced {
            self.note("This machine forbids tracing, so the files that the app opened were not recorded.".into());
        }
        self.run = Some(run);
        Ok(())
    }

    pub(super) fn run(&self) -> Result<&AppRun, Error> {
        self.run.as_ref().ok_or_else(not_recording)
    }

    /// Starts recording input, with an empty list of steps.
    pub(super) fn record(&mut self) -> Result<(), Error> {
        let mut player = Player::new(self.computer.clone(), self.limits)?;
        player.journal.camera = Some(Camera::default());
        *self.player() = Some(player);
        self.fresh = false;
        self.ended = None;
        Ok(())
    }

    /// Performs and records steps, in the setup or in a take.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        self.player().as_mut().ok_or_else(not_recording)?.play(steps)
    }

    /// Fails if the app has crashed.
    pub fn check_crash(&self) -> Result<(), Error> {
        crate::lifecycle::check_crash(&self.computer)
    }

    pub(super) fn stop_recording(&mut self) -> Result<Player, Error> {
        self.player().take().ok_or_else(not_recording)
    }
}

pub(super) fn not_recording() -> Error {
    Error::input("no take is being recorded")
}
