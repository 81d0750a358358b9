//! A computer's start, in two halves, so that work which needs no screen can overlap with the X server's start.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rea_evidence::{Identity, IoContext, State, open_plainly};

use crate::doctor::{ESSENTIAL, sandbox_cure};
use crate::link::Link;
use crate::protocol::Request;
use crate::sandbox::{self, Places};
use crate::scratch::Scratch;
use crate::{Computer, Error, Packages, Program, Screen, Spec, System};

pub(crate) const BOOT_LIMIT: Duration = Duration::from_secs(30);
const LOG: &str = "desktop.log";

/// A computer that has its home and its bus, and whose screen is still starting.
pub struct Booting {
    // The fields drop in this order, so the processes are gone before their files go.
    pub(crate) link: Link,
    pub(crate) scratch: Scratch,
    pub(crate) system: System,
    pub(crate) identity: Identity,
    places: Places,
    cookie: [u8; 16],
}

impl Booting {
    /// Begins to start a computer with an empty home. `packages` are those of `system`.
    pub fn begin(system: &System, packages: &Packages, spec: &Spec) -> Result<Self, Error> {
        ESSENTIAL.iter().try_for_each(|(program, package)| system.need(program, package).map(drop))?;
        let scratch = Scratch::create(system.sandbox)?;
        let (mut plan, log) = (sandbox::plan(system, packages, spec, &scratch)?, scratch.at(LOG));
        let link = Link::start(plan.command.stderr(File::create(&log).doing("create", &log)?))?;
        let sandbox::Plan { places, identity, cookie, .. } = plan;
        let booting = Self { link, scratch, system: system.clone(), identity, places, cookie };
        booting.step::<()>(Request::Boot { rea: booting.places.rea.clone(), sandboxed: system.sandbox })?;
        Ok(booting)
    }

    /// Asks the init, and explains a failure from the log.
    fn step<T: serde::de::DeserializeOwned>(&self, request: Request) -> Result<T, Error> {
        self.link.ask(&self.system, &request).map_err(|error| match (error, last_lines(&self.scratch.at(LOG))) {
            (Error::Stopped(_), said) if said.starts_with("bwrap:") => {
                Error::Sandbox { cure: sandbox_cure(&said), said }
            }
            (Error::Stopped(why), said) => Error::Stopped(format!("{why}\n{said}")),
            (other, _) => other,
        })
    }

    /// A path outside the home that both sides can use: as this machine sees it, and as the computer does.
    pub fn shared(&self, name: &str) -> (PathBuf, PathBuf) {
        (self.scratch.at("rea").join(name), self.places.rea.join(name))
    }

    /// Copies `files` to [`Self::shared`]`(name)`.
    pub fn share(&self, name: &str, files: &State) -> Result<(), Error> {
        files.lay(&self.shared(name).0)?;
        Ok(self.scratch.hand_over(&format!("rea/{name}"))?)
    }

    /// Starts a program that counts as the app, and does not need the screen yet.
    pub fn launch(&self, program: Program) -> Result<(), Error> {
        self.step::<bool>(Request::Launch { program, traced: false }).map(drop)
    }

    /// Waits for the screen and its window manager.
    pub fn finish(self) -> Result<Computer, Error> {
        let (number, log) = (self.step::<u32>(Request::Display)?, self.scratch.at(LOG));
        let sockets = if self.system.sandbox { self.scratch.at("tmp/.X11-unix") } else { "/tmp/.X11-unix".into() };
        let screen = Screen::connect(&sockets.join(format!("X{number}")), &self.cookie)?;
        let computer = Computer::new(self, screen)?;
        let is_managed = || computer.status().map(|_| computer.screen().has_window_manager().then_some(()));
        let managed = computer.system().wait_for(BOOT_LIMIT, is_managed)?;
        managed.ok_or_else(|| Error::Stopped(format!("openbox did not start\n{}", last_lines(&log))))?;
        Ok(computer)
    }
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
