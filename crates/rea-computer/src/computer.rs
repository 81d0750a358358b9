//! A private, throw-away desktop, from the outside.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_core::Error;
use rea_evidence::{Identity, State};
use serde::de::DeserializeOwned;

use crate::booting::{BOOT_LIMIT, last_lines};
use crate::input::Devices;
use crate::protocol::{Part, Request, Traced};
use crate::watch::Watch;
use crate::{Booting, Bounds, Input, IsOver, Output, Packages, Program, SCREEN, Screen, Status, System};

/// What sets one computer apart from another.
#[derive(Debug, Clone, Default)]
pub struct Spec {
    /// The app's packages. The computer offers the bus services and `/var/lib` folders of all they depend on.
    pub packages: Vec<String>,
    /// System files that cannot be opened in it, as if their package were missing. This takes the sandbox.
    pub masked: Vec<String>,
    /// Its host name in the sandbox, if not a random one.
    pub host: Option<String>,
    /// The size that no file written in it can pass.
    pub largest_file: Option<u64>,
}

/// A running computer. Dropping it ends every process in it and removes its files.
pub struct Computer {
    base: Booting,
    screen: Screen,
    devices: Mutex<Devices>,
    watch: Mutex<Option<Watch>>,
    /// Whether the last wait for the app to come to rest ran out.
    pub(crate) is_restless: AtomicBool,
}

impl Computer {
    /// Starts a computer with an empty home and no app.
    pub fn start(system: &System, spec: &Spec) -> Result<Self, Error> {
        Booting::begin(system, &Packages::read(system), spec)?.finish()
    }

    pub(crate) fn new(base: Booting, screen: Screen) -> Result<Self, Error> {
        Ok(Self {
            base,
            devices: Mutex::new(Devices::new(&screen)?),
            screen,
            watch: Mutex::default(),
            is_restless: false.into(),
        })
    }

    pub(crate) fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, Error> {
        self.base.link.ask(&self.base.system, &request)
    }

    /// The machine that it runs on.
    pub fn system(&self) -> &System {
        &self.base.system
    }

    /// The names that its programs see.
    pub fn identity(&self) -> &Identity {
        &self.base.identity
    }

    /// Its screen.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Its mouse and keyboard.
    pub fn input(&self) -> Input<'_> {
        self.input_until(&|| false)
    }

    /// The same, but once `is_over` says so they refuse all but letting go, in the middle of a text too.
    pub(crate) fn input_until<'a>(&'a self, is_over: IsOver<'a>) -> Input<'a> {
        Input { computer: self, devices: self.devices.lock(), is_over }
    }

    /// Ends every process, and starts again in a new sandbox with a new X server. Only the host name stays and, with
    /// `keep_home`, the home. `meanwhile` is run as the screen starts, as it would be on a [`Booting`] computer.
    pub fn reboot<E: From<Error>>(
        &self,
        packages: &Packages,
        keep_home: bool,
        meanwhile: impl FnOnce(&Booting) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut devices = self.devices.lock();
        self.stop_noting();
        self.base.begin_again(packages, keep_home)?;
        meanwhile(&self.base)?;
        self.screen.turn_to(self.base.show()?);
        *devices = Devices::new(&self.screen)?;
        Ok(())
    }

    /// Its home, as a folder on this machine.
    pub fn home(&self) -> PathBuf {
        self.base.scratch.at("home")
    }

    /// A path outside the home that both sides can use: as this machine sees it, and as the computer does.
    pub fn shared(&self, name: &str) -> (PathBuf, PathBuf) {
        self.base.shared(name)
    }

    /// A path that only rea's own user can reach.
    pub(crate) fn private(&self, name: &str) -> PathBuf {
        self.base.scratch.at(name)
    }

    /// Kills the app, and makes the computer as it was at its start, with `state` as its home.
    pub fn restore(&self, state: &State) -> Result<(), Error> {
        self.ask::<()>(Request::Kill)?;
        self.base
            .system
            .wait_for(BOOT_LIMIT, || self.screen.windows().map(|windows| windows.is_empty().then_some(())))?;
        for (folder, keep) in [("home", &[][..]), ("tmp", &[".X11-unix"]), ("run", &["bus"])] {
            self.base.scratch.empty(folder, keep)?;
        }
        self.add(state)?;
        self.rest_hands()
    }

    /// Lets go of every key and button, turns the lock keys off, parks the pointer, and forgets the input so far.
    pub fn rest_hands(&self) -> Result<(), Error> {
        self.input().let_go()?;
        self.screen.set_last_input(None);
        self.park_pointer()
    }

    /// Puts the pointer in the corner where every take finds it.
    pub fn park_pointer(&self) -> Result<(), Error> {
        // This is nobody's input, so grading does not wait for it.
        let (mut input, before) = (self.input(), self.screen.last_input());
        input.move_to(SCREEN.map(|side| i32::from(side) - 1)).map(|()| self.screen.set_last_input(before))
    }

    /// Adds files to the home.
    pub fn add(&self, files: &State) -> Result<(), Error> {
        files.lay(&self.home())?;
        self.base.scratch.hand_over("home")
    }

    /// Starts the app, and with it a new record of writes, windows and dconf changes. Says whether it is traced.
    pub fn launch(&self, program: &Program, traced: bool) -> Result<bool, Error> {
        self.start_noting().and_then(|()| self.launch_as(Part::First, program, traced))
    }

    /// Begins that record by itself.
    pub fn start_noting(&self) -> Result<(), Error> {
        self.stop_noting();
        *self.watch.lock() = Some(Watch::start(&self.home())?);
        Ok(())
    }

    /// Starts one of several apps or services. Says whether it is traced.
    pub fn launch_as(&self, part: Part, program: &Program, traced: bool) -> Result<bool, Error> {
        self.ask(Request::Launch { program: program.clone(), traced, part })
    }

    /// Has the menu offer these apps, in place of any others.
    pub fn offer(&self, apps: Vec<Program>, traced: bool) -> Result<(), Error> {
        self.base.offer(apps, traced)
    }

    /// Ends the record that [`Self::launch`] began, which would otherwise grow for as long as the computer runs.
    pub fn stop_noting(&self) {
        *self.watch.lock() = None;
        drop((self.screen.take_history(), self.base.link.take_dconf()));
    }

    /// `program` with its wall clock `ahead` of the real one. A static program does not see that.
    pub fn with_clock_ahead(&self, mut program: Program, ahead: Duration) -> Result<Program, Error> {
        self.base.scratch.write("rea/clock.so", include_bytes!(concat!(env!("OUT_DIR"), "/clock.so")))?;
        self.base.scratch.hand_over("rea/clock.so")?;
        program.env.push(("LD_PRELOAD".into(), self.shared("clock.so").1.to_string_lossy().into_owned()));
        program.env.push(("REA_CLOCK_SHIFT".into(), ahead.as_secs().to_string()));
        Ok(program)
    }

    pub(crate) fn start_service(&self, program: Program) -> Result<(), Error> {
        self.ask(Request::Service(program))
    }

    /// Runs a program to its end, or kills it after `limit`.
    pub fn run(&self, program: Program, limit: Duration) -> Result<Output, Error> {
        self.ask(Request::Run { program, timeout_ms: limit.as_millis() as u64, episode: None })
    }

    /// Like [`Self::run`], for a program that holds the checks. In a container, that is not run as the app's user.
    pub fn run_verifier(&self, program: Program, limit: Duration) -> Result<Output, Error> {
        match self.system().container {
            true => crate::container::run_as_root(self.system(), &program, limit),
            false => self.run(program, limit),
        }
    }

    /// Like [`Self::run`], for a program that belongs to one episode and must not outlive it.
    pub fn run_in(&self, episode: u64, program: Program, limit: Duration) -> Result<Output, Error> {
        self.ask(Request::Run { program, timeout_ms: limit.as_millis() as u64, episode: Some(episode) })
    }

    /// From now on, kills the apps if the computer goes past `bounds`.
    pub fn bound(&self, bounds: Bounds) -> Result<(), Error> {
        self.ask(Request::Bound { bounds, folders: self.base.places.writable(self.system()) })
    }

    /// Kills the programs of every episode before this one, and any that is asked for later. Removes each file that has
    /// been written since [`Self::bound`], but for those in `spared`, which are paths in the home.
    pub fn begin_episode(&self, episode: u64, spared: &[String]) -> Result<(), Error> {
        let in_home = spared.iter().map(|path| self.base.places.home.join(rea_core::name_to_os(path)));
        self.ask(Request::BeginEpisode { episode, spared: in_home.chain([self.shared("app.log").1]).collect() })
    }

    /// Whether the whole sandbox has gone, which nothing inside it can bring about.
    pub fn has_lost_its_sandbox(&self) -> bool {
        self.system().sandbox && !self.system().container && !self.base.link.is_running()
    }

    /// Raises the topmost window of an app and gives it the focus, unless one of that app's has it.
    pub fn focus_app(&self, class: &str) -> Result<(), Error> {
        let has_focus = || Ok::<_, Error>(self.screen.focused()?.filter(|shown| shown.window.class == class));
        let topmost = self.screen.windows()?.into_iter().rfind(|shown| shown.window.class == class);
        if let (None, Some(window)) = (has_focus()?, topmost) {
            self.screen.activate(&window)?;
            self.system().wait_for(BOOT_LIMIT, has_focus)?;
            self.wait_briefly()?;
        }
        Ok(())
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
        let open = self.ask::<Vec<String>>(Request::Freeze);
        let outcome = open.map(|open| work(open.iter().filter_map(|it| self.in_home(it)).map(str::to_owned).collect()));
        // A freeze that was not waited for has stopped the app too.
        self.ask::<()>(Request::Thaw).and(outcome)
    }

    fn in_home<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&self.base.identity.home)?.strip_prefix('/')
    }

    /// The files that a traced app has opened since the last call, those in the home starting with `~/`, and the
    /// programs that it has run.
    pub fn take_traced(&self) -> Result<(BTreeSet<String>, Vec<String>), Error> {
        let Traced { opened, programs } = self.ask(Request::Traced)?;
        let fleeting =
            |path: &str| ["/proc", "/dev", "/sys", "/tmp", "/run/rea"].iter().any(|it| rea_core::is_within(path, it));
        let keep = |path: &String| match self.in_home(path) {
            Some(inside) => Some(format!("~/{inside}")),
            None => Some(path.clone()).filter(|path| path.starts_with('/') && !fleeting(path)),
        };
        Ok((opened.iter().filter_map(keep).collect(), programs))
    }

    /// The paths in the home that were written or removed since the launch, each with the last time.
    pub fn writes(&self) -> BTreeMap<String, Instant> {
        self.watch.lock().as_ref().map(Watch::writes).unwrap_or_default()
    }

    /// Each dconf key that changed since the last call, with its moment and its new value.
    pub fn take_dconf(&self) -> Vec<(Instant, String, Option<String>)> {
        self.base.link.take_dconf()
    }
}
