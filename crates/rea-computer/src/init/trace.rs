//! Tracing the files that the app opens. A seccomp filter stops it once as it enters a call that opens, and at no
//! other call. Whether the file was there is found out later, when the app is not waiting.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, IoSliceMut, PipeWriter, Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::libc;
use nix::sys::ptrace::{self, Options};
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

/// Opens come in bursts, and waking the tracer for each would take longer than the open. It stays awake this long.
const LINGER: Duration = Duration::from_millis(3);
const LONGEST_TURN: Duration = Duration::from_millis(20);

/// Returns only if the app could not be run. With no tracer the filter would fail every open, so it is left out.
pub(super) fn become_tracee(command: &[OsString]) -> io::Error {
    let Some((program, arguments)) = command.split_first() else { return io::ErrorKind::InvalidInput.into() };
    let attached = io::stdin().read(&mut [0]).is_ok_and(|count| count == 1);
    let cause = match attached.then(install_filter) {
        Some(Err(error)) => io::Error::other(error),
        _ => Command::new(program).args(arguments).stdin(Stdio::null()).exec(),
    };
    io::Error::other(format!("cannot run {}: {cause}", program.display()))
}

fn install_filter() -> Result<(), seccompiler::Error> {
    let calls = OPENING_CALLS.iter().map(|call| (*call, Vec::new())).collect();
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Trace(0), std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Attaches to a waiting tracee and lets it go on. False where this machine forbids tracing.
pub(super) fn attach(pid: Pid, mut gate: PipeWriter) -> bool {
    let children = Options::PTRACE_O_TRACEFORK | Options::PTRACE_O_TRACEVFORK | Options::PTRACE_O_TRACECLONE;
    let stops = Options::PTRACE_O_TRACESECCOMP | Options::PTRACE_O_TRACEEXEC;
    ptrace::seize(pid, children | stops | Options::PTRACE_O_EXITKILL).is_ok() && gate.write_all(&[1]).is_ok()
}

#[derive(Default)]
pub(super) struct Tracer {
    seen: Traced,
    /// The paths that the app asked for, and whether it asked to create each.
    asked: HashMap<PathBuf, bool>,
}

impl Tracer {
    pub(super) fn take(&mut self) -> Traced {
        for (path, created) in self.asked.drain() {
            let gone = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?)).filter(|_| created);
            self.seen.opened.extend(fs::canonicalize(&path).ok().or_else(gone).map(|it| os_to_name(it.as_os_str())));
        }
        std::mem::take(&mut self.seen)
    }

    /// Handles the children that have stopped or ended, without waiting. Returns whether there were any, and the
    /// exit code of each that ended.
    ///
    /// This calls libc itself because nix has no `PTRACE_LISTEN`, and cannot pass on a real-time signal.
    #[allow(unsafe_code)]
    pub(super) fn pump(&mut self) -> (bool, Vec<(Pid, i32)>) {
        let (mut any, mut ended, mut status) = (false, Vec::new(), 0);
        let (began, mut last_open) = (Instant::now(), None::<Instant>);
        // An app that opens files without end must not keep the init from its requests.
        while began.elapsed() < LONGEST_TURN {
            // SAFETY: `status` outlives the call.
            let pid = unsafe { libc::waitpid(-1, &mut status, libc::WNOHANG | libc::__WALL) };
            if pid == 0 && last_open.is_some_and(|when| when.elapsed() < LINGER) {
                std::thread::yield_now();
                continue;
            }
            if pid <= 0 {
                return (any, ended);
            }
            any = true;
            if !libc::WIFSTOPPED(status) {
                let code =
                    if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { 128 + libc::WTERMSIG(status) };
                ended.push((Pid::from_raw(pid), code));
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
            // SAFETY: these requests read no memory. They fail harmlessly if the tracee was killed meanwhile.
            unsafe { libc::ptrace(request, pid, 0_usize, signal as usize) };
        }
        // Come back for the rest.
        let _ = nix::sys::signal::raise(nix::sys::signal::Signal::SIGCHLD);
        (any, ended)
    }

    /// Notes the path of the call that a tracee is entering.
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
        // Seen from here, /proc/self and /dev/fd would be the init's.
        let path = Some(base.join(path)).filter(|path| !path.starts_with("/proc") && !path.starts_with("/dev"))?;
        *self.asked.entry(path).or_default() |= flags & libc::O_CREAT != 0;
        Some(())
    }

    fn note_program(&mut self, pid: i32) {
        let program = fs::read_link(format!("/proc/{pid}/exe"))
            .ok()
            .filter(|it| std::env::current_exe().ok().as_ref() != Some(it));
        if let Some(program) = program.map(|program| os_to_name(program.as_os_str())) {
            self.seen.opened.insert(program.clone());
            self.seen.programs.extend(Some(program).filter(|program| !self.seen.programs.contains(program)));
        }
    }
}

/// Reads a path from a tracee's memory, in pieces that each lie within one page.
fn read_path(pid: Pid, address: usize) -> Option<PathBuf> {
    let (mut path, mut piece) = (Vec::new(), [0; 256]);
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
