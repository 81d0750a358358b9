//! The files of a home at one moment.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rea_core::{Error, ErrorKind, IoContext, Limits, name_to_os, open_plainly, os_to_name};
use serde::{Deserialize, Serialize};

use crate::digest::copy_hashing;
use crate::side::{Side, side_file};
use crate::store::Store;

/// A file, folder, link or special file in a state.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Entry {
    /// A regular file. Its digest is known once it is stored.
    File { size: u64, mode: u32, sha256: Option<String> },
    /// A folder, with its permission bits.
    Folder { mode: u32 },
    /// A symbolic link, which rea never follows.
    Link { target: String },
    /// Something whose content cannot be kept: a socket, a pipe, a device or an unreadable file.
    Other { reason: String },
}

/// Where the contents of a state's files are read from.
#[derive(Debug, Clone)]
enum Backing {
    /// Two states, one over the other. A file is read from `upper` if that has its path, and otherwise from `lower`.
    Layers { lower: Arc<State>, upper: Arc<State> },
    /// The file or folder `root` on disk, which appears in the state at the path `at`.
    Disk { root: PathBuf, at: String },
    /// A capture's content store, by digest.
    Store(Store),
    /// Bytes held in memory, by path.
    Memory(BTreeMap<String, Arc<[u8]>>),
}

/// The files of a home at one moment, by their path in it.
#[derive(Debug, Clone)]
pub struct State {
    entries: BTreeMap<String, Entry>,
    source: Backing,
}

impl State {
    /// Lists a folder, leaving out its `.cache`. Contents are read when they are asked for.
    pub fn of_folder(root: &Path, limits: &Limits) -> Result<Self, Error> {
        let root = &fs::canonicalize(root).doing("read", root)?;
        fs::read_dir(root).doing("read", root)?;
        let name = |path: &Path| os_to_name(path.strip_prefix(root).unwrap_or(path).as_os_str());
        let mut paths = Vec::new();
        let mut unreadable = Vec::new();
        let mut walk = walkdir::WalkDir::new(root).min_depth(1).into_iter();
        while let Some(found) = walk.next() {
            match found {
                Ok(found) if found.depth() == 1 && found.file_name() == ".cache" && found.file_type().is_dir() => {
                    walk.skip_current_dir();
                }
                Ok(found) => paths.push(found.into_path()),
                Err(error) => {
                    let denied = error.io_error().filter(|cause| cause.kind() != io::ErrorKind::NotFound);
                    if let (Some(path), Some(cause)) = (error.path(), denied) {
                        unreadable.push((name(path), Entry::Other { reason: format!("unreadable: {}", cause.kind()) }));
                    }
                }
            }
            if paths.len() as u64 > limits.state_files {
                let problem = format!("{} holds more than {} files", root.display(), limits.state_files);
                return Err(
                    Error::new(ErrorKind::Limit, problem).cli_hint("raise the limit with --limit state-files=N")
                );
            }
        }
        let described = paths.par_iter().with_min_len(1000).filter_map(|path| Some((name(path), describe(path)?)));
        let mut entries: BTreeMap<_, _> = described.collect();
        entries.extend(unreadable);
        Ok(Self { entries, source: Backing::Disk { root: root.to_owned(), at: String::new() } })
    }

    /// Returns a state that has the file or folder `source` at the path `at`. Its owner can read and write every file.
    pub fn placed(source: &Path, at: &str, limits: &Limits) -> Result<Self, Error> {
        let root = fs::canonicalize(source).doing("read", source)?;
        let inside = if root.is_dir() { Self::of_folder(&root, limits)?.entries } else { BTreeMap::new() };
        let mut entries: BTreeMap<_, _> =
            inside.into_iter().map(|(path, entry)| (format!("{at}/{path}"), entry)).collect();
        if let Some(entry) = describe(&root) {
            entries.insert(at.to_owned(), entry);
        }
        entries.extend(folders_to(at));
        for entry in entries.values_mut() {
            if let Entry::File { mode, .. } = entry {
                *mode |= 0o600;
            }
        }
        Ok(Self { entries, source: Backing::Disk { root, at: at.to_owned() } })
    }

    /// A state held in memory, with the folders that its files imply.
    pub fn of_files<P: Into<String>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let mut entries = BTreeMap::new();
        let mut contents = BTreeMap::new();
        for (path, bytes) in files {
            let path: String = path.into();
            let bytes = bytes.as_ref();
            entries.extend(folders_to(&path));
            entries.insert(path.clone(), Entry::File { size: bytes.len() as u64, mode: 0o644, sha256: None });
            contents.insert(path, Arc::from(bytes));
        }
        Self { entries, source: Backing::Memory(contents) }
    }

    /// A state that has only empty folders.
    pub fn of_folders<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let entries = paths.into_iter().flat_map(|path| folders_to(&format!("{path}/")).collect::<Vec<_>>());
        Self { entries: entries.collect(), source: Backing::Memory(BTreeMap::new()) }
    }

    /// A state whose files are in `dir/objects`, each under its digest, as a capture has them.
    pub fn of_objects(entries: BTreeMap<String, Entry>, dir: &Path) -> Self {
        Self::stored(entries, Store::of(dir))
    }

    pub(crate) fn stored(entries: BTreeMap<String, Entry>, store: Store) -> Self {
        Self { entries, source: Backing::Store(store) }
    }

    /// Returns this state with `other` laid over it. Both must be in the same capture's store; if not, use
    /// [`Self::under`].
    pub fn with(&self, other: &Self) -> Self {
        let is_replaced = |path: &str| {
            let mut above = path.match_indices('/').map(|(end, _)| other.entries.get(&path[..end]));
            above.any(|entry| entry.is_some_and(|entry| !matches!(entry, Entry::Folder { .. })))
        };
        let kept = self.entries.iter().filter(|(path, _)| !is_replaced(path));
        let entries = kept.chain(&other.entries).map(|(path, entry)| (path.clone(), entry.clone())).collect();
        Self { entries, source: self.source.clone() }
    }

    /// Returns this state with `other` laid over it. The two may be kept anywhere: on disk, in a store or in memory.
    pub fn under(&self, other: &Self) -> Self {
        let source = Backing::Layers { lower: Arc::new(self.clone()), upper: Arc::new(other.clone()) };
        Self { source, ..self.with(other) }
    }

    /// Returns every entry by its path. The order puts each folder before its contents.
    pub fn entries(&self) -> &BTreeMap<String, Entry> {
        &self.entries
    }

    /// The paths of the regular files.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::File { .. })).map(|(path, _)| path.as_str())
    }

    /// What lies below `folder`, at any depth.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = (&String, &Entry)> {
        // `0` follows `/` in ASCII, so this range holds exactly the paths that start with `folder/`.
        self.entries.range(format!("{folder}/")..format!("{folder}0"))
    }

    /// What kind of side file `path` is in this state, if any.
    pub fn side(&self, path: &str) -> Option<Side> {
        side_file(path, |other| self.entries.contains_key(other))
    }

    /// Drops the entries whose path `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &Entry) -> bool) {
        self.entries.retain(|path, entry| keep(path, entry));
    }

    pub(crate) fn reader(&self, path: &str) -> Result<Box<dyn Read>, Error> {
        let missing = || Err(io::ErrorKind::NotFound).doing("read", Path::new(path));
        let file = match (&self.source, self.entries.get(path)) {
            (Backing::Disk { root, at }, Some(Entry::File { .. })) if at == path => root.clone(),
            (Backing::Disk { root, at }, Some(Entry::File { .. })) => {
                root.join(name_to_os(path[at.len()..].trim_start_matches('/')))
            }
            (Backing::Store(store), Some(Entry::File { sha256: Some(digest), .. })) => store.path(digest)?,
            (Backing::Memory(contents), Some(Entry::File { .. })) => {
                return Ok(Box::new(io::Cursor::new(contents[path].clone())));
            }
            (Backing::Layers { lower, upper }, Some(Entry::File { .. })) => {
                let layer = if upper.entries.contains_key(path) { upper } else { lower };
                return layer.reader(path);
            }
            _ => return missing(),
        };
        let opened = if let Backing::Disk { .. } = self.source { open_plainly(&file) } else { File::open(&file) };
        Ok(Box::new(opened.doing("read", &file)?))
    }

    /// The bytes of a regular file.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.reader(path)?.read_to_end(&mut bytes).doing("read", Path::new(path))?;
        Ok(bytes)
    }

    /// The SHA-256 of a regular file.
    pub fn digest(&self, path: &str) -> Result<String, Error> {
        match self.entries.get(path) {
            Some(Entry::File { sha256: Some(digest), .. }) => Ok(digest.clone()),
            _ => {
                let (digest, _) =
                    copy_hashing(&mut self.reader(path)?, &mut io::sink()).doing("read", Path::new(path))?;
                Ok(digest)
            }
        }
    }

    /// Writes the state into the folder `root`. Nothing is written through a link.
    pub fn lay(&self, root: &Path) -> Result<(), Error> {
        fs::create_dir_all(root).doing("create", root)?;
        for (path, entry) in &self.entries {
            let target = root.join(name_to_os(path));
            let is_folder = |path: &Path| fs::symlink_metadata(path).is_ok_and(|found| found.is_dir());
            if !target.parent().is_some_and(|parent| parent == root || is_folder(parent)) {
                return Err(io::ErrorKind::NotADirectory).doing("write", &target);
            }
            if !(matches!(entry, Entry::Folder { .. }) && is_folder(&target)) {
                rea_core::remove_tree(&target).doing("replace", &target)?;
            }
            match entry {
                Entry::Folder { mode } => {
                    fs::create_dir_all(&target).doing("write", &target)?;
                    fs::set_permissions(&target, Permissions::from_mode(mode & 0o777 | 0o700))
                        .doing("write", &target)?;
                }
                Entry::File { mode, .. } => {
                    let mut content = self.reader(path)?;
                    let mut file = File::create_new(&target).doing("write", &target)?;
                    io::copy(&mut content, &mut file).doing("write", &target)?;
                    file.set_permissions(Permissions::from_mode(mode & 0o777)).doing("write", &target)?;
                }
                Entry::Link { target: to } => symlink(name_to_os(to), &target).doing("write", &target)?,
                Entry::Other { .. } => {}
            }
        }
        Ok(())
    }
}

/// Returns an entry for each folder above `path`.
fn folders_to(path: &str) -> impl Iterator<Item = (String, Entry)> {
    path.match_indices('/').map(|(end, _)| (path[..end].to_owned(), Entry::Folder { mode: 0o755 }))
}

/// Returns the entry for a path on disk, or `None` if the path went away since it was listed.
fn describe(path: &Path) -> Option<Entry> {
    let metadata = fs::symlink_metadata(path).ok()?;
    let mode = metadata.mode() & 0o777;
    // A file with no read permission counts as unreadable even when rea is root, as the computer's user is not.
    Some(if metadata.is_file() && mode & 0o444 == 0 {
        Entry::Other { reason: "unreadable: permission denied".into() }
    } else if metadata.is_file() {
        Entry::File { size: metadata.len(), mode, sha256: None }
    } else if metadata.is_dir() {
        Entry::Folder { mode }
    } else if metadata.is_symlink() {
        Entry::Link { target: os_to_name(fs::read_link(path).ok()?.as_os_str()) }
    } else {
        Entry::Other { reason: "a socket, pipe or device".into() }
    })
}
