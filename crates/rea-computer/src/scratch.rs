//! The folder on this machine that holds one computer's home, `/tmp` and settings.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use nix::unistd::geteuid;
use rea_evidence::{Error, IoContext, PrivateFolder, remove_tree};

/// A socket's path holds 107 bytes, and rea puts this much below the temporary folder.
const LONGEST_BASE: usize = 107 - 60;

/// The user `nobody`, whom a sandbox runs as when rea runs as root.
pub(crate) const NOBODY: u32 = 65534;

#[derive(Debug)]
pub(crate) struct Scratch {
    folder: PrivateFolder,
    /// Who the computer's processes run as, if not as rea does.
    pub(crate) owner: Option<u32>,
}

impl Scratch {
    pub(crate) fn create(sandboxed: bool) -> Result<Self, Error> {
        let owner = (sandboxed && geteuid().is_root()).then_some(NOBODY);
        let reachable = |folder: &Path| folder.metadata().is_ok_and(|it| owner.is_none() || it.mode() & 0o001 != 0);
        let usable = |base: &PathBuf| base.as_os_str().len() <= LONGEST_BASE && base.ancestors().all(reachable);
        let base = fs::canonicalize(std::env::temp_dir()).ok().filter(usable).unwrap_or("/tmp".into());
        let scratch = Self { folder: PrivateFolder::new_in(&base, "computer")?, owner };
        if owner.is_some() {
            scratch.protect("", 0o711)?;
        }
        scratch.renew().map(|()| scratch)
    }

    /// Makes every folder that a computer can write in anew, and empty.
    pub(crate) fn renew(&self) -> Result<(), Error> {
        let private = ["home", "run", "rea", "rea/host", "tmp"].map(|name| (name, 0o700));
        private.into_iter().chain([("tmp/.X11-unix", 0o1777)]).try_for_each(|(name, mode)| {
            let folder = self.at(name);
            remove_tree(&folder).and_then(|()| fs::create_dir(&folder)).doing("create", &folder)?;
            self.protect(name, mode)
        })
    }

    fn protect(&self, name: &str, mode: u32) -> Result<(), Error> {
        fs::set_permissions(self.at(name), Permissions::from_mode(mode)).doing("protect", &self.at(name))
    }

    pub(crate) fn at(&self, name: &str) -> PathBuf {
        self.folder.at(name)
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
