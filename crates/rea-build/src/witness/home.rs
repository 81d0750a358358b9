//! Looking at a running bundle's home, to compare it with another moment's.

use std::collections::BTreeMap;

use rea_check::Subject;
use rea_core::{Error, Limits, PrivateFolder, is_hidden, is_within};
use rea_evidence::{DCONF_FILE, Entry, State};
use rea_host::Hosted;
use rea_view::dconf_keys;

/// The most differences that a message about a leaking reset lists.
const MOST_NAMED: usize = 5;

/// A copy of a computer's home in a temporary folder, which is removed with it.
pub(super) struct HomeCopy {
    pub(super) subject: Subject,
    _folder: PrivateFolder,
}

impl HomeCopy {
    pub(super) fn of(hosted: &Hosted, limits: Limits) -> Result<Self, Error> {
        let computer = hosted.computer();
        let folder = PrivateFolder::new("witness")?;
        computer.frozen(|_| State::of_folder(&computer.home(), &limits)?.lay(&folder.at("home")))??;
        Ok(Self { subject: Subject::new(State::of_folder(&folder.at("home"), &limits)?, limits), _folder: folder })
    }
}

/// A fingerprint of each thing that a reset must restore: each path in the home, and each dconf key.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Inventory(BTreeMap<String, String>);

impl Inventory {
    /// Lists a computer's home. Locks, logs, caches and hidden folders count only within the bundle's owned paths.
    pub(super) fn of(hosted: &Hosted, limits: &Limits) -> Result<Self, Error> {
        let home = State::of_folder(&hosted.computer().home(), limits)?;
        let is_owned = |path: &str| hosted.bundle().facts().owned.iter().any(|root| is_within(path, root));
        let mut items = BTreeMap::new();
        for (path, entry) in home.entries() {
            if path == DCONF_FILE
                && let Ok(bytes) = home.read(path)
                && let Ok(keys) = dconf_keys(&bytes, limits)
            {
                items.extend(keys.into_iter().map(|(key, value)| (format!("dconf {key}"), value)));
                continue;
            }
            let is_incidental = home.side(path).is_some() || (is_hidden(path) && matches!(entry, Entry::Folder { .. }));
            if is_incidental && !is_owned(path) {
                continue;
            }
            let fingerprint = match entry {
                Entry::File { mode, .. } => format!("{mode} {}", home.digest(path)?),
                _ => format!("{entry:?}"),
            };
            items.insert(path.clone(), fingerprint);
        }
        Ok(Self(items))
    }

    /// Describes how this inventory, taken after a reset, differs from the `seed`'s. Returns `None` if they are equal.
    pub(super) fn leak(&self, seed: &Self) -> Option<String> {
        let mut found = Vec::new();
        for (name, now) in &self.0 {
            match seed.0.get(name) {
                None => found.push(format!("{name} is left behind")),
                Some(then) if then != now => found.push(format!("{name} is not as in the seed")),
                Some(_) => {}
            }
        }
        for name in seed.0.keys().filter(|name| !self.0.contains_key(*name)) {
            found.push(format!("{name} is missing"));
        }
        if found.is_empty() {
            return None;
        }
        if found.len() > MOST_NAMED {
            let left_out = found.len() - MOST_NAMED;
            found.truncate(MOST_NAMED);
            found.push(format!("and {left_out} more"));
        }
        Some(format!("the reset leaks: {}", found.join("; ")))
    }
}
