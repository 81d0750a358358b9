//! The computer's processes: starting them, finding them in `/proc`, and signalling them.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use nix::sys::prctl;
use nix::sys::signal::{SigSet, Signal, kill};
use nix::unistd::{Pid, getpid, getsid, setsid};
use rea_core::os_to_name;

/// Which Unix session a new process is in. The desktop's services inherit the init's, and apps and jobs get a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Session {
    Inherited,
    New,
}

/// Starts a child that is killed if the init dies. The caller does not wait for it, since the init's main loop reaps it.
#[allow(unsafe_code)]
pub(super) fn spawn(command: &mut Command, session: Session) -> io::Result<Pid> {
    // SAFETY: the closure makes only async-signal-safe calls and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            SigSet::empty().thread_set_mask()?;
            prctl::set_pdeathsig(Signal::SIGKILL)?;
            if session == Session::New {
                setsid()?;
            }
            Ok(())
        });
    }
    Ok(Pid::from_raw(command.spawn()?.id() as i32))
}

pub(super) struct Process {
    pub(super) pid: Pid,
    pub(super) session: Pid,
}

/// The fields that rea uses from the `stat` file of a process or thread in `/proc`.
struct ProcStat {
    /// The letter for the scheduler state, such as `R` for running, `S` for sleeping or `D` for waiting on the disk.
    state: u8,
    parent: Pid,
    session: Pid,
}

fn read_stat(folder: &Path) -> Option<ProcStat> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    // The fields follow the last `)`, which closes the program's name. The name itself may hold any character.
    let after_name = bytes.rsplit(|byte| *byte == b')').next()?;
    let mut fields = std::str::from_utf8(after_name).ok()?.split_whitespace();
    let state = *fields.next()?.as_bytes().first()?;
    let parent = Pid::from_raw(fields.next()?.parse().ok()?);
    let session = Pid::from_raw(fields.nth(1)?.parse().ok()?);
    Some(ProcStat { state, parent, session })
}

/// Returns the paths in a folder. A folder that cannot be read, as when its process has ended, has none.
fn paths_in(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Returns every descendant of the init. Orphans are included, since the init adopts them.
pub(super) fn descendants() -> Vec<Process> {
    let mut children: HashMap<Pid, Vec<Process>> = HashMap::new();
    for folder in paths_in("/proc") {
        let Some(pid) = folder.file_name().and_then(|name| name.to_str()?.parse().ok()) else { continue };
        let Some(stat) = read_stat(&folder) else { continue };
        children.entry(stat.parent).or_default().push(Process { pid: Pid::from_raw(pid), session: stat.session });
    }
    let mut found = children.remove(&getpid()).unwrap_or_default();
    let mut next = 0;
    while let Some(parent) = found.get(next) {
        found.extend(children.remove(&parent.pid).unwrap_or_default());
        next += 1;
    }
    found
}

/// Returns every process in the computer that does not belong to the desktop.
pub(super) fn app_processes() -> Vec<Process> {
    descendants().into_iter().filter(Process::is_app).collect()
}

/// Sends a signal to every process in the computer that does not belong to the desktop.
pub(super) fn signal_app(signal: Signal) {
    for process in app_processes() {
        process.signal(signal);
    }
}

impl Process {
    /// Whether the process is outside the init's session. The desktop and the services that its bus starts are inside it.
    pub(super) fn is_app(&self) -> bool {
        getsid(None) != Ok(self.session)
    }

    /// Sends a signal to the process. A failure is ignored, since a process that has just ended needs no signal.
    pub(super) fn signal(&self, signal: Signal) {
        let _ = kill(self.pid, signal);
    }

    /// Whether the state of any of the process's threads, as `/proc` shows it, is one of the letters in `states`.
    pub(super) fn has_thread_in(&self, states: &[u8]) -> bool {
        let threads = paths_in(format!("/proc/{}/task", self.pid));
        threads.filter_map(|thread| read_stat(&thread)).any(|stat| states.contains(&stat.state))
    }

    /// Returns the bytes of the process's memory that no file backs. The kernel cannot reclaim these for other programs.
    pub(super) fn anonymous_memory(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).unwrap_or_default();
        let mut kibibytes = 0;
        for (name, size) in status.lines().filter_map(|line| line.split_once(':')) {
            if ["RssAnon", "RssShmem", "VmSwap"].contains(&name)
                && let Some(size) = size.trim().strip_suffix(" kB")
            {
                kibibytes += size.parse::<u64>().unwrap_or(0);
            }
        }
        kibibytes << 10
    }

    pub(super) fn files_open_for_writing(&self) -> Vec<String> {
        let mut files = Vec::new();
        for link in paths_in(format!("/proc/{}/fd", self.pid)) {
            // A link in `/proc/PID/fd` has the owner's write bit if its file was opened for writing.
            let is_writable = fs::symlink_metadata(&link).is_ok_and(|metadata| metadata.mode() & 0o200 != 0);
            if is_writable && let Ok(file) = fs::read_link(&link) {
                files.push(os_to_name(file.as_os_str()));
            }
        }
        files
    }
}
