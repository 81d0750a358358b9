//! The computer's processes, as `/proc` shows them.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, getpid};
use rea_core::os_to_name;

pub(super) struct Process {
    pub(super) pid: Pid,
    pub(super) session: Pid,
}

/// The state, parent and session in a `stat` file. They follow the name, which may hold anything.
fn stat(folder: &Path) -> Option<(u8, i32, i32)> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    let mut fields = std::str::from_utf8(bytes.rsplit(|byte| *byte == b')').next()?).ok()?.split_whitespace();
    Some((*fields.next()?.as_bytes().first()?, fields.next()?.parse().ok()?, fields.nth(1)?.parse().ok()?))
}

fn inside(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Every process below this one. Orphans count, since the init adopts them.
pub(super) fn descendants() -> Vec<Process> {
    let mut children: HashMap<i32, Vec<Process>> = HashMap::new();
    for folder in inside("/proc") {
        let pid = folder.file_name().and_then(|name| name.to_str()?.parse().ok());
        if let Some((pid, (_, parent, session))) = pid.and_then(|pid| Some((pid, stat(&folder)?))) {
            children
                .entry(parent)
                .or_default()
                .push(Process { pid: Pid::from_raw(pid), session: Pid::from_raw(session) });
        }
    }
    let mut found = children.remove(&getpid().as_raw()).unwrap_or_default();
    let mut next = 0;
    while let Some(parent) = found.get(next) {
        found.extend(children.remove(&parent.pid.as_raw()).unwrap_or_default());
        next += 1;
    }
    found
}

impl Process {
    /// A process that has ended meanwhile needs no signal.
    pub(super) fn signal(&self, signal: Signal) {
        let _ = kill(self.pid, signal);
    }

    /// Whether any thread's state is one of the letters in `states`.
    pub(super) fn any_thread(&self, states: &[u8]) -> bool {
        inside(format!("/proc/{}/task", self.pid))
            .filter_map(|thread| stat(&thread))
            .any(|(state, ..)| states.contains(&state))
    }

    /// The bytes of memory that no file backs, which are what it takes from others.
    pub(super) fn own_memory(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).unwrap_or_default();
        let fields = status.lines().filter_map(|line| line.split_once(':'));
        let own = fields.filter(|(name, _)| ["RssAnon", "RssShmem", "VmSwap"].contains(name));
        own.filter_map(|(_, size)| size.trim().strip_suffix(" kB")?.parse::<u64>().ok()).sum::<u64>() << 10
    }

    pub(super) fn files_open_for_writing(&self) -> Vec<String> {
        // The link for an open file has the owner's write bit if it was opened for writing.
        let writable = |link: &PathBuf| fs::symlink_metadata(link).is_ok_and(|it| it.mode() & 0o200 != 0);
        let files =
            inside(format!("/proc/{}/fd", self.pid)).filter(writable).filter_map(|link| fs::read_link(link).ok());
        files.map(|file| os_to_name(file.as_os_str())).collect()
    }
}
