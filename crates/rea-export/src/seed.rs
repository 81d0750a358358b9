//! The paths that a bundle owns, and its seed.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rea_core::text::lines_of;
use rea_core::{Error, Limits, Stored, is_within, name_to_os, os_to_name};
use rea_evidence::{Capture, DCONF_FILE, Entry, Side, State, side_file};
use rea_view::{dconf_keyfile, dconf_keys};
use serde::Serialize;

use crate::respell::{Respeller, Respellings};

/// The folders that apps share with each other and with the desktop. An app owns its own entry in them, never the folder.
const SHARED: [&str; 7] = [
    ".config/xfce4/xfconf/xfce-perchannel-xml",
    ".config/xfce4/xfconf",
    ".config/xfce4",
    ".local/share",
    ".local/state",
    ".config",
    ".local",
];
/// Where a person's folders are, which an app may ask at any time.
const FOLDERS_FILE: &str = ".config/user-dirs.dirs";

/// Names that agentenv's packer drops, or that git would not store as a plain file.
const UNPACKABLE: [&str; 7] =
    [".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".git", ".gitignore", ".gitattributes"];

/// The path that owning `path` comes down to: `Documents`, or `.config/app`.
fn root_of(path: &str) -> Option<&str> {
    if is_within(path, ".config/dconf") {
        return Some(DCONF_FILE);
    }
    let shared = SHARED.iter().find(|folder| is_within(path, folder)).map_or(0, |folder| folder.len() + 1);
    let end = path.get(shared..)?.find('/').map_or(path.len(), |at| shared + at);
    Some(&path[..end]).filter(|root| *root != ".cache")
}

/// The person's folders, what the app wrote or opened, and what the checks read.
pub(crate) fn owned_paths<'a>(
    capture: &'a Capture,
    seeds: &'a [State],
    checked: impl Iterator<Item = &'a str>,
) -> Result<Vec<String>, Error> {
    let manifest = capture.manifest();
    let mut used: BTreeSet<String> =
        manifest.opened.iter().filter_map(|path| path.strip_prefix("~/")).map(str::to_owned).collect();
    let mut there: BTreeSet<String> = BTreeSet::new();
    for checkpoint in capture.checkpoints() {
        used.extend(checkpoint.activity.written.iter().map(|write| write.path.clone()));
        there.extend(capture.state(&checkpoint.name)?.entries().keys().cloned());
    }
    // Where tracing was forbidden, all that the author gave may be needed.
    let is_visible = |path: &&String| !path.starts_with('.') || *path == FOLDERS_FILE || manifest.opened.is_empty();
    let visible = seeds.iter().flat_map(|seed| seed.entries().keys()).filter(is_visible);
    let fleeting = |root: &&str| {
        !there.contains(*root)
            || !matches!(side_file(root, |it| there.contains(it)), None | Some(Side::Recent | Side::Journal))
    };
    let mut roots: BTreeSet<_> = used.iter().filter_map(|path| root_of(path)).filter(|root| !fleeting(root)).collect();
    roots.extend(visible.filter_map(|path| root_of(path)));
    // A database is read together with its journals.
    let checked: Vec<_> = checked.map(|path| root_of(path).unwrap_or(path)).collect();
    let is_database = |path: &&&str| {
        seeds.iter().any(|seed| seed.read(path).is_ok_and(|bytes| bytes.starts_with(rea_evidence::DATABASE_MAGIC)))
    };
    let journals = checked
        .iter()
        .filter(is_database)
        .flat_map(|path| ["-wal", "-journal", "-shm"].map(|suffix| format!("{path}{suffix}")));
    // An app that only reads dconf so far will write it when an agent changes a setting.
    roots.extend(manifest.opened.iter().any(|path| path.ends_with("/dconf/user")).then_some(DCONF_FILE));
    let all: BTreeSet<String> =
        roots.into_iter().chain(checked.iter().copied()).map(str::to_owned).chain(journals).collect();
    Ok(all.iter().filter(|path| !all.iter().any(|outer| outer != *path && is_within(path, outer))).cloned().collect())
}

#[derive(Default, Serialize)]
struct Item {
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
pub(crate) struct Seed {
    /// By path in the env's folder: the files, and `seed.json`, which keeps what packing loses.
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// The paths in the home of its files.
    pub(crate) paths: Vec<String>,
    /// Those that spell the capture's names, each with whether the host is among them.
    pub(crate) respelled: Vec<(String, bool)>,
}

pub(crate) fn respell_name(respeller: &Respeller, name: &str) -> (String, Respellings) {
    let (bytes, places) = respeller.respell(name_to_os(name).as_bytes(), true);
    (os_to_name(OsStr::from_bytes(&bytes)), places)
}

/// Whether respelling can rewrite these bytes: text in an encoding that spells ASCII as ASCII.
pub(crate) fn is_plain_text(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && lines_of(bytes).is_some()
}

/// `state` holds only owned paths. `given` is the home before the app first ran. A task's own seed comes with that
/// task's name and the shared seed, whose files it uses where it can.
pub(crate) fn pack(
    state: &State,
    given: &State,
    respeller: &Respeller,
    (owns_dconf, own): (bool, Option<(&str, &Seed)>),
    limits: &Limits,
) -> Result<Seed, Error> {
    let mut seed = Seed { files: BTreeMap::new(), paths: Vec::new(), respelled: Vec::new() };
    let (mut items, mut folded) = (Vec::new(), BTreeSet::new());
    let folder = own.map(|(task, _)| format!("starts/{task}/")).unwrap_or_default();
    let store = |seed: &mut Seed, name: String, bytes: Vec<u8>| {
        if own.is_some_and(|(_, shared)| shared.files.get(&name) == Some(&bytes)) {
            return name;
        }
        seed.files.insert(format!("{folder}{name}"), bytes);
        format!("{folder}{name}")
    };
    for (original, entry) in state.entries().iter().filter(|(path, _)| *path != DCONF_FILE) {
        let (path, path_places) = respell_name(respeller, original);
        let mut item = Item { path, path_places, ..Item::default() };
        match entry {
            Entry::Folder { mode } => (item.kind, item.mode) = ("folder", Some(format!("{:o}", mode | 0o700))),
            Entry::Link { target } => {
                let (target, places) = respell_name(respeller, target);
                (item.kind, item.target, item.places) = ("link", Some(target), places);
            }
            Entry::File { mode, .. } => {
                let mut bytes = state.read(original)?;
                if is_plain_text(&bytes) {
                    (bytes, item.places) =
                        respeller.respell(&bytes, given.digest(original).ok() != state.digest(original).ok());
                }
                // Packing would rename a name beyond ASCII if it is not in NFC, and some systems fold case.
                let packable = item.path.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'\\')
                    && item.path.split('/').all(|part| !UNPACKABLE.contains(&part))
                    && folded.insert(item.path.to_lowercase());
                let stored =
                    if packable { format!("seed/{}", item.path) } else { format!("seed-renamed/{}", seed.paths.len()) };
                let stored = store(&mut seed, stored, bytes);
                seed.paths.push(item.path.clone());
                (item.kind, item.mode, item.stored) = ("file", Some(format!("{mode:o}")), Some(stored));
            }
            Entry::Other { .. } => continue,
        }
        seed.note(&item.path, &[&item.places[..], &item.path_places].concat());
        items.push(item);
    }
    let mut dconf = None;
    if owns_dconf {
        let mut keys = BTreeMap::new();
        if state.entries().contains_key(DCONF_FILE) {
            keys = dconf_keys(&state.read(DCONF_FILE)?, limits)
                .map_err(|error| error.prefixed(format!("the seed's {DCONF_FILE} cannot be read: ")))?;
        }
        let (bytes, places) = respeller.respell(dconf_keyfile(&keys).as_bytes(), true);
        let stored = store(&mut seed, "seed.dconf".into(), bytes);
        seed.paths.push(format!("{} dconf keys", keys.len()));
        seed.note("dconf", &places);
        dconf = Some(Item { stored: Some(stored), places, ..Item::default() });
    }
    let lines: Vec<_> = items.iter().map(|item| format!("\n    {}", serde_json::json!(item))).collect();
    let manifest = format!(
        "{{\n  \"format\": {},\n  \"entries\": [{}\n  ],\n  \"dconf\": {}\n}}\n",
        Stored::Bundle.format(),
        lines.join(","),
        serde_json::json!(dconf)
    );
    seed.files.insert(format!("{folder}seed.json"), manifest.into_bytes());
    Ok(seed)
}

impl Seed {
    fn note(&mut self, path: &str, places: &[(usize, &str)]) {
        if !places.is_empty() {
            self.respelled.push((path.to_owned(), places.iter().any(|(_, what)| *what == "host")));
        }
    }
}
