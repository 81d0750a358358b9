//! One recording, from the starting files to the sealed capture. Scenarios, people and agents all drive this.

mod own_start;
mod setup;
mod software;
mod start;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use rea_computer::{Computer, Packages};
use rea_core::{Error, ErrorKind, Limits, check_name};
use rea_evidence::{Capture, CaptureWriter, Desk, Expected, Manifest, Role, State, Step, TaskRecord};

use crate::run::{AppRun, Starting};
use crate::snapshot::snapshot;
use crate::{Player, Take, check_task_name, ready_windows};

pub(crate) use self::software::check_installed;
pub use self::software::system_of;
pub use self::start::Plan;
pub(crate) use self::start::load_dconf;

/// The player of the run that is being recorded, if one is. A person's input arrives on another thread.
pub(crate) type Recording = Arc<Mutex<Option<Player>>>;

/// A capture that is being recorded.
pub struct Session {
    pub(crate) computer: Arc<Computer>,
    pub(crate) recording: Recording,
    writer: CaptureWriter,
    packages: Packages,
    limits: Limits,
    /// What the next run starts from: the starting files, and later the seed.
    start: State,
    /// What the next run starts. It has no windows during a setup.
    desk: Desk,
    /// The task that those two are of, unless they are the ones that tasks share.
    owner: Option<String>,
    /// The seeds so far, by the names of their checkpoints.
    seeds: BTreeMap<String, State>,
    /// The task that the next take is of.
    task: Option<String>,
    origins: software::Asking,
    /// The app's last launch, if that went well.
    run: Option<AppRun>,
    /// Whether the app is running from the seed and has had no input.
    fresh: bool,
}

impl Session {
    /// The computer, for looking at its screen.
    pub fn computer(&self) -> &Arc<Computer> {
        &self.computer
    }

    /// What has been recorded so far.
    pub fn manifest(&self) -> &Manifest {
        &self.writer.manifest
    }

    /// The seed, once it has been taken.
    pub fn seed(&self) -> Option<&State> {
        self.manifest().main_window.as_ref().map(|_| &self.start)
    }

    fn player(&self) -> MutexGuard<'_, Option<Player>> {
        self.recording.lock()
    }

    fn note(&mut self, note: String) {
        if !self.manifest().notes.contains(&note) {
            self.writer.manifest.notes.push(note);
        }
    }

    /// Whether a seed is being set up: the first, or a task's own.
    pub fn is_in_setup(&self) -> bool {
        self.desk.windows.is_empty()
    }

    fn launch(&mut self, state: &State) -> Result<(), Error> {
        *self.player() = None;
        (self.run, self.fresh) = (None, false);
        let expected = &ready_windows(&self.desk, &self.manifest().computer);
        let starting = Starting { desk: &self.desk, expected, traced: true, env: Vec::new() };
        let run = AppRun::start(&self.computer, state, &starting, self.limits)?;
        if !run.is_traced {
            self.note("This machine forbids tracing, so the files that the app opened were not recorded.".into());
        }
        self.run = Some(run);
        Ok(())
    }

    fn run(&self) -> Result<&AppRun, Error> {
        self.run.as_ref().ok_or_else(not_recording)
    }

    fn record(&mut self) -> Result<(), Error> {
        *self.player() = Some(Player::new(self.computer.clone(), self.limits)?);
        self.fresh = false;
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

    fn stop_recording(&mut self) -> Result<Player, Error> {
        self.player().take().ok_or_else(not_recording)
    }

    /// Starts the app from the seed, and records what is done to it.
    pub fn begin_take(&mut self) -> Result<(), Error> {
        if self.is_in_setup() {
            return Err(Error::input("a take starts from the seed, which has not been taken"));
        }
        if !self.fresh {
            self.launch(&self.start.clone())?;
        }
        self.record()
    }

    /// The home as it is now, once its files hold still. The recording goes on.
    pub fn peek(&self) -> Result<State, Error> {
        let last_input = self.player().as_ref().map(|it| it.journal.last_input);
        let keep = |home| self.writer.store(&home);
        Ok(snapshot(&self.computer, &self.limits, last_input.unwrap_or_else(Instant::now), keep)?.0)
    }

    /// Ends the take once its files hold still. If that is interrupted, the take goes on.
    pub fn end_take(&mut self, role: Role) -> Result<Take, Error> {
        if self.is_in_setup() {
            return Err(not_recording());
        }
        // Finding an answer need not write anything.
        let is_told = self.task.as_ref().is_some_and(|task| self.manifest().expected.contains_key(task));
        let role = if is_told { Role::Idle } else { role };
        let mut player = self.stop_recording()?;
        let ended = self.run()?.end(&mut player, &self.start, role, &self.writer);
        let ended = ended.and_then(|take| self.note_opened().map(|()| take));
        if ended.as_ref().is_err_and(|error| error.is(ErrorKind::Interrupted)) {
            *self.player() = Some(player);
        }
        ended
    }

    /// Makes a task a question or an impossible one, or with `None` one to do.
    pub fn expect(&mut self, task: &str, expected: Option<Expected>) {
        self.writer.manifest.expected.remove(task);
        self.writer.manifest.expected.extend(expected.map(|it| (task.to_owned(), it)));
    }

    /// Leaves a task and its takes out of the capture, from when it is next sealed.
    pub fn forget(&mut self, task: &str) {
        self.writer.manifest.tasks.retain(|known| known.name != task);
        self.writer.manifest.checkpoints.retain(|it| it.task.as_deref() != Some(task) || it.role == Role::Seed);
        let names = [format!("`{task}`"), format!("`{task}.")];
        self.writer.manifest.notes.retain(|note| !names.iter().any(|name| note.contains(name)));
    }

    pub(crate) fn roll_back(&mut self, earlier: Manifest) {
        self.writer.manifest = earlier;
    }

    /// Seals a take into the capture, and returns the name of its checkpoint. `label` tells it from the task's others.
    pub fn keep(&mut self, take: &Take, role: Role, task: &TaskRecord, label: Option<&str>) -> Result<String, Error> {
        check_task_name(&task.name).and(label.map_or(Ok(()), |label| check_name("a take", label)))?;
        let base = match (role, label) {
            (Role::Right, _) if !self.manifest().checkpoints.iter().any(|it| it.is_take(&task.name, role)) => {
                task.name.clone()
            }
            (_, Some(label)) => format!("{}.{label}", task.name),
            (Role::Right, None) => format!("{}.again", task.name),
            (Role::Idle, None) => "idle".to_owned(),
            _ => format!("{}.near-miss", task.name),
        };
        let names = (1..).map(|number| if number == 1 { base.clone() } else { format!("{base}-{number}") });
        let mut free =
            names.filter(|name| self.manifest().checkpoints.iter().all(|checkpoint| checkpoint.name != *name));
        let name = free.next().expect("the numbers do not run out");
        if self.manifest().tasks.iter().all(|known| known.name != task.name) {
            self.writer.manifest.tasks.push(task.clone());
        }
        // One of the person's is named before any of the app's own.
        if let Some(path) = take.unclosed.iter().min_by_key(|path| rea_core::is_hidden(path)) {
            let more = if take.unclosed.len() > 1 { " and other files" } else { "" };
            self.note(format!("The app keeps {path}{more} open for writing, so in a take it may be half written."));
        }
        for title in take.left_open.iter().filter(|_| role == Role::Right) {
            self.note(format!("The dialog {title:?} was still open when `{name}` ended. Was the task finished?"));
        }
        let of = Some(task.name.as_str()).filter(|_| role != Role::Idle || self.owner.is_some());
        self.writer.checkpoint((&name, role, of), &take.state, Some(&take.screenshot), take.activity.clone())?;
        Ok(name)
    }

    /// Puts what the app has opened into the manifest.
    fn note_opened(&mut self) -> Result<(), Error> {
        let (opened, programs) = self.computer.take_traced()?;
        self.writer.manifest.opened.extend(opened);
        // A command such as `sh -c` is not the app, but runs it.
        if self.manifest().package.as_ref().is_none_or(|package| self.packages.is_basic(&package.name)) {
            let owners = self.packages.owners(programs.iter().map(String::as_str));
            let app = programs
                .iter()
                .filter_map(|program| owners.get(program.as_str()))
                .find(|name| !self.packages.is_basic(name));
            self.writer.manifest.package = app.and_then(|name| self.packages.describe(name));
        }
        Ok(())
    }

    /// Stops the computer, and marks the capture complete.
    pub fn finish(mut self) -> Result<Capture, Error> {
        self.finish_noting_software();
        self.writer.finish()
    }

    /// Stops the computer, and removes the capture.
    pub fn discard(self) -> Result<(), Error> {
        self.writer.discard()
    }
}

fn not_recording() -> Error {
    Error::input("no take is being recorded")
}
