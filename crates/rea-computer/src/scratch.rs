//! The folder on this machine that holds one computer's home, `/tmp` and settings.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use nix::unistd::geteuid;
use rea_core::{Error, IoContext, Lock, PrivateFolder, Purpose, remove_tree};

use crate::System;
use crate::container::{self, IMAGE_FOLDER, IMAGE_USER};

/// The folders that a computer writes in, and where it finds them.
pub(crate) const INSIDE: [(&str, &str); 4] =
    [("home", "/home/user"), ("tmp", "/tmp"), ("run", "/run/user/1000"), ("rea", "/run/rea")];

/// The programs of rea's and of a bundle's. An agent that could save over them would write its own verdict.
pub(crate) const READ_ONLY: [&str; 2] = ["rea/host", "rea/app"];
/// The one folder among those in which a bundle's app may write.
pub(crate) const APP_NOTES: &str = "rea/app/.agentenv";

/// A socket's path holds 107 bytes, and rea puts this much below the temporary folder.
const LONGEST_BASE: usize = 107 - 60;

/// The user `nobody`, whom a sandbox runs as when rea runs as root.
pub(crate) const NOBODY: u32 = 65534;

#[derive(Debug)]
pub(crate) struct Scratch {
    folder: PrivateFolder,
    /// Who the computer's processes run as, if not as rea does.
    pub(crate) owner: Option<u32>,
    /// In a container the folders are where the computer finds them, and this keeps a second computer out of them.
    container: Option<Lock>,
}

impl Scratch {
    pub(crate) fn create(system: &System) -> Result<Self, Error> {
        if system.container {
            container::check_mounts()?;
            let (folder, lock) = (
                PrivateFolder::new_in("/run".as_ref(), "computer")?,
                Lock::take(IMAGE_FOLDER.as_ref(), Purpose::Write)?,
            );
            let scratch = Self { folder, owner: Some(IMAGE_USER), container: Some(lock) };
            return scratch.renew(system, false).map(|()| scratch);
        }
        let owner = (system.sandbox && geteuid().is_root()).then_some(NOBODY);
        let reachable = |folder: &Path| folder.metadata().is_ok_and(|it| owner.is_none() || it.mode() & 0o001 != 0);
        let usable = |base: &PathBuf| base.as_os_str().len() <= LONGEST_BASE && base.ancestors().all(reachable);
        let base = fs::canonicalize(std::env::temp_dir()).ok().filter(usable).unwrap_or("/tmp".into());
        let scratch = Self { folder: PrivateFolder::new_in(&base, "computer")?, owner, container: None };
        if owner.is_some() {
            scratch.protect("", 0o711)?;
        }
        scratch.renew(system, false).map(|()| scratch)
    }

    /// Makes every folder that a computer can write in anew, and empty.
    pub(crate) fn renew(&self, system: &System, keep_home: bool) -> Result<(), Error> {
        // In a container, root runs the scripts in `host` and owns them. The sticky bit stops `user` from replacing them.
        let (shared, read_only) = if self.container.is_some() { (0o1777, 0o755) } else { (0o700, 0o700) };
        if self.container.is_some() {
            container::end_processes(system)?;
            container::WRITABLE.iter().filter(|it| Path::new(it).is_dir()).try_for_each(|it| self.empty(it, &[]))?;
        }
        let modes = [("home", 0o700), ("run", 0o700), ("tmp", 0o700), ("tmp/.X11-unix", 0o1777), ("var-tmp", 0o700)];
        let programs = READ_ONLY.map(|name| (name, read_only));
        for (name, mode) in modes.into_iter().chain([("rea", shared)]).chain(programs).chain([(APP_NOTES, 0o700)]) {
            let folder = self.at(name);
            if !(keep_home && name == "home") {
                // In a container one of these may be a mount of memory, which cannot be removed.
                let cleared = if self.container.is_some() { Ok(()) } else { remove_tree(&folder) };
                cleared.and_then(|()| fs::create_dir_all(&folder)).doing("create", &folder)?;
                self.empty(name, &[])?;
            }
            self.protect(name, mode)?;
        }
        Ok(())
    }

    fn protect(&self, name: &str, mode: u32) -> Result<(), Error> {
        fs::set_permissions(self.at(name), Permissions::from_mode(mode)).doing("protect", &self.at(name))
    }

    pub(crate) fn at(&self, name: &str) -> PathBuf {
        let inside =
            |(folder, place): &(&str, &str)| Some(Path::new(place).join(Path::new(name).strip_prefix(folder).ok()?));
        let own = INSIDE.iter().filter(|_| self.container.is_some()).find_map(inside);
        own.map_or_else(|| self.folder.at(name), |path| path.components().collect())
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<(), Error> {
        let file = self.at(name);
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, content)).doing("write", &file)
    }

    /// Gives what rea wrote under `name` to the computer's user.
    pub(crate) fn hand_over(&self, name: &str) -> Result<(), Error> {
        let Some(owner) = self.owner else { return Ok(()) };
        let (shared, read_only, notes) = (self.at("rea"), READ_ONLY.map(|it| self.at(it)), self.at(APP_NOTES));
        let is_program = |path: &Path| read_only.iter().any(|it| path.starts_with(it)) && !path.starts_with(&notes);
        let stays_roots = |path: &Path| self.container.is_some() && (path == shared || is_program(path));
        let mut entries =
            walkdir::WalkDir::new(self.at(name)).into_iter().flatten().filter(|it| !stays_roots(it.path()));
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
