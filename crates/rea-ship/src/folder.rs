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

/// The digest of each file that rea wrote, which are all that a later export may replace.
const LISTING: &str = ".rea-export";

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
    mount_of(place).is_some_and(|own| Some(own) != mount_of(folder_of(place)))
}

/// Whether an entry at the top of a volume is the file system's own, or a dataset that is being built.
fn is_aside(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    entry.depth() == 1 && (name == b"lost+found" || name.starts_with(b"rea-unfinished-"))
}

/// All that is below `dir`, each with its path there.
fn entries(dir: &Path) -> Result<Vec<(PathBuf, DirEntry)>, Error> {
    let own = |entry: DirEntry| (entry.path().strip_prefix(dir).unwrap_or(entry.path()).to_owned(), entry);
    let all = WalkDir::new(dir).min_depth(1).into_iter().filter_entry(|entry| !is_aside(entry));
    all.map(|it| it.map(own)).collect::<Result<_, _>>().doing("read", dir)
}

fn digest(file: &Path) -> Result<String, Error> {
    Ok(sha256_hex(&fs::read(file).doing("read", file)?))
}

/// The user's own files, links and empty folders in an earlier dataset.
fn users_own(place: &Path) -> Result<Vec<(PathBuf, DirEntry)>, Error> {
    let Ok(listing) = fs::read(place.join(LISTING)) else {
        if !(is_mounted(place) && entries(place)?.is_empty()) {
            CaptureWriter::check_free(place)?;
        }
        return Ok(Vec::new());
    };
    let (written, mut own) =
        (serde_json::from_slice::<BTreeMap<String, String>>(&listing).unwrap_or_default(), Vec::new());
    for (path, entry) in entries(place)? {
        match written.get(&os_to_name(path.as_os_str())) {
            Some(known) if entry.file_type().is_file() && digest(entry.path())? == *known => {}
            Some(_) => {
                let problem = format!("{} has been edited, and would be replaced", entry.path().display());
                return Err(Error::input(problem).hint("move it away, or choose another folder"));
            }
            None if entry.file_type().is_dir()
                && fs::read_dir(entry.path()).is_ok_and(|mut it| it.next().is_some()) => {}
            None => own.extend((path != Path::new(LISTING)).then_some((path, entry))),
        }
    }
    Ok(own)
}

impl Dataset {
    /// Refuses a place that could not be written in the end. With `force`, an earlier dataset may be there.
    pub(crate) fn begin(place: &Path, force: bool) -> Result<Self, Error> {
        if place.join(LISTING).exists() && !force {
            let problem = format!("{} already holds a dataset", place.display());
            return Err(Error::input(problem).cli_hint("choose another folder, or pass --force to replace it"));
        }
        let place = place.canonicalize().or_else(|_| std::path::absolute(place)).doing("read", place)?;
        users_own(&place)?;
        let is_mounted = is_mounted(&place);
        let beside = if is_mounted { &place } else { folder_of(&place) };
        check_writable(beside)?;
        fs::create_dir_all(beside).doing("create", beside)?;
        Ok(Self { unfinished: PrivateFolder::new_in(beside, "unfinished")?, is_mounted, place })
    }

    /// Where a path of the dataset is until it is finished.
    pub(crate) fn at(&self, path: &str) -> PathBuf {
        self.unfinished.at("dataset").join(path)
    }

    pub(crate) fn write(&self, path: &str, text: &str) -> Result<(), Error> {
        let (file, mode) = (self.at(path), if path.ends_with(".sh") { 0o755 } else { 0o644 });
        let written = fs::create_dir_all(folder_of(&file)).and_then(|()| fs::write(&file, text));
        written.and_then(|()| fs::set_permissions(&file, PermissionsExt::from_mode(mode))).doing("write", &file)
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        let (new, place) = (self.unfinished.at("dataset"), &self.place);
        let files = entries(&new)?.into_iter().filter(|(_, entry)| entry.file_type().is_file());
        let listed = files.map(|(path, entry)| Ok((os_to_name(path.as_os_str()), digest(entry.path())?)));
        self.write(LISTING, &format!("{:#}\n", serde_json::json!(listed.collect::<Result<BTreeMap<_, _>, Error>>()?)))?;
        nix::unistd::syncfs(fs::File::open(&new).doing("open", &new)?).doing("flush", &new)?;
        for (path, entry) in users_own(place)? {
            let (old, kept) = (entry.path(), new.join(path));
            let keep =
                || if entry.file_type().is_dir() { fs::create_dir_all(&kept) } else { fs::hard_link(old, &kept) };
            fs::create_dir_all(folder_of(&kept)).and_then(|()| keep()).doing("keep your own", old)?;
        }
        // A folder that was closed to others stays so.
        for path in entries(&new)?
            .into_iter()
            .filter(|(_, it)| it.file_type().is_dir())
            .map(|(path, _)| path)
            .chain(["".into()])
        {
            if let Some(old) = place.join(&path).symlink_metadata().ok().filter(|it| it.is_dir()) {
                fs::set_permissions(new.join(path), old.permissions()).doing("protect", place)?;
            }
        }
        if self.is_mounted { replace_entries(&new, place) } else { replace(&new, place) }
    }
}

/// Puts `new` at `place`, and what was there at `new`.
fn replace(new: &Path, place: &Path) -> Result<(), Error> {
    let how = if place.symlink_metadata().is_ok() { RenameFlags::RENAME_EXCHANGE } else { RenameFlags::empty() };
    renameat2(AT_FDCWD, new, AT_FDCWD, place, how).doing("write", place)
}

/// Gives the folder `place` the entries of `new`, and no others.
fn replace_entries(new: &Path, place: &Path) -> Result<(), Error> {
    let at_top =
        |dir| Ok::<_, Error>(entries(dir)?.into_iter().filter(|(_, it)| it.depth() == 1).map(|(path, _)| path));
    let mut names = Vec::from_iter(at_top(new)?);
    let outdated = Vec::from_iter(at_top(place)?.filter(|name| !names.contains(name)));
    // The listing comes last, so a folder that has the new one has all that it lists.
    names.sort_by_key(|name| name == Path::new(LISTING));
    for name in outdated {
        remove_tree(&place.join(&name)).doing("remove", &place.join(&name))?;
    }
    names.iter().try_for_each(|name| replace(&new.join(name), &place.join(name)))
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
        assert!(export(&place, false, "new/a").unwrap_err().to_string().contains("--force"));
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
