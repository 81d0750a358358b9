//! `families/TASK` in a capture: the template, and a row for each instance that has been tried. The evidence id does
//! not cover it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rea_core::{Error, IoContext, Limits, Stored, is_hidden, relative_path, write_atomically};
use rea_evidence::{Capture, Entry, Reply, Side, State, Step, sha256_hex};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::chain::joined;
use crate::{Family, Patch, Values};

const ROWS: &str = "instances.jsonl";
/// The folders with the files of the instances' own seeds and of their replays' end states, each named by its digest.
const SEEDS: &str = "seeds";
const ENDS: &str = "ends";

/// An instance that has been tried, as one row of `instances.jsonl`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Instance {
    /// The instance's number, counted from 0.
    pub index: usize,
    /// The random seed that the values were drawn with. The starting state is in `start`.
    pub seed: u64,
    /// The digest of the template and the recording that the instance was replayed from.
    pub of: String,
    /// The digest of the goals that judged the replay. An instance of an older task has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goals: Option<String>,
    /// The value of each param.
    pub values: Values,
    /// The instruction that an agent is given, with the values in it.
    pub prompt: String,
    /// The steps that do this instance of the task.
    pub steps: Vec<Step>,
    /// The right reply, if the task expects one.
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    /// How the instance's task differs from the template's.
    pub patch: Patch,
    /// How the instance's starting state differs from the template's, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Difference>,
    /// How the end of the replay differs from the start. With it, edited goals need no new replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Difference>,
    /// How the end of each idle save from the instance's own seed differs from that, by the save's key.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub idle: BTreeMap<String, Difference>,
    /// How the ends of the template's other routes and near misses differ from the start, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub takes: BTreeMap<String, Difference>,
    /// For a chain, how the end of each link but the last differs from the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stops: Vec<Difference>,
    /// Whether a near miss has been looked for. A question has none, and an app may refuse each slip.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_miss_tried: bool,
    /// How the end of the near miss differs from the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub miss_end: Option<Difference>,
    /// The near miss that was replayed on this instance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near_miss: Option<String>,
    /// Why the instance failed its proof. `None` if it is proven.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Dropped>,
}

/// Why an instance is not proven.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dropped {
    /// The failure, in one line.
    pub reason: String,
    /// The path of a screenshot of the failure, relative to the family's folder.
    pub screenshot: Option<String>,
    /// Whether two proofs failed for the same reason, other than a crash or a timeout. If not, the instance is retried.
    #[serde(default)]
    pub confirmed: bool,
}

impl Instance {
    /// Whether the row has an end state, and no doubt is left that a replay would end there again.
    pub fn has_sure_end(&self) -> bool {
        self.end.is_some() && self.dropped.as_ref().is_none_or(|dropped| dropped.confirmed)
    }
}

/// How a state differs from the one that it was made from.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Difference {
    /// The digest of each new or changed file, by its path in the home.
    pub files: BTreeMap<String, String>,
    /// The folders that are new.
    pub folders: Vec<String>,
    /// The paths that are gone.
    pub removed: Vec<String>,
}

/// The folder of one task's family, which need not be there yet.
#[derive(Debug, Clone)]
pub struct Folder {
    /// The folder's path: `families/TASK` in the capture.
    pub dir: PathBuf,
    /// For a chain, its capture and its name. Its template is joined from those of its links.
    chain: Option<(Capture, String)>,
}

impl Folder {
    /// Returns the family folder of `task` in `capture`.
    pub fn of(capture: &Capture, task: &str) -> Self {
        let chain = capture.manifest().chains.contains_key(task).then(|| (capture.clone(), task.to_owned()));
        Self { dir: capture.dir().join("families").join(task), chain }
    }

    /// The folders of a chain's links. Any other task has none.
    fn links(&self) -> Vec<Self> {
        let Some((capture, name)) = &self.chain else { return Vec::new() };
        capture.manifest().chains[name].of.iter().map(|link| Self::of(capture, link)).collect()
    }

    /// Whether the task has a template: its own or, in a chain, a link's.
    pub fn is_template(&self) -> bool {
        self.file().exists() || self.links().iter().any(Self::is_template)
    }

    /// The path of the template's file, `family.yaml`.
    pub fn file(&self) -> PathBuf {
        self.dir.join("family.yaml")
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        write_atomically(&self.dir.join(name), bytes)
    }

    /// Reads and validates the template. Returns `None` if the task has none.
    pub fn family(&self) -> Result<Option<Family>, Error> {
        let file = self.file();
        if let Some((capture, name)) = &self.chain {
            if file.exists() {
                let error = Error::input("a chain's template is joined from those of its links");
                return Err(error.hint("remove this file, and edit theirs").in_file(&file));
            }
            return joined(capture, name, &self.links().iter().map(Self::family).collect::<Result<Vec<_>, _>>()?);
        }
        if !file.exists() {
            return Ok(None);
        }
        let (family, _) = rea_yaml::read_stored::<Family>(&file, Stored::Scenario)?;
        let family = family.prepared(&self.dir, "").map_err(|error| error.in_file(&file))?;
        Ok(Some(family))
    }

    /// Writes the template to `family.yaml`.
    pub fn save(&self, family: &Family) -> Result<(), Error> {
        let stored = Family { format: Some(Stored::Scenario.format()), ..family.clone() };
        self.write("family.yaml", rea_yaml::write(&stored).as_bytes())
    }

    /// Saves the files that the task's setup starts with, so that the setup can be run again with other values.
    pub fn keep_given(&self, files: &[State]) -> Result<(), Error> {
        for state in files {
            state.lay(&self.dir.join("given"))?;
        }
        Ok(())
    }

    /// Returns the setup's starting files that [`Self::keep_given`] saved, or an empty state if there are none.
    pub fn given(&self, limits: &Limits) -> Result<State, Error> {
        if let Some((capture, name)) = &self.chain {
            let manifest = capture.manifest();
            let mut brought = capture.state(&manifest.seed_of(name))?;
            let first = capture.state(&manifest.seed_of(&manifest.chains[name].of[0]))?;
            brought.retain(|path, entry| matches!(entry, Entry::Folder { .. }) || !first.entries().contains_key(path));
            return Ok(self.links()[0].given(limits)?.under(&brought));
        }
        let dir = self.dir.join("given");
        Ok(if dir.exists() { State::of_folder(&dir, limits)? } else { State::of_folders([]) })
    }

    /// Reads the instances, by index. A line that does not parse, such as one cut short by a kill, is skipped.
    pub fn rows(&self) -> Result<BTreeMap<usize, Instance>, Error> {
        let file = self.dir.join(ROWS);
        let bytes = if file.exists() { fs::read(&file).doing("read", &file)? } else { Vec::new() };
        let rows = bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Instance>(line).ok());
        Ok(rows.map(|row| (row.index, row)).collect())
    }

    /// Replaces all rows with `rows`, and removes the screenshots and the stored files that none of them needs.
    pub fn set_rows(&self, rows: &BTreeMap<usize, Instance>) -> Result<(), Error> {
        self.write(ROWS, String::from_iter(rows.values().map(|row| format!("{}\n", json!(row)))).as_bytes())?;
        self.remove_files("dropped", |name| {
            let index = name.strip_suffix(".png").and_then(|stem| stem.parse::<usize>().ok());
            index.is_some_and(|index| rows.get(&index).is_none_or(|row| row.dropped.is_none()))
        })?;
        let states = rows.values().flat_map(|row| [&row.start, &row.end, &row.miss_end]).flatten();
        let states = states.chain(rows.values().flat_map(|row| row.idle.values().chain(row.takes.values())));
        let states = states.chain(rows.values().flat_map(|row| &row.stops));
        let needed = BTreeSet::from_iter(states.flat_map(|state| state.files.values().map(String::as_str)));
        let is_digest = |name: &str| name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        for store in [SEEDS, ENDS] {
            self.remove_files(store, |name| is_digest(name) && !needed.contains(name))?;
        }
        Ok(())
    }

    /// Removes the files in a subfolder whose names show that rea wrote them, and leaves any that a user put there.
    fn remove_files(&self, subfolder: &str, is_generated: impl Fn(&str) -> bool) -> Result<(), Error> {
        for entry in fs::read_dir(self.dir.join(subfolder)).into_iter().flatten().flatten() {
            if is_generated(&entry.file_name().to_string_lossy()) {
                fs::remove_file(entry.path()).doing("remove", &entry.path())?;
            }
        }
        Ok(())
    }

    /// Appends a row. When the rows are read, it replaces any earlier row with the same index.
    pub fn add_row(&self, row: &Instance) -> Result<(), Error> {
        let file = self.dir.join(ROWS);
        let mut opened = fs::OpenOptions::new().append(true).create(true).open(&file).doing("write", &file)?;
        opened.write_all(format!("{}\n", json!(row)).as_bytes()).doing("write", &file)
    }

    /// Saves the screenshot of a dropped instance, and returns its path relative to this folder.
    pub fn keep_screenshot(&self, index: usize, png: &[u8]) -> Result<String, Error> {
        let name = format!("dropped/{index}.png");
        self.write(&name, png)?;
        Ok(name)
    }

    /// Saves the files in which an instance's `seed` differs from the `shared` seed, and returns the difference.
    pub fn keep_seed(&self, shared: &State, seed: &State) -> Result<Difference, Error> {
        self.keep(SEEDS, shared, seed)
    }

    /// Saves the files in which the `end` of a replay differs from its `start`, but for the app's own caches and logs.
    pub fn keep_end(&self, start: &State, end: &State) -> Result<Difference, Error> {
        let is_cache = |path: &str| is_hidden(path) && matches!(end.side(path), Some(Side::Cache | Side::Log));
        let mut kept = end.clone();
        kept.retain(|path, _| !is_cache(path));
        let mut difference = self.keep(ENDS, start, &kept)?;
        difference.removed.retain(|path| !end.entries().contains_key(path));
        Ok(difference)
    }

    /// Files are stored by digest, so equal files are stored once.
    fn keep(&self, store: &str, old: &State, new: &State) -> Result<Difference, Error> {
        let mut difference = Difference::default();
        for (path, entry) in new.entries() {
            match entry {
                Entry::Folder { .. } if !old.entries().contains_key(path) => difference.folders.push(path.clone()),
                Entry::File { .. } if old.digest(path).ok() != Some(new.digest(path)?) => {
                    self.write(&format!("{store}/{}", new.digest(path)?), &new.read(path)?)?;
                    difference.files.insert(path.clone(), new.digest(path)?);
                }
                _ => {}
            }
        }
        difference.removed = old.entries().keys().filter(|path| !new.entries().contains_key(*path)).cloned().collect();
        Ok(difference)
    }

    pub(crate) fn damaged(&self, what: &str) -> Error {
        Error::input(format!("{} is damaged: {what}", self.dir.display()))
            .cli_hint(format!("remove its {ROWS}, and run `rea vary` again"))
    }

    /// Loads the files and folders that an instance adds to the shared seed.
    pub fn own_files(&self, own: &Difference) -> Result<State, Error> {
        self.load(SEEDS, own)
    }

    /// Loads the new files and folders of a difference, and verifies their digests.
    fn load(&self, store: &str, difference: &Difference) -> Result<State, Error> {
        for path in difference.files.keys().chain(&difference.folders).chain(&difference.removed) {
            relative_path(path).map_err(|error| self.damaged(&error.to_string()))?;
        }
        let mut contents = Vec::new();
        for (path, digest) in &difference.files {
            match fs::read(self.dir.join(store).join(digest)) {
                Ok(bytes) if sha256_hex(&bytes) == *digest => contents.push((path.clone(), bytes)),
                _ => return Err(self.damaged(&format!("it lacks {path} of an instance"))),
            }
        }
        let files = State::of_files(contents);
        Ok(State::of_folders(difference.folders.iter().map(String::as_str)).under(&files))
    }

    fn apply(&self, store: &str, old: &State, difference: &Difference) -> Result<State, Error> {
        let mut kept = old.clone();
        kept.retain(|path, _| !difference.removed.iter().any(|removed| removed == path));
        Ok(kept.under(&self.load(store, difference)?))
    }

    /// Returns an instance's whole starting state: the `shared` seed with the instance's differences applied.
    pub fn seed(&self, shared: &State, own: &Difference) -> Result<State, Error> {
        self.apply(SEEDS, shared, own)
    }

    /// Returns the whole state at the end of a replay from `start`.
    pub fn end(&self, start: &State, end: &Difference) -> Result<State, Error> {
        self.apply(ENDS, start, end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_over_removes_only_what_rea_wrote() {
        let scratch = rea_core::PrivateFolder::new("test").unwrap();
        let folder = Folder { dir: scratch.at("family"), chain: None };
        let screenshot = folder.keep_screenshot(3, b"png").unwrap();
        let users = "seeds/names.csv";
        folder.write(users, b"name").unwrap();
        folder.set_rows(&BTreeMap::new()).unwrap();
        assert_eq!([&screenshot, users].map(|name| folder.dir.join(name).exists()), [false, true]);
    }
}
