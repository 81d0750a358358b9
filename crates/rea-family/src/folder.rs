//! `families/TASK` in a capture: the template, and a row for each instance that has been tried. The evidence id does
//! not cover it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rea_check::Task;
use rea_core::{Error, IoContext, Limits, Stored, relative_path, write_atomically};
use rea_evidence::{Capture, Entry, Reply, State, Step, sha256_hex};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Family, Patch, Values};

const ROWS: &str = "instances.jsonl";

/// An instance that has been tried, as one row of `instances.jsonl`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Instance {
    /// The instance's number, counted from 0.
    pub index: usize,
    /// The random seed that the values were drawn with. The starting state is in `start`.
    pub seed: u64,
    /// The [digest](Folder::digest) of the template, checks and recording that the instance was made from.
    pub of: String,
    /// The value of each param.
    pub values: Values,
    /// The instruction that an agent is given, with the values in it.
    pub prompt: String,
    /// The steps that do this instance of the task.
    pub steps: Vec<Step>,
    /// The right reply, if the task expects one.
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    /// How the instance's checks differ from the template's.
    pub patch: Patch,
    /// How the instance's starting state differs from the template's, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<OwnSeed>,
    /// The near miss that was replayed on this instance, and that its checks rightly failed.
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
    /// Whether the row is up to date: its digest equals `of`, and `family` still gives its prompt and its answer.
    pub fn is_current(&self, family: &Family, of: &str) -> bool {
        let Ok(filled) = family.fill(&mut self.values.clone()) else { return false };
        let is_answered = |answer: &String| self.reply == Reply::Answer(answer.clone()) || self.dropped.is_some();
        self.of == of && filled.prompts.contains(&self.prompt) && filled.answer.accept.first().is_none_or(is_answered)
    }
}

/// How an instance's seed differs from its template's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OwnSeed {
    /// The digest of each new or changed file, by its path in the home.
    pub files: BTreeMap<String, String>,
    /// The folders that only the instance's seed has.
    pub folders: Vec<String>,
    /// The paths that only the template's seed has.
    pub removed: Vec<String>,
}

/// The folder of one task's family, which need not be there yet.
#[derive(Debug, Clone)]
pub struct Folder {
    /// The folder's path: `families/TASK` in the capture.
    pub dir: PathBuf,
}

impl Folder {
    /// Returns the family folder of `task` in `capture`.
    pub fn of(capture: &Capture, task: &str) -> Self {
        Self { dir: capture.dir().join("families").join(task) }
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
        let dir = self.dir.join("given");
        Ok(if dir.exists() { State::of_folder(&dir, limits)? } else { State::of_folders([]) })
    }

    /// Returns a digest of everything that an instance is made from: the template, its checks and its recording.
    pub fn digest(capture: &Capture, family: &Family, task: &Task) -> String {
        let capture = capture.for_task(&task.name);
        let mut recording = Vec::new();
        for checkpoint in &capture.manifest().checkpoints {
            if checkpoint.name == "seed" || checkpoint.name == task.name {
                recording.push(json!([checkpoint.tree, checkpoint.activity.steps]));
            }
        }
        let all = json!([family, task.for_grading(), recording]);
        sha256_hex(all.to_string().as_bytes())[..20].to_owned()
    }

    /// Reads the instances, by index. A line that does not parse, such as one cut short by a kill, is skipped.
    pub fn rows(&self) -> Result<BTreeMap<usize, Instance>, Error> {
        let file = self.dir.join(ROWS);
        let bytes = if file.exists() { fs::read(&file).doing("read", &file)? } else { Vec::new() };
        let rows = bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Instance>(line).ok());
        Ok(rows.map(|row| (row.index, row)).collect())
    }

    /// Replaces all rows with `rows`. If `rows` is empty, the instances' screenshots and seed files are removed too.
    pub fn set_rows(&self, rows: &BTreeMap<usize, Instance>) -> Result<(), Error> {
        self.write(ROWS, String::from_iter(rows.values().map(|row| format!("{}\n", json!(row)))).as_bytes())?;
        if rows.is_empty() {
            self.remove_files("dropped", |name| {
                name.strip_suffix(".png").is_some_and(|stem| stem.parse::<usize>().is_ok())
            })?;
            self.remove_files("seeds", |name| name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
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

    /// Saves the files in which an instance's `seed` differs from the `shared` seed, and returns the difference. Files
    /// are stored by digest, so equal files are stored once.
    pub fn keep_seed(&self, shared: &State, seed: &State) -> Result<OwnSeed, Error> {
        let mut own = OwnSeed::default();
        for (path, entry) in seed.entries() {
            match entry {
                Entry::Folder { .. } if !shared.entries().contains_key(path) => own.folders.push(path.clone()),
                Entry::File { .. } if shared.digest(path).ok() != Some(seed.digest(path)?) => {
                    self.write(&format!("seeds/{}", seed.digest(path)?), &seed.read(path)?)?;
                    own.files.insert(path.clone(), seed.digest(path)?);
                }
                _ => {}
            }
        }
        own.removed = shared.entries().keys().filter(|path| !seed.entries().contains_key(*path)).cloned().collect();
        Ok(own)
    }

    /// Loads the files and folders that an instance adds to the shared seed, and verifies their digests.
    pub fn own_files(&self, own: &OwnSeed) -> Result<State, Error> {
        let damaged = |what: &str| {
            Error::input(format!("{} is damaged: {what}", self.dir.display()))
                .cli_hint(format!("remove its {ROWS}, and run `rea vary` again"))
        };
        for path in own.files.keys().chain(&own.folders).chain(&own.removed) {
            relative_path(path).map_err(|error| damaged(&error.to_string()))?;
        }
        let mut contents = Vec::new();
        for (path, digest) in &own.files {
            match fs::read(self.dir.join("seeds").join(digest)) {
                Ok(bytes) if sha256_hex(&bytes) == *digest => contents.push((path.clone(), bytes)),
                _ => return Err(damaged(&format!("it lacks {path} of an instance"))),
            }
        }
        let files = State::of_files(contents);
        Ok(State::of_folders(own.folders.iter().map(String::as_str)).under(&files))
    }

    /// Returns an instance's whole starting state: the `shared` seed with the instance's differences applied.
    pub fn seed(&self, shared: &State, own: &OwnSeed) -> Result<State, Error> {
        let mut kept = shared.clone();
        kept.retain(|path, _| !own.removed.iter().any(|removed| removed == path));
        Ok(kept.under(&self.own_files(own)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_over_removes_only_what_rea_wrote() {
        let scratch = rea_core::PrivateFolder::new("test").unwrap();
        let folder = Folder { dir: scratch.at("family") };
        let screenshot = folder.keep_screenshot(3, b"png").unwrap();
        let users = "seeds/names.csv";
        folder.write(users, b"name").unwrap();
        folder.set_rows(&BTreeMap::new()).unwrap();
        assert_eq!([&screenshot, users].map(|name| folder.dir.join(name).exists()), [false, true]);
    }
}
