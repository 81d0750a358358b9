//! The folder on this machine that holds one computer's home, `/tmp` and settings.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use nix::unistd::geteuid;
use rea_evidence::{Error, IoContext, remove_tree};

const PREFIX: &str = "rea-computer-";

/// A socket's path holds 107 bytes, and rea puts this much below the temporary folder.
const LONGEST_BASE: usize = 107 - 60;

/// The user `nobody`, whom a sandbox runs as when rea runs as root.
pub(crate) const NOBODY: u32 = 65534;

#[derive(Debug)]
pub(crate) struct Scratch {
    path: PathBuf,
    /// Who the computer's processes run as, if not as rea does.
    pub(crate) owner: Option<u32>,
    /// Held for as long as the folder is in use, which is how a later rea knows to sweep up after a killed one.
    _lock: File,
}

impl Scratch {
    pub(crate) fn create(sandboxed: bool) -> Result<Self, Error> {
        let owner = (sandboxed && geteuid().is_root()).then_some(NOBODY);
        let reachable = |folder: &Path| folder.metadata().is_ok_and(|it| owner.is_none() || it.mode() & 0o001 != 0);
        let usable = |base: &PathBuf| base.as_os_str().len() <= LONGEST_BASE && base.ancestors().all(reachable);
        let base = fs::canonicalize(std::env::temp_dir()).ok().filter(usable).unwrap_or("/tmp".into());
        sweep(&base);
        let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&base).doing("make a folder in", &base)?.keep();
        let lock = File::open(&path).and_then(|folder| folder.lock().map(|()| folder)).doing("lock", &path)?;
        let scratch = Self { path, owner, _lock: lock };
        let mode = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).doing("protect", path);
        mode(&scratch.path, if owner.is_some() { 0o711 } else { 0o700 })?;
        for (name, permissions) in
            [("home", 0o700), ("run", 0o700), ("rea", 0o700), ("tmp", 0o700), ("tmp/.X11-unix", 0o1777)]
        {
            let folder = scratch.at(name);
            fs::create_dir(&folder).doing("create", &folder)?;
            mode(&folder, permissions)?;
        }
        Ok(scratch)
    }

    pub(crate) fn at(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<(), Error> {
        let file = self.at(name);
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, content)).doing("write", &file)
    }

    /// Gives what rea wrote under `name` to the computer's user.
    pub(crate) fn hand_over(&self, name: &str) -> Result<(), Error> {
        let Some(owner) = self.owner else { return Ok(()) };
        let mut entries = walkdir::WalkDir::new(self.at(name)).into_iter().flatten();
        entries.try_for_each(|entry| lchown(entry.path(), Some(owner), Some(owner)).doing("hand over", entry.path()))
    }

    /// Removes all that is in the folder `name`, but for `keep`.
    pub(crate) fn empty(&self, name: &str, keep: &[&str]) -> Result<(), Error> {
        let folder = self.at(name);
        for entry in fs::read_dir(&folder).doing("read", &folder)?.flatten() {
            if !keep.iter().any(|kept| entry.file_name() == *kept) {
                remove_tree(&entry.path()).doing("remove", &entry.path())?;
            }
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed now is swept by the next computer.
        let _ = remove_tree(&self.path);
    }
}

/// Removes the folders of this user's computers whose rea was killed.
fn sweep(base: &Path) {
    for entry in fs::read_dir(base).into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == geteuid().as_raw());
        // A folder is locked before it gets its `home`.
        if ours && entry.path().join("home").exists() && File::open(entry.path()).is_ok_and(|it| it.try_lock().is_ok())
        {
            let _ = remove_tree(&entry.path());
        }
    }
}
