//! Tracing the files that the app opens. A seccomp filter stops it at the calls that open, and at no others, which
//! keeps the cost to a few percent of its start.

use std::ffi::OsString;
use std::fs;
use std::io::{self, PipeWriter, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use nix::libc;
use nix::sys::ptrace::{self, Options};
use nix::unistd::Pid;
use rea_evidence::os_to_name;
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
    let stops = Options::PTRACE_O_TRACESECCOMP | Options::PTRACE_O_TRACESYSGOOD | Options::PTRACE_O_TRACEEXEC;
    ptrace::seize(pid, children | stops | Options::PTRACE_O_EXITKILL).is_ok() && gate.write_all(&[1]).is_ok()
}

#[derive(Default)]
pub(super) struct Tracer {
    seen: Traced,
}

impl Tracer {
    pub(super) fn take(&mut self) -> Traced {
        std::mem::take(&mut self.seen)
    }

    /// Handles the children that have stopped or ended, without waiting. Returns whether there were any, and the
    /// exit code of each that ended.
    ///
    /// This calls libc itself because nix has no `PTRACE_LISTEN`, and cannot pass on a real-time signal.
    #[allow(unsafe_code)]
    pub(super) fn pump(&mut self) -> (bool, Vec<(Pid, i32)>) {
        let (mut any, mut ended, mut status) = (false, Vec::new(), 0);
        // An app that opens files without end must not keep the init from its requests.
        for _ in 0..1000 {
            // SAFETY: `status` outlives the call.
            let pid = unsafe { libc::waitpid(-1, &mut status, libc::WNOHANG | libc::__WALL) };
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
                (libc::PTRACE_EVENT_SECCOMP, _) => (libc::PTRACE_SYSCALL, 0),
                (libc::PTRACE_EVENT_STOP, signal) if signal != libc::SIGTRAP => (libc::PTRACE_LISTEN, 0),
                (libc::PTRACE_EVENT_EXEC, _) => {
                    self.note_program(pid);
                    (libc::PTRACE_CONT, 0)
                }
                (0, signal) if signal == libc::SIGTRAP | 0x80 => {
                    self.note_open(pid);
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

    /// Notes the file behind the descriptor that an open returned.
    #[allow(unsafe_code)]
    fn note_open(&mut self, pid: i32) {
        let leaving =
            ptrace::syscall_info(Pid::from_raw(pid)).ok().filter(|info| info.op == libc::PTRACE_SYSCALL_INFO_EXIT);
        // SAFETY: `op` says that `exit` is the field that the kernel filled.
        let descriptor = leaving.map(|info| unsafe { info.u.exit.sval }).filter(|descriptor| *descriptor >= 0);
        if let Some(Ok(file)) = descriptor.map(|descriptor| fs::read_link(format!("/proc/{pid}/fd/{descriptor}"))) {
            self.seen.opened.insert(os_to_name(file.as_os_str()));
        }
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
