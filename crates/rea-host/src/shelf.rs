//! Handing a large seed's untouched files on from one boot to a later one, so that a boot writes only what an episode
//! changed. `rea_runtime/bulk.py` says which files may be handed on.

use std::collections::{HashMap, VecDeque};
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rea_bundle::Bundle;
use rea_computer::{Booting, Computer, IMAGE_FOLDER};
use rea_core::{Error, IoContext, PrivateFolder, name_to_os, remove_tree};
use walkdir::WalkDir;

use crate::start::split_instance;

/// Where the bundle's server lists the files that may be handed on, in the computer's shared folder.
const BULK_LIST: &str = "app/.agentenv/bulk.json";
/// What in an env's folder belongs to one boot or to one instance.
const NOT_HANDED_ON: [&str; 2] = [".agentenv", "instances"];
/// The most copies that wait for a boot. Beyond that the oldest is removed.
const MOST_COPIES: usize = 16;
/// One untouched file in this many is written again all the same. No program can set a file's time of creation, so
/// that time would otherwise show which files the last agent used.
const DECOY_AMONG: u32 = 100;

/// What changes when a file is written, read, moved or linked, and what an app could leave in a folder itself.
#[derive(PartialEq)]
enum Stamp {
    File { inode: u64, changed: (i64, i64), read: (i64, i64) },
    Folder { inode: u64, mode: u32, attribute_bytes: Option<usize> },
}

impl Stamp {
    fn of(path: &Path, found: &Metadata) -> Self {
        let inode = found.ino();
        if found.is_dir() {
            let attribute_bytes = rustix::fs::llistxattr_query(path).ok();
            return Self::Folder { inode, mode: found.mode(), attribute_bytes };
        }
        Self::File { inode, changed: (found.ctime(), found.ctime_nsec()), read: (found.atime(), found.atime_nsec()) }
    }
}

/// The home and the env's folder of a boot that has ended.
pub(crate) struct UsedSeed {
    bundle: Bundle,
    /// The task whose own seed this is, or nothing for the shared seed.
    task: String,
    folder: PrivateFolder,
    /// Each file and folder that may stay, by its path in the home, as it was before the app started.
    stamps: HashMap<PathBuf, Stamp>,
}

/// The copies of large seeds that ended computers have left. Its clones share them, and the last one removes them.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Mutex<VecDeque<UsedSeed>>>);

impl Shelf {
    /// Removes and returns a copy of the seed of `start`, if there is one. `bundle` must be frozen.
    pub(crate) fn take(&self, bundle: &Bundle, start: &str) -> Option<UsedSeed> {
        let (task, _) = split_instance(start);
        let mut copies = self.0.lock();
        let at = copies.iter().rposition(|copy| copy.task == task && copy.bundle.shares_sources_with(bundle))?;
        copies.remove(at)
    }

    /// Has `computer` leave its copy here when it ends. Call it once the seed is laid and before any app has started.
    pub(crate) fn expect(&self, computer: &Computer, bundle: &Bundle, start: &str) {
        let (system, home, (env, _)) = (computer.system(), computer.home(), computer.shared("app"));
        // With no sandbox an app could have changed the env's folder too.
        if !system.sandbox && !system.container {
            return;
        }
        let Some(stamps) = stamps_of(&home, &computer.shared(BULK_LIST).0) else { return };
        // A move is quick only within a file system, so a copy waits beside the computer's own folder.
        let beside = home.ancestors().nth(2).filter(|_| !system.container).unwrap_or(IMAGE_FOLDER.as_ref()).to_owned();
        let (shelf, bundle, task) = (self.clone(), bundle.clone(), split_instance(start).0.to_owned());
        computer.before_removal(move || match set_aside(&home, &env, &beside) {
            Ok(folder) => shelf.put(UsedSeed { bundle, task, folder, stamps }),
            Err(error) => tracing::debug!(kind = ?error.kind(), "a large seed could not be kept for the next boot"),
        });
    }

    fn put(&self, copy: UsedSeed) {
        let mut copies = self.0.lock();
        copies.push_back(copy);
        let oldest = if copies.len() > MOST_COPIES { copies.pop_front() } else { None };
        // Removing a copy takes long, and no boot should wait for the lock meanwhile.
        drop(copies);
        drop(oldest);
    }
}

impl UsedSeed {
    /// Removes all but what is untouched. Returns `None` if that fails, and the whole seed must be written.
    pub(crate) fn swept(self) -> Option<Self> {
        let home = self.folder.at("home");
        let mut walk = WalkDir::new(&home).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.ok()?;
            let found = Stamp::of(entry.path(), &entry.path().symlink_metadata().ok()?);
            let is_folder = entry.file_type().is_dir();
            let is_decoy = !is_folder && fastrand::u32(..DECOY_AMONG) == 0;
            if is_decoy || self.stamps.get(entry.path().strip_prefix(&home).ok()?) != Some(&found) {
                if is_folder {
                    walk.skip_current_dir();
                }
                remove_tree(entry.path()).ok()?;
            }
        }
        Some(self)
    }

    /// Moves the files into a computer whose server has not started.
    pub(crate) fn move_into(self, booting: &Booting) -> Result<(), Error> {
        let (home, (env, _)) = (booting.home(), booting.shared("app"));
        move_contents(&self.folder.at("home"), &home, &[]).doing("write", &home)?;
        move_contents(&self.folder.at("env"), &env, &[]).doing("write", &env)
    }
}

/// Returns the stamps of the files in `list` and of their folders, or `None` if the seed has no such list.
fn stamps_of(home: &Path, list: &Path) -> Option<HashMap<PathBuf, Stamp>> {
    let names: Vec<String> = serde_json::from_slice(&fs::read(list).ok()?).ok()?;
    let mut stamps = HashMap::with_capacity(names.len());
    for name in names {
        let file = PathBuf::from(name_to_os(&name));
        for path in file.ancestors().filter(|path| !path.as_os_str().is_empty()) {
            if stamps.contains_key(path) {
                break;
            }
            let whole = home.join(path);
            stamps.insert(path.to_owned(), Stamp::of(&whole, &whole.symlink_metadata().ok()?));
        }
    }
    Some(stamps)
}

/// Moves a computer's home and env into a new folder in `base`.
fn set_aside(home: &Path, env: &Path, base: &Path) -> Result<PrivateFolder, Error> {
    let folder = PrivateFolder::new_in(base, "seed")?;
    for (from, name, left) in [(home, "home", &[][..]), (env, "env", &NOT_HANDED_ON)] {
        let to = folder.at(name);
        fs::set_permissions(from, Permissions::from_mode(0o700)).doing("move", from)?;
        fs::create_dir(&to).and_then(|()| move_contents(from, &to, left)).doing("move", from)?;
    }
    Ok(folder)
}

/// Moves what is in the folder `from` into `to`, in place of anything of the same name. The names in `left` stay.
fn move_contents(from: &Path, to: &Path, left: &[&str]) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if left.iter().any(|name| entry.file_name() == *name) {
            continue;
        }
        let (found, target) = (entry.metadata()?, to.join(entry.file_name()));
        // A folder can get another parent only while it is writable.
        let is_locked = found.is_dir() && found.mode() & 0o200 == 0;
        if is_locked {
            fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
        }
        remove_tree(&target)?;
        fs::rename(entry.path(), &target)?;
        if is_locked {
            fs::set_permissions(&target, found.permissions())?;
        }
    }
    Ok(())
}
