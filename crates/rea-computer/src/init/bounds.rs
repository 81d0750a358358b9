//! Holding a computer to its share of the machine's disk and memory, and clearing out what an episode has left.
//!
//! Usage is measured, with no cgroup or quota, so the limits work for any user, in a sandbox and in a container alike.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use nix::sys::statvfs::statvfs;
use walkdir::WalkDir;

use super::processes::{Process, descendants};
use crate::protocol::Bounds;

/// How often the watchdog measures the computer's memory and the disk's free space.
pub(super) const MEASURE_EVERY: Duration = Duration::from_millis(200);
/// The time between two walks over the computer's files, as a multiple of the time that the last walk took.
const WALK_SPACING: u32 = 200;
/// A nearly full disk lowers a computer's disk limit, but never below this many bytes.
const LEAST_DISK: u64 = 64 << 20;
/// With fewer free bytes than this the disk counts as full, since an app's save may have failed.
const NEARLY_FULL: u64 = 256 << 10;

/// Measures a computer's use of disk and memory against its limits.
pub(super) struct Watchdog {
    /// Every folder that the computer can write in. The first is its home.
    folders: Vec<PathBuf>,
    bounds: Bounds,
    began: SystemTime,
    used_at_start: u64,
    next_measurement: Instant,
    next_walk: Instant,
    free_at_walk: u64,
    /// A sentence that says which limit the computer has passed, if it has passed one.
    pub(super) passed: Option<String>,
    pub(super) disk_was_full: bool,
}

fn free_bytes(folder: &Path) -> u64 {
    statvfs(folder).map_or(u64::MAX, |disk| disk.blocks_available().saturating_mul(disk.fragment_size()))
}

/// Returns everything below `folders`, each file before its folder. Entries that cannot be read are left out.
fn entries(folders: &[PathBuf]) -> impl Iterator<Item = (PathBuf, Metadata)> {
    let all = folders.iter().flat_map(|folder| WalkDir::new(folder).min_depth(1).contents_first(true)).flatten();
    all.filter_map(|entry| fs::symlink_metadata(entry.path()).ok().map(|metadata| (entry.into_path(), metadata)))
}

fn used_bytes(folders: &[PathBuf]) -> u64 {
    entries(folders).map(|(_, metadata)| metadata.blocks() * 512).sum()
}

impl Watchdog {
    /// Starts to watch `folders`. The files already in them are the seed, and do not count towards the disk limit.
    pub(super) fn begin(mut bounds: Bounds, folders: Vec<PathBuf>) -> Self {
        let free = free_bytes(&folders[0]);
        let now = Instant::now();
        // When disk space is short, each computer may use only half of the free space, leaving the rest to the others.
        bounds.disk = bounds.disk.min(LEAST_DISK.max(free / 2));
        Self {
            used_at_start: used_bytes(&folders),
            folders,
            bounds,
            began: SystemTime::now(),
            next_measurement: now,
            next_walk: now + MEASURE_EVERY,
            free_at_walk: free,
            passed: None,
            disk_was_full: false,
        }
    }

    /// Measures the computer if a measurement is due, and returns whether that measurement found it past a limit.
    pub(super) fn is_past_limit(&mut self) -> bool {
        if Instant::now() < self.next_measurement {
            return false;
        }
        self.next_measurement = Instant::now() + MEASURE_EVERY;
        let memory: u64 = descendants().iter().map(Process::anonymous_memory).sum();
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

    /// Whether the computer's files have grown past the disk limit. They are walked only when a walk is due, or when the
    /// disk's free space has dropped by an eighth of the limit.
    fn is_past_disk(&mut self) -> bool {
        let free = free_bytes(&self.folders[0]);
        let began = Instant::now();
        self.disk_was_full |= free < NEARLY_FULL;
        if began < self.next_walk && self.free_at_walk.saturating_sub(free) < self.bounds.disk / 8 {
            return false;
        }
        let grown = used_bytes(&self.folders).saturating_sub(self.used_at_start);
        self.next_walk = began + began.elapsed() * WALK_SPACING;
        self.free_at_walk = free;
        grown > self.bounds.disk
    }

    /// Removes each file that was written since the watchdog began, and each new folder that is then empty. Paths under
    /// `spared` stay.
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
        self.passed = None;
        self.disk_was_full = false;
    }
}
