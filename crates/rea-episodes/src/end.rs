//! How an episode's end state differs from its seed.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, ErrorKind, name_to_os, open_plainly};
use rea_evidence::{Entry, sha256_hex, side_file};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::seed::Seed;
use crate::store::Store;

/// Files that the grader did not read are kept too, since mended goals may. A browser's profile would fill the disk,
/// so the smallest go first, up to this many bytes in an episode.
const MOST_UNREAD_BYTES: u64 = 2 << 20;

/// An end state, as what differs from its seed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct End {
    /// The paths that are new, or not as in the seed.
    pub(crate) changed: BTreeMap<String, Entry>,
    pub(crate) removed: BTreeSet<String>,
    /// The changed files of which only the digest is kept.
    pub(crate) digest_only: BTreeSet<String>,
    /// The computer's own host name and home, as the app told the grader.
    pub(crate) respelling: Value,
}

/// What `templates/host/rea_host.py` writes: the parts of the last `data/get`.
#[derive(Deserialize)]
struct Graded {
    parts: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    data: Option<Data>,
    file: Option<SentFile>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct SentFile {
    bytes: Option<String>,
}

#[derive(Deserialize)]
struct Data {
    files: BTreeMap<String, Listed>,
    /// The untouched files of a large seed, which `files` leaves out.
    #[serde(default)]
    as_seeded: HashSet<String>,
    #[serde(default)]
    respelling: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Listed {
    kind: String,
    size: u64,
    sha256: Option<String>,
    target: String,
    bytes: Option<String>,
}

impl Listed {
    /// A listing has no modes, so each is taken to be as in the seed.
    fn entry(&self, in_seed: Option<&Entry>) -> Entry {
        let Self { size, sha256, target, .. } = self;
        match (self.kind.as_str(), in_seed) {
            ("file", Some(Entry::File { mode, .. })) => {
                Entry::File { size: *size, mode: *mode, sha256: sha256.clone() }
            }
            ("file", _) => Entry::File { size: *size, mode: 0o644, sha256: sha256.clone() },
            ("folder", Some(folder @ Entry::Folder { .. })) => folder.clone(),
            ("folder", _) => Entry::Folder { mode: 0o755 },
            ("link", _) => Entry::Link { target: target.clone() },
            _ => Entry::Other { reason: "not a file that can be read".into() },
        }
    }
}

fn unreadable(problem: impl ToString) -> Error {
    Error::new(ErrorKind::Bundle, format!("the graded state cannot be read: {}", problem.to_string()))
}

impl End {
    /// Stores the contents of what differs between `seed` and the state that was `graded`.
    pub(crate) fn keep(store: &Store, seed: &Seed, graded: &[u8], home: Option<&Path>) -> Result<Self, Error> {
        let Graded { parts } = serde_json::from_slice(graded).map_err(unreadable)?;
        let data = parts.iter().find_map(|part| part.data.as_ref()).ok_or_else(|| unreadable("it has no listing"))?;
        let mut sent = HashMap::new();
        for part in &parts {
            let path = part.metadata["urn:agentenv:data-objects/v1"]["path"].as_str();
            sent.extend(path.zip(part.file.as_ref().and_then(|file| file.bytes.as_ref())));
        }
        let mut end = Self { respelling: data.respelling.clone(), ..Self::default() };
        let exists = |path: &str| data.files.contains_key(path) || data.as_seeded.contains(path);
        end.removed = seed.entries.keys().filter(|path| !exists(path)).cloned().collect();
        let mut unread = Vec::new();
        for (path, listed) in &data.files {
            let entry = listed.entry(seed.entries.get(path));
            if seed.entries.get(path) == Some(&entry) {
                continue;
            }
            end.changed.insert(path.clone(), entry);
            let Some(digest) = &listed.sha256 else { continue };
            let Some(encoded) = listed.bytes.as_ref().or(sent.get(path.as_str()).copied()) else {
                unread.push((listed.size, path, digest));
                continue;
            };
            let bytes = BASE64_STANDARD.decode(encoded).map_err(unreadable)?;
            // A file that was saved again after it was listed has other bytes. Those are what the grader read.
            let sha256 = Some(store.put(&bytes)?);
            if sha256 != listed.sha256 {
                end.changed.insert(path.clone(), Entry::File { size: bytes.len() as u64, mode: 0o644, sha256 });
            }
        }

        unread.sort();
        let mut room = MOST_UNREAD_BYTES;
        for (size, path, digest) in unread {
            let is_wanted = size <= room && side_file(path, exists).is_none();
            match home.filter(|_| is_wanted).and_then(|home| read_if_unchanged(home, path, size, digest)) {
                Some(bytes) => {
                    store.put(&bytes)?;
                    room -= size;
                }
                None => {
                    end.digest_only.insert(path.clone());
                }
            }
        }
        Ok(end)
    }
}

/// Reads a file of a computer's home, if it still has the content that was listed.
fn read_if_unchanged(home: &Path, path: &str, size: u64, digest: &str) -> Option<Vec<u8>> {
    let file = home.canonicalize().ok()?.join(name_to_os(&rea_core::relative_path(path).ok()?));
    let mut bytes = Vec::new();
    open_plainly(&file).ok()?.take(size + 1).read_to_end(&mut bytes).ok()?;
    if sha256_hex(&bytes) == digest { Some(bytes) } else { None }
}
