//! `families/TASK` in a capture: the template, and a row for each instance that has been tried. It is not sealed.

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

/// One row.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Instance {
    pub index: usize,
    /// The seed of the draw.
    pub seed: u64,
    /// The [digest](Folder::digest) of what it was made from.
    pub of: String,
    pub values: Values,
    pub prompt: String,
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    pub patch: Patch,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<OwnSeed>,
    /// The near miss that was replayed, and failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near_miss: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Dropped>,
}

/// Why an instance is not proven.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Dropped {
    pub reason: String,
    /// Below the family's folder.
    pub screenshot: Option<String>,
    /// Whether two proofs failed it for the same reason, which was no crash or timeout. If not, it is tried again.
    #[serde(default)]
    pub confirmed: bool,
}

impl Instance {
    /// Whether it is what `family` makes of its values, and `of` is still the digest of what it was made from.
    pub fn is_current(&self, family: &Family, of: &str) -> bool {
        let Ok(filled) = family.fill(&mut self.values.clone()) else { return false };
        let is_answered = |answer: &String| self.reply == Reply::Answer(answer.clone()) || self.dropped.is_some();
        self.of == of && filled.prompts.contains(&self.prompt) && filled.answer.accept.first().is_none_or(is_answered)
    }
}

/// How an instance's seed differs from its template's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct OwnSeed {
    /// The digest of each file, by its path in the home.
    pub files: BTreeMap<String, String>,
    pub folders: Vec<String>,
    pub removed: Vec<String>,
}

/// The folder of one task's family, which need not be there yet.
#[derive(Debug, Clone)]
pub struct Folder {
    /// Where it is.
    pub dir: PathBuf,
}

impl Folder {
    /// That of `task`.
    pub fn of(capture: &Capture, task: &str) -> Self {
        Self { dir: capture.dir().join("families").join(task) }
    }

    /// The template's file.
    pub fn file(&self) -> PathBuf {
        self.dir.join("family.yaml")
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        write_atomically(&self.dir.join(name), bytes)
    }

    /// The template, if the task has one.
    pub fn family(&self) -> Result<Option<Family>, Error> {
        let file = self.file();
        let read = || {
            let (family, _) = rea_yaml::read_stored::<Family>(&file, Stored::Scenario)?;
            family.prepared(&self.dir, "").map_err(|why| why.in_file(&file))
        };
        file.exists().then(read).transpose()
    }

    /// Keeps the template.
    pub fn save(&self, family: &Family) -> Result<(), Error> {
        self.write(
            "family.yaml",
            rea_yaml::write(&Family { format: Some(Stored::Scenario.format()), ..family.clone() }).as_bytes(),
        )
    }

    /// Keeps the files that the task's setup starts with, for when that is done again with other values.
    pub fn keep_given(&self, files: &[State]) -> Result<(), Error> {
        files.iter().try_for_each(|files| files.lay(&self.dir.join("given")))
    }

    /// Those files.
    pub fn given(&self, limits: &Limits) -> Result<State, Error> {
        let dir = self.dir.join("given");
        Ok(if dir.exists() { State::of_folder(&dir, limits)? } else { State::of_folders([]) })
    }

    /// Stands for all that decides what an instance is: the template, its checks and its recording.
    pub fn digest(capture: &Capture, family: &Family, task: &Task) -> String {
        let capture = capture.for_task(&task.name);
        let own = capture.manifest().checkpoints.iter().filter(|it| ["seed", &task.name].contains(&it.name.as_str()));
        let all =
            json!([family, task.for_grading(), Vec::from_iter(own.map(|it| json!([it.tree, it.activity.steps])))]);
        sha256_hex(all.to_string().as_bytes())[..20].to_owned()
    }

    /// Every row, by index. One that a kill has cut short is not there.
    pub fn rows(&self) -> Result<BTreeMap<usize, Instance>, Error> {
        let file = self.dir.join(ROWS);
        let bytes = if file.exists() { fs::read(&file).doing("read", &file)? } else { Vec::new() };
        let rows = bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Instance>(line).ok());
        Ok(rows.map(|row| (row.index, row)).collect())
    }

    /// Makes `rows` all that there are, and removes what only the others needed.
    pub fn set_rows(&self, rows: &BTreeMap<usize, Instance>) -> Result<(), Error> {
        self.write(ROWS, String::from_iter(rows.values().map(|row| format!("{}\n", json!(row)))).as_bytes())?;
        let is_own = |folder: &str, name: &str| match folder {
            "seeds" => name.len() == 64 && name.bytes().all(|it| it.is_ascii_hexdigit()),
            _ => name.strip_suffix(".png").is_some_and(|it| it.parse::<usize>().is_ok()),
        };
        for folder in ["dropped", "seeds"].into_iter().filter(|_| rows.is_empty()) {
            let files = fs::read_dir(self.dir.join(folder)).into_iter().flatten().flatten();
            let mut unused = files.filter(|it| is_own(folder, &it.file_name().to_string_lossy()));
            unused.try_for_each(|it| fs::remove_file(it.path()).doing("remove", &it.path()))?;
        }
        Ok(())
    }

    /// Adds a row, or puts it in place of the one with its index.
    pub fn add_row(&self, row: &Instance) -> Result<(), Error> {
        let file = self.dir.join(ROWS);
        let opened = fs::OpenOptions::new().append(true).create(true).open(&file);
        opened.and_then(|mut it| it.write_all(format!("{}\n", json!(row)).as_bytes())).doing("write", &file)
    }

    /// Keeps the screen of an instance that is dropped, and returns its name.
    pub fn keep_screenshot(&self, index: usize, png: &[u8]) -> Result<String, Error> {
        let name = format!("dropped/{index}.png");
        self.write(&name, png).map(|()| name)
    }

    /// Keeps what `seed` has that `shared` has not. Equal files are kept once.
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

    /// The files and folders that an instance has of its own.
    pub fn own_files(&self, own: &OwnSeed) -> Result<State, Error> {
        let damaged = |what: &str| {
            Error::input(format!("{} is damaged: {what}", self.dir.display()))
                .cli_hint(format!("remove its {ROWS}, and run `rea vary` again"))
        };
        let mut paths = own.files.keys().chain(&own.folders).chain(&own.removed);
        paths.try_for_each(|path| relative_path(path).map(drop)).map_err(|why| damaged(&why.to_string()))?;
        let read = |(path, digest): (&String, &String)| {
            let bytes = fs::read(self.dir.join("seeds").join(digest)).ok().filter(|it| sha256_hex(it) == *digest);
            Ok((path.clone(), bytes.ok_or_else(|| damaged(&format!("it lacks {path} of an instance")))?))
        };
        let files = State::of_files(own.files.iter().map(read).collect::<Result<Vec<_>, Error>>()?);
        Ok(State::of_folders(own.folders.iter().map(String::as_str)).under(&files))
    }

    /// An instance's whole seed.
    pub fn seed(&self, shared: &State, own: &OwnSeed) -> Result<State, Error> {
        let mut kept = shared.clone();
        kept.retain(|path, _| !own.removed.iter().any(|it| it == path));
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
        let (own, users) = (folder.keep_screenshot(3, b"png").unwrap(), "seeds/names.csv");
        folder.write(users, b"name").and_then(|()| folder.set_rows(&BTreeMap::new())).unwrap();
        assert_eq!([&own, users].map(|name| folder.dir.join(name).exists()), [false, true]);
    }
}
