//! The paths in the home that a bundle owns. Its seed holds them, and a reset restores them.

use std::collections::BTreeSet;

use rea_core::{Error, is_within};
use rea_evidence::{Capture, DATABASE_MAGIC, DCONF_FILE, Side, State, side_file};

/// The folders that apps share with each other and with the desktop. An app owns its entry in one, never the folder.
const SHARED: [&str; 7] = [
    ".config/xfce4/xfconf/xfce-perchannel-xml",
    ".config/xfce4/xfconf",
    ".config/xfce4",
    ".local/share",
    ".local/state",
    ".config",
    ".local",
];
/// The file that says where Documents, Music and the like are. An app may read it at any time.
const FOLDERS_FILE: &str = ".config/user-dirs.dirs";

/// Returns the path to own so as to own `path`, such as `Documents` or `.config/app`. The cache and a shared folder
/// itself cannot be owned.
fn root_of(path: &str) -> Option<&str> {
    if is_within(path, ".config/dconf") {
        return Some(DCONF_FILE);
    }
    let after_shared = SHARED.iter().find(|folder| is_within(path, folder)).map_or(0, |folder| folder.len() + 1);
    let end = path.get(after_shared..)?.find('/').map_or(path.len(), |at| after_shared + at);
    let root = &path[..end];
    if root == ".cache" { None } else { Some(root) }
}

/// Returns the paths to own: the visible folders of `seeds`, what the app wrote or opened, and the `checked` files.
pub(crate) fn owned_paths(capture: &Capture, seeds: &[State], checked: &BTreeSet<&str>) -> Result<Vec<String>, Error> {
    let opened = &capture.manifest().opened;
    let mut roots = used_roots(capture)?;
    for path in seeds.iter().flat_map(|seed| seed.entries().keys()) {
        // If tracing was forbidden, no file is known to have been opened, so any hidden file may be needed.
        if !path.starts_with('.') || path == FOLDERS_FILE || opened.is_empty() {
            roots.extend(root_of(path).map(str::to_owned));
        }
    }
    for path in checked {
        let root = root_of(path).unwrap_or(path);
        roots.insert(root.to_owned());
        // An SQLite database is read together with its journals.
        if seeds.iter().any(|seed| seed.read(root).is_ok_and(|bytes| bytes.starts_with(DATABASE_MAGIC))) {
            roots.extend(["-wal", "-journal", "-shm"].map(|suffix| format!("{root}{suffix}")));
        }
    }
    // An app that has only read dconf so far will write it when an agent changes a setting.
    if opened.iter().any(|path| path.ends_with("/dconf/user")) {
        roots.insert(DCONF_FILE.to_owned());
    }
    let is_nested = |path: &str| roots.iter().any(|outer| outer != path && is_within(path, outer));
    Ok(roots.iter().filter(|path| !is_nested(path)).cloned().collect())
}

/// Returns the roots of what the app opened or wrote. Temporary files, such as locks, are left out.
fn used_roots(capture: &Capture) -> Result<BTreeSet<String>, Error> {
    let mut used: BTreeSet<&str> =
        capture.manifest().opened.iter().filter_map(|path| path.strip_prefix("~/")).collect();
    let mut existing: BTreeSet<String> = BTreeSet::new();
    for checkpoint in capture.checkpoints() {
        used.extend(checkpoint.activity.written.iter().map(|write| write.path.as_str()));
        existing.extend(capture.state(&checkpoint.name)?.entries().keys().cloned());
    }
    let is_lasting = |root: &str| {
        existing.contains(root)
            && matches!(side_file(root, |path| existing.contains(path)), None | Some(Side::Recent | Side::Journal))
    };
    Ok(used.into_iter().filter_map(root_of).filter(|root| is_lasting(root)).map(str::to_owned).collect())
}
