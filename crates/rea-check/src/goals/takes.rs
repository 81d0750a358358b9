//! The states that a task's goals are bound to.

use std::collections::HashMap;
use std::sync::Arc;

use rea_core::{Error, Limits};
use rea_evidence::{Entry, NamedReader, State, World, sha256_hex};
use serde_json::{Map, Value, json};

/// A state as the worker gets it: what is at each path. The worker asks for a file by its digest.
#[derive(Debug)]
pub(crate) struct Listing {
    state: State,
    pub(crate) entries: Value,
    paths_by_digest: HashMap<String, String>,
}

impl Listing {
    pub(crate) fn of(state: &State) -> Result<Self, Error> {
        let mut entries = Map::new();
        let mut paths_by_digest = HashMap::new();
        for (path, entry) in state.entries() {
            let described = match entry {
                Entry::File { size, .. } => {
                    let digest = state.digest(path)?;
                    paths_by_digest.insert(digest.clone(), path.clone());
                    json!({"kind": "file", "size": size, "sha256": digest})
                }
                Entry::Folder { .. } => json!({"kind": "folder"}),
                Entry::Link { target } => json!({"kind": "link", "target": target}),
                Entry::Other { .. } => json!({"kind": "other"}),
            };
            entries.insert(path.clone(), described);
        }
        Ok(Self { state: state.clone(), entries: entries.into(), paths_by_digest })
    }

    pub(super) fn read(&self, digest: &str) -> Option<Result<Vec<u8>, Error>> {
        self.paths_by_digest.get(digest).map(|path| self.state.read(path))
    }
}

/// A seed, a demonstration and any saves with no edit, with how their files are read.
#[derive(Debug)]
pub struct Takes {
    listings: Vec<Listing>,
    /// For a chain, the takes of each link.
    links: Vec<Arc<Takes>>,
    /// The takes as a job has them. Their `key` lets the worker keep what it has read for later jobs.
    pub(super) sent: Value,
    pub(super) readers: Vec<NamedReader>,
    pub(super) limits: Limits,
    /// The date and the time zone of the computer that the takes were made on.
    pub(super) calendar: World,
}

impl Takes {
    /// `defaults` are those of the app's dconf keys, by their full paths.
    pub fn new(
        seed: &State,
        done: &State,
        idle: &[&State],
        defaults: &Map<String, Value>,
        readers: &[NamedReader],
        limits: Limits,
    ) -> Result<Self, Error> {
        let listings =
            [seed, done].iter().chain(idle).map(|state| Listing::of(state)).collect::<Result<Vec<_>, _>>()?;
        let states = Vec::from_iter(listings.iter().map(|listing| &listing.entries));
        let key = sha256_hex(json!([states, defaults, readers, limits]).to_string().as_bytes());
        let sent = json!({"key": key, "states": states, "defaults": defaults});
        Ok(Self { listings, links: Vec::new(), sent, readers: readers.to_vec(), limits, calendar: World::default() })
    }

    /// Returns the takes of a chain, whose `links` have takes of their own. With none, they are as they were.
    pub fn with_links(mut self, links: Vec<Arc<Self>>) -> Self {
        if !links.is_empty() {
            let keys = Vec::from_iter(links.iter().map(|link| &link.sent["key"]));
            self.sent["key"] = sha256_hex(json!([self.sent["key"], keys]).to_string().as_bytes()).into();
            self.sent["links"] = links.iter().map(|link| link.sent.clone()).collect();
        }
        Self { links, ..self }
    }

    /// The takes of each link, if these are a chain's.
    pub fn links(&self) -> &[Arc<Self>] {
        &self.links
    }

    pub(super) fn all_listings(&self) -> impl Iterator<Item = &Listing> {
        self.listings.iter().chain(self.links.iter().flat_map(|link| &link.listings))
    }

    /// Says what the computer was set to, so that stored times are read in its zone, and formulas tried on its date.
    pub fn made_in(mut self, world: &World) -> Self {
        self.calendar = world.calendar();
        if self.calendar != World::default() {
            self.sent["key"] = sha256_hex(json!([self.sent["key"], self.calendar]).to_string().as_bytes()).into();
        }
        self
    }

    /// Two states to compare, with no task in view.
    pub fn between(old: &State, new: &State, readers: &[NamedReader], limits: Limits) -> Result<Self, Error> {
        Self::new(old, new, &[], &Map::new(), readers, limits)
    }

    /// The state that every attempt starts from.
    pub fn seed(&self) -> &State {
        &self.listings[0].state
    }

    /// The end of the demonstration.
    pub fn done(&self) -> &State {
        &self.listings[1].state
    }

    /// The saves with no edit.
    pub fn idle(&self) -> impl Iterator<Item = &State> {
        self.listings[2..].iter().map(|listing| &listing.state)
    }

    /// Returns other states, which are read just as these are.
    pub fn with_states(&self, seed: &State, done: &State, idle: &[&State]) -> Result<Self, Error> {
        let defaults = self.sent["defaults"].as_object().cloned().unwrap_or_default();
        Ok(Self::new(seed, done, idle, &defaults, &self.readers, self.limits)?.made_in(&self.calendar))
    }
}

impl PartialEq for Takes {
    fn eq(&self, other: &Self) -> bool {
        self.sent["key"] == other.sent["key"]
    }
}
