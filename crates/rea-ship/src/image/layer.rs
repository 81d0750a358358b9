//! One layer of an image: a tar file in which all belongs to root, unless it is told otherwise.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tar::{Builder, EntryType, Header};
use walkdir::WalkDir;

/// The owner's name on each entry that rea makes up, by which it knows its own archives again.
pub(super) const MAKER: &str = "rea";

pub(super) struct Layer<'a>(Builder<&'a mut dyn Write>);

pub(super) fn header(kind: EntryType, mode: u32, size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode & 0o7777);
    header.set_size(size);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    header.set_username(MAKER).expect("the name is short");
    header
}

/// What is at `path` in `root`, unless the way there leads through a link.
fn found_in(root: &Path, path: &Path) -> Option<Metadata> {
    let is_plain = |folder: &Path| root.join(folder).symlink_metadata().is_ok_and(|it| it.is_dir());
    path.ancestors().skip(1).all(is_plain).then(|| root.join(path).symlink_metadata().ok())?
}

/// Whether a layer can leave `path` out. A copy of a root keeps the times of its files.
fn is_same(root: &Path, below: &Path, path: &Path, own: &Metadata) -> bool {
    let stamp = |it: &Metadata| (it.mode(), it.len(), it.mtime(), it.mtime_nsec());
    match own.is_symlink() {
        true => {
            found_in(below, path).is_some()
                && fs::read_link(root.join(path)).ok() == fs::read_link(below.join(path)).ok()
        }
        false => own.is_file() && found_in(below, path).is_some_and(|other| stamp(&other) == stamp(own)),
    }
}

impl<'a> Layer<'a> {
    pub(super) fn write(out: &'a mut dyn Write, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        let mut layer = Self(Builder::new(out));
        fill(&mut layer).and_then(|()| layer.0.finish())
    }

    pub(super) fn add_bytes(&mut self, path: impl AsRef<Path>, mode: u32, bytes: &[u8]) -> io::Result<()> {
        self.0.append_data(&mut header(EntryType::Regular, mode, bytes.len() as u64), path, bytes)
    }

    pub(super) fn add_folder(&mut self, path: impl AsRef<Path>, mode: u32, owner: u32) -> io::Result<()> {
        let mut header = header(EntryType::Directory, mode, 0);
        header.set_uid(owner.into());
        header.set_gid(owner.into());
        self.0.append_data(&mut header, path, io::empty())
    }

    /// Adds all of `root`, or only how it differs from `below`. A file named `.wh.NAME` says that NAME is removed.
    pub(super) fn add_root(&mut self, root: &Path, below: Option<&Path>, cancel: &AtomicBool) -> io::Result<()> {
        let paths = |root: &Path| {
            let all = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
            all.map(|it| Ok(it?.path().strip_prefix(root).map_err(io::Error::other)?.to_owned()))
                .collect::<io::Result<Vec<_>>>()
        };
        for path in below.map(paths).transpose()?.unwrap_or_default() {
            let folder = path.parent().unwrap_or(&path);
            if found_in(root, &path).is_none() && found_in(root, folder).is_some_and(|it| it.is_dir()) {
                let mut name = std::ffi::OsString::from(".wh.");
                name.extend(path.file_name());
                self.add_bytes(folder.join(name), 0o644, &[])?;
            }
        }
        let mut first_names = HashMap::new();
        for path in paths(root)? {
            if cancel.load(Ordering::Relaxed) {
                return Err(io::Error::other("it was interrupted"));
            }
            let own = root.join(&path).symlink_metadata()?;
            if !below.is_some_and(|below| is_same(root, below, &path, &own)) {
                self.add_entry(&root.join(&path), path, &own, &mut first_names)?;
            }
        }
        Ok(())
    }

    fn add_entry(
        &mut self,
        file: &Path,
        path: PathBuf,
        own: &Metadata,
        first_names: &mut HashMap<u64, PathBuf>,
    ) -> io::Result<()> {
        let stamped = |kind, size| {
            let mut header = header(kind, own.mode(), size);
            header.set_mtime(own.mtime().unsigned_abs());
            header
        };
        match first_names.get(&own.ino()) {
            Some(first) => self.0.append_link(&mut stamped(EntryType::Link, 0), path, first),
            None if own.is_symlink() => {
                self.0.append_link(&mut stamped(EntryType::Symlink, 0), path, fs::read_link(file)?)
            }
            None if own.is_dir() => {
                // The fonts' cache holds only while their folders keep their times, to the nanosecond.
                self.0.append_pax_extensions([(
                    "mtime",
                    format!("{}.{:09}", own.mtime(), own.mtime_nsec()).as_bytes(),
                )])?;
                self.0.append_data(&mut stamped(EntryType::Directory, 0), path, io::empty())
            }
            None if own.is_file() => {
                self.0.append_data(&mut stamped(EntryType::Regular, own.len()), &path, File::open(file)?)?;
                first_names.insert(own.ino(), path);
                Ok(())
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use rea_core::PrivateFolder;
    use rea_evidence::State;

    use super::*;

    #[test]
    fn a_layer_has_only_what_differs_from_the_one_below() {
        let scratch = PrivateFolder::new("test").unwrap();
        let [below, root] = ["below", "root"].map(|name| scratch.at(name));
        State::of_files([("same", "1"), ("changed", "1"), ("gone/inside", "1"), ("moved/file", "1")])
            .lay(&below)
            .unwrap();
        State::of_files([("changed", "22"), ("new", "3")]).lay(&root).unwrap();
        fs::hard_link(below.join("same"), root.join("same")).unwrap();
        fs::hard_link(root.join("new"), root.join("twin")).unwrap();
        symlink("new", root.join("moved")).unwrap();
        let mut bytes = Vec::new();
        Layer::write(&mut bytes, |layer| layer.add_root(&root, Some(&below), &AtomicBool::new(false))).unwrap();
        let mut archive = tar::Archive::new(&bytes[..]);
        let found = archive
            .entries()
            .unwrap()
            .flatten()
            .map(|it| format!("{} {:?}", it.path().unwrap().display(), it.header().entry_type()));
        assert_eq!(
            Vec::from_iter(found),
            [".wh.gone Regular", "changed Regular", "moved Symlink", "new Regular", "twin Link"]
        );
    }
}
