//! A private, throw-away desktop, as its controller sees it: starting it, and running programs in it.
//!
//! The modules `input`, `perform`, `pace`, `reading`, `reset`, `timekeeping` and `verifier` add more methods to [`Computer`].

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_core::Error;
use rea_evidence::{Identity, State, World};
use serde::de::DeserializeOwned;

use crate::booting::{Booting, last_lines};
use crate::devices::Devices;
use crate::furnish::Spec;
use crate::layout::APP_LOG;
use crate::packages::Packages;
use crate::protocol::{Bounds, Output, Part, Program, Request, Status, Traced};
use crate::screen::Screen;
use crate::system::System;
use crate::watch::Watch;

/// Folders whose files exist only while a computer runs, so they say nothing about what an app needs.
const TRANSIENT_FOLDERS: [&str; 5] = ["/proc", "/dev", "/sys", "/tmp", "/run/rea"];

/// A running computer. Dropping it ends every process in it and removes its files.
pub struct Computer {
    /// The computer's processes and files: all of it that needs no screen.
    pub(crate) sandbox: Booting,
    screen: Screen,
    pub(crate) devices: Mutex<Devices>,
    watch: Mutex<Option<Watch>>,
    /// Whether the last wait for the app to come to rest timed out.
    pub(crate) is_restless: AtomicBool,
    /// Whether the last status reported a passed limit. This keeps the log to one event each time a limit is passed.
    was_past_limit: AtomicBool,
}

impl Booting {
    /// Waits for the screen and its window manager, and returns the running computer.
    pub fn finish(self) -> Result<Computer, Error> {
        let screen = self.wait_for_screen()?;
        let devices = Devices::new(&screen)?;
        let ms = self.began.elapsed().as_millis() as u64;
        tracing::info!(host = self.identity.host, sandboxed = self.system.sandbox, ms, "computer started");
        Ok(Computer {
            sandbox: self,
            screen,
            devices: Mutex::new(devices),
            watch: Mutex::default(),
            is_restless: AtomicBool::new(false),
            was_past_limit: AtomicBool::new(false),
        })
    }
}

impl Drop for Computer {
    fn drop(&mut self) {
        tracing::info!(host = self.identity().host, "computer stopped");
    }
}

impl Computer {
    /// Starts a computer with an empty home and no app.
    pub fn start(system: &System, spec: &Spec) -> Result<Self, Error> {
        Booting::begin(system, &Packages::read(system), spec)?.finish()
    }

    /// Sends a request to the computer's init, and waits for the answer.
    pub(crate) fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, Error> {
        self.sandbox.link.ask(self.system(), &request)
    }

    /// The machine that the computer runs on.
    pub fn system(&self) -> &System {
        &self.sandbox.system
    }

    /// The host name, user name and home that the computer's programs see.
    pub fn identity(&self) -> &Identity {
        &self.sandbox.identity
    }

    /// The date, the time zone and the size of screen that the computer is set to.
    pub fn world(&self) -> &World {
        &self.sandbox.spec.world
    }

    /// The computer's screen.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The computer's home, as a folder on this machine.
    pub fn home(&self) -> PathBuf {
        self.sandbox.home()
    }

    /// Returns two paths for `name` in the shared folder, which is outside the home: the path on this machine, and the
    /// path inside the computer.
    pub fn shared(&self, name: &str) -> (PathBuf, PathBuf) {
        self.sandbox.shared(name)
    }

    /// Returns a path in the computer's scratch folder that only rea's own user can reach.
    pub(crate) fn private(&self, name: &str) -> PathBuf {
        self.sandbox.scratch.at(name)
    }

    /// Adds files to the home.
    pub fn add(&self, files: &State) -> Result<(), Error> {
        files.lay(&self.home())?;
        self.sandbox.scratch.hand_over("home")
    }

    /// Starts the app, and with it a new record of writes, windows and dconf changes. Returns whether the app is traced.
    pub fn launch(&self, program: &Program, traced: bool) -> Result<bool, Error> {
        self.start_noting()?;
        self.launch_as(Part::First, program, traced)
    }

    /// Begins a new record of writes, windows and dconf changes, without starting an app.
    pub fn start_noting(&self) -> Result<(), Error> {
        self.stop_noting();
        *self.watch.lock() = Some(Watch::start(&self.home())?);
        Ok(())
    }

    /// Ends the record of writes, windows and dconf changes, which would otherwise grow for as long as the computer runs.
    pub fn stop_noting(&self) {
        *self.watch.lock() = None;
        self.screen.take_history();
        self.sandbox.link.take_dconf();
    }

    /// Starts one of several apps or services. Returns whether the program is traced.
    pub fn launch_as(&self, part: Part, program: &Program, traced: bool) -> Result<bool, Error> {
        self.ask(Request::Launch { program: program.clone(), traced, part })
    }

    /// Puts these apps in the desktop's application menu, in place of any others.
    pub fn offer(&self, apps: Vec<Program>, traced: bool) -> Result<(), Error> {
        self.sandbox.offer(apps, traced)
    }

    /// Starts a program that belongs to the desktop rather than to the app.
    pub(crate) fn start_service(&self, program: Program) -> Result<(), Error> {
        self.ask(Request::Service(program))
    }

    /// Runs a program to its end, or kills it after `limit`.
    pub fn run(&self, program: Program, limit: Duration) -> Result<Output, Error> {
        self.ask(Request::Run { program, timeout_ms: limit.as_millis() as u64, episode: None })
    }

    /// Runs a program that belongs to `episode`. It is killed after `limit`, or when a later episode begins.
    pub fn run_in(&self, episode: u64, program: Program, limit: Duration) -> Result<Output, Error> {
        self.ask(Request::Run { program, timeout_ms: limit.as_millis() as u64, episode: Some(episode) })
    }

    /// From now on, kills the apps if the computer uses more disk or memory than `bounds` allow.
    pub fn bound(&self, bounds: Bounds) -> Result<(), Error> {
        self.ask(Request::Bound { bounds, folders: self.sandbox.places.writable(self.system()) })
    }

    /// Kills the programs of every earlier episode, including any that are asked for later. Removes each file that has
    /// been written since [`Self::bound`], except those in `spared`, which are paths in the home.
    pub fn begin_episode(&self, episode: u64, spared: &[String]) -> Result<(), Error> {
        let home = &self.sandbox.places.home;
        let mut spared: Vec<_> = spared.iter().map(|path| home.join(rea_core::name_to_os(path))).collect();
        let (_, app_log) = self.shared(APP_LOG);
        spared.push(app_log);
        self.ask(Request::BeginEpisode { episode, spared })
    }

    /// Whether the whole sandbox has ended, which no program inside it can cause.
    pub fn has_lost_its_sandbox(&self) -> bool {
        self.system().sandbox && !self.system().container && !self.sandbox.link.is_running()
    }

    /// Returns how the app is doing. Fails if part of the desktop has died.
    pub fn status(&self) -> Result<Status, Error> {
        let status: Status = self.ask(Request::Status)?;
        let is_past_limit = status.passed_limit.is_some();
        let was_past_limit = self.was_past_limit.swap(is_past_limit, Ordering::Relaxed);
        if is_past_limit && !was_past_limit {
            tracing::info!(host = self.identity().host, "computer passed a limit");
        }
        Ok(status)
    }

    /// Sends SIGTERM to the app's processes.
    pub fn terminate(&self) -> Result<(), Error> {
        self.ask(Request::Terminate)
    }

    /// Returns the last lines that the app has printed.
    pub fn last_output(&self) -> String {
        let (log, _) = self.shared(APP_LOG);
        last_lines(&log)
    }

    /// Runs `work` while the app is stopped. `work` is given the paths in the home that the app has open for writing.
    pub fn frozen<T>(&self, work: impl FnOnce(BTreeSet<String>) -> T) -> Result<T, Error> {
        let outcome = self.ask::<Vec<String>>(Request::Freeze).map(|open_files| {
            let in_home = open_files.iter().filter_map(|path| self.relative_to_home(path));
            work(in_home.map(str::to_owned).collect())
        });
        // Thaw even if the freeze failed: the init stops the app whether or not its answer is waited for.
        self.ask::<()>(Request::Thaw)?;
        outcome
    }

    fn relative_to_home<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&self.identity().home)?.strip_prefix('/')
    }

    /// Returns the files that a traced app has opened since the last call, and the programs that it has run. A file in
    /// the home starts with `~/`.
    pub fn take_traced(&self) -> Result<(BTreeSet<String>, Vec<String>), Error> {
        let Traced { opened, programs } = self.ask(Request::Traced)?;
        let mut files = BTreeSet::new();
        for path in opened {
            let is_transient = TRANSIENT_FOLDERS.iter().any(|folder| rea_core::is_within(&path, folder));
            if let Some(relative) = self.relative_to_home(&path) {
                files.insert(format!("~/{relative}"));
            } else if path.starts_with('/') && !is_transient {
                files.insert(path);
            }
        }
        Ok((files, programs))
    }

    /// Returns the paths in the home that were written or removed since the launch, each with the time of its last change.
    pub fn writes(&self) -> BTreeMap<String, Instant> {
        self.watch.lock().as_ref().map(Watch::writes).unwrap_or_default()
    }

    /// Returns the time, the key and the new value of each dconf change since the last call.
    pub fn take_dconf(&self) -> Vec<(Instant, String, Option<String>)> {
        self.sandbox.link.take_dconf()
    }
}
