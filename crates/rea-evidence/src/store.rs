//! Content stored once, by SHA-256.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, IoContext, UNFINISHED};
use sha2::{Digest, Sha256};

/// Files up to this size are hashed in memory, which saves a temporary file for each.
const SMALL: u64 = 4 << 20;

/// The SHA-256 of `bytes`, in lower-case hex.
pub fn sha256_hex(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// Takes the SHA-256 of text that is written in many small pieces.
#[derive(Debug, Default)]
pub struct Digester {
    hasher: Sha256,
    pending: String,
}

impl Digester {
    /// The digest, in lower-case hex.
    pub fn finish(self) -> String {
        hex(&self.hasher.chain_update(self.pending).finalize())
    }
}

impl std::fmt::Write for Digester {
    #[inline]
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.pending.push_str(text);
        if self.pending.len() >= 16 << 10 {
            self.hasher.update(&self.pending);
            self.pending.clear();
        }
        Ok(())
    }
}

fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
}

/// Copies `from` to `to`, and returns the digest and size of what went by.
pub(crate) fn copy_hashing(from: &mut impl Read, to: &mut impl Write) -> io::Result<(String, u64)> {
    let (mut hasher, mut size, mut buffer) = (Sha256::new(), 0, vec![0; 64 << 10]);
    loop {
        match from.read(&mut buffer)? {
            0 => return Ok((hex(&hasher.finalize()), size)),
            read => {
                hasher.update(&buffer[..read]);
                to.write_all(&buffer[..read])?;
                size += read as u64;
            }
        }
    }
}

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

    /// The objects and the half-written ones, without any file that somebody else has put among them.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let found = walkdir::WalkDir::new(&self.root).follow_root_links(false).max_depth(2).into_iter().flatten();
        found.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).filter(|file| {
            let name = file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy();
            name.starts_with(UNFINISHED) || self.path(&name.replace('/', "")).is_ok_and(|object| object == *file)
        })
    }

    /// Removes the objects, and the folders that this leaves empty.
    pub(crate) fn remove(&self) -> Result<(), Error> {
        self.files().try_for_each(|file| fs::remove_file(&file).doing("remove", &file))?;
        let folders = (0..=255).map(|byte| self.root.join(hex(&[byte]))).chain([self.root.clone()]);
        folders.for_each(|folder| drop(fs::remove_dir(folder)));
        Ok(())
    }

    pub(crate) fn put(&self, bytes: &[u8]) -> Result<String, Error> {
        let digest = sha256_hex(bytes);
        let path = self.path(&digest)?;
        let created = File::create_new(&path).or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => make_parent(&path).and_then(|()| File::create_new(&path)),
            _ => Err(error),
        });
        match created {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            other => other
                .and_then(|mut file| file.write_all(bytes))
                .inspect_err(|_| drop(fs::remove_file(&path)))
                .doing("write", &path)?,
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
        make_parent(&path).and_then(|()| Ok(temporary.persist(&path)?)).doing("write", &path)?;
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
