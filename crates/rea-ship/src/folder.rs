//! The folder of a dataset. It is built in a temporary folder beside it and then renamed, so it is whole or not there.
//! A mounted volume cannot be renamed, so there it is built inside, and its entries are renamed one by one.

use std::collections::BTreeMap;
use std::fs;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use nix::fcntl::{AT_FDCWD, RenameFlags, renameat2};
use rea_core::{Error, IoContext, PrivateFolder, check_writable, folder_of, os_to_name, remove_tree};
use rea_evidence::{CaptureWriter, sha256_hex};
use walkdir::{DirEntry, WalkDir};

/// The file that lists the digest of each file that rea wrote. A later export may replace only the listed files.
const LISTING: &str = ".rea-export";

/// A dataset that is being written. Nothing at its final place changes until [`Dataset::finish`].
pub(crate) struct Dataset {
    place: PathBuf,
    is_mounted: bool,
    unfinished: PrivateFolder,
}

/// Whether something is mounted on `place`, be it another disk or another folder of the same one.
fn is_mounted(place: &Path) -> bool {
    let mount_of = |folder: &Path| {
        let open = fs::File::open(folder).ok()?;
        let about = fs::read_to_string(format!("/proc/self/fdinfo/{}", open.as_raw_fd())).ok()?;
        about.lines().find(|line| line.starts_with("mnt_id:")).map(str::to_owned)
    };
    mount_of(place).is_some_and(|mount| Some(mount) != mount_of(folder_of(place)))
}

/// Whether an entry at the top of a volume is the file system's own, or a dataset that is being built.
fn is_aside(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    entry.depth() == 1 && (name == b"lost+found" || name.starts_with(b"rea-unfinished-"))
}

/// Lists everything below `dir`, each entry with its path relative to `dir`.
fn entries(dir: &Path) -> Result<Vec<(PathBuf, DirEntry)>, Error> {
    let mut found = Vec::new();
    for entry in WalkDir::new(dir).min_depth(1).into_iter().filter_entry(|entry| !is_aside(entry)) {
        let entry = entry.doing("read", dir)?;
        let path = entry.path().strip_prefix(dir).unwrap_or(entry.path()).to_owned();
        found.push((path, entry));
    }
    Ok(found)
}

fn is_folder_with_entries(entry: &DirEntry) -> bool {
    entry.file_type().is_dir() && fs::read_dir(entry.path()).is_ok_and(|mut inside| inside.next().is_some())
}

fn digest(file: &Path) -> Result<String, Error> {
    Ok(sha256_hex(&fs::read(file).doing("read", file)?))
}

/// Lists the files, links and empty folders that the user added to an earlier dataset. Fails if one of rea's files
/// there has been edited, or if `place` holds something that is not a dataset.
fn added_by_user(place: &Path) -> Result<Vec<(PathBuf, DirEntry)>, Error> {
    let Ok(listing) = fs::read(place.join(LISTING)) else {
        if !(is_mounted(place) && entries(place)?.is_empty()) {
            CaptureWriter::check_free(place)?;
        }
        return Ok(Vec::new());
    };
    let written: BTreeMap<String, String> = serde_json::from_slice(&listing).unwrap_or_default();
    let mut added = Vec::new();
    for (path, entry) in entries(place)? {
        match written.get(&os_to_name(path.as_os_str())) {
            Some(known) if entry.file_type().is_file() && digest(entry.path())? == *known => {}
            Some(_) => {
                let problem = format!("{} has been edited, and would be replaced", entry.path().display());
                return Err(Error::input(problem).hint("move it away, or choose another folder"));
            }
            None if is_folder_with_entries(&entry) || path == Path::new(LISTING) => {}
            None => added.push((path, entry)),
        }
    }
    Ok(added)
}

impl Dataset {
    /// Begins a dataset, and fails early if `place` could not be written. With `force`, it may replace an earlier one.
    pub(crate) fn begin(place: &Path, force: bool) -> Result<Self, Error> {
        if place.join(LISTING).exists() && !force {
            let problem = format!("{} already holds a dataset", place.display());
            return Err(Error::input(problem).cli_hint("choose another folder, or pass --force to replace it"));
        }
        let place = place.canonicalize().or_else(|_| std::path::absolute(place)).doing("read", place)?;
        added_by_user(&place)?;
        let is_mounted = is_mounted(&place);
        let beside = if is_mounted { &place } else { folder_of(&place) };
        check_writable(beside)?;
        fs::create_dir_all(beside).doing("create", beside)?;
        Ok(Self { unfinished: PrivateFolder::new_in(beside, "unfinished")?, is_mounted, place })
    }

    /// Returns the temporary location of the dataset's `path`, where it is until the dataset is finished.
    pub(crate) fn at(&self, path: &str) -> PathBuf {
        self.unfinished.at("dataset").join(path)
    }

    pub(crate) fn write(&self, path: &str, text: &str) -> Result<(), Error> {
        let file = self.at(path);
        let mode = if path.ends_with(".sh") { 0o755 } else { 0o644 };
        fs::create_dir_all(folder_of(&file)).doing("write", &file)?;
        fs::write(&file, text).doing("write", &file)?;
        fs::set_permissions(&file, PermissionsExt::from_mode(mode)).doing("write", &file)
    }

    /// Moves the dataset to its place. Files that the user added to an earlier dataset there are kept.
    pub(crate) fn finish(self) -> Result<(), Error> {
        let new = self.unfinished.at("dataset");
        self.write(LISTING, &listing_of(&new)?)?;
        nix::unistd::syncfs(fs::File::open(&new).doing("open", &new)?).doing("flush", &new)?;
        link_added_files(&self.place, &new)?;
        copy_folder_permissions(&self.place, &new)?;
        if self.is_mounted { replace_entries(&new, &self.place) } else { replace(&new, &self.place) }
    }
}

/// Returns a JSON object with the digest of each file below `dir`.
fn listing_of(dir: &Path) -> Result<String, Error> {
    let mut digests = BTreeMap::new();
    for (path, entry) in entries(dir)? {
        if entry.file_type().is_file() {
            digests.insert(os_to_name(path.as_os_str()), digest(entry.path())?);
        }
    }
    Ok(format!("{:#}\n", serde_json::json!(digests)))
}

/// Hard-links whatever the user added to the `old` dataset into the `new` one.
fn link_added_files(old: &Path, new: &Path) -> Result<(), Error> {
    for (path, entry) in added_by_user(old)? {
        let kept = new.join(path);
        fs::create_dir_all(folder_of(&kept)).doing("keep your own", entry.path())?;
        let made =
            if entry.file_type().is_dir() { fs::create_dir_all(&kept) } else { fs::hard_link(entry.path(), &kept) };
        made.doing("keep your own", entry.path())?;
    }
    Ok(())
}

/// Gives each folder of `new` the permissions that it has in `old`, so that a private folder stays private.
fn copy_folder_permissions(old: &Path, new: &Path) -> Result<(), Error> {
    let below = entries(new)?.into_iter().filter(|(_, entry)| entry.file_type().is_dir()).map(|(path, _)| path);
    for path in below.chain([PathBuf::new()]) {
        if let Some(metadata) = old.join(&path).symlink_metadata().ok().filter(fs::Metadata::is_dir) {
            fs::set_permissions(new.join(path), metadata.permissions()).doing("protect", old)?;
        }
    }
    Ok(())
}

/// Puts `new` at `place`, and what was there at `new`.
fn replace(new: &Path, place: &Path) -> Result<(), Error> {
    let how = if place.symlink_metadata().is_ok() { RenameFlags::RENAME_EXCHANGE } else { RenameFlags::empty() };
    renameat2(AT_FDCWD, new, AT_FDCWD, place, how).doing("write", place)
}

/// Gives the folder `place` the entries of `new`, and no others.
fn replace_entries(new: &Path, place: &Path) -> Result<(), Error> {
    let at_top =
        |dir| Ok::<_, Error>(entries(dir)?.into_iter().filter(|(_, entry)| entry.depth() == 1).map(|(path, _)| path));
    let mut names = Vec::from_iter(at_top(new)?);
    let outdated = Vec::from_iter(at_top(place)?.filter(|name| !names.contains(name)));
    // The listing is moved last, so that after a crash a new listing never names a file that is missing.
    names.sort_by_key(|name| name == Path::new(LISTING));
    for name in outdated {
        remove_tree(&place.join(&name)).doing("remove", &place.join(&name))?;
    }
    for name in &names {
        replace(&new.join(name), &place.join(name))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn export(place: &Path, force: bool, file: &str) -> Result<(), Error> {
        let dataset = Dataset::begin(place, force)?;
        dataset.write(file, "text").and_then(|()| dataset.finish())
    }

    #[test]
    fn only_what_rea_wrote_is_replaced() {
        let scratch = PrivateFolder::new("test").unwrap();
        let place = scratch.at("set");
        export(&place, false, "old/a").unwrap();
        fs::write(place.join("mine"), "notes").unwrap();
        assert!(export(&place, false, "new/a").unwrap_err().with_hints().contains("--force"));
        assert!(export(&place, true, "mine").unwrap_err().to_string().contains("keep your own"));
        export(&place, true, "new/a").unwrap();
        assert_eq!(fs::read_to_string(place.join("mine")).unwrap(), "notes");
        assert!(place.join("new/a").exists() && !place.join("old").exists());
        fs::write(place.join("new/a"), "edited").unwrap();
        assert!(export(&place, true, "new/a").unwrap_err().to_string().contains("has been edited"));
    }

    #[test]
    fn an_unfinished_dataset_leaves_nothing() {
        let scratch = PrivateFolder::new("test").unwrap();
        Dataset::begin(&scratch.at("sets/one"), false).unwrap().write("a", "text").unwrap();
        assert_eq!(fs::read_dir(scratch.at("sets")).unwrap().count(), 0);
    }
}
