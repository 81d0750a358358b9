//! Looking at a running bundle's home, to compare it with another moment's.

use std::collections::BTreeMap;

use rea_check::Subject;
use rea_core::{Error, Limits, PrivateFolder, is_hidden, is_within};
use rea_evidence::{DCONF_FILE, Entry, State};
use rea_host::Hosted;
use rea_view::dconf_keys;

const MOST_NAMED: usize = 5;

/// A copy of a home.
pub(super) struct HomeCopy {
    pub(super) subject: Subject,
    _folder: PrivateFolder,
}

impl HomeCopy {
    pub(super) fn of(hosted: &Hosted, limits: Limits) -> Result<Self, Error> {
        let (computer, folder) = (hosted.computer(), PrivateFolder::new("witness")?);
        computer.frozen(|_| State::of_folder(&computer.home(), &limits)?.lay(&folder.at("home")))??;
        Ok(Self { subject: Subject::new(State::of_folder(&folder.at("home"), &limits)?, limits), _folder: folder })
    }
}

/// All that a reset must put back, by path, and by key for dconf.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Inventory(BTreeMap<String, String>);

impl Inventory {
    /// Outside the owned paths, locks, logs, caches and the apps' empty folders do not count.
    pub(super) fn of(hosted: &Hosted, limits: &Limits) -> Result<Self, Error> {
        let home = State::of_folder(&hosted.computer().home(), limits)?;
        let is_owned = |path: &str| hosted.bundle().facts().owned.iter().any(|root| is_within(path, root));
        let mut items = BTreeMap::new();
        for (path, entry) in home.entries() {
            let is_trifle = home.side(path).is_some() || is_hidden(path) && matches!(entry, Entry::Folder { .. });
            let dconf = if path == DCONF_FILE {
                home.read(path).and_then(|bytes| dconf_keys(&bytes, limits)).ok()
            } else {
                None
            };
            match (entry, dconf) {
                (_, Some(keys)) => {
                    items.extend(keys.into_iter().map(|(key, value)| (format!("dconf {key}"), value)));
                }
                _ if is_trifle && !is_owned(path) => {}
                (Entry::File { mode, .. }, _) => {
                    drop(items.insert(path.clone(), format!("{mode} {}", home.digest(path)?)))
                }
                _ => drop(items.insert(path.clone(), format!("{entry:?}"))),
            }
        }
        Ok(Self(items))
    }

    /// How it differs from the seed's, if it does.
    pub(super) fn leak(&self, seed: &Self) -> Option<String> {
        let changed = self.0.iter().filter_map(|(name, now)| match seed.0.get(name) {
            None => Some(format!("{name} is left behind")),
            Some(then) => (then != now).then(|| format!("{name} is not as in the seed")),
        });
        let missing = seed.0.keys().filter(|name| !self.0.contains_key(*name)).map(|name| format!("{name} is missing"));
        let mut found: Vec<_> = changed.chain(missing).collect();
        if found.len() > MOST_NAMED {
            found.splice(MOST_NAMED.., [format!("and {} more", found.len() - MOST_NAMED)]);
        }
        (!found.is_empty()).then(|| format!("the reset leaks: {}", found.join("; ")))
    }
}
