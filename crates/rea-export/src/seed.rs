//! Packing a seed into plain files, and a `seed.json` that says how to lay them out as a home again.

use std::collections::{BTreeMap, BTreeSet};

use rea_bundle::layout::Files;
use rea_core::{Error, Limits, Stored};
use rea_evidence::{DCONF_FILE, Entry, State};
use rea_view::{dconf_keyfile, dconf_keys};
use serde::Serialize;
use serde_json::json;

use crate::respell::{Respeller, Respellings, is_plain_text};

/// Names that agentenv's packer drops, or that git would not store as a plain file.
const UNPACKABLE: [&str; 7] =
    [".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".git", ".gitignore", ".gitattributes"];

/// One file, folder or link in `seed.json`, or its dconf keys. `rea_runtime/seed.py` reads these fields.
#[derive(Default, Serialize)]
struct SeedEntry {
    #[serde(skip_serializing_if = "String::is_empty")]
    path: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    path_places: Respellings,
    #[serde(skip_serializing_if = "str::is_empty")]
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stored: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Respellings,
}

/// A seed as it goes into a bundle.
#[derive(Default)]
pub(crate) struct Seed {
    /// The seed's files by path in the env's folder, with `seed.json`, which keeps the modes, links and folders.
    pub(crate) files: Files,
    /// The paths in the home of the seed's files, and a count of its dconf keys, for the README.
    pub(crate) paths: Vec<String>,
    pub(crate) respelled: Vec<Respelled>,
}

/// A path of a seed whose name or contents held the capture's host name, user name or home folder.
pub(crate) struct Respelled {
    pub(crate) path: String,
    /// Whether the host name was among the names that were replaced.
    pub(crate) has_host: bool,
}

/// Packs the seeds of one capture.
pub(crate) struct Packer<'a> {
    /// The home as the author gave it, before the app first ran.
    pub(crate) given: &'a State,
    pub(crate) respeller: &'a Respeller,
    pub(crate) limits: &'a Limits,
}

impl Packer<'_> {
    /// Packs the shared seed, or the files of one instance. `state` holds only paths that the bundle owns.
    pub(crate) fn pack(&self, state: &State, with_dconf: bool) -> Result<Seed, Error> {
        self.pack_into(SeedWriter::default(), state, with_dconf)
    }

    /// Packs a task's own seed below `starts/TASK/`. Files that the `shared` seed has too are not stored again.
    pub(crate) fn pack_for_task(
        &self,
        state: &State,
        with_dconf: bool,
        task: &str,
        shared: &Seed,
    ) -> Result<Seed, Error> {
        let writer = SeedWriter { folder: format!("starts/{task}/"), shared: Some(shared), ..SeedWriter::default() };
        self.pack_into(writer, state, with_dconf)
    }

    fn pack_into(&self, mut writer: SeedWriter<'_>, state: &State, with_dconf: bool) -> Result<Seed, Error> {
        let mut entries = Vec::new();
        for (original, entry) in state.entries().iter().filter(|(path, _)| *path != DCONF_FILE) {
            let (path, path_places) = self.respeller.respell_name(original);
            let named = SeedEntry { path, path_places, ..SeedEntry::default() };
            let entry = match entry {
                Entry::Folder { mode } => {
                    SeedEntry { kind: "folder", mode: Some(format!("{:o}", mode | 0o700)), ..named }
                }
                Entry::Link { target } => {
                    let (target, places) = self.respeller.respell_name(target);
                    SeedEntry { kind: "link", target: Some(target), places, ..named }
                }
                Entry::File { mode, .. } => {
                    let (bytes, places) = self.contents(state, original)?;
                    let stored = writer.store_home_file(&named.path, bytes);
                    SeedEntry { kind: "file", mode: Some(format!("{mode:o}")), stored: Some(stored), places, ..named }
                }
                Entry::Other { .. } => continue,
            };
            writer.note_respelling(&entry.path, &[&entry.places[..], &entry.path_places].concat());
            entries.push(entry);
        }
        let dconf = if with_dconf { Some(self.pack_dconf(&mut writer, state)?) } else { None };
        Ok(writer.finish(&entries, dconf))
    }

    /// Reads a file of the seed. If it is plain text, the capture's host, user and home are replaced in it.
    fn contents(&self, state: &State, path: &str) -> Result<(Vec<u8>, Respellings), Error> {
        let bytes = state.read(path)?;
        if !is_plain_text(&bytes) {
            return Ok((bytes, Respellings::new()));
        }
        let is_written_by_app = self.given.digest(path).ok() != state.digest(path).ok();
        Ok(self.respeller.respell(&bytes, is_written_by_app))
    }

    /// Stores the seed's dconf database as a key file, which `dconf load` can read.
    fn pack_dconf(&self, writer: &mut SeedWriter<'_>, state: &State) -> Result<SeedEntry, Error> {
        let keys = if state.entries().contains_key(DCONF_FILE) {
            dconf_keys(&state.read(DCONF_FILE)?, self.limits)
                .map_err(|error| error.prefixed(format!("the seed's {DCONF_FILE} cannot be read: ")))?
        } else {
            BTreeMap::new()
        };
        let (bytes, places) = self.respeller.respell(dconf_keyfile(&keys).as_bytes(), true);
        let stored = writer.store("seed.dconf".into(), bytes);
        writer.seed.paths.push(format!("{} dconf keys", keys.len()));
        writer.note_respelling("dconf", &places);
        Ok(SeedEntry { stored: Some(stored), places, ..SeedEntry::default() })
    }
}

/// A seed while it is being packed.
#[derive(Default)]
struct SeedWriter<'a> {
    seed: Seed,
    /// The prefix of the seed's paths in the env's folder: empty, or `starts/TASK/`.
    folder: String,
    /// The shared seed, if this is a task's own.
    shared: Option<&'a Seed>,
    /// The paths stored so far, in lower case, to find those that would clash on a file system that ignores case.
    lowercased: BTreeSet<String>,
}

impl SeedWriter<'_> {
    /// Stores a file as `name`, unless the shared seed has the same file. Returns its path in the env's folder.
    fn store(&mut self, name: String, bytes: Vec<u8>) -> String {
        if self.shared.is_some_and(|shared| shared.files.get(&name) == Some(&bytes)) {
            return name;
        }
        let path = format!("{}{name}", self.folder);
        self.seed.files.insert(path.clone(), bytes);
        path
    }

    /// Stores a file of the home under its own path, or under a number if that path would not survive packing.
    fn store_home_file(&mut self, path: &str, bytes: Vec<u8>) -> String {
        // Only printable ASCII is safe, because agentenv's packer renames a path that is not in Unicode NFC.
        let is_packable = path.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'\\')
            && path.split('/').all(|part| !UNPACKABLE.contains(&part));
        let name = if is_packable && self.lowercased.insert(path.to_lowercase()) {
            format!("seed/{path}")
        } else {
            format!("seed-renamed/{}", self.seed.paths.len())
        };
        self.seed.paths.push(path.to_owned());
        self.store(name, bytes)
    }

    fn note_respelling(&mut self, path: &str, places: &[(usize, &str)]) {
        if !places.is_empty() {
            let has_host = places.iter().any(|(_, what)| *what == "host");
            self.seed.respelled.push(Respelled { path: path.to_owned(), has_host });
        }
    }

    /// Adds `seed.json`, with each entry on a line of its own, and returns the seed.
    fn finish(mut self, entries: &[SeedEntry], dconf: Option<SeedEntry>) -> Seed {
        let lines: Vec<_> = entries.iter().map(|entry| format!("\n    {}", json!(entry))).collect();
        let manifest = format!(
            "{{\n  \"format\": {},\n  \"entries\": [{}\n  ],\n  \"dconf\": {}\n}}\n",
            Stored::Bundle.format(),
            lines.join(","),
            json!(dconf)
        );
        self.seed.files.insert(format!("{}seed.json", self.folder), manifest.into_bytes());
        self.seed
    }
}
