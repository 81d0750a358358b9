//! `DIR/_store`, which has what the episodes of a folder share. Any number of programs may write to it at once.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, IoContext, UNFINISHED, folder_of, write_atomically};
use rea_evidence::sha256_hex;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The store's name in a folder of episodes. No id begins with an underscore.
pub(crate) const STORE: &str = "_store";

/// The store of one folder of episodes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Store {
    pub(crate) dir: PathBuf,
}

impl Store {
    pub(crate) fn of(episodes: &Path) -> Self {
        Self { dir: episodes.join(STORE) }
    }

    fn path(&self, digest: &str) -> Result<PathBuf, Error> {
        if digest.len() != 64 || !digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Error::new(ErrorKind::Malformed, format!("it has {digest:?} in place of a SHA-256")));
        }
        Ok(self.dir.join("objects").join(&digest[..2]).join(&digest[2..]))
    }

    /// Whether the content is here. Comparing the size finds a file that a power cut left empty.
    pub(crate) fn has(&self, digest: &str, size: u64) -> bool {
        self.path(digest).is_ok_and(|path| path.metadata().is_ok_and(|found| found.len() == size))
    }

    /// Stores `bytes` unless they are here already, and returns their digest.
    pub(crate) fn put(&self, bytes: &[u8]) -> Result<String, Error> {
        let digest = sha256_hex(bytes);
        if !self.has(&digest, bytes.len() as u64) {
            write_whole(&self.path(&digest)?, bytes)?;
        }
        Ok(digest)
    }

    /// Stores `bytes`, and waits until they are on the disk.
    pub(crate) fn put_durably(&self, bytes: &[u8]) -> Result<(), Error> {
        let digest = sha256_hex(bytes);
        if self.get(&digest).is_ok() { Ok(()) } else { write_atomically(&self.path(&digest)?, bytes) }
    }

    pub(crate) fn put_json(&self, value: &impl Serialize) -> Result<String, Error> {
        self.put(&serde_json::to_vec(value).expect("a value can be written"))
    }

    /// Reads a content, and fails if it is not what was stored.
    pub(crate) fn get(&self, digest: &str) -> Result<Vec<u8>, Error> {
        let path = self.path(digest)?;
        let problem = match fs::read(&path) {
            Ok(bytes) if sha256_hex(&bytes) == digest => return Ok(bytes),
            Ok(_) => "is damaged",
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => "is missing",
            Err(cause) => return Err(cause).doing("read", &path),
        };
        Err(Error::new(ErrorKind::Malformed, format!("{} {problem}", path.display()))
            .hint(format!("copy the folder again, with its `{STORE}`")))
    }

    /// The file in which the store has a note of some kind, such as an opinion on the group `name`.
    pub(crate) fn note(&self, kind: &str, name: &str) -> PathBuf {
        self.dir.join(kind).join(format!("{name}.json"))
    }

    /// Reads a note. One that is damaged counts as missing, and so is made again.
    pub(crate) fn read_note<T: DeserializeOwned>(&self, kind: &str, name: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.note(kind, name)).ok()?).ok()
    }

    pub(crate) fn get_json<T: DeserializeOwned>(&self, digest: &str) -> Result<T, Error> {
        serde_json::from_slice(&self.get(digest)?)
            .map_err(|cause| Error::new(ErrorKind::Malformed, "it refers to the wrong content").because(cause))
    }
}

/// Writes a file that readers see whole or not at all. Unlike `write_atomically` it does not wait for the disk, which
/// would slow a pool down. Readers notice what a power cut has damaged.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = folder_of(path);
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let usual = Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().prefix(UNFINISHED).permissions(usual).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().doing("write", path)
}
