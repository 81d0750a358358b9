//! Temporary folders that only their owner can read, and that are swept away even after a kill.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use nix::unistd::geteuid;

use crate::{Error, IoContext, Lock, Purpose, remove_tree};

const PREFIX: &str = "rea-";
/// The name of a marker file that shows that rea made a temporary folder. It is written once the folder is locked.
const MARK: &str = ".rea-temporary";

/// A temporary folder. Dropping it removes it.
#[derive(Debug)]
pub struct PrivateFolder {
    path: PathBuf,
    /// Held for as long as the folder is in use. A later run of rea treats an unlocked folder as abandoned.
    _lock: Lock,
}

impl PrivateFolder {
    /// Makes a private folder in the system's temporary folder. `purpose` goes into its name.
    pub fn new(purpose: &str) -> Result<Self, Error> {
        Self::new_in(&std::env::temp_dir(), purpose)
    }

    /// Makes a private folder in `base`. First removes any that a killed run of rea left there.
    pub fn new_in(base: &Path, purpose: &str) -> Result<Self, Error> {
        sweep(base);
        let prefix = format!("{PREFIX}{purpose}-");
        let private = Permissions::from_mode(0o700);
        let made = tempfile::Builder::new().prefix(&prefix).permissions(private).tempdir_in(base);
        let path = made.doing("make a folder in", base)?.keep();
        let folder = Self { _lock: Lock::take(&path, Purpose::Write)?, path };
        fs::write(folder.path.join(MARK), "").doing("write in", &folder.path)?;
        Ok(folder)
    }

    /// Returns the path of `name` in the folder. The folder itself holds a marker file, so use a subfolder for a home.
    pub fn at(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// Removes a private folder. Its marker file goes last, so that after a failure a later sweep still finds the folder.
fn remove(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name() != MARK && remove_tree(&entry.path()).is_err() {
            return;
        }
    }
    let _ = remove_tree(folder);
}

/// Removes this user's private folders in `base` that no running rea has locked.
fn sweep(base: &Path) {
    for entry in fs::read_dir(base).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|metadata| metadata.is_dir() && metadata.uid() == geteuid().as_raw())
            && entry.path().join(MARK).exists();
        // On a file system without locks nothing is removed, because a folder in use looks like an abandoned one.
        if is_ours && fs::File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
            remove(&entry.path());
        }
    }
}
