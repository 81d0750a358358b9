//! What runs inside a computer: the init that starts, traces, reaps and finally ends every other process there.
//!
//! One thread does all of that, because a tracee answers only to the thread that attached to it.

mod apps;
mod bounds;
mod bus;
mod desktop;
mod processes;
mod timers;
mod trace;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::prctl;
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::unistd::{Pid, getsid, setsid};
use serde_json::{Value, json};

use self::apps::{Apps, Menu};
use self::bounds::Watchdog;
use self::processes::Process;
use self::trace::Tracer;
use crate::protocol::{Failure, Message, Request};
use crate::{Output, Program};

/// The first argument that makes rea's binary a computer's init.
pub(crate) const INIT: &str = "--as-computer-init";

/// How much of a program's output is sent back.
const OUTPUT_LIMIT: u64 = 16 << 20;

/// Runs as a computer's init or as the first step of a traced app, if `arguments` say so. A binary that is used as
/// [`crate::System::helper`] calls this before anything else, with its arguments after the program's name.
pub fn run_helper(arguments: &[std::ffi::OsString]) -> Option<ExitCode> {
    let outcome = match arguments.split_first()? {
        (first, []) if first == INIT => serve(),
        (first, command) if first == trace::TRACEE => Err(trace::become_tracee(command)),
        _ => return None,
    };
    // Standard error here is the computer's log, which the controller quotes.
    Some(outcome.map_or_else(
        |error| {
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::from(127)
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn send(message: &Message) {
    // If the controller has gone, the end of its requests says so.
    let _ = writeln!(io::stdout().lock(), "{}", json!(message));
}

fn serve() -> io::Result<()> {
    // The open helper binary is for no child to inherit.
    let _ = std::env::args()
        .next()
        .and_then(|me| me.strip_prefix("/proc/self/fd/")?.parse::<i32>().ok())
        .map(nix::unistd::close);
    prctl::set_child_subreaper(true)?;
    let children = SigSet::from(Signal::SIGCHLD);
    children.thread_block()?;
    let signals = SignalFd::with_flags(&children, SfdFlags::SFD_NONBLOCK | SfdFlags::SFD_CLOEXEC)?;
    let mut init = Init::default();
    let outcome = init.answer_requests(&signals);
    init.services.clear();
    init.kill();
    outcome
}

/// A program that was asked to run to its end.
struct Job {
    request: u64,
    output: [File; 2],
    deadline: Instant,
    episode: Option<u64>,
}

#[derive(Default)]
struct Init {
    /// The folder of settings and logs.
    rea: PathBuf,
    display: u32,
    episode: u64,
    /// The output of an X server that has not yet said that it is ready.
    x_server: Option<io::PipeReader>,
    /// The desktop's own processes, by name.
    services: HashMap<Pid, String>,
    /// Why the desktop is no longer whole.
    broken: Option<String>,
    jobs: HashMap<Pid, Job>,
    apps: Apps,
    menu: Option<Menu>,
    tracer: Tracer,
    watchdog: Option<Watchdog>,
}

impl Init {
    fn answer_requests(&mut self, signals: &SignalFd) -> io::Result<()> {
        let (stdin, mut pending, mut chunk) = (io::stdin(), Vec::new(), vec![0; 64 << 10]);
        loop {
            let sources =
                [stdin.as_fd(), signals.as_fd()].into_iter().chain(self.menu.as_ref().map(|it| it.choices.as_fd()));
            let mut ready = Vec::from_iter(sources.map(|fd| PollFd::new(fd, PollFlags::POLLIN)));
            let look_again = self.watchdog.as_ref().map(|_| bounds::LOOK_EVERY.as_millis() as u16);
            poll(&mut ready, PollTimeout::from(if self.jobs.is_empty() { look_again } else { Some(50) }))?;
            let [is_asked, is_chosen] = [0, 2].map(|at| ready.get(at).is_some_and(|it| it.any() == Some(true)));
            if is_chosen {
                self.serve_menu();
            }
            while signals.read_signal()?.is_some() {}
            self.reap();
            if self.watchdog.as_mut().is_some_and(Watchdog::look) {
                signal_app(Signal::SIGKILL);
            }
            for (pid, _) in self.jobs.iter().filter(|(_, job)| Instant::now() > job.deadline) {
                let _ = killpg(*pid, Signal::SIGKILL);
            }
            if !is_asked {
                continue;
            }
            match nix::unistd::read(&stdin, &mut chunk)? {
                0 => return Ok(()),
                count => pending.extend(&chunk[..count]),
            }
            while let Some(end) = pending.iter().position(|byte| *byte == b'\n') {
                let (number, request) = serde_json::from_slice(&pending.drain(..=end).collect::<Vec<_>>())?;
                if let Some(answer) = self.handle(number, request).transpose() {
                    send(&Message::Reply(number, answer));
                }
            }
        }
    }

    /// `None` for a request that is answered later.
    fn handle(&mut self, number: u64, request: Request) -> Result<Option<Value>, Failure> {
        if let Some(why) = &self.broken {
            return Err(Failure::Stopped(why.clone()));
        }
        Ok(Some(match request {
            Request::Boot { rea, sandboxed, largest_file } => {
                // One file could fill the disk between two looks of the watchdog. A lower limit that is there stays.
                let _ = largest_file.map(|size| setrlimit(Resource::RLIMIT_FSIZE, size, size));
                self.menu =
                    Some(Menu::open(&rea).map_err(|cause| Failure::Stopped(format!("its menu has no pipe: {cause}")))?);
                self.rea = rea;
                json!(self.boot(sandboxed)?)
            }
            Request::Display { xfce } => json!(self.manage_display(xfce)?),
            Request::Offer { apps, traced } => json!(self.menu.as_mut().map(|menu| menu.offer(apps, traced))),
            Request::Service(program) => json!(self.start_service(&mut self.command(&program))?),
            Request::Launch { program, traced, part } => json!(self.launch(&program, traced, part)?),
            Request::Run { program, timeout_ms, episode } => {
                return self.run(number, &program, Duration::from_millis(timeout_ms), episode).map(|()| None);
            }
            Request::Bound { bounds, folders } => {
                self.watchdog = Some(Watchdog::begin(bounds, folders));
                Value::Null
            }
            Request::BeginEpisode { episode, spared } => {
                self.episode = episode;
                self.apps.end_those_from_menu();
                self.end_earlier_jobs();
                json!(self.watchdog.as_mut().map(|watchdog| watchdog.sweep(&spared)))
            }
            Request::Status => json!(self.apps.status(self.watchdog.as_ref())),
            Request::AwaitsTimer(pid) => json!(timers::awaits_timer(pid)),
            Request::Freeze => json!(self.freeze()),
            Request::Thaw => json!(signal_app(Signal::SIGCONT)),
            Request::Terminate => {
                self.apps.release_services();
                json!(signal_app(Signal::SIGTERM))
            }
            Request::Kill => {
                self.kill();
                json!(self.forget_apps())
            }
            Request::Traced => json!(self.tracer.take()),
        }))
    }

    /// Lets stopped tracees go on and takes note of what has ended. Says whether there was anything.
    fn reap(&mut self) -> bool {
        let (any, ended) = self.tracer.pump();
        for (pid, code) in ended {
            if let Some(name) = self.services.remove(&pid) {
                self.broken.get_or_insert(format!("{name} ended with status {code}"));
            }
            self.apps.note_end(pid, code);
            if let Some(job) = self.jobs.remove(&pid) {
                let [stdout, stderr] = job.output.map(|mut file| {
                    let mut bytes = Vec::new();
                    let _ = file.rewind().and_then(|()| file.take(OUTPUT_LIMIT).read_to_end(&mut bytes));
                    String::from_utf8_lossy(&bytes).into_owned()
                });
                let output = Output { code, stdout, stderr, timed_out: Instant::now() > job.deadline };
                send(&Message::Reply(job.request, Ok(json!(output))));
            }
        }
        any
    }

    fn command(&self, program: &Program) -> Command {
        let mut command = Command::new(program.command.first().map_or("", String::as_str));
        command
            .args(program.command.iter().skip(1))
            .env("DISPLAY", format!(":{}", self.display))
            .envs(program.env.iter().cloned());
        command.current_dir(program.cwd.as_deref().unwrap_or(".".as_ref()));
        command.stdin(std::process::Stdio::null()).stdout(io::stderr());
        command
    }

    fn run(&mut self, request: u64, program: &Program, limit: Duration, episode: Option<u64>) -> Result<(), Failure> {
        let mut start = || -> io::Result<()> {
            let file = || tempfile::tempfile_in(&self.rea);
            let (mut stdin, output) = (file()?, [file()?, file()?]);
            stdin.write_all(program.stdin.as_bytes()).and_then(|()| stdin.rewind())?;
            let mut command = self.command(program);
            let pid = spawn(command.stdin(stdin).stdout(output[0].try_clone()?).stderr(output[1].try_clone()?), true)?;
            self.jobs.insert(pid, Job { request, output, deadline: Instant::now() + limit, episode });
            Ok(())
        };
        start().map_err(cannot_run(program))?;
        if episode.is_some_and(|own| own < self.episode) {
            self.end_earlier_jobs();
        }
        Ok(())
    }

    fn end_earlier_jobs(&mut self) {
        self.tend_until(|init| {
            let earlier = init.jobs.iter().filter(|(_, job)| job.episode.is_some_and(|own| own < init.episode));
            let killed = Vec::from_iter(earlier.map(|(pid, _)| nix::sys::signal::killpg(*pid, Signal::SIGKILL)));
            killed.is_empty()
        });
    }

    /// Tends the tracees until `done`, for a few seconds at most.
    fn tend_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(5);
        // A tracee that the tracer is holding looks stopped too, so the answer counts only if nothing was held.
        while (!done(self) | self.reap()) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn freeze(&mut self) -> Vec<String> {
        self.tend_until(|_| {
            let moving: Vec<_> = app_processes().into_iter().filter(|process| process.any_thread(b"RSD")).collect();
            moving.iter().for_each(|process| process.signal(Signal::SIGSTOP));
            moving.is_empty()
        });
        app_processes().iter().flat_map(Process::files_open_for_writing).collect()
    }

    fn kill(&mut self) {
        self.tend_until(|init| {
            let doomed: Vec<_> =
                processes::descendants().into_iter().filter(|it| !init.services.contains_key(&it.pid)).collect();
            doomed.iter().for_each(|process| process.signal(Signal::SIGKILL));
            doomed.is_empty()
        });
    }
}

/// The desktop and what its bus starts share the init's session. The app has its own.
fn is_app(process: &Process) -> bool {
    getsid(None) != Ok(process.session)
}

fn app_processes() -> Vec<Process> {
    processes::descendants().into_iter().filter(is_app).collect()
}

fn signal_app(signal: Signal) {
    app_processes().iter().for_each(|process| process.signal(signal));
}

fn cannot_run(program: &Program) -> impl Fn(io::Error) -> Failure {
    |cause| Failure::CannotRun {
        program: program.command.first().cloned().unwrap_or_default(),
        cause: cause.to_string(),
    }
}

/// Starts a child that [`Init::reap`] will wait for.
#[allow(unsafe_code)]
fn spawn(command: &mut Command, own_session: bool) -> io::Result<Pid> {
    // SAFETY: the closure makes only async-signal-safe calls and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            SigSet::empty().thread_set_mask()?;
            prctl::set_pdeathsig(Signal::SIGKILL)?;
            if own_session {
                setsid()?;
            }
            Ok(())
        });
    }
    Ok(Pid::from_raw(command.spawn()?.id() as i32))
}
