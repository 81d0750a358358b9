//! The locks that keep two runs of rea from changing a capture's task files or experiments at once.

use std::path::Path;
use std::time::Duration;

use rea_computer::System;
use rea_core::{Error, IoContext, Lock, Progress, Purpose, folder_of};

/// How long to wait for another rea's experiments. It is far longer than the experiments on one capture take.
const LONGEST_DRAFT: Duration = Duration::from_secs(6 * 3600);

/// Locks a task file's folder, so that no other rea changes the file between reading it and writing it.
pub(crate) fn lock_task_file(file: &Path) -> Result<Lock, Error> {
    let folder = folder_of(file);
    std::fs::create_dir_all(folder).doing("create", folder)?;
    Lock::take(folder, Purpose::Write)
}

/// Waits for the lock on the experiments of the capture in `dir`. Returns `None` if it has no folder of experiments.
pub fn lock_experiments(
    system: &System,
    dir: &Path,
    purpose: Purpose,
    progress: &dyn Progress,
) -> Result<Option<Lock>, Error> {
    let folder = dir.join("experiments");
    if !folder.is_dir() {
        return Ok(None);
    }
    let try_lock = || Lock::try_take(&folder, purpose);
    if let Some(lock) = try_lock()? {
        return Ok(Some(lock));
    }
    progress.stage(&format!("waiting for another rea that is working on {}", dir.display()));
    let lock = system.wait_for(LONGEST_DRAFT, try_lock)?.ok_or_else(|| rea_core::busy(&folder))?;
    Ok(Some(lock))
}
