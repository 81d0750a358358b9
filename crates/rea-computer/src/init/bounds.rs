//! Holding a computer to its share of the machine's disk and memory, and clearing out what an episode has left.
//!
//! This measures, and needs no cgroup or quota, so it works for any user, in a sandbox and in a container alike.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use nix::sys::statvfs::statvfs;
use walkdir::WalkDir;

use super::processes;
use crate::protocol::Bounds;

pub(super) const LOOK_EVERY: Duration = Duration::from_millis(200);
/// The files are measured so seldom that it takes one part in this many of the time.
const IDLE_PARTS: u32 = 200;
/// However little room the disk has, a computer may write this much.
const LEAST_DISK: u64 = 64 << 20;
/// With less room than this, an app's save may have failed.
const NEARLY_FULL: u64 = 256 << 10;

pub(super) struct Watchdog {
    /// Every folder that the computer can write in. The first is its home.
    folders: Vec<PathBuf>,
    bounds: Bounds,
    began: SystemTime,
    used_at_start: u64,
    next_look: Instant,
    next_walk: Instant,
    free_at_walk: u64,
    /// Which limit the computer has passed, in words.
    pub(super) passed: Option<String>,
    pub(super) disk_was_full: bool,
}

fn free_bytes(folder: &Path) -> u64 {
    statvfs(folder).map_or(u64::MAX, |disk| disk.blocks_available().saturating_mul(disk.fragment_size()))
}

/// All that is below `folders`, each file before its folder. What has gone or cannot be read is left out.
fn entries(folders: &[PathBuf]) -> impl Iterator<Item = (PathBuf, Metadata)> {
    let all = folders.iter().flat_map(|folder| WalkDir::new(folder).min_depth(1).contents_first(true)).flatten();
    all.filter_map(|entry| fs::symlink_metadata(entry.path()).ok().map(|metadata| (entry.into_path(), metadata)))
}

fn used_bytes(folders: &[PathBuf]) -> u64 {
    entries(folders).map(|(_, metadata)| metadata.blocks() * 512).sum()
}

impl Watchdog {
    /// What is on the disk by now, which is the seed, does not count.
    pub(super) fn begin(mut bounds: Bounds, folders: Vec<PathBuf>) -> Self {
        let (free, now) = (free_bytes(&folders[0]), Instant::now());
        // Where the disk is short, each computer leaves half of what there is to the others.
        bounds.disk = bounds.disk.min(LEAST_DISK.max(free / 2));
        Self {
            used_at_start: used_bytes(&folders),
            folders,
            bounds,
            began: SystemTime::now(),
            next_look: now,
            next_walk: now + LOOK_EVERY,
            free_at_walk: free,
            passed: None,
            disk_was_full: false,
        }
    }

    /// Measures, if that is due. Says whether the computer is past a limit.
    pub(super) fn look(&mut self) -> bool {
        if Instant::now() < self.next_look {
            return false;
        }
        self.next_look = Instant::now() + LOOK_EVERY;
        let memory: u64 = processes::descendants().iter().map(processes::Process::own_memory).sum();
        let passed = if memory > self.bounds.memory {
            format!("computer-memory ({})", self.bounds.memory)
        } else if self.passed.is_none() && self.is_past_disk() {
            format!("computer-disk ({})", self.bounds.disk)
        } else {
            return false;
        };
        self.passed.get_or_insert(format!("the computer went past its limit {passed}"));
        true
    }

    fn is_past_disk(&mut self) -> bool {
        let (free, began) = (free_bytes(&self.folders[0]), Instant::now());
        self.disk_was_full |= free < NEARLY_FULL;
        if began < self.next_walk && self.free_at_walk.saturating_sub(free) < self.bounds.disk / 8 {
            return false;
        }
        let grown = used_bytes(&self.folders).saturating_sub(self.used_at_start);
        (self.next_walk, self.free_at_walk) = (began + began.elapsed() * IDLE_PARTS, free);
        grown > self.bounds.disk
    }

    /// Removes each file that was written since the start, and each new folder that this empties.
    pub(super) fn sweep(&mut self, spared: &[PathBuf]) {
        for (path, metadata) in entries(&self.folders) {
            let changed = SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
            if changed < self.began || spared.iter().any(|kept| path.starts_with(kept)) {
                continue;
            }
            // A folder that is not empty stays, and so do the desktop's sockets and pipes.
            if metadata.is_file() || metadata.is_symlink() {
                let _ = fs::remove_file(path);
            } else if metadata.is_dir() && metadata.created().is_ok_and(|created| created >= self.began) {
                let _ = fs::remove_dir(path);
            }
        }
        (self.passed, self.disk_was_full) = (None, false);
    }
}
