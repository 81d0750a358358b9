//! An episode's seed and end state, read back from the store.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rea_core::{Error, ErrorKind, IoContext, is_hidden, is_within, relative_path, write_atomically};
use rea_evidence::{Entry, Reply, State, sha256_hex};
use serde_json::{Map, Value, json};

use crate::end::End;
use crate::episode::Episode;
use crate::record::{Ended, RECORD, Record};
use crate::seed::Seed;
use crate::start::Start;
use crate::store::Store;

/// An episode that has its state.
#[derive(Debug, Clone)]
pub struct Kept {
    /// What was written as the episode ended.
    pub record: Record,
    pub(crate) store: Store,
    pub(crate) start: Start,
    pub(crate) seed: Seed,
    pub(crate) end: End,
}

fn without_state(record: &Record) -> Error {
    Error::input(match (record.ended, &record.start) {
        (Ended::Abandoned, _) => "it has no state, since it was abandoned",
        (Ended::Ungraded, _) => "it has no state, since it could not be graded",
        (Ended::Graded, None) => "it has no state, since it was stored by a rea that kept none",
        (Ended::Graded, Some(_)) => "it has no state, since the computer's files could not be read",
    })
}

pub(crate) fn digest_in(entry: &Entry) -> Option<&str> {
    if let Entry::File { sha256, .. } = entry { sha256.as_deref() } else { None }
}

impl Kept {
    /// Opens `DIR/ID`, with errors that name it.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let opened = Episode::open(dir).and_then(|episode| Self::of(&episode));
        opened.map_err(|error| error.prefixed(format!("the episode {} cannot be used: ", dir.display())))
    }

    pub(crate) fn of(episode: &Episode) -> Result<Self, Error> {
        let (record, store) = (episode.record.clone(), episode.store());
        let (Some(start), Some(end)) = (&record.start, &record.end) else { return Err(without_state(&record)) };
        let (start, end): (Start, End) = (store.get_json(start)?, store.get_json(end)?);
        let seed: Seed = store.get_json(&start.seed)?;
        let mut paths = seed.entries.keys().chain(end.changed.keys());
        if let Some(path) = paths.find(|path| path.split('/').any(|part| ["", ".", ".."].contains(&part))) {
            return Err(Error::new(ErrorKind::Malformed, format!("it has the path {path:?}, which is in no home")));
        }
        Ok(Self { record, store, start, seed, end })
    }

    /// The prompt that the agent was given.
    pub fn prompt(&self) -> &str {
        &self.start.prompt
    }

    /// The values of the instance's params. A task that is no instance has none.
    pub fn values(&self) -> &Map<String, Value> {
        &self.start.values
    }

    /// The agent's answer, or that it declined.
    pub fn reply(&self) -> &Reply {
        &self.record.reply
    }

    /// A digest that two episodes share if they began alike, left the same bytes and said the same.
    pub(crate) fn likeness(&self) -> String {
        let changed = Vec::from_iter(self.end.changed.iter().filter(|(path, _)| !self.end.digest_only.contains(*path)));
        sha256_hex(json!([self.record.start, changed, self.end.removed, self.record.reply]).to_string().as_bytes())
    }

    /// Every path as the grader saw it. Some of the files have [only a digest](End::digest_only).
    pub(crate) fn listing(&self) -> BTreeMap<String, Entry> {
        let mut entries = self.seed.entries.clone();
        entries.retain(|path, _| !self.end.removed.contains(path));
        entries.extend(self.end.changed.clone());
        entries
    }

    fn state_of(&self, entries: BTreeMap<String, Entry>) -> Result<State, Error> {
        for digest in entries.values().filter_map(digest_in) {
            self.store.get(digest)?;
        }
        Ok(State::of_objects(entries, &self.store.dir))
    }

    /// The state that the episode began with, but for dconf's database.
    pub(crate) fn seed_state(&self) -> Result<State, Error> {
        self.state_of(self.seed.entries.clone())
    }

    /// The end state, with the capture's host name in place of the computer's. A file of which only the digest was
    /// kept is as in the seed.
    pub fn state(&self) -> Result<State, Error> {
        let own_host = self.end.respelling["names"]["host"].as_str().filter(|host| host.starts_with("rea-"));
        let respelled = |text: &str| own_host.map_or(text.to_owned(), |host| text.replace(host, &self.seed.host));
        let mut entries = self.seed.entries.clone();
        entries.retain(|path, _| !self.end.removed.contains(path));
        let mut texts = Vec::new();
        for (path, entry) in &self.end.changed {
            if self.end.digest_only.contains(path) {
                continue;
            }
            entries.insert(respelled(path), entry.clone());
            if let Some((digest, host)) = digest_in(entry).zip(own_host)
                && let Ok(text) = String::from_utf8(self.store.get(digest)?)
                && text.contains(host)
            {
                texts.push((respelled(path), respelled(&text)));
            }
        }
        let mut texts = State::of_files(texts);
        texts.retain(|_, entry| matches!(entry, Entry::File { .. }));
        Ok(self.state_of(entries)?.under(&texts))
    }

    /// The end state, with what an episode cannot tell of taken from `other`, a state of the same capture: the hidden
    /// paths that the bundle does not own. Without them, the episode would seem to have deleted those.
    pub fn state_beside(&self, other: &State) -> Result<State, Error> {
        let state = self.state()?;
        let mut unseen = other.clone();
        unseen.retain(|path, _| {
            let is_owned = self.seed.owned.iter().any(|root| is_within(path, root));
            let is_unkept = self.end.digest_only.contains(path) && !self.seed.entries.contains_key(path);
            is_hidden(path) && (!is_owned || is_unkept)
        });
        Ok(unseen.under(&state))
    }

    /// Returns a file of the person's that the episode did not begin with as `seed` has it, if there is one.
    pub fn file_unlike(&self, seed: &State) -> Option<&str> {
        let mut visible = self.seed.entries.iter().filter(|(path, _)| !is_hidden(path));
        let differs = |path: &str, digest: &str| !seed.digest(path).is_ok_and(|other| other == digest);
        let found = visible.find(|(path, entry)| digest_in(entry).is_some_and(|digest| differs(path, digest)));
        found.map(|(path, _)| path.as_str())
    }

    /// Copies the episode into another folder of episodes, as `name`, without its trajectory. The copy
    /// is on the disk when this returns.
    pub fn copy_to(&self, dir: &Path, name: &str) -> Result<(), Error> {
        let mut digests = BTreeSet::from([self.start.seed.as_str()]);
        let named = [&self.record.start, &self.record.end, &self.start.known, &self.seed.dconf];
        digests.extend(named.into_iter().filter_map(Option::as_deref));
        let changed = self.end.changed.iter().filter(|(path, _)| !self.end.digest_only.contains(*path));
        digests.extend(self.seed.entries.iter().chain(changed).filter_map(|(_, entry)| digest_in(entry)));
        std::fs::create_dir_all(dir).doing("create", dir)?;
        for digest in digests {
            Store::of(dir).put_durably(&self.store.get(digest)?)?;
        }
        let file = dir.join(relative_path(name)?).join(RECORD);
        write_atomically(&file, format!("{:#}\n", json!(self.record)).as_bytes())
    }
}
