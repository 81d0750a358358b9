//! Changing rea's files in a bundle's folder, all or none, and leaving every other file there alone.
//!
//! The new files are first written into a private folder inside the bundle's. Once they are all on the disk, a list of
//! the files to remove joins them, which commits the change: whoever locks the bundle next finishes it.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use rea_core::{
    Error, IoContext, Limits, Lock, Purpose, folder_of, name_to_os, relative_path, remove_tree, write_atomically,
};
use rea_evidence::State;

use crate::layout::{FACTS, Files};
use crate::written::{FileDigests, is_as_written};

const STAGING: &str = ".rea-partial";
const NEW: &str = ".rea-partial/new";
const REMOVALS: &str = ".rea-partial/remove.json";
/// The folder for copies of replaced files that someone had edited. agentenv does not look there.
const KEPT: &str = "kept";

/// Waits until nobody is changing the bundle in `dir`, and returns a lock that keeps writers out.
pub(crate) fn lock_to_read(dir: &Path) -> Result<Lock, Error> {
    let lock = Lock::take(dir, Purpose::Read)?;
    if !dir.join(STAGING).exists() {
        return Ok(lock);
    }
    drop(lock);
    match Update::begin(dir) {
        Ok(update) => Ok(update.lock),
        // Uncommitted staging files that cannot be removed, as in a read-only copy, do no harm to a reader.
        Err(_) if !dir.join(REMOVALS).exists() => Lock::take(dir, Purpose::Read),
        Err(error) => Err(error),
    }
}

/// Exclusive access to a bundle's folder: no other rea reads or changes it while this lives.
pub struct Update<'a> {
    dir: &'a Path,
    lock: Lock,
}

impl<'a> Update<'a> {
    /// Waits for the folder's lock, and finishes any change that a killed rea left there.
    pub fn begin(dir: &'a Path) -> Result<Self, Error> {
        let update = Self { dir, lock: Lock::take(dir, Purpose::Write)? };
        update.finish()?;
        Ok(update)
    }

    fn at(&self, path: &str) -> PathBuf {
        self.dir.join(name_to_os(path))
    }

    /// Replaces the files listed in `old` with the files `new`. A file that someone has edited is first copied below
    /// `kept/`, and the returned warning says so.
    pub fn replace(&self, old: &FileDigests, mut new: Files) -> Result<Option<String>, Error> {
        let mut removals = Vec::new();
        let mut edited = Files::new();
        let paths: BTreeSet<_> = old.keys().chain(new.keys()).cloned().collect();
        for path in paths {
            let Some(bytes) = self.read(&path)? else { continue };
            if new.get(&path) == Some(&bytes) {
                new.remove(&path);
                continue;
            }
            if !new.contains_key(&path) {
                removals.push(path.clone());
            }
            if !is_as_written(old, &path, &bytes) {
                edited.insert(path, bytes);
            }
        }
        let warning = if edited.is_empty() { None } else { Some(self.add_copies(edited, &mut new)) };
        for path in new.keys() {
            self.check_room(path, &removals)?;
        }
        // `finish` runs even if staging failed, to remove what was staged.
        let staged = self.stage(new, &removals);
        let finished = self.finish();
        staged?;
        finished?;
        Ok(warning)
    }

    /// Adds the `edited` files to `new`, in an unused folder below `kept/`. Returns a warning that lists them.
    fn add_copies(&self, edited: Files, new: &mut Files) -> String {
        let mut folders = (1..).map(|number| format!("{KEPT}/{number}"));
        let kept = folders.find(|folder| !self.at(folder).exists()).expect("the numbers do not run out");
        let names: Vec<_> = edited.keys().map(String::as_str).collect();
        let warning = format!(
            "These files were replaced, and may hold your own edits, so they are kept in {}: {}.",
            self.at(&kept).display(),
            names.join(", ")
        );
        for (path, bytes) in edited {
            new.insert(format!("{kept}/{path}"), bytes);
        }
        warning
    }

    /// Reads a file of the bundle. Returns `None` unless `path` is a regular file with no symbolic link on the way.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Error> {
        if !self.is_plain_file(path) {
            return Ok(None);
        }
        let file = self.at(path);
        Ok(Some(fs::read(&file).doing("read", &file)?))
    }

    /// The type of what is at `path`, if anything is. A symbolic link is not followed.
    fn file_type(&self, path: &str) -> Option<fs::FileType> {
        Some(self.at(path).symlink_metadata().ok()?.file_type())
    }

    fn is_plain_file(&self, path: &str) -> bool {
        relative_path(&format!("./{path}")).is_ok_and(|plain| plain == path)
            && folders_above(path).all(|folder| self.file_type(folder).is_some_and(|kind| kind.is_dir()))
            && self.file_type(path).is_some_and(|kind| kind.is_file())
    }

    /// Refuses a path that could be written only through a link, or by removing a file that is not among `removals`.
    pub fn check_room(&self, path: &str, removals: &[String]) -> Result<(), Error> {
        let is_removed = |path: &str| removals.iter().any(|removed| removed == path);
        let is_emptied = |folder: &str| {
            let Ok(inside) = State::of_folder(&self.at(folder), &Limits::default()) else { return false };
            inside.files().count() > 0 && inside.files().all(|file| is_removed(&format!("{folder}/{file}")))
        };
        for folder in folders_above(path) {
            if self.file_type(folder).is_some_and(|kind| !kind.is_dir()) && !is_removed(folder) {
                return Err(in_the_way(&self.at(folder)));
            }
        }
        let file = self.at(path);
        let is_replaceable =
            self.file_type(path).is_none_or(|kind| kind.is_file() || (kind.is_dir() && is_emptied(path)));
        if !is_replaceable {
            return Err(in_the_way(&file));
        }
        let nearest_folder = folder_of(&file).ancestors().find(|folder| folder.is_dir());
        rea_core::check_writable(nearest_folder.unwrap_or(self.dir))
    }

    /// Writes the new files into the staging folder, then commits the change by writing the list of removals.
    fn stage(&self, new: Files, removals: &[String]) -> Result<(), Error> {
        let staging = self.at(STAGING);
        fs::DirBuilder::new().mode(0o700).create(&staging).doing("write in", self.dir)?;
        State::of_files(new).lay(&self.at(NEW))?;
        let folder = fs::File::open(&staging).doing("flush", &staging)?;
        nix::unistd::syncfs(folder).doing("flush", &staging)?;
        write_atomically(&self.at(REMOVALS), serde_json::json!(removals).to_string().as_bytes())
    }

    /// Carries out a staged change if it was committed, and removes the staging folder. Each step is safe to repeat.
    fn finish(&self) -> Result<(), Error> {
        if let Some(listed) = self.read(REMOVALS)? {
            let removals: Vec<String> = serde_json::from_slice(&listed).doing("read", &self.at(REMOVALS))?;
            for path in removals.iter().filter(|path| self.is_plain_file(path)) {
                self.remove_with_empty_folders(path)?;
            }
            self.move_staged_files()?;
            fs::remove_file(self.at(REMOVALS)).doing("remove", &self.at(REMOVALS))?;
        }
        remove_tree(&self.at(STAGING)).doing("remove", &self.at(STAGING))
    }

    fn remove_with_empty_folders(&self, path: &str) -> Result<(), Error> {
        fs::remove_file(self.at(path)).doing("remove", &self.at(path))?;
        for folder in folders_above(path).rev() {
            // `remove_dir` fails on a folder that is not empty, which is where the clean-up should stop.
            if fs::remove_dir(self.at(folder)).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn move_staged_files(&self) -> Result<(), Error> {
        let staged = State::of_folder(&self.at(NEW), &Limits::default())?;
        let mut paths: Vec<_> = staged.files().collect();
        // The copies in `kept/` move first, before their originals are overwritten. `rea.json` moves last, so that a
        // new folder counts as a bundle only once it is whole.
        paths.sort_by_key(|path| (!rea_core::is_within(path, KEPT), *path == FACTS));
        for path in paths {
            self.check_room(path, &[])?;
            let target = self.at(path);
            fs::create_dir_all(folder_of(&target)).doing("write", &target)?;
            fs::rename(self.at(&format!("{NEW}/{path}")), &target).doing("write", &target)?;
        }
        Ok(())
    }
}

fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// The error for a file that would have to be replaced, and is not rea's.
pub fn in_the_way(path: &Path) -> Error {
    Error::input(format!("{} is in the way, and rea did not write it", path.display()))
        .hint("move it away, and run this again; nothing was changed")
}
