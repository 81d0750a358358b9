//! A bundle's seed, unpacked as `rea_runtime/seed.py` lays it, but with the host name that the capture had.

use std::collections::{BTreeMap, HashMap};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::Bundle;
use rea_core::{Error, ErrorKind, is_within};
use rea_evidence::{Entry, sha256_hex};
use serde::{Deserialize, Serialize};

/// What export puts in place of the capture's host name.
const PLAIN_HOST: &str = "localhost";

/// The paths that an episode starts with.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Seed {
    pub(crate) entries: BTreeMap<String, Entry>,
    /// The digest of dconf's keys as a key file. A bundle has no database of them.
    pub(crate) dconf: Option<String>,
    /// The paths that the bundle owns. An episode's state has no hidden file outside them.
    pub(crate) owned: Vec<String>,
    /// The capture's host name.
    pub(crate) host: String,
}

/// A seed with the contents of its files, by digest.
pub(crate) struct Unpacked {
    pub(crate) seed: Seed,
    pub(crate) contents: HashMap<String, Vec<u8>>,
}

/// The offsets at which export replaced a name, each with the kind of name.
type Places = Vec<(usize, String)>;

#[derive(Deserialize)]
struct Manifest {
    entries: Vec<Packed>,
    dconf: Option<Packed>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Packed {
    path: String,
    path_places: Places,
    kind: String,
    mode: String,
    stored: String,
    target: String,
    places: Places,
}

/// How an instance's seed differs from its template's.
#[derive(Deserialize)]
struct InstanceSeed {
    removed: Vec<String>,
    files: HashMap<String, String>,
}

fn damaged(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::new(ErrorKind::Bundle, "the bundle's seed is damaged").because(cause).hint("export it again")
}

/// Only a verifier of goals knows the capture's host name.
fn captured_host(verifier: &str) -> Option<&str> {
    let (_, settings) = verifier.split_once("\nSETTINGS = {")?;
    let (settings, _) = settings.split_once("\n}")?;
    let (_, captured) = settings.split_once("\"captured\": {")?;
    captured.split_once("\"host\": \"")?.1.split('"').next()
}

impl Unpacked {
    /// Unpacks the seed of `task`, or of its instance `index`.
    pub(crate) fn of(bundle: &Bundle, task: &str, index: Option<usize>) -> Result<Self, Error> {
        let env = bundle.env_files(&index.map_or(task.to_owned(), |index| format!("{task}/{index}")))?;
        let host = captured_host(&bundle.verifier_source(task)?).unwrap_or(PLAIN_HOST).to_owned();
        let seed = Seed { owned: bundle.facts().owned.clone(), host, ..Seed::default() };
        let mut unpacked = Self { seed, contents: HashMap::new() };
        let manifest = env.read(&format!("starts/{task}/seed.json")).or_else(|_| env.read("seed.json"))?;
        unpacked.add(&manifest, |name| env.read(name))?;

        let line = env.read(&format!("instances/{task}.seeds")).unwrap_or_default();
        if let Some(space) = line.iter().position(|byte| *byte == b' ') {
            let own: InstanceSeed = serde_json::from_slice(&line[space..]).map_err(damaged)?;
            unpacked.seed.entries.retain(|path, _| !own.removed.iter().any(|removed| is_within(path, removed)));
            let read = |name: &str| BASE64_STANDARD.decode(own.files.get(name).map_or("?", String::as_str));
            unpacked.add(&read("seed.json").map_err(damaged)?, |name| read(name).map_err(damaged))?;
        }
        Ok(unpacked)
    }

    fn add(&mut self, manifest: &[u8], read: impl Fn(&str) -> Result<Vec<u8>, Error>) -> Result<(), Error> {
        let manifest: Manifest = serde_json::from_slice(manifest).map_err(damaged)?;
        for packed in manifest.entries {
            let mode = u32::from_str_radix(&packed.mode, 8).unwrap_or(0o644);
            let entry = match packed.kind.as_str() {
                "folder" => Entry::Folder { mode },
                "link" => Entry::Link { target: self.name_with_host(packed.target, &packed.places) },
                _ => {
                    let bytes = self.with_host(read(&packed.stored)?, &packed.places);
                    Entry::File { size: bytes.len() as u64, mode, sha256: Some(self.keep(bytes)) }
                }
            };
            let path = self.name_with_host(packed.path, &packed.path_places);
            self.seed.entries.insert(path, entry);
        }
        if let Some(dconf) = manifest.dconf {
            let keys = self.with_host(read(&dconf.stored)?, &dconf.places);
            self.seed.dconf = Some(self.keep(keys));
        }
        Ok(())
    }

    fn keep(&mut self, bytes: Vec<u8>) -> String {
        let digest = sha256_hex(&bytes);
        self.contents.insert(digest.clone(), bytes);
        digest
    }

    fn with_host(&self, mut bytes: Vec<u8>, places: &Places) -> Vec<u8> {
        for (offset, what) in places.iter().rev() {
            if what == "host" && bytes.get(*offset..).is_some_and(|rest| rest.starts_with(PLAIN_HOST.as_bytes())) {
                bytes.splice(*offset..offset + PLAIN_HOST.len(), self.seed.host.bytes());
            }
        }
        bytes
    }

    fn name_with_host(&self, name: String, places: &Places) -> String {
        String::from_utf8_lossy(&self.with_host(name.into_bytes(), places)).into_owned()
    }
}
