//! A private, throw-away desktop, from the outside.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rea_evidence::{Identity, IoContext, State, open_plainly};
use serde::de::DeserializeOwned;

use crate::doctor::{ESSENTIAL, sandbox_cure};
use crate::link::Link;
use crate::protocol::{Request, Traced};
use crate::sandbox::{self, Places};
use crate::scratch::Scratch;
use crate::watch::Watch;
use crate::{Error, Input, Output, Program, SCREEN, Screen, Status, System};

const BOOT_LIMIT: Duration = Duration::from_secs(30);

/// What sets one computer apart from another.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Spec {
    /// The app's packages. The computer offers the bus services and `/var/lib` folders of all they depend on.
    pub packages: Vec<String>,
    /// System files that cannot be opened in it, as if their package were missing. This takes the sandbox.
    pub masked: Vec<String>,
    /// Its host name in the sandbox, if not a random one.
    pub host: Option<String>,
}

/// A running computer. Dropping it ends every process in it and removes its files.
pub struct Computer {
    // The fields drop in this order, so the processes are gone before their files go.
    link: Link,
    scratch: Scratch,
    system: System,
    places: Places,
    identity: Identity,
    screen: Arc<Screen>,
    input: Mutex<Input>,
    watch: Mutex<Option<Watch>>,
}

impl Computer {
    /// Starts a computer with an empty home and no app.
    pub fn start(system: &System, spec: &Spec) -> Result<Self, Error> {
        ESSENTIAL.iter().try_for_each(|(program, package)| system.need(program, package).map(drop))?;
        let scratch = Scratch::create(system.sandbox)?;
        let mut plan = sandbox::plan(system, spec, &scratch)?;
        let log = scratch.at("desktop.log");
        let link = Link::start(plan.command.stderr(File::create(&log).doing("create", &log)?))?;
        let boot = Request::Boot { rea: plan.places.rea.clone(), sandboxed: system.sandbox };
        let number: u32 = link.ask(system, &boot).map_err(|error| match (error, last_lines(&log)) {
            (Error::Stopped(_), said) if said.starts_with("bwrap:") => {
                Error::Sandbox { cure: sandbox_cure(&said), said }
            }
            (Error::Stopped(why), said) => Error::Stopped(format!("{why}\n{said}")),
            (other, _) => other,
        })?;
        let sockets = if system.sandbox { scratch.at("tmp/.X11-unix") } else { "/tmp/.X11-unix".into() };
        let screen = Arc::new(Screen::connect(&sockets.join(format!("X{number}")), &plan.cookie)?);
        let input = Mutex::new(Input::new(screen.clone())?);
        let (system, places, identity) = (system.clone(), plan.places, plan.identity);
        let computer = Self { link, scratch, system, places, identity, screen, input, watch: Mutex::default() };
        let managed = computer
            .system
            .wait_for(BOOT_LIMIT, || computer.status().map(|_| computer.screen.has_window_manager().then_some(())));
        managed?.ok_or_else(|| Error::Stopped(format!("openbox did not start\n{}", last_lines(&log))))?;
        Ok(computer)
    }

    fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, Error> {
        self.link.ask(&self.system, &request)
    }

    /// The machine that it runs on.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// The names that its programs see.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Its screen.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Its mouse and keyboard.
    pub fn input(&self) -> MutexGuard<'_, Input> {
        self.input.lock().expect("no holder panics")
    }

    /// Its home, as a folder on this machine.
    pub fn home(&self) -> PathBuf {
        self.scratch.at("home")
    }

    /// A path outside the home that both sides can use: as this machine sees it, and as the computer does.
    pub fn shared(&self, name: &str) -> (PathBuf, PathBuf) {
        (self.scratch.at("rea").join(name), self.places.rea.join(name))
    }

    /// A path that only rea's own user can reach.
    pub(crate) fn private(&self, name: &str) -> PathBuf {
        self.scratch.at(name)
    }

    /// Copies `files` to [`Self::shared`]`(name)`.
    pub fn share(&self, name: &str, files: &State) -> Result<(), Error> {
        files.lay(&self.shared(name).0)?;
        Ok(self.scratch.hand_over(&format!("rea/{name}"))?)
    }

    /// Kills the app, and makes the computer as it was at its start, with `state` as its home.
    pub fn restore(&self, state: &State) -> Result<(), Error> {
        self.ask::<()>(Request::Kill)?;
        self.system.wait_for(BOOT_LIMIT, || self.screen.windows().map(|windows| windows.is_empty().then_some(())))?;
        for (folder, keep) in [("home", &[][..]), ("tmp", &[".X11-unix"]), ("run", &["bus"])] {
            self.scratch.empty(folder, keep)?;
        }
        self.add(state)?;
        self.park_pointer()
    }

    /// Puts the pointer in the corner where every take finds it.
    pub fn park_pointer(&self) -> Result<(), Error> {
        self.input().move_to(SCREEN.map(|side| i32::from(side) - 1))
    }

    /// Adds files to the home.
    pub fn add(&self, files: &State) -> Result<(), Error> {
        files.lay(&self.home())?;
        Ok(self.scratch.hand_over("home")?)
    }

    /// Starts the app, and with it a new record of writes, windows and dconf changes. Says whether it is traced.
    pub fn launch(&self, program: &Program, traced: bool) -> Result<bool, Error> {
        *self.watch.lock().expect("no holder panics") = Some(Watch::start(&self.home())?);
        drop((self.screen.take_history(), self.link.take_dconf()));
        self.ask(Request::Launch { program: program.clone(), traced })
    }

    /// Ends the record that [`Self::launch`] began, which would otherwise grow for as long as the computer runs.
    pub fn stop_noting(&self) {
        *self.watch.lock().expect("no holder panics") = None;
        drop((self.screen.take_history(), self.link.take_dconf()));
    }

    /// `program` with its wall clock `ahead` of the real one. A static program does not see that.
    pub fn with_clock_ahead(&self, mut program: Program, ahead: Duration) -> Result<Program, Error> {
        self.scratch.write("rea/clock.so", include_bytes!(concat!(env!("OUT_DIR"), "/clock.so")))?;
        self.scratch.hand_over("rea/clock.so")?;
        program.env.push(("LD_PRELOAD".into(), self.shared("clock.so").1.to_string_lossy().into_owned()));
        program.env.push(("REA_CLOCK_SHIFT".into(), ahead.as_secs().to_string()));
        Ok(program)
    }

    pub(crate) fn start_service(&self, program: Program) -> Result<(), Error> {
        self.ask(Request::Service(program))
    }

    /// Runs a program to its end, or kills it after `limit`.
    pub fn run(&self, program: Program, limit: Duration) -> Result<Output, Error> {
        self.ask(Request::Run { program, timeout_ms: limit.as_millis() as u64 })
    }

    /// How the app is doing. An error if part of the desktop has died.
    pub fn status(&self) -> Result<Status, Error> {
        self.ask(Request::Status)
    }

    /// Sends SIGTERM to the app's processes.
    pub fn terminate(&self) -> Result<(), Error> {
        self.ask(Request::Terminate)
    }

    /// The end of what the app has printed.
    pub fn last_output(&self) -> String {
        last_lines(&self.shared("app.log").0)
    }

    /// Runs `work` while the app is stopped. It is given the paths in the home that the app has open for writing.
    pub fn frozen<T>(&self, work: impl FnOnce(BTreeSet<String>) -> T) -> Result<T, Error> {
        let open: Vec<String> = self.ask(Request::Freeze)?;
        let outcome = work(open.iter().filter_map(|path| self.in_home(path)).map(str::to_owned).collect());
        self.ask::<()>(Request::Thaw)?;
        Ok(outcome)
    }

    fn in_home<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&self.identity.home)?.strip_prefix('/')
    }

    /// The files that a traced app has opened since the last call, those in the home starting with `~/`, and the
    /// programs that it has run.
    pub fn take_traced(&self) -> Result<(BTreeSet<String>, Vec<String>), Error> {
        let Traced { opened, programs } = self.ask(Request::Traced)?;
        let fleeting = |path: &str| {
            ["/proc", "/dev", "/sys", "/tmp", "/run/rea"].iter().any(|it| rea_evidence::is_within(path, it))
        };
        let keep = |path: &String| match self.in_home(path) {
            Some(inside) => Some(format!("~/{inside}")),
            None => Some(path.clone()).filter(|path| path.starts_with('/') && !fleeting(path)),
        };
        Ok((opened.iter().filter_map(keep).collect(), programs))
    }

    /// The paths in the home that were written or removed since the launch, each with the last time.
    pub fn writes(&self) -> BTreeMap<String, Instant> {
        self.watch.lock().expect("no holder panics").as_ref().map(Watch::writes).unwrap_or_default()
    }

    /// Each dconf key that changed since the last call, with its moment and its new value.
    pub fn take_dconf(&self) -> Vec<(Instant, String, Option<String>)> {
        self.link.take_dconf()
    }

    /// Waits until the app has read its input, and for `quiet` nothing has been drawn and nothing has run. False if
    /// `limit` passed first, as it does with an app that animates for ever.
    pub fn settle(&self, quiet: Duration, limit: Duration) -> Result<bool, Error> {
        self.screen.catch_up()?;
        let mut busy = Instant::now();
        let calm = self.system.wait_for(limit, || {
            if self.status()?.busy {
                busy = Instant::now();
            }
            Ok::<_, Error>((busy.max(self.screen.last_change()).elapsed() >= quiet).then_some(()))
        })?;
        Ok(calm.is_some())
    }
}

fn last_lines(log: &Path) -> String {
    let mut text = Vec::new();
    let _ = open_plainly(log).and_then(|mut file| {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(2000)))?;
        file.take(4000).read_to_end(&mut text)
    });
    let text = String::from_utf8_lossy(&text);
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(12)..].join("\n")
}
