//! Content stored once, by SHA-256.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, IoContext, UNFINISHED};

use crate::digest::{copy_hashing, sha256_hex};

/// Files up to this size are hashed in memory, which saves a temporary file for each.
const SMALL: u64 = 4 << 20;

/// A capture's `objects` folder. Each object is a file whose path is its SHA-256.
#[derive(Debug, Clone)]
pub(crate) struct Store {
    pub(crate) root: PathBuf,
}

impl Store {
    pub(crate) fn of(capture: &Path) -> Self {
        Self { root: capture.join("objects") }
    }

    pub(crate) fn path(&self, digest: &str) -> Result<PathBuf, Error> {
        if digest.len() != 64 || !digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let problem = format!("is asked for {digest:?}, which is not a SHA-256");
            return Err(tampered(&self.root, &problem));
        }
        Ok(self.root.join(&digest[..2]).join(&digest[2..]))
    }

    /// Lists the store's objects and half-written temporary files. Files that rea did not write are skipped.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let found = walkdir::WalkDir::new(&self.root).follow_root_links(false).max_depth(2).into_iter().flatten();
        found.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).filter(|file| {
            let name = file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy();
            name.starts_with(UNFINISHED) || self.path(&name.replace('/', "")).is_ok_and(|object| object == *file)
        })
    }

    /// Removes the objects, and the folders that this leaves empty.
    pub(crate) fn remove(&self) -> Result<(), Error> {
        for file in self.files() {
            fs::remove_file(&file).doing("remove", &file)?;
        }
        // A folder that is missing, or that still holds a file, is left as it is.
        for byte in 0..=u8::MAX {
            let _ = fs::remove_dir(self.root.join(format!("{byte:02x}")));
        }
        let _ = fs::remove_dir(&self.root);
        Ok(())
    }

    /// Stores `bytes` unless the store has them already, and returns their digest.
    pub(crate) fn put(&self, bytes: &[u8]) -> Result<String, Error> {
        let digest = sha256_hex(bytes);
        let path = self.path(&digest)?;
        let created = File::create_new(&path).or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => make_parent(&path).and_then(|()| File::create_new(&path)),
            _ => Err(error),
        });
        match created {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => {
                let written = created.and_then(|mut file| file.write_all(bytes));
                if written.is_err() {
                    let _ = fs::remove_file(&path);
                }
                written.doing("write", &path)?;
            }
        }
        Ok(digest)
    }

    /// Stores what `from` holds, and returns its digest and size.
    pub(crate) fn put_stream(&self, mut from: impl Read, size_hint: u64) -> Result<(String, u64), Error> {
        if size_hint <= SMALL {
            let mut bytes = Vec::with_capacity(size_hint as usize + 1);
            from.read_to_end(&mut bytes).doing("copy a file into", &self.root)?;
            return Ok((self.put(&bytes)?, bytes.len() as u64));
        }
        fs::create_dir_all(&self.root).doing("create", &self.root)?;
        let mut temporary =
            tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &self.root).doing("write in", &self.root)?;
        let (digest, size) = copy_hashing(&mut from, &mut temporary).doing("copy a file into", &self.root)?;
        let path = self.path(&digest)?;
        make_parent(&path).doing("write", &path)?;
        temporary.persist(&path).doing("write", &path)?;
        Ok((digest, size))
    }

    /// Checks that an object still has its digest. `what` says what it holds, for the error.
    pub(crate) fn verify(&self, digest: &str, what: &str) -> Result<(), Error> {
        let file = self.path(digest)?;
        let problem = match File::open(&file).and_then(|mut file| copy_hashing(&mut file, &mut io::sink())) {
            Ok((found, _)) if found == digest => return Ok(()),
            Ok(_) => "has changed",
            Err(error) if error.kind() == io::ErrorKind::NotFound => "is missing",
            Err(error) => return Err(error).doing("read", &file),
        };
        Err(tampered(&file, &format!("({what}) {problem}")))
    }
}

/// The error for a file of a capture that has changed since it was sealed.
pub(crate) fn tampered(file: &Path, problem: &str) -> Error {
    Error::new(ErrorKind::Malformed, format!("the capture is not as it was sealed: {} {problem}", file.display()))
        .hint("restore that file from a copy, or capture again")
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
