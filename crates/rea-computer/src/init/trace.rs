//! Tracing the files that the app opens. A seccomp filter stops it once as it enters a call that opens, and at no
//! other call. Whether the file was there is found out later, when the app is not waiting.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, IoSliceMut, PipeWriter, Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::libc;
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::{Signal, raise};
use nix::sys::uio::{RemoteIoVec, process_vm_readv};
use nix::unistd::Pid;
use rea_core::os_to_name;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::protocol::Traced;

/// The first argument that makes rea's binary wait for its tracer and then become the app.
pub(super) const TRACEE: &str = "--as-traced-app";

const OPENING_CALLS: &[libc::c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_open,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_creat,
    libc::SYS_openat,
    libc::SYS_openat2,
];

/// How long the tracer keeps polling after a file is opened. Opens come in bursts, and waking the tracer for each one
/// would take longer than the open.
const LINGER: Duration = Duration::from_millis(3);
/// The longest that the tracer works before it lets the init answer requests.
const LONGEST_TURN: Duration = Duration::from_millis(20);

/// Waits for the tracer to attach, and then replaces this process with the app. Returns only if the app could not be run.
pub(super) fn become_tracee(command: &[OsString]) -> io::Error {
    let Some((program, arguments)) = command.split_first() else { return io::ErrorKind::InvalidInput.into() };
    let attached = io::stdin().read(&mut [0]).is_ok_and(|count| count == 1);
    // Without a tracer the seccomp filter would make every open fail, so it is installed only if one has attached.
    let cause = if attached && let Err(error) = install_filter() {
        io::Error::other(error)
    } else {
        Command::new(program).args(arguments).stdin(Stdio::null()).exec()
    };
    io::Error::other(format!("cannot run {}: {cause}", program.display()))
}

fn install_filter() -> Result<(), seccompiler::Error> {
    let calls = OPENING_CALLS.iter().map(|call| (*call, Vec::new())).collect();
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Trace(0), std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Attaches to a waiting tracee, and tells it through `go_ahead` to continue. Returns false if this machine forbids tracing.
pub(super) fn attach(pid: Pid, mut go_ahead: PipeWriter) -> bool {
    let children = Options::PTRACE_O_TRACEFORK | Options::PTRACE_O_TRACEVFORK | Options::PTRACE_O_TRACECLONE;
    let stops = Options::PTRACE_O_TRACESECCOMP | Options::PTRACE_O_TRACEEXEC;
    ptrace::seize(pid, children | stops | Options::PTRACE_O_EXITKILL).is_ok() && go_ahead.write_all(&[1]).is_ok()
}

/// What one round of waiting for children found.
#[derive(Default)]
pub(super) struct Reaped {
    /// Whether any child had stopped or ended.
    pub(super) had_events: bool,
    /// The children that ended, each with its exit code.
    pub(super) ended: Vec<(Pid, i32)>,
}

/// Records the files that traced apps open, and the programs that they run.
#[derive(Default)]
pub(super) struct Tracer {
    seen: Traced,
    /// The paths that the app asked for, and whether it asked to create each.
    asked: HashMap<PathBuf, bool>,
}

impl Tracer {
    /// Returns the files opened and the programs run since the last call.
    pub(super) fn take(&mut self) -> Traced {
        for (path, created) in self.asked.drain() {
            let mut resolved = fs::canonicalize(&path).ok();
            // A file that the app created counts as opened even if it has since been removed or renamed.
            if resolved.is_none() && created {
                resolved = canonicalize_folder_of(&path);
            }
            if let Some(file) = resolved {
                self.seen.opened.insert(os_to_name(file.as_os_str()));
            }
        }
        std::mem::take(&mut self.seen)
    }

    /// Handles the children that have stopped or ended, without waiting for more.
    ///
    /// This calls libc itself because nix has no `PTRACE_LISTEN`, and cannot pass on a real-time signal.
    #[allow(unsafe_code)]
    pub(super) fn pump(&mut self) -> Reaped {
        let mut reaped = Reaped::default();
        let mut status = 0;
        let began = Instant::now();
        let mut last_open: Option<Instant> = None;
        // An app that opens files without end must not keep the init from its requests.
        while began.elapsed() < LONGEST_TURN {
            // SAFETY: `status` outlives the call.
            let pid = unsafe { libc::waitpid(-1, &mut status, libc::WNOHANG | libc::__WALL) };
            if pid == 0 && last_open.is_some_and(|when| when.elapsed() < LINGER) {
                std::thread::yield_now();
                continue;
            }
            if pid <= 0 {
                return reaped;
            }
            reaped.had_events = true;
            if !libc::WIFSTOPPED(status) {
                let code =
                    if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { 128 + libc::WTERMSIG(status) };
                reaped.ended.push((Pid::from_raw(pid), code));
                continue;
            }
            let (request, signal) = match (status >> 16, libc::WSTOPSIG(status)) {
                (libc::PTRACE_EVENT_SECCOMP, _) => {
                    self.note_open(Pid::from_raw(pid));
                    last_open = Some(Instant::now());
                    (libc::PTRACE_CONT, 0)
                }
                (libc::PTRACE_EVENT_STOP, signal) if signal != libc::SIGTRAP => (libc::PTRACE_LISTEN, 0),
                (libc::PTRACE_EVENT_EXEC, _) => {
                    self.note_program(pid);
                    (libc::PTRACE_CONT, 0)
                }
                (0, signal) => (libc::PTRACE_CONT, signal),
                _ => (libc::PTRACE_CONT, 0),
            };
            // SAFETY: PTRACE_CONT and PTRACE_LISTEN read no memory. They fail harmlessly if the tracee was killed meanwhile.
            unsafe { libc::ptrace(request, pid, 0_usize, signal as usize) };
        }
        // More children may be waiting. Raising SIGCHLD makes the init's main loop call this function again.
        let _ = raise(Signal::SIGCHLD);
        reaped
    }

    /// Records the path that a tracee is about to open. Returns `None` if nothing was recorded.
    #[allow(unsafe_code)]
    fn note_open(&mut self, pid: Pid) -> Option<()> {
        let info = ptrace::syscall_info(pid).ok().filter(|info| info.op == libc::PTRACE_SYSCALL_INFO_SECCOMP)?;
        // SAFETY: `op` says that `seccomp` is the field that the kernel filled.
        let call = unsafe { info.u.seccomp };
        let (folder, address, flags) = match call.nr as libc::c_long {
            libc::SYS_openat => (call.args[0] as i32, call.args[1], call.args[2] as i32),
            libc::SYS_openat2 => (call.args[0] as i32, call.args[1], 0),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open => (libc::AT_FDCWD, call.args[0], call.args[1] as i32),
            _ => (libc::AT_FDCWD, call.args[0], libc::O_CREAT),
        };
        let path = read_path(pid, address as usize)?;
        let base = match folder {
            _ if path.is_absolute() => PathBuf::new(),
            libc::AT_FDCWD => fs::read_link(format!("/proc/{pid}/cwd")).ok()?,
            _ => fs::read_link(format!("/proc/{pid}/fd/{folder}")).ok()?,
        };
        let path = base.join(path);
        // Skip /proc and /dev: resolved by the init, /proc/self and /dev/fd would name the init's files, not the app's.
        if path.starts_with("/proc") || path.starts_with("/dev") {
            return None;
        }
        *self.asked.entry(path).or_default() |= flags & libc::O_CREAT != 0;
        Some(())
    }

    /// Records the program that a tracee has just executed, unless it is rea's own binary.
    fn note_program(&mut self, pid: i32) {
        let Ok(program) = fs::read_link(format!("/proc/{pid}/exe")) else { return };
        if std::env::current_exe().is_ok_and(|rea| rea == program) {
            return;
        }
        let program = os_to_name(program.as_os_str());
        self.seen.opened.insert(program.clone());
        if !self.seen.programs.contains(&program) {
            self.seen.programs.push(program);
        }
    }
}

/// Resolves the symbolic links in the folder of `path`. The file itself need not exist.
fn canonicalize_folder_of(path: &Path) -> Option<PathBuf> {
    Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
}

/// Reads a path from a tracee's memory, in pieces that each lie within one page.
fn read_path(pid: Pid, address: usize) -> Option<PathBuf> {
    let mut path = Vec::new();
    let mut piece = [0; 256];
    while path.len() < libc::PATH_MAX as usize {
        let base = address.checked_add(path.len())?;
        let len = piece.len().min(4096 - base % 4096);
        process_vm_readv(pid, &mut [IoSliceMut::new(&mut piece[..len])], &[RemoteIoVec { base, len }]).ok()?;
        let end = piece[..len].iter().position(|byte| *byte == 0);
        path.extend(&piece[..end.unwrap_or(len)]);
        if end.is_some() {
            return Some(OsString::from_vec(path).into());
        }
    }
    None
}
