//! Locking a folder against other runs of rea. A lock ends with its process, so none is ever left behind.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{Error, ErrorKind, IoContext};

/// How long to wait for a lock. This is far longer than reading or replacing a folder's files takes.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(10);

/// What a folder is locked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Any number of readers can hold the lock together.
    Read,
    /// A writer holds the lock alone.
    Write,
}

/// A lock on a folder, which is released when this value is dropped.
#[derive(Debug)]
pub struct Lock(pub File);

impl Lock {
    /// Locks `dir` without waiting. Returns `None` if someone else holds a conflicting lock.
    pub fn try_take(dir: &Path, purpose: Purpose) -> Result<Option<Self>, Error> {
        let folder = File::open(dir).doing("open", dir)?;
        let attempt = match purpose {
            Purpose::Read => folder.try_lock_shared(),
            Purpose::Write => folder.try_lock(),
        };
        match attempt {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Any other failure counts as success, because some network file systems have no locks.
            _ => Ok(Some(Self(folder))),
        }
    }

    /// Locks `dir`, and waits up to two minutes for others to release it.
    pub fn take(dir: &Path, purpose: Purpose) -> Result<Self, Error> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match Self::try_take(dir, purpose)? {
                Some(lock) => return Ok(lock),
                None if Instant::now() < deadline => std::thread::sleep(POLL),
                None => return Err(busy(dir)),
            }
        }
    }
}

/// The error for a folder that stayed locked for longer than its caller could wait.
pub fn busy(dir: &Path) -> Error {
    Error::new(ErrorKind::Machine, format!("another program has {} locked", dir.display()))
        .hint("wait until any other rea has finished there, and run this again")
}
