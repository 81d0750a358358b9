//! The first half of a computer's start. Work that needs no screen can be done in it, while the X server starts.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use rea_core::{Error, ErrorKind, IoContext, open_plainly};
use rea_evidence::{Identity, State};
use serde::de::DeserializeOwned;

use crate::clock::Clock;
use crate::error::{sandbox_failed, stopped};
use crate::furnish::{Cookie, Furnished, Places, Spec, furnish};
use crate::link::Link;
use crate::menu;
use crate::packages::Packages;
use crate::protocol::{Boot, Part, Program, Request, Status};
use crate::random::random_bytes;
use crate::requirements::ESSENTIAL;
use crate::scratch::Scratch;
use crate::screen::Screen;
use crate::system::System;

/// How long the desktop is given to start, or to carry out a request such as focusing a window.
pub(crate) const BOOT_LIMIT: Duration = Duration::from_secs(30);
/// The file in the scratch folder that takes the standard error of the init and the desktop.
const DESKTOP_LOG: &str = "desktop.log";

/// A computer that has its home and its bus, and whose screen is still starting.
pub struct Booting {
    // `link` is declared before `scratch` so that it drops first: the processes end before their files are removed.
    pub(crate) link: Link,
    pub(crate) scratch: Scratch,
    pub(crate) system: System,
    pub(crate) identity: Identity,
    pub(crate) places: Places,
    pub(crate) began: Instant,
    pub(crate) spec: Spec,
    pub(crate) clock: Option<Clock>,
    cookie: Cookie,
}

impl Booting {
    /// Begins to start a computer with an empty home. `packages` are the packages installed in `system`.
    pub fn begin(system: &System, packages: &Packages, spec: &Spec) -> Result<Self, Error> {
        let began = Instant::now();
        for (program, package) in ESSENTIAL {
            let is_unused = system.xfce && program == "openbox";
            if !is_unused {
                system.need(program, package)?;
            }
        }
        let clock = Clock::of(system, spec)?;
        let link = Link::default();
        let scratch = Scratch::create(system)?;
        let cookie = random_bytes()?;
        let (places, identity) = link.start(|| prepare_init(system, packages, spec, &scratch, &cookie))?;
        let spec = Spec { host: Some(identity.host.clone()), ..spec.clone() };
        let booting = Self { link, scratch, system: system.clone(), identity, places, began, spec, clock, cookie };
        booting.boot()?;
        Ok(booting)
    }

    /// Ends every process, removes every file, and begins again in a new sandbox with the same host name. With
    /// `keep_home`, the home's files stay.
    pub(crate) fn begin_again(&self, packages: &Packages, keep_home: bool) -> Result<(), Error> {
        self.link.start(|| {
            self.scratch.renew(&self.system, keep_home)?;
            prepare_init(&self.system, packages, &self.spec, &self.scratch, &self.cookie)
        })?;
        self.boot()
    }

    fn boot(&self) -> Result<(), Error> {
        if let Some(clock) = self.clock {
            clock.furnish(&self.scratch)?;
            self.scratch.hand_over("rea/host")?;
        }
        self.ask(Request::Boot(Boot {
            rea: self.places.rea.clone(),
            sandboxed: self.system.sandbox,
            largest_file: self.spec.largest_file,
            screen: self.spec.world.screen_size(),
            has_clock: self.clock.is_some(),
        }))
    }

    /// Sends a request to the init. If the computer has stopped, the error quotes the end of the desktop's log.
    fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, Error> {
        self.link.ask(&self.system, &request).map_err(|error| {
            if !error.is(ErrorKind::Stopped) {
                return error;
            }
            let log = self.desktop_log();
            if log.starts_with("bwrap:") { sandbox_failed(&log) } else { error.detail(log) }
        })
    }

    fn desktop_log(&self) -> String {
        last_lines(&self.scratch.at(DESKTOP_LOG))
    }

    /// The computer's home, as a folder on this machine.
    pub fn home(&self) -> PathBuf {
        self.scratch.at("home")
    }

    /// Returns two paths for `name` in the shared folder, which is outside the home: the path on this machine, and the
    /// path inside the computer.
    pub fn shared(&self, name: &str) -> (PathBuf, PathBuf) {
        (self.scratch.at("rea").join(name), self.places.rea.join(name))
    }

    /// Copies `files` into the folder `name` in the shared folder, where the computer can read them.
    pub fn share(&self, name: &str, files: &State) -> Result<(), Error> {
        let (folder, _) = self.shared(name);
        files.lay(&folder)?;
        self.scratch.hand_over(&format!("rea/{name}"))
    }

    /// Starts a program that counts as the app, and does not need the screen yet.
    pub fn launch(&self, program: Program) -> Result<(), Error> {
        self.ask::<bool>(Request::Launch { program, traced: false, part: Part::First })?;
        Ok(())
    }

    /// Puts these apps in the desktop's application menu, in place of any others.
    pub fn offer(&self, apps: Vec<Program>, traced: bool) -> Result<(), Error> {
        menu::write(&self.system, &self.scratch, &self.places.rea, &apps)?;
        self.ask(Request::Offer { apps, traced })
    }

    /// Connects to the X server, and waits until the window manager and any panel are up.
    pub(crate) fn wait_for_screen(&self) -> Result<Screen, Error> {
        let xfce = self.system.xfce;
        let number = self.ask::<u32>(Request::Display { xfce })?;
        let sockets = if self.system.sandbox { self.scratch.at("tmp/.X11-unix") } else { "/tmp/.X11-unix".into() };
        let screen = Screen::connect(&sockets.join(format!("X{number}")), &self.cookie)?;
        screen.display().announce_accessibility_bus(&self.places.bus_address())?;
        let is_up = self.system.wait_until(BOOT_LIMIT, || {
            // Asking for the status ends the wait with an error as soon as part of the desktop has died.
            self.ask::<Status>(Request::Status)?;
            Ok(screen.has_window_manager() && (!xfce || screen.has_panel()))
        })?;
        if !is_up {
            return Err(stopped(format!("its desktop did not start\n{}", self.desktop_log())));
        }
        Ok(screen)
    }
}

/// Fills an empty scratch folder, and returns the command that starts the init there, with its errors going to the log.
fn prepare_init(
    system: &System,
    packages: &Packages,
    spec: &Spec,
    scratch: &Scratch,
    cookie: &Cookie,
) -> Result<(Command, (Places, Identity)), Error> {
    let Furnished { mut command, places, identity } = furnish(system, packages, spec, scratch, cookie)?;
    let log = scratch.at(DESKTOP_LOG);
    command.stderr(File::create(&log).doing("create", &log)?);
    Ok((command, (places, identity)))
}

/// Returns up to 12 non-blank lines from the end of a log. A log that cannot be read gives an empty string.
pub(crate) fn last_lines(log: &Path) -> String {
    let mut text = Vec::new();
    let _ = open_plainly(log).and_then(|mut file| {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(2000)))?;
        file.take(4000).read_to_end(&mut text)
    });
    let text = String::from_utf8_lossy(&text);
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(12)..].join("\n")
}
