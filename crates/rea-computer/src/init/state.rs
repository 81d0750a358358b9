//! What the init knows of its computer, and reaping, stopping and killing the processes there.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use nix::unistd::Pid;

use super::apps::Apps;
use super::bounds::Watchdog;
use super::jobs::Jobs;
use super::menu::Menu;
use super::processes::{Process, app_processes, descendants};
use super::trace::Tracer;
use crate::protocol::{Failure, Program};

/// How long processes are given to stop or end after a signal.
const SIGNAL_LIMIT: Duration = Duration::from_secs(5);

/// The state of a computer's init.
#[derive(Default)]
pub(super) struct Init {
    /// The shared folder, which holds rea's settings and logs.
    pub(super) rea: PathBuf,
    /// The number of the X display, such as 99 for `:99`.
    pub(super) display: u32,
    /// The environment variables that give a program the computer's clock. There are none if that is the real one.
    pub(super) clock_env: Vec<(&'static str, String)>,
    /// The address of the session bus.
    pub(super) bus: String,
    episode: u64,
    /// The standard output of an X server that has not yet reported that it is ready.
    pub(super) x_server: Option<io::PipeReader>,
    /// The desktop's own processes, each with its program's name.
    pub(super) services: HashMap<Pid, String>,
    /// Which of the desktop's processes has ended, and how. Once this is set, every request fails.
    pub(super) broken: Option<String>,
    pub(super) jobs: Jobs,
    pub(super) apps: Apps,
    pub(super) menu: Option<Menu>,
    pub(super) tracer: Tracer,
    pub(super) watchdog: Option<Watchdog>,
}

impl Init {
    /// Returns the command that runs `program` on the computer's display, with its output going to the desktop's log.
    pub(super) fn command(&self, program: &Program) -> Command {
        let mut command = Command::new(program.name());
        command.args(program.command.iter().skip(1));
        command.env("DISPLAY", format!(":{}", self.display)).envs(program.env.iter().cloned());
        command.envs(self.clock_env.iter().cloned());
        command.current_dir(program.cwd.as_deref().unwrap_or(".".as_ref()));
        command.stdin(Stdio::null()).stdout(io::stderr());
        command
    }

    /// Resumes stopped tracees, and records the children that have ended. Returns whether any child had stopped or ended.
    pub(super) fn reap(&mut self) -> bool {
        let reaped = self.tracer.pump();
        for (pid, code) in reaped.ended {
            if let Some(name) = self.services.remove(&pid) {
                self.broken.get_or_insert(format!("{name} ended with status {code}"));
            }
            self.apps.note_end(pid, code);
            self.jobs.note_end(pid, code);
        }
        reaped.had_events
    }

    /// Starts a program whose output will be the answer to the request with the number `request`.
    pub(super) fn start_job(
        &mut self,
        request: u64,
        program: &Program,
        limit: Duration,
        episode: Option<u64>,
    ) -> Result<(), Failure> {
        let command = self.command(program);
        let started = self.jobs.start(request, command, &program.stdin, &self.rea, limit, episode);
        started.map_err(|cause| Failure::cannot_run(program, &cause))?;
        if episode.is_some_and(|episode| episode < self.episode) {
            self.end_earlier_jobs();
        }
        Ok(())
    }

    /// Kills the programs of earlier episodes, and removes the files that they wrote, except those under `spared`.
    pub(super) fn begin_episode(&mut self, episode: u64, spared: &[PathBuf]) {
        self.episode = episode;
        self.apps.kill_those_from_menu();
        self.end_earlier_jobs();
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.sweep(spared);
        }
    }

    fn end_earlier_jobs(&mut self) {
        self.reap_until(|init| init.jobs.kill_before(init.episode) == 0);
    }

    /// Stops the app's processes with SIGSTOP, and returns the files that they have open for writing.
    pub(super) fn freeze(&mut self) -> Vec<String> {
        self.reap_until(|_| {
            let mut running = app_processes();
            running.retain(|process| process.has_thread_in(b"RSD"));
            for process in &running {
                process.signal(Signal::SIGSTOP);
            }
            running.is_empty()
        });
        app_processes().iter().flat_map(Process::files_open_for_writing).collect()
    }

    /// Kills every process except the desktop's own, and waits until they are gone.
    pub(super) fn kill_all_but_services(&mut self) {
        self.reap_until(|init| {
            let mut left = descendants();
            left.retain(|process| !init.services.contains_key(&process.pid));
            for process in &left {
                process.signal(Signal::SIGKILL);
            }
            left.is_empty()
        });
    }

    /// Calls `attempt` and reaps children, over and over, until `attempt` returns true or a few seconds have passed.
    fn reap_until(&mut self, mut attempt: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + SIGNAL_LIMIT;
        loop {
            let is_done = attempt(self);
            // A tracee that waits for the tracer looks stopped too, so `is_done` counts only if no child was waiting.
            let had_events = self.reap();
            if (is_done && !had_events) || Instant::now() >= deadline {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
