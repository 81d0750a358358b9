//! The folder on this machine that holds one computer's home, `/tmp` and settings.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use nix::unistd::geteuid;
use parking_lot::Mutex;
use rea_core::{Error, IoContext, Lock, PrivateFolder, Purpose, remove_tree};
use walkdir::WalkDir;

use crate::container;
use crate::layout::{APP_NOTES, IMAGE_FOLDER, IMAGE_USER, PRIVATE_FOLDERS, READ_ONLY, WORLD_WRITABLE};
use crate::system::System;

/// The longest usable path of the temporary folder. A socket's path holds 107 bytes, and rea adds up to 60 of them.
const LONGEST_TEMP_PATH: usize = 107 - 60;

/// The id of the user `nobody`, whom a sandbox runs as when rea runs as root.
const NOBODY: u32 = 65534;

/// One computer's files on this machine. Dropping it removes them.
pub(crate) struct Scratch {
    folder: PrivateFolder,
    /// The user whom the computer's processes run as, if that is not rea's own user.
    pub(crate) owner: Option<u32>,
    /// Held only in a container, where the computer uses the real `/home/user` and `/tmp`. It keeps a second computer out.
    container_lock: Option<Lock>,
    /// What to do with the computer's files once its processes have ended, before the files are removed.
    pub(crate) salvage: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(salvage) = self.salvage.get_mut().take() {
            salvage();
        }
    }
}

impl Scratch {
    /// Creates the scratch folder, with every folder that a computer writes in.
    pub(crate) fn create(system: &System) -> Result<Self, Error> {
        let scratch = if system.container { Self::in_container()? } else { Self::in_temp_folder(system)? };
        scratch.renew(system, false)?;
        Ok(scratch)
    }

    fn in_container() -> Result<Self, Error> {
        container::check_mounts()?;
        let folder = PrivateFolder::new_in("/run".as_ref(), "computer")?;
        let lock = Lock::take(IMAGE_FOLDER.as_ref(), Purpose::Write)?;
        Ok(Self { folder, owner: Some(IMAGE_USER), container_lock: Some(lock), salvage: Mutex::default() })
    }

    fn in_temp_folder(system: &System) -> Result<Self, Error> {
        let owner = if system.sandbox && geteuid().is_root() { Some(NOBODY) } else { None };
        let can_enter =
            |folder: &Path| folder.metadata().is_ok_and(|metadata| owner.is_none() || metadata.mode() & 0o001 != 0);
        let is_usable = |temp: &PathBuf| temp.as_os_str().len() <= LONGEST_TEMP_PATH && temp.ancestors().all(can_enter);
        let temp = fs::canonicalize(std::env::temp_dir()).ok().filter(is_usable).unwrap_or("/tmp".into());
        let folder = PrivateFolder::new_in(&temp, "computer")?;
        let scratch = Self { folder, owner, container_lock: None, salvage: Mutex::default() };
        if owner.is_some() {
            scratch.set_mode("", 0o711)?;
        }
        Ok(scratch)
    }

    fn is_in_container(&self) -> bool {
        self.container_lock.is_some()
    }

    /// Recreates every folder that a computer can write in, empty. With `keep_home`, the home's files stay.
    pub(crate) fn renew(&self, system: &System, keep_home: bool) -> Result<(), Error> {
        if self.is_in_container() {
            container::end_processes(system)?;
            for folder in WORLD_WRITABLE {
                if Path::new(folder).is_dir() {
                    self.empty(folder, &[])?;
                }
            }
        }
        let salvage = self.salvage.lock().take();
        if !keep_home && let Some(salvage) = salvage {
            salvage();
        }
        for (name, mode) in self.folder_modes() {
            if !(keep_home && name == "home") {
                self.recreate(name)?;
            }
            self.set_mode(name, mode)?;
        }
        Ok(())
    }

    /// Returns the name and the permissions of each folder in the scratch, parents first.
    fn folder_modes(&self) -> Vec<(&'static str, u32)> {
        // In a container, root owns and runs the scripts in `rea/host`. The sticky bit stops `user` from replacing them.
        let shared_mode = if self.is_in_container() { 0o1777 } else { 0o700 };
        let read_only_mode = if self.is_in_container() { 0o755 } else { 0o700 };
        let mut modes =
            vec![("home", 0o700), ("run", 0o700), ("tmp", 0o700), ("tmp/.X11-unix", 0o1777), ("var-tmp", 0o700)];
        modes.push(("rea", shared_mode));
        modes.extend(READ_ONLY.map(|name| (name, read_only_mode)));
        modes.push((APP_NOTES, 0o700));
        modes
    }

    fn recreate(&self, name: &str) -> Result<(), Error> {
        let folder = self.at(name);
        // In a container the folder may be a tmpfs mount, which can be emptied but not removed.
        if !self.is_in_container() {
            remove_tree(&folder).doing("create", &folder)?;
        }
        fs::create_dir_all(&folder).doing("create", &folder)?;
        self.empty(name, &[])
    }

    fn set_mode(&self, name: &str, mode: u32) -> Result<(), Error> {
        let path = self.at(name);
        fs::set_permissions(&path, Permissions::from_mode(mode)).doing("protect", &path)
    }

    /// Returns the path on this machine of a name such as `rea/bus.conf`. In a container, the folders that the computer
    /// writes in are at their real places, such as `/run/rea`.
    pub(crate) fn at(&self, name: &str) -> PathBuf {
        if self.is_in_container() {
            for (folder, inside) in PRIVATE_FOLDERS {
                if let Ok(rest) = Path::new(name).strip_prefix(folder) {
                    return Path::new(inside).join(rest).components().collect();
                }
            }
        }
        self.folder.at(name)
    }

    /// Writes a file in the scratch, and creates the folders above it.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<(), Error> {
        let file = self.at(name);
        if let Some(folder) = file.parent() {
            fs::create_dir_all(folder).doing("write", &file)?;
        }
        fs::write(&file, content).doing("write", &file)
    }

    /// Makes the computer's user the owner of everything under `name`. In a container, root keeps the shared folder and
    /// the scripts in it.
    pub(crate) fn hand_over(&self, name: &str) -> Result<(), Error> {
        let Some(owner) = self.owner else { return Ok(()) };
        let shared = self.at("rea");
        let read_only = READ_ONLY.map(|folder| self.at(folder));
        let notes = self.at(APP_NOTES);
        for entry in WalkDir::new(self.at(name)).into_iter().flatten() {
            let path = entry.path();
            let is_script = read_only.iter().any(|folder| path.starts_with(folder)) && !path.starts_with(&notes);
            let stays_with_root = self.is_in_container() && (path == shared || is_script);
            if !stays_with_root {
                lchown(path, Some(owner), Some(owner)).doing("hand over", path)?;
            }
        }
        Ok(())
    }

    /// Removes everything in the folder `name`, except the entries named in `keep`.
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
