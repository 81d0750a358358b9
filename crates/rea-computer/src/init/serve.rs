//! The init's entry point and main loop, which answers the controller's requests.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::ExitCode;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::prctl;
use nix::sys::signal::{SigSet, Signal};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use serde_json::{Value, json};

use super::accessibility::read_trees;
use super::bounds::{MEASURE_EVERY, Watchdog};
use super::outbox::send;
use super::processes::signal_app;
use super::state::Init;
use super::{clock, timers, trace};
use crate::protocol::{Failure, INIT, Message, Request};

/// How often the deadlines of running jobs are checked, in milliseconds.
const JOB_CHECK_MS: u16 = 50;

/// Runs as a computer's init or as the first step of a traced app, if `arguments` say so, and otherwise returns `None`.
/// A binary that is used as a `System`'s `helper` calls this first, with its arguments after the program's name.
pub fn run_helper(arguments: &[OsString]) -> Option<ExitCode> {
    let outcome = match arguments.split_first()? {
        (first, []) if first == INIT => serve(),
        (first, command) if first == trace::TRACEE => Err(trace::become_tracee(command)),
        _ => return None,
    };
    if let Err(error) = outcome {
        // Standard error is the computer's log, which the controller quotes in its own error.
        let _ = writeln!(io::stderr(), "{error}");
        return Some(ExitCode::from(127));
    }
    Some(ExitCode::SUCCESS)
}

/// Answers requests until standard input closes, and then kills every process in the computer.
fn serve() -> io::Result<()> {
    close_own_binary();
    prctl::set_child_subreaper(true)?;
    let child_signal = SigSet::from(Signal::SIGCHLD);
    child_signal.thread_block()?;
    let signals = SignalFd::with_flags(&child_signal, SfdFlags::SFD_NONBLOCK | SfdFlags::SFD_CLOEXEC)?;
    let mut init = Init::default();
    let outcome = init.answer_requests(&signals);
    init.services.clear();
    init.kill_all_but_services();
    outcome
}

/// Closes the file descriptor through which the sandbox ran rea's binary, so that no child inherits it.
fn close_own_binary() {
    if let Some(path) = std::env::args().next()
        && let Some(descriptor) = path.strip_prefix("/proc/self/fd/")
        && let Ok(descriptor) = descriptor.parse::<i32>()
    {
        let _ = nix::unistd::close(descriptor);
    }
}

/// Which of the init's inputs have something to read.
struct Readable {
    requests: bool,
    menu: bool,
}

impl Init {
    fn answer_requests(&mut self, signals: &SignalFd) -> io::Result<()> {
        let stdin = io::stdin();
        let mut pending = Vec::new();
        let mut chunk = vec![0; 64 << 10];
        loop {
            let readable = self.wait_for_work(stdin.as_fd(), signals)?;
            if readable.menu {
                self.start_chosen_apps();
            }
            while signals.read_signal()?.is_some() {}
            self.reap();
            if self.watchdog.as_mut().is_some_and(Watchdog::is_past_limit) {
                signal_app(Signal::SIGKILL);
            }
            self.jobs.kill_overdue();
            if !readable.requests {
                continue;
            }
            match nix::unistd::read(&stdin, &mut chunk)? {
                0 => return Ok(()),
                count => pending.extend(&chunk[..count]),
            }
            while let Some(end) = pending.iter().position(|byte| *byte == b'\n') {
                let line: Vec<u8> = pending.drain(..=end).collect();
                let (number, request) = serde_json::from_slice(&line)?;
                if let Some(answer) = self.handle(number, request).transpose() {
                    send(&Message::Reply(number, answer));
                }
            }
        }
    }

    /// Sleeps until there is a request, a signal from a child or a menu choice, or until a periodic check is due.
    fn wait_for_work(&self, requests: BorrowedFd<'_>, signals: &SignalFd) -> io::Result<Readable> {
        let mut sources =
            vec![PollFd::new(requests, PollFlags::POLLIN), PollFd::new(signals.as_fd(), PollFlags::POLLIN)];
        if let Some(menu) = &self.menu {
            sources.push(PollFd::new(menu.pipe(), PollFlags::POLLIN));
        }
        let timeout = if !self.jobs.is_empty() {
            PollTimeout::from(JOB_CHECK_MS)
        } else if self.watchdog.is_some() {
            PollTimeout::from(MEASURE_EVERY.as_millis() as u16)
        } else {
            PollTimeout::NONE
        };
        poll(&mut sources, timeout)?;
        let is_readable = |index: usize| sources.get(index).is_some_and(|source| source.any() == Some(true));
        Ok(Readable { requests: is_readable(0), menu: is_readable(2) })
    }

    /// Carries out a request, and returns its answer. Returns `None` for a request that is answered later.
    fn handle(&mut self, number: u64, request: Request) -> Result<Option<Value>, Failure> {
        if let Some(why) = &self.broken {
            return Err(Failure::Stopped(why.clone()));
        }
        let mut answer = Value::Null;
        match request {
            Request::Boot(boot) => self.boot(boot)?,
            Request::Display { xfce } => answer = json!(self.start_window_manager(xfce)?),
            Request::Offer { apps, traced } => {
                if let Some(menu) = &mut self.menu {
                    menu.offer(apps, traced);
                }
            }
            Request::Service(program) => self.start_service(&program)?,
            Request::Launch { program, traced, part } => answer = json!(self.launch(&program, traced, part)?),
            Request::Run { program, timeout_ms, episode } => {
                self.start_job(number, &program, Duration::from_millis(timeout_ms), episode)?;
                return Ok(None);
            }
            Request::Bound { bounds, folders } => self.watchdog = Some(Watchdog::begin(bounds, folders)),
            Request::BeginEpisode { episode, spared } => self.begin_episode(episode, &spared),
            Request::Status => answer = json!(self.apps.status(self.watchdog.as_ref())),
            Request::AwaitsTimer(pid) => answer = json!(timers::awaits_timer(pid)),
            Request::OnRealClock => answer = json!(clock::on_real_clock()),
            Request::Look(look) => {
                // A traced app cannot answer unless this thread goes on serving it.
                let bus = self.bus.clone();
                std::thread::spawn(move || send(&Message::Reply(number, Ok(json!(read_trees(&bus, &look))))));
                return Ok(None);
            }
            Request::Freeze => answer = json!(self.freeze()),
            Request::Thaw => signal_app(Signal::SIGCONT),
            Request::Terminate => {
                self.apps.release_services();
                signal_app(Signal::SIGTERM);
            }
            Request::Kill => {
                self.kill_all_but_services();
                self.forget_apps();
            }
            Request::Traced => answer = json!(self.tracer.take()),
        }
        Ok(Some(answer))
    }
}
