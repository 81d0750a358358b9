//! One layer of an image: a tar file whose entries belong to root, unless a folder is given another owner.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tar::{Builder, EntryType, Header};
use walkdir::WalkDir;

/// The user name in every tar header that rea writes. rea recognizes its own archives by it.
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

/// Returns the metadata of `path` in `root`, or `None` if it is missing or one of its parents is a link.
fn found_in(root: &Path, path: &Path) -> Option<Metadata> {
    let is_real_folder = |folder: &Path| root.join(folder).symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
    if !path.ancestors().skip(1).all(is_real_folder) {
        return None;
    }
    root.join(path).symlink_metadata().ok()
}

/// Whether `path`, which has `metadata` in `root`, is the same in `below`, so that a layer can leave it out. Files are
/// compared by mode, size and time, which copying a root preserves.
fn is_same(root: &Path, below: &Path, path: &Path, metadata: &Metadata) -> bool {
    let Some(other) = found_in(below, path) else { return false };
    if metadata.is_symlink() {
        return fs::read_link(root.join(path)).ok() == fs::read_link(below.join(path)).ok();
    }
    let stamp = |file: &Metadata| (file.mode(), file.len(), file.mtime(), file.mtime_nsec());
    metadata.is_file() && stamp(&other) == stamp(metadata)
}

/// Lists everything below `root` in sorted order, as paths relative to `root`.
fn paths_in(root: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).sort_by_file_name() {
        paths.push(entry?.path().strip_prefix(root).map_err(io::Error::other)?.to_owned());
    }
    Ok(paths)
}

impl<'a> Layer<'a> {
    pub(super) fn write(out: &'a mut dyn Write, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        let mut layer = Self(Builder::new(out));
        fill(&mut layer)?;
        layer.0.finish()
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

    /// Adds an empty file `.wh.NAME`, the OCI mark for a removed NAME, for each entry of `below` that `root` lacks.
    fn add_whiteouts(&mut self, root: &Path, below: &Path) -> io::Result<()> {
        for path in paths_in(below)? {
            let folder = path.parent().unwrap_or(&path);
            if found_in(root, &path).is_none() && found_in(root, folder).is_some_and(|metadata| metadata.is_dir()) {
                let mut name = std::ffi::OsString::from(".wh.");
                name.extend(path.file_name());
                self.add_bytes(folder.join(name), 0o644, &[])?;
            }
        }
        Ok(())
    }

    /// Adds all of `root`, or only its differences from the root of the layer `below`.
    pub(super) fn add_root(&mut self, root: &Path, below: Option<&Path>, cancel: &AtomicBool) -> io::Result<()> {
        if let Some(below) = below {
            self.add_whiteouts(root, below)?;
        }
        let mut first_names = HashMap::new();
        for path in paths_in(root)? {
            if cancel.load(Ordering::Relaxed) {
                return Err(io::Error::other("it was interrupted"));
            }
            let metadata = root.join(&path).symlink_metadata()?;
            if !below.is_some_and(|below| is_same(root, below, &path, &metadata)) {
                self.add_entry(&root.join(&path), path, &metadata, &mut first_names)?;
            }
        }
        Ok(())
    }

    /// Adds `file` as `path`. `first_names` maps each inode to the path that it was first added as, to keep hard links.
    fn add_entry(
        &mut self,
        file: &Path,
        path: PathBuf,
        metadata: &Metadata,
        first_names: &mut HashMap<u64, PathBuf>,
    ) -> io::Result<()> {
        let stamped = |kind, size| {
            let mut header = header(kind, metadata.mode(), size);
            header.set_mtime(metadata.mtime().unsigned_abs());
            header
        };
        match first_names.get(&metadata.ino()) {
            Some(first) => self.0.append_link(&mut stamped(EntryType::Link, 0), path, first),
            None if metadata.is_symlink() => {
                self.0.append_link(&mut stamped(EntryType::Symlink, 0), path, fs::read_link(file)?)
            }
            None if metadata.is_dir() => {
                // The font cache is valid only while the font folders keep their times, to the nanosecond.
                let mtime = format!("{}.{:09}", metadata.mtime(), metadata.mtime_nsec());
                self.0.append_pax_extensions([("mtime", mtime.as_bytes())])?;
                self.0.append_data(&mut stamped(EntryType::Directory, 0), path, io::empty())
            }
            None if metadata.is_file() => {
                self.0.append_data(&mut stamped(EntryType::Regular, metadata.len()), &path, File::open(file)?)?;
                first_names.insert(metadata.ino(), path);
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
            .map(|entry| format!("{} {:?}", entry.path().unwrap().display(), entry.header().entry_type()));
        assert_eq!(
            Vec::from_iter(found),
            [".wh.gone Regular", "changed Regular", "moved Symlink", "new Regular", "twin Link"]
        );
    }
}
