//! Copying, sealing and removing a root's files. None of it follows a link.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use rea_computer::System;
use rea_core::{Error, IoContext, remove_tree};
use walkdir::WalkDir;

const SET_ID: u32 = 0o6000;
/// A running system has other things mounted on these.
const LEFT_EMPTY: [&str; 5] = ["dev", "proc", "sys", "run", "tmp"];

/// The files under `/usr` that dpkg unpacked. It replaces those and never writes into them, so roots can share them.
fn unpacked(root: &Path) -> HashSet<PathBuf> {
    let lists = fs::read_dir(root.join("var/lib/dpkg/info")).into_iter().flatten().flatten().map(|entry| entry.path());
    let texts = lists
        .filter(|file| file.extension().is_some_and(|it| it == "list"))
        .filter_map(|it| fs::read_to_string(it).ok());
    let paths =
        |text: String| Vec::from_iter(text.lines().filter(|it| it.starts_with("/usr/")).map(|it| root.join(&it[1..])));
    texts.flat_map(paths).collect()
}

/// Makes `to` a root like `from`. With `sharing`, it takes next to no time or room.
pub(crate) fn copy(system: &System, from: &Path, to: &Path, sharing: bool) -> Result<(), Error> {
    let shared = if sharing { unpacked(from) } else { HashSet::new() };
    let is_kept = |entry: &walkdir::DirEntry| {
        entry.depth() != 2 || !LEFT_EMPTY.iter().any(|it| entry.path().starts_with(from.join(it)))
    };
    let mut folders = Vec::new();
    for entry in WalkDir::new(from).same_file_system(true).into_iter().filter_entry(is_kept) {
        system.check_cancelled()?;
        let entry = entry.map_err(std::io::Error::from).doing("copy", from)?;
        let (old, kind) = (entry.path(), entry.file_type());
        let new = to.join(old.strip_prefix(from).unwrap_or(old));
        let make = || match () {
            () if kind.is_dir() => fs::create_dir_all(&new)
                .and_then(|()| fs::set_permissions(&new, Permissions::from_mode(old.metadata()?.mode() | 0o700))),
            () if kind.is_symlink() => symlink(fs::read_link(old)?, &new),
            () if !kind.is_file() || shared.contains(old) && fs::hard_link(old, &new).is_ok() => Ok(()),
            () => fs::copy(old, &new).and_then(|_| keep_time(old, &new)),
        };
        make().doing("copy", old)?;
        folders.extend(kind.is_dir().then(|| (old.to_owned(), new)));
    }
    // Filling a folder changes its time, so these come last.
    folders.iter().try_for_each(|(old, new)| keep_time(old, new).doing("copy", old))
}

/// Python's compiled files, and the caches of icons and fonts, hold only while their sources keep their times.
fn keep_time(old: &Path, new: &Path) -> std::io::Result<()> {
    File::open(new)?.set_modified(old.metadata()?.modified()?)
}

/// Takes away what would let another user of this machine act as the root's owner, or change the root.
pub(crate) fn seal(root: &Path) -> Result<(), Error> {
    for entry in WalkDir::new(root).into_iter().flatten().filter(|it| !it.path_is_symlink()) {
        let mode = entry.path().symlink_metadata().map_or(0, |it| it.mode());
        if mode & (SET_ID | 0o022) != 0 {
            fs::set_permissions(entry.path(), Permissions::from_mode(mode & !(SET_ID | 0o022)))
                .doing("protect", entry.path())?;
        }
    }
    Ok(())
}

/// Refuses a folder that has something mounted in it. A bind mount looks like any other folder.
pub(crate) fn check_unmounted(folder: &Path) -> Result<(), Error> {
    let (table, own) = (Path::new("/proc/self/mountinfo"), folder.to_string_lossy().replace(' ', r"\040"));
    let mounts = fs::read(table).doing("read", table)?;
    match String::from_utf8_lossy(&mounts)
        .lines()
        .filter_map(|line| line.split(' ').nth(4))
        .find(|it| rea_core::is_within(it, &own))
    {
        Some(point) => Err(Error::input(format!("something is mounted on {point}")).hint("unmount it, and try again")),
        None => Ok(()),
    }
}

pub(crate) fn remove(folder: &Path) -> Result<(), Error> {
    check_unmounted(folder)?;
    remove_tree(folder).doing("remove", folder)
}

/// The bytes of the files that no other root shares.
pub(crate) fn own_bytes(folder: &Path) -> u64 {
    let found = WalkDir::new(folder)
        .same_file_system(true)
        .into_iter()
        .flatten()
        .filter_map(|it| it.path().symlink_metadata().ok());
    found.filter(|it| it.is_file() && it.nlink() == 1).map(|it| it.len()).sum()
}
