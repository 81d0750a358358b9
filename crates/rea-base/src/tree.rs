//! Copying, sealing and removing a root's files. Symbolic links are never followed.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, remove_tree};
use walkdir::WalkDir;

const SET_ID: u32 = 0o6000;
/// Top-level folders that are copied empty, because a running system mounts other things on them.
const LEFT_EMPTY: [&str; 5] = ["dev", "proc", "sys", "run", "tmp"];

/// Lists the files under `/usr` that dpkg unpacked. Roots can share them as hard links, because dpkg replaces such a
/// file and never writes into it.
fn unpacked(root: &Path) -> HashSet<PathBuf> {
    let mut files = HashSet::new();
    for entry in fs::read_dir(root.join("var/lib/dpkg/info")).into_iter().flatten().flatten() {
        let list = entry.path();
        if list.extension().is_none_or(|extension| extension != "list") {
            continue;
        }
        let text = fs::read_to_string(list).unwrap_or_default();
        files.extend(text.lines().filter(|path| path.starts_with("/usr/")).map(|path| root.join(&path[1..])));
    }
    files
}

/// Copies the root `from` to `to`. With `sharing`, dpkg's files are hard-linked, which takes almost no time or space.
pub(crate) fn copy(system: &System, from: &Path, to: &Path, sharing: bool) -> Result<(), Error> {
    let shared = if sharing { unpacked(from) } else { HashSet::new() };
    let is_kept = |entry: &walkdir::DirEntry| {
        entry.depth() != 2 || !LEFT_EMPTY.iter().any(|name| entry.path().starts_with(from.join(name)))
    };
    let mut folders = Vec::new();
    for entry in WalkDir::new(from).same_file_system(true).into_iter().filter_entry(is_kept) {
        system.check_cancelled()?;
        let entry = entry.map_err(std::io::Error::from).doing("copy", from)?;
        let old = entry.path();
        let new = to.join(old.strip_prefix(from).unwrap_or(old));
        copy_entry(old, &new, entry.file_type(), &shared).doing("copy", old)?;
        if entry.file_type().is_dir() {
            folders.push((old.to_owned(), new));
        }
    }
    // Filling a folder changes its modification time, so folders get their times last.
    for (old, new) in &folders {
        keep_time(old, new).doing("copy", old)?;
    }
    Ok(())
}

/// Copies one folder (empty), link or file, and skips anything else. A file in `shared` is hard-linked if possible.
fn copy_entry(old: &Path, new: &Path, kind: walkdir::FileType, shared: &HashSet<PathBuf>) -> std::io::Result<()> {
    if kind.is_dir() {
        fs::create_dir_all(new)?;
        fs::set_permissions(new, Permissions::from_mode(old.metadata()?.mode() | 0o700))?;
    } else if kind.is_symlink() {
        symlink(fs::read_link(old)?, new)?;
    } else if kind.is_file() {
        let is_linked = shared.contains(old) && fs::hard_link(old, new).is_ok();
        if !is_linked {
            fs::copy(old, new)?;
            keep_time(old, new)?;
        }
    }
    Ok(())
}

/// Gives `new` the modification time of `old`. Python's compiled files, and the caches of icons and fonts, are valid
/// only while their sources keep their times.
fn keep_time(old: &Path, new: &Path) -> std::io::Result<()> {
    File::open(new)?.set_modified(old.metadata()?.modified()?)
}

/// Clears the set-id bits and the group's and others' write bits, so that no other user of this machine can act as the
/// root's owner or change the root.
pub(crate) fn seal(root: &Path) -> Result<(), Error> {
    for entry in WalkDir::new(root).into_iter().flatten().filter(|entry| !entry.path_is_symlink()) {
        let mode = entry.path().symlink_metadata().map_or(0, |metadata| metadata.mode());
        if mode & (SET_ID | 0o022) != 0 {
            fs::set_permissions(entry.path(), Permissions::from_mode(mode & !(SET_ID | 0o022)))
                .doing("protect", entry.path())?;
        }
    }
    Ok(())
}

/// Fails if something is mounted in `folder`. It reads the mount table, since a bind mount looks like any other folder.
pub(crate) fn check_unmounted(folder: &Path) -> Result<(), Error> {
    let table = Path::new("/proc/self/mountinfo");
    let mounts = fs::read(table).doing("read", table)?;
    let escaped_folder = folder.to_string_lossy().replace(' ', r"\040");
    for line in String::from_utf8_lossy(&mounts).lines() {
        if let Some(point) = line.split(' ').nth(4)
            && rea_core::is_within(point, &escaped_folder)
        {
            return Err(Error::new(ErrorKind::Machine, format!("something is mounted on {point}"))
                .hint("unmount it, and try again"));
        }
    }
    Ok(())
}

pub(crate) fn remove(folder: &Path) -> Result<(), Error> {
    check_unmounted(folder)?;
    remove_tree(folder).doing("remove", folder)
}

/// Adds up the sizes of the files in `folder` that no other root shares through a hard link.
pub(crate) fn unshared_bytes(folder: &Path) -> u64 {
    let found = WalkDir::new(folder)
        .same_file_system(true)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.path().symlink_metadata().ok());
    found.filter(|metadata| metadata.is_file() && metadata.nlink() == 1).map(|metadata| metadata.len()).sum()
}
