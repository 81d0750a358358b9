//! What an attempt changed, with its params put back. `rea_worker/describing.py` is the other end.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rea_check::{GoalJob, Takes};
use rea_core::{Error, Limits};
use rea_evidence::{DCONF_FILE, NamedReader, Reply, State, sha256_hex};
use rea_view::{dconf_keyfile, dconf_keys};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// A bundle has dconf's keys only as a key file, so both states are compared in that form, under this name.
const DCONF_KEYS: &str = ".config/dconf/user.ini";

/// The digest of the code that describes changes. A description that other code made is not used.
pub(crate) static METHOD: LazyLock<String> =
    LazyLock::new(|| sha256_hex(json!(rea_python::Modules::all()).to_string().as_bytes()));

/// All the changes of one kind in one file, such as the rows that were added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    /// The path in the home. It is empty for the agent's reply.
    pub(crate) file: String,
    /// The kind, such as `added row` or `cell fill`.
    pub(crate) topic: String,
    pub(crate) lines: Vec<String>,
    /// The same for two attempts that made these changes to the same records, with the same values.
    pub(crate) digest: String,
}

impl Change {
    /// Its lines, each with its file.
    pub(crate) fn told(&self) -> impl Iterator<Item = String> {
        let file = self.file.replace(DCONF_KEYS, DCONF_FILE);
        self.lines.iter().map(move |line| if file.is_empty() { line.clone() } else { format!("{file}: {line}") })
    }
}

/// What someone needs of two states in order to judge an attempt.
#[derive(Debug, Deserialize)]
pub(crate) struct Excerpts {
    pub(crate) diff: Vec<String>,
    /// The person's files and folders in the seed.
    pub(crate) paths: Vec<String>,
    /// Parts of the seed's files, and of the attempt's, by path.
    pub(crate) seed: BTreeMap<String, Vec<String>>,
    pub(crate) attempt: BTreeMap<String, Vec<String>>,
}

/// An attempt at a task, and what it began with.
pub(crate) struct Attempt<'a> {
    pub(crate) seed: State,
    /// The seed's dconf keys as a key file, if it has no database of them.
    pub(crate) seed_keys: Option<Vec<u8>>,
    pub(crate) end: State,
    pub(crate) reply: &'a Reply,
    pub(crate) prompt: &'a str,
    pub(crate) values: &'a Map<String, Value>,
    /// The paths that goals read.
    pub(crate) files: &'a [String],
    pub(crate) readers: &'a [NamedReader],
}

fn keys_in(state: &State, limits: &Limits) -> Option<Vec<u8>> {
    Some(dconf_keyfile(&dconf_keys(&state.read(DCONF_FILE).ok()?, limits).ok()?).into_bytes())
}

fn with_keys(state: &State, keys: Option<&[u8]>) -> State {
    let mut state = state.under(&State::of_files([(DCONF_KEYS, keys.unwrap_or_default())]));
    state.retain(|path, _| path != DCONF_FILE);
    state
}

impl Attempt<'_> {
    fn ask<T: DeserializeOwned>(&self, what: &str, limits: Limits) -> Result<T, Error> {
        let before = self.seed_keys.clone().or_else(|| keys_in(&self.seed, &limits));
        let after = keys_in(&self.end, &limits).or_else(|| before.clone());
        let (seed, end) = (with_keys(&self.seed, before.as_deref()), with_keys(&self.end, after.as_deref()));
        let files = Vec::from_iter(self.files.iter().map(|file| if file == DCONF_FILE { DCONF_KEYS } else { file }));
        let fields = json!({"prompt": self.prompt, "files": files, "values": self.values, "reply": self.reply});
        GoalJob::new(what, &Takes::between(&seed, &end, self.readers, limits)?, fields).ask()
    }

    pub(crate) fn changes(&self, limits: Limits) -> Result<Vec<Change>, Error> {
        self.ask("describe", limits)
    }

    pub(crate) fn excerpts(&self, limits: Limits) -> Result<Excerpts, Error> {
        let mut excerpts: Excerpts = self.ask("excerpts", limits)?;
        for line in &mut excerpts.diff {
            *line = line.replace(DCONF_KEYS, DCONF_FILE);
        }
        if let Some(keys) = excerpts.seed.remove(DCONF_KEYS) {
            excerpts.seed.insert(DCONF_FILE.to_owned(), keys);
        }
        Ok(excerpts)
    }
}
