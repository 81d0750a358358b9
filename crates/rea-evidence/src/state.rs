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

use crate::Capture;
use crate::store::{Store, copy_hashing};

/// One thing in a home.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Entry {
    /// A regular file. Its digest is known once it is stored.
    File {
        size: u64,
        mode: u32,
        sha256: Option<String>,
    },
    Folder {
        mode: u32,
    },
    /// A symbolic link, which rea never follows.
    Link {
        target: String,
    },
    /// Something whose content cannot be kept: a socket, a pipe, a device or an unreadable file.
    Other {
        reason: String,
    },
}

#[derive(Debug, Clone)]
enum Source {
    /// The second has what it names, and the first the rest.
    Layers(Arc<[State; 2]>),
    /// A file or folder on disk, and the path in the state that it has.
    Disk {
        root: PathBuf,
        at: String,
    },
    Store(Store),
    Memory(BTreeMap<String, Arc<[u8]>>),
}

/// The files of a home at one moment, by their path in it.
#[derive(Debug, Clone)]
pub struct State {
    entries: BTreeMap<String, Entry>,
    source: Source,
}

impl State {
    /// Opens a state as the command line names it: a folder, or `CAPTURE@CHECKPOINT`.
    pub fn open(named: &Path, limits: &Limits) -> Result<Self, Error> {
        if Capture::is_at(named) {
            return Err(Error::input(format!("{} is a capture, which holds several states", named.display()))
                .hint(format!("name one, as in {}@seed; it has {}", named.display(), Capture::open(named)?.names())));
        }
        if named.is_dir() {
            return Self::of_folder(named, limits);
        }
        match os_to_name(named.as_os_str()).rsplit_once('@') {
            Some((capture, checkpoint)) => Capture::open(Path::new(&name_to_os(capture)))?.state(checkpoint),
            None => Err(Error::input(format!("{} is not a state", named.display()))
                .hint("give a home folder, or CAPTURE@CHECKPOINT")),
        }
    }

    /// Lists a folder, leaving out its `.cache`. Contents are read when they are asked for.
    pub fn of_folder(root: &Path, limits: &Limits) -> Result<Self, Error> {
        let root = &fs::canonicalize(root).doing("read", root)?;
        fs::read_dir(root).doing("read", root)?;
        let name = |path: &Path| os_to_name(path.strip_prefix(root).unwrap_or(path).as_os_str());
        let (mut paths, mut unreadable) = (Vec::new(), Vec::new());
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
        Ok(Self { entries, source: Source::Disk { root: root.to_owned(), at: String::new() } })
    }

    /// The file or folder `source`, placed at the path `at` of a home whose user may change it.
    pub fn placed(source: &Path, at: &str, limits: &Limits) -> Result<Self, Error> {
        let root = fs::canonicalize(source).doing("read", source)?;
        let inside = if root.is_dir() { Self::of_folder(&root, limits)?.entries } else { BTreeMap::new() };
        let mut entries: BTreeMap<_, _> =
            inside.into_iter().map(|(path, entry)| (format!("{at}/{path}"), entry)).collect();
        entries.extend(describe(&root).map(|entry| (at.to_owned(), entry)));
        entries.extend(folders_to(at));
        for entry in entries.values_mut() {
            if let Entry::File { mode, .. } = entry {
                *mode |= 0o600;
            }
        }
        Ok(Self { entries, source: Source::Disk { root, at: at.to_owned() } })
    }

    /// A state held in memory, with the folders that its files imply.
    pub fn of_files<P: Into<String>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let (mut entries, mut contents) = (BTreeMap::new(), BTreeMap::new());
        for (path, bytes) in files {
            let (path, bytes): (String, &[u8]) = (path.into(), bytes.as_ref());
            entries.extend(folders_to(&path));
            entries.insert(path.clone(), Entry::File { size: bytes.len() as u64, mode: 0o644, sha256: None });
            contents.insert(path, Arc::from(bytes));
        }
        Self { entries, source: Source::Memory(contents) }
    }

    /// A state that has only empty folders.
    pub fn of_folders<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let entries = paths.into_iter().flat_map(|path| folders_to(&format!("{path}/")).collect::<Vec<_>>());
        Self { entries: entries.collect(), source: Source::Memory(BTreeMap::new()) }
    }

    pub(crate) fn stored(entries: BTreeMap<String, Entry>, store: Store) -> Self {
        Self { entries, source: Source::Store(store) }
    }

    /// This state with the entries of `other` in place of its own. Both must be in one capture's store.
    pub fn with(&self, other: &Self) -> Self {
        let is_replaced = |path: &str| {
            let mut above = path.match_indices('/').map(|(end, _)| other.entries.get(&path[..end]));
            above.any(|entry| entry.is_some_and(|it| !matches!(it, Entry::Folder { .. })))
        };
        let kept = self.entries.iter().filter(|(path, _)| !is_replaced(path));
        let entries = kept.chain(&other.entries).map(|(path, entry)| (path.clone(), entry.clone())).collect();
        Self { entries, source: self.source.clone() }
    }

    /// The same, wherever the two are kept.
    pub fn under(&self, other: &Self) -> Self {
        Self { source: Source::Layers(Arc::new([self.clone(), other.clone()])), ..self.with(other) }
    }

    /// Everything in the state, a folder before what it holds.
    pub fn entries(&self) -> &BTreeMap<String, Entry> {
        &self.entries
    }

    /// The paths of the regular files.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::File { .. })).map(|(path, _)| path.as_str())
    }

    /// What lies below `folder`, at any depth.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = (&String, &Entry)> {
        // `0` is the character after `/`.
        self.entries.range(format!("{folder}/")..format!("{folder}0"))
    }

    /// What kind of side file `path` is in this state, if any.
    pub fn side(&self, path: &str) -> Option<crate::Side> {
        crate::side_file(path, |other| self.entries.contains_key(other))
    }

    /// Drops the entries whose path `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &Entry) -> bool) {
        self.entries.retain(|path, entry| keep(path, entry));
    }

    pub(crate) fn reader(&self, path: &str) -> Result<Box<dyn Read>, Error> {
        let missing = || Err(io::ErrorKind::NotFound).doing("read", Path::new(path));
        let file = match (&self.source, self.entries.get(path)) {
            (Source::Disk { root, at }, Some(Entry::File { .. })) if at == path => root.clone(),
            (Source::Disk { root, at }, Some(Entry::File { .. })) => {
                root.join(name_to_os(path[at.len()..].trim_start_matches('/')))
            }
            (Source::Store(store), Some(Entry::File { sha256: Some(digest), .. })) => store.path(digest)?,
            (Source::Memory(contents), Some(Entry::File { .. })) => {
                return Ok(Box::new(io::Cursor::new(contents[path].clone())));
            }
            (Source::Layers(layers), Some(Entry::File { .. })) => {
                return layers[usize::from(layers[1].entries.contains_key(path))].reader(path);
            }
            _ => return missing(),
        };
        let opened = if let Source::Disk { .. } = self.source { open_plainly(&file) } else { File::open(&file) };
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
            _ => Ok(copy_hashing(&mut self.reader(path)?, &mut io::sink()).doing("read", Path::new(path))?.0),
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
                Entry::Folder { mode } => fs::create_dir_all(&target)
                    .and_then(|()| fs::set_permissions(&target, Permissions::from_mode(mode & 0o777 | 0o700))),
                Entry::File { mode, .. } => {
                    let mut content = self.reader(path)?;
                    File::create_new(&target).and_then(|mut file| {
                        io::copy(&mut content, &mut file)?;
                        file.set_permissions(Permissions::from_mode(mode & 0o777))
                    })
                }
                Entry::Link { target: to } => symlink(name_to_os(to), &target),
                Entry::Other { .. } => Ok(()),
            }
            .doing("write", &target)?;
        }
        Ok(())
    }
}

fn folders_to(path: &str) -> impl Iterator<Item = (String, Entry)> {
    path.match_indices('/').map(|(end, _)| (path[..end].to_owned(), Entry::Folder { mode: 0o755 }))
}

/// `None` if the path went away since it was listed.
fn describe(path: &Path) -> Option<Entry> {
    let metadata = fs::symlink_metadata(path).ok()?;
    let mode = metadata.mode() & 0o777;
    // Root could read it, and the computer's user could not.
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
