//! Knowing which of the apps and their services still run, and how the others ended.

use std::collections::HashMap;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::bounds::Watchdog;
use super::processes::descendants;
use crate::protocol::Status;

/// The apps and app services that the init has started. Each of their processes here leads a session of its own.
#[derive(Default)]
pub(super) struct Apps {
    /// The apps that the controller launched.
    pub(super) launched: Vec<Pid>,
    /// The apps that were started from the desktop's application menu.
    pub(super) from_menu: Vec<Pid>,
    /// The apps' running services, each with its command line.
    pub(super) services: HashMap<Pid, String>,
    /// The first non-zero exit code of a launched app, or 0 if every app that has ended succeeded.
    exit_code: Option<i32>,
    /// Which service was the first to end unasked, and how.
    lost: Option<String>,
}

impl Apps {
    /// Records that a process has ended, if it was a launched app or a service.
    pub(super) fn note_end(&mut self, pid: Pid, code: i32) {
        if self.launched.contains(&pid) && self.exit_code.is_none_or(|known| known == 0) {
            self.exit_code = Some(code);
        }
        if let Some(command) = self.services.remove(&pid) {
            self.lost.get_or_insert(format!("the service `{command}` ended with status {code}"));
        }
    }

    /// Stops watching the apps' services, so that a service which ends from now on is not reported as lost.
    pub(super) fn release_services(&mut self) {
        self.services.clear();
    }

    pub(super) fn kill_those_from_menu(&mut self) {
        for pid in self.from_menu.drain(..) {
            let _ = killpg(pid, Signal::SIGKILL);
        }
    }

    pub(super) fn status(&self, watchdog: Option<&Watchdog>) -> Status {
        let processes = descendants();
        Status {
            running: processes.iter().any(|process| process.is_app() && !self.services.contains_key(&process.session)),
            busy: processes.iter().any(|process| process.has_thread_in(b"RD")),
            exit_code: self.exit_code,
            lost: self.lost.clone(),
            passed_limit: watchdog.and_then(|watchdog| watchdog.passed.clone()),
            disk_was_full: watchdog.is_some_and(|watchdog| watchdog.disk_was_full),
        }
    }
}
