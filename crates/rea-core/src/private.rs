//! Temporary folders that only their owner can read, and that are swept away even after a kill.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use nix::unistd::geteuid;

use crate::{Error, IoContext, Lock, Purpose, remove_tree};

const PREFIX: &str = "rea-";
/// A file that says that rea made the folder. It is written once the folder is locked.
const MARK: &str = ".rea-temporary";

/// A temporary folder. Dropping it removes it.
#[derive(Debug)]
pub struct PrivateFolder {
    path: PathBuf,
    /// Held for as long as the folder is in use, which is how a later rea knows that its maker has gone.
    _lock: Lock,
}

impl PrivateFolder {
    /// Makes one in the usual place. `purpose` goes into its name.
    pub fn new(purpose: &str) -> Result<Self, Error> {
        Self::new_in(&std::env::temp_dir(), purpose)
    }

    /// Makes one in `base`, and removes those there that a killed rea left.
    pub fn new_in(base: &Path, purpose: &str) -> Result<Self, Error> {
        sweep(base);
        let (prefix, private) = (format!("{PREFIX}{purpose}-"), Permissions::from_mode(0o700));
        let made = tempfile::Builder::new().prefix(&prefix).permissions(private).tempdir_in(base);
        let path = made.doing("make a folder in", base)?.keep();
        let folder = Self { _lock: Lock::take(&path, Purpose::Write)?, path };
        fs::write(folder.path.join(MARK), "").doing("write in", &folder.path)?;
        Ok(folder)
    }

    /// A path in it. The folder itself holds a file of its own, so a home goes into one below it.
    pub fn at(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// The mark goes last, so what cannot be removed now is swept later.
fn remove(folder: &Path) {
    let mut inside = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.file_name() != MARK);
    let _ = inside.try_for_each(|entry| remove_tree(&entry.path())).and_then(|()| remove_tree(folder));
}

fn sweep(base: &Path) {
    for entry in fs::read_dir(base).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == geteuid().as_raw())
            && entry.path().join(MARK).exists();
        // Where there are no locks, a folder in use cannot be told from one that was left.
        if is_ours && fs::File::open(entry.path()).is_ok_and(|it| it.try_lock().is_ok()) {
            remove(&entry.path());
        }
    }
}
