//! A computer's start, in two halves, so that work which needs no screen can overlap with the X server's start.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use rea_core::{Error, ErrorKind, IoContext, open_plainly};
use rea_evidence::{Identity, State};

use crate::doctor::ESSENTIAL;
use crate::error::{sandbox_failed, stopped};
use crate::link::Link;
use crate::protocol::{Part, Request};
use crate::sandbox::{self, Cookie, Furnished, Places};
use crate::scratch::Scratch;
use crate::{Computer, Packages, Program, Screen, Spec, Status, System};

pub(crate) const BOOT_LIMIT: Duration = Duration::from_secs(30);
const LOG: &str = "desktop.log";

/// A computer that has its home and its bus, and whose screen is still starting.
pub struct Booting {
    // The fields drop in this order, so the processes are gone before their files go.
    pub(crate) link: Link,
    pub(crate) scratch: Scratch,
    pub(crate) system: System,
    pub(crate) identity: Identity,
    pub(crate) places: Places,
    spec: Spec,
    cookie: Cookie,
}

impl Booting {
    /// Begins to start a computer with an empty home. `packages` are those of `system`.
    pub fn begin(system: &System, packages: &Packages, spec: &Spec) -> Result<Self, Error> {
        let mut essential = ESSENTIAL.iter().filter(|(program, _)| !system.xfce || *program != "openbox");
        essential.try_for_each(|(program, package)| system.need(program, package).map(drop))?;
        let (link, scratch, cookie) = (Link::default(), Scratch::create(system)?, sandbox::new_cookie()?);
        let (places, identity) = link.start(|| furnish(system, packages, spec, &scratch, &cookie))?;
        let spec = Spec { host: Some(identity.host.clone()), ..spec.clone() };
        let booting = Self { link, scratch, system: system.clone(), identity, places, spec, cookie };
        booting.boot().map(|()| booting)
    }

    /// Ends every process, removes every file but perhaps the home's, and begins again in a new sandbox with the same names.
    pub(crate) fn begin_again(&self, packages: &Packages, keep_home: bool) -> Result<(), Error> {
        self.link.start(|| {
            self.scratch.renew(&self.system, keep_home)?;
            furnish(&self.system, packages, &self.spec, &self.scratch, &self.cookie)
        })?;
        self.boot()
    }

    fn boot(&self) -> Result<(), Error> {
        self.step(Request::Boot {
            rea: self.places.rea.clone(),
            sandboxed: self.system.sandbox,
            largest_file: self.spec.largest_file,
        })
    }

    /// Asks the init, and explains a failure from the log.
    fn step<T: serde::de::DeserializeOwned>(&self, request: Request) -> Result<T, Error> {
        self.link.ask(&self.system, &request).map_err(|error| {
            let said = last_lines(&self.scratch.at(LOG));
            match error.kind() {
                ErrorKind::Stopped if said.starts_with("bwrap:") => sandbox_failed(&said),
                ErrorKind::Stopped => error.detail(said),
                _ => error,
            }
        })
    }

    /// A path outside the home that both sides can use: as this machine sees it, and as the computer does.
    pub fn shared(&self, name: &str) -> (PathBuf, PathBuf) {
        (self.scratch.at("rea").join(name), self.places.rea.join(name))
    }

    /// Copies `files` to [`Self::shared`]`(name)`.
    pub fn share(&self, name: &str, files: &State) -> Result<(), Error> {
        files.lay(&self.shared(name).0)?;
        self.scratch.hand_over(&format!("rea/{name}"))
    }

    /// Starts a program that counts as the app, and does not need the screen yet.
    pub fn launch(&self, program: Program) -> Result<(), Error> {
        self.step::<bool>(Request::Launch { program, traced: false, part: Part::First }).map(drop)
    }

    /// Has the menu offer these apps, in place of any others.
    pub fn offer(&self, apps: Vec<Program>, traced: bool) -> Result<(), Error> {
        crate::menu::write(&self.system, &self.scratch, &self.places.rea, &apps)?;
        self.step(Request::Offer { apps, traced })
    }

    /// Waits for the screen and its window manager.
    pub fn finish(self) -> Result<Computer, Error> {
        let screen = self.show()?;
        Computer::new(self, screen)
    }

    pub(crate) fn show(&self) -> Result<Screen, Error> {
        let has_panel = self.system.xfce;
        let number = self.step::<u32>(Request::Display { xfce: has_panel })?;
        let sockets = if self.system.sandbox { self.scratch.at("tmp/.X11-unix") } else { "/tmp/.X11-unix".into() };
        let screen = Screen::connect(&sockets.join(format!("X{number}")), &self.cookie)?;
        let is_up = || screen.has_window_manager() && (!has_panel || screen.has_panel());
        let is_managed = || self.step::<Status>(Request::Status).map(|_| is_up().then_some(()));
        let managed = self.system.wait_for(BOOT_LIMIT, is_managed)?;
        let log = || last_lines(&self.scratch.at(LOG));
        managed.map(|()| screen).ok_or_else(|| stopped(format!("its desktop did not start\n{}", log())))
    }
}

/// Fills an empty scratch folder, and gives the command that starts the init there.
fn furnish(
    system: &System,
    packages: &Packages,
    spec: &Spec,
    scratch: &Scratch,
    cookie: &Cookie,
) -> Result<(Command, (Places, Identity)), Error> {
    let Furnished { mut command, places, identity } = sandbox::plan(system, packages, spec, scratch, cookie)?;
    let log = scratch.at(LOG);
    command.stderr(File::create(&log).doing("create", &log)?);
    Ok((command, (places, identity)))
}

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
