//! One kept episode, with every grade that it has had.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, IoContext, Stored, UNFINISHED, check_name, folder_of, now};
use serde::{Deserialize, Serialize};

use crate::record::{Grade, RECORD, Record};
use crate::store::Store;
use crate::trajectory::{self, TRAJECTORY};

/// The grades that came after the first, one to a line. It is only ever added to.
const REGRADES: &str = "regrades.jsonl";

/// An episode in its folder.
#[derive(Debug, Clone)]
pub struct Episode {
    /// Its folder, `DIR/ID`.
    pub dir: PathBuf,
    /// What was written as it ended.
    pub record: Record,
    /// Its latest grade: that of the last regrade, or else the record's.
    pub grade: Option<Grade>,
}

#[derive(Serialize, Deserialize)]
struct Regrade {
    at: String,
    #[serde(flatten)]
    grade: Grade,
}

fn parse_record(bytes: &[u8]) -> Result<Record, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    let damaged = |cause| Error::new(ErrorKind::Malformed, format!("its {RECORD} is damaged")).because(cause);
    let Versioned { format } = serde_json::from_slice(bytes).map_err(damaged)?;
    Stored::Episode.check_format(format).map_err(|error| error.prefixed("it "))?;
    let record: Record = serde_json::from_slice(bytes).map_err(damaged)?;
    check_name("a task", &record.task)?;
    Ok(record)
}

impl Episode {
    /// Whether `dir` is the folder of an episode. A home may have a file of either name, so its content decides.
    pub fn is_at(dir: &Path) -> bool {
        let has = |name: &str, key: &str| fs::read_to_string(dir.join(name)).is_ok_and(|text| text.contains(key));
        has(RECORD, "\"episode_id\"") || has(TRAJECTORY, "\"ATIF-v") || Self::is_unfinished(dir)
    }

    /// Whether `dir` has no more than what is written as an episode begins.
    pub(crate) fn is_unfinished(dir: &Path) -> bool {
        let Ok(entries) = fs::read_dir(dir) else { return false };
        let names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
        match &Vec::from_iter(names.filter(|name| !name.starts_with(UNFINISHED)).take(2))[..] {
            [] => Store::of(&dir.join("..")).dir.is_dir(),
            [only] => only == "images" && dir.join("images/0.png").exists(),
            _ => false,
        }
    }

    /// Opens the episode in `dir`. An error does not name the folder.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let record = match fs::read(dir.join(RECORD)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(cause).doing("read", &dir.join(RECORD));
            }
            Ok(bytes) => parse_record(&bytes)?,
            Err(_) if dir.join(TRAJECTORY).exists() => trajectory::record_of(dir)?,
            Err(_) => {
                return Err(Error::new(
                    ErrorKind::Malformed,
                    "it is half written: it is being played, or rea was killed",
                ));
            }
        };
        // A line that a kill cut short is passed over.
        let regrades = fs::read(dir.join(REGRADES)).unwrap_or_default();
        let latest =
            regrades.rsplit(|byte| *byte == b'\n').find_map(|line| serde_json::from_slice::<Regrade>(line).ok());
        let grade = latest.map(|regrade| regrade.grade).or_else(|| record.grade.clone());
        Ok(Self { dir: dir.to_owned(), record, grade })
    }

    pub(crate) fn store(&self) -> Store {
        // The folder may have been named as `.`, or by a link.
        let beside = Store::of(folder_of(&self.dir));
        if beside.dir.is_dir() { beside } else { Store::of(&self.dir.join("..")) }
    }

    /// Adds a grade to those that the episode has had.
    pub(crate) fn add_grade(&self, grade: &Grade) -> Result<(), Error> {
        let file = self.dir.join(REGRADES);
        let is_cut_short = fs::read(&file).is_ok_and(|bytes| bytes.last().is_some_and(|byte| *byte != b'\n'));
        let line = serde_json::json!(Regrade { at: now(), grade: grade.clone() });
        let text = format!("{}{line}\n", if is_cut_short { "\n" } else { "" });
        // One appending write cannot be mixed with another program's.
        let mut log = OpenOptions::new().create(true).append(true).open(&file).doing("write", &file)?;
        log.write_all(text.as_bytes()).doing("write", &file)
    }
}
