//! Starting the apps and their services, at boot or from the menu, and knowing which of them still run.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nix::fcntl::OFlag;
use nix::sys::signal::{Signal, killpg};
use nix::sys::stat::Mode;
use nix::unistd::{Pid, mkfifo};

use super::{Init, Watchdog, cannot_run, is_app, processes, spawn, trace};
use crate::protocol::{Failure, Part};
use crate::{Program, Status};

#[derive(Default)]
pub(super) struct Apps {
    /// Each leads a session of its own.
    started: Vec<Pid>,
    from_menu: Vec<Pid>,
    /// With their commands.
    services: HashMap<Pid, String>,
    exit_code: Option<i32>,
    lost: Option<String>,
}

/// What the entries of the menu start, and the pipe on which their numbers come.
pub(super) struct Menu {
    apps: Vec<Program>,
    traced: bool,
    pub(super) choices: File,
}

impl Menu {
    pub(super) fn open(rea: &Path) -> io::Result<Self> {
        let pipe = rea.join(crate::menu::PIPE);
        mkfifo(&pipe, Mode::S_IRUSR | Mode::S_IWUSR)?;
        // Held open for writing too, it never comes to an end.
        let choices =
            nix::fcntl::open(&pipe, OFlag::O_RDWR | OFlag::O_NONBLOCK | OFlag::O_CLOEXEC, Mode::empty())?.into();
        Ok(Self { apps: Vec::new(), traced: false, choices })
    }

    pub(super) fn offer(&mut self, apps: Vec<Program>, traced: bool) {
        (self.apps, self.traced) = (apps, traced);
    }
}

impl Apps {
    pub(super) fn note_end(&mut self, pid: Pid, code: i32) {
        if self.started.contains(&pid) && self.exit_code.is_none_or(|known| known == 0) {
            self.exit_code = Some(code);
        }
        if let Some(command) = self.services.remove(&pid) {
            self.lost.get_or_insert(format!("the service `{command}` ended with status {code}"));
        }
    }

    /// From now on, the services are meant to end.
    pub(super) fn release_services(&mut self) {
        self.services.clear();
    }

    pub(super) fn end_those_from_menu(&mut self) {
        for pid in self.from_menu.drain(..) {
            let _ = killpg(pid, Signal::SIGKILL);
        }
    }

    pub(super) fn status(&self, watchdog: Option<&Watchdog>) -> Status {
        let all = processes::descendants();
        let running = all.iter().any(|it| is_app(it) && !self.services.contains_key(&it.session));
        let busy = all.iter().any(|process| process.any_thread(b"RD"));
        Status {
            running,
            busy,
            exit_code: self.exit_code,
            lost: self.lost.clone(),
            passed_limit: watchdog.and_then(|it| it.passed.clone()),
            disk_was_full: watchdog.is_some_and(|it| it.disk_was_full),
        }
    }
}

impl Init {
    pub(super) fn launch(&mut self, program: &Program, traced: bool, part: Part) -> Result<bool, Failure> {
        if part == Part::First {
            self.forget_apps();
        }
        let (pid, is_traced) = self.start_app(program, traced).map_err(cannot_run(program))?;
        match part {
            Part::Service => drop(self.apps.services.insert(pid, program.command.join(" "))),
            _ => self.apps.started.push(pid),
        }
        Ok(is_traced)
    }

    pub(super) fn forget_apps(&mut self) {
        self.apps = Apps::default();
        // A log that cannot be emptied only quotes more.
        let _ = File::create(self.rea.join("app.log"));
    }

    fn start_app(&self, program: &Program, traced: bool) -> io::Result<(Pid, bool)> {
        let log = File::options().create(true).append(true).open(self.rea.join("app.log"))?;
        let mut wrapped = program.clone();
        if traced {
            wrapped.command.splice(..0, ["/proc/self/exe".to_owned(), trace::TRACEE.to_owned()]);
        }
        let (gate, opener) = io::pipe()?;
        let pid = spawn(self.command(&wrapped).stdin(gate).stdout(log.try_clone()?).stderr(log), true)?;
        Ok((pid, traced && trace::attach(pid, opener)))
    }

    /// Starts what has been chosen in the menu. As on any desktop, an app that cannot start just does not appear.
    pub(super) fn serve_menu(&mut self) {
        let (Some(menu), mut chosen) = (&self.menu, String::new()) else { return };
        let _ = (&menu.choices).read_to_string(&mut chosen);
        let apps = chosen.lines().filter_map(|number| menu.apps.get(number.parse::<usize>().ok()?));
        let started = Vec::from_iter(apps.filter_map(|app| Some(self.start_app(app, menu.traced).ok()?.0)));
        self.apps.from_menu.extend(started);
    }
}
