//! Changing rea's files in a bundle's folder, all or none, and leaving every other file there alone.
//!
//! The new files are first written into a private folder inside the bundle's. Once they are all on the disk, a list of
//! the files to remove joins them, and from then on the change is certain: whoever locks the bundle next finishes it.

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
/// Where a file goes that is in the way and is not as rea wrote it. agentenv does not look there.
const KEPT: &str = "kept";

/// Waits until nobody is changing the bundle in `dir`, and keeps it so.
pub(crate) fn lock_to_read(dir: &Path) -> Result<Lock, Error> {
    let lock = Lock::take(dir, Purpose::Read)?;
    if !dir.join(STAGING).exists() {
        return Ok(lock);
    }
    drop(lock);
    match Update::begin(dir) {
        // Leftovers that cannot be removed, as in a read-only copy, do no harm to a reader.
        Err(_) if !dir.join(REMOVALS).exists() => Ok(Lock::take(dir, Purpose::Read)?),
        other => other.map(|update| update.lock),
    }
}

/// A bundle's folder, which nobody else reads or changes meanwhile.
pub struct Update<'a> {
    dir: &'a Path,
    lock: Lock,
}

impl<'a> Update<'a> {
    /// Waits for the folder, and finishes any change that a killed rea left there.
    pub fn begin(dir: &'a Path) -> Result<Self, Error> {
        let update = Self { dir, lock: Lock::take(dir, Purpose::Write)? };
        update.finish().map(|()| update)
    }

    fn at(&self, path: &str) -> PathBuf {
        self.dir.join(name_to_os(path))
    }

    /// Puts `new` in place of `old`. Returns a warning if it kept a copy of anything.
    pub fn replace(&self, old: &FileDigests, mut new: Files) -> Result<Option<String>, Error> {
        let (mut removals, mut foreign) = (Vec::new(), Files::new());
        let paths: std::collections::BTreeSet<_> = old.keys().chain(new.keys()).cloned().collect();
        for path in paths {
            let Some(bytes) = self.read(&path)? else { continue };
            if new.get(&path) == Some(&bytes) {
                new.remove(&path);
                continue;
            }
            removals.extend((!new.contains_key(&path)).then(|| path.clone()));
            if !is_as_written(old, &path, &bytes) {
                foreign.insert(path, bytes);
            }
        }
        let mut folders = (1..).map(|number| format!("{KEPT}/{number}"));
        let kept = folders.find(|folder| !self.at(folder).exists()).expect("the numbers do not run out");
        let warning = (!foreign.is_empty()).then(|| {
            format!(
                "These files were replaced, and may hold your own edits, so they are kept in {}: {}.",
                self.at(&kept).display(),
                Vec::from_iter(foreign.keys().map(String::as_str)).join(", ")
            )
        });
        new.extend(foreign.into_iter().map(|(path, bytes)| (format!("{kept}/{path}"), bytes)));
        new.keys().try_for_each(|path| self.check_room(path, &removals))?;
        let staged = self.stage(new, &removals);
        staged.and(self.finish()).map(|()| warning)
    }

    /// A regular file's bytes, if `path` names one that no link leads to.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Error> {
        let file = self.at(path);
        self.is_plain_file(path).then(|| fs::read(&file).doing("read", &file)).transpose()
    }

    fn is_plain_file(&self, path: &str) -> bool {
        let kind = |path: &str| self.at(path).symlink_metadata().ok().map(|found| found.file_type());
        relative_path(&format!("./{path}")).is_ok_and(|plain| plain == path)
            && folders_above(path).all(|folder| kind(folder).is_some_and(|it| it.is_dir()))
            && kind(path).is_some_and(|it| it.is_file())
    }

    /// Refuses a path that could be written only through a link, or by removing what is not rea's.
    pub fn check_room(&self, path: &str, removals: &[String]) -> Result<(), Error> {
        let goes = |path: &str| removals.iter().any(|removed| removed == path);
        let found = |path: &str| self.at(path).symlink_metadata().ok();
        let all_goes = |folder: &str| {
            let inside = State::of_folder(&self.at(folder), &Limits::default());
            inside.is_ok_and(|it| it.files().count() > 0 && it.files().all(|file| goes(&format!("{folder}/{file}"))))
        };
        let above = folders_above(path).find(|folder| found(folder).is_some_and(|it| !it.is_dir()) && !goes(folder));
        let itself = found(path).filter(|it| !(it.is_file() || it.is_dir() && all_goes(path))).map(|_| path);
        if let Some(obstacle) = above.or(itself) {
            return Err(in_the_way(&self.at(obstacle)));
        }
        let folder = folder_of(&self.at(path)).to_owned();
        rea_core::check_writable(folder.ancestors().find(|it| it.is_dir()).unwrap_or(self.dir))
    }

    fn stage(&self, new: Files, removals: &[String]) -> Result<(), Error> {
        let staging = self.at(STAGING);
        fs::DirBuilder::new().mode(0o700).create(&staging).doing("write in", self.dir)?;
        State::of_files(new).lay(&self.at(NEW))?;
        fs::File::open(&staging).and_then(|folder| Ok(nix::unistd::syncfs(folder)?)).doing("flush", &staging)?;
        write_atomically(&self.at(REMOVALS), serde_json::json!(removals).to_string().as_bytes())
    }

    /// Carries out a change that is certain, and sweeps away one that is not. Each step may be done twice.
    fn finish(&self) -> Result<(), Error> {
        if let Some(listed) = self.read(REMOVALS)? {
            let removals: Vec<String> = serde_json::from_slice(&listed).doing("read", &self.at(REMOVALS))?;
            for path in removals.iter().filter(|path| self.is_plain_file(path)) {
                fs::remove_file(self.at(path)).doing("remove", &self.at(path))?;
                // Only an empty folder can go this way.
                let _ = folders_above(path).rev().try_for_each(|folder| fs::remove_dir(self.at(folder)));
            }
            let staged = State::of_folder(&self.at(NEW), &Limits::default())?;
            let mut paths: Vec<_> = staged.files().collect();
            // Copies come before what they are copies of, and a new folder is a bundle only once it is whole.
            paths.sort_by_key(|path| (!rea_core::is_within(path, KEPT), *path == FACTS));
            for path in paths {
                let (from, to) = (self.at(&format!("{NEW}/{path}")), self.at(path));
                self.check_room(path, &[])?;
                fs::create_dir_all(folder_of(&to)).and_then(|()| fs::rename(from, &to)).doing("write", &to)?;
            }
            fs::remove_file(self.at(REMOVALS)).doing("remove", &self.at(REMOVALS))?;
        }
        remove_tree(&self.at(STAGING)).doing("remove", &self.at(STAGING))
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
