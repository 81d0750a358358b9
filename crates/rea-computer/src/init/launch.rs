//! Starting the apps and their services, at the controller's request or from the application menu.

use std::fs::File;
use std::io;

use nix::unistd::Pid;

use super::apps::Apps;
use super::processes::{Session, spawn};
use super::state::Init;
use super::trace;
use crate::layout::APP_LOG;
use crate::protocol::{Failure, Part, Program};

impl Init {
    /// Starts an app or one of its services. Returns whether the program is traced.
    pub(super) fn launch(&mut self, program: &Program, traced: bool, part: Part) -> Result<bool, Failure> {
        if part == Part::First {
            self.forget_apps();
        }
        let (pid, is_traced) = self.start_app(program, traced).map_err(|cause| Failure::cannot_run(program, &cause))?;
        if part == Part::Service {
            self.apps.services.insert(pid, program.command.join(" "));
        } else {
            self.apps.launched.push(pid);
        }
        Ok(is_traced)
    }

    /// Forgets the apps that were started so far, and empties their log.
    pub(super) fn forget_apps(&mut self) {
        self.apps = Apps::default();
        // If the log cannot be emptied, the only harm is that errors quote older output too.
        let _ = File::create(self.rea.join(APP_LOG));
    }

    /// Starts the apps that have been chosen in the menu. As on any desktop, an app that cannot start just does not appear.
    pub(super) fn start_chosen_apps(&mut self) {
        let Some(menu) = &self.menu else { return };
        for app in menu.take_chosen() {
            if let Ok((pid, _)) = self.start_app(app, menu.traced) {
                self.apps.from_menu.push(pid);
            }
        }
    }

    /// Starts a program in a new session, with its output in the apps' log. Returns its id and whether it is traced.
    fn start_app(&self, program: &Program, traced: bool) -> io::Result<(Pid, bool)> {
        let log = File::options().create(true).append(true).open(self.rea.join(APP_LOG))?;
        let mut wrapped = program.clone();
        if traced {
            wrapped.command.splice(..0, ["/proc/self/exe".to_owned(), trace::TRACEE.to_owned()]);
        }
        let (stdin, go_ahead) = io::pipe()?;
        let pid = spawn(self.command(&wrapped).stdin(stdin).stdout(log.try_clone()?).stderr(log), Session::New)?;
        Ok((pid, traced && trace::attach(pid, go_ahead)))
    }
}
