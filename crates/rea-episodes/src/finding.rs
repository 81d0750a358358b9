//! Finding the episodes in some folders. One that cannot be read is named, and the rest go on.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rea_core::{Error, IoContext, Progress, did_you_mean};
use serde::Serialize;

use crate::effort::Counter;
use crate::episode::Episode;
use crate::harbor;
use crate::record::{RECORD, Record};
use crate::store::STORE;
use crate::trajectory::TRAJECTORY;

/// How far below a named folder episodes are looked for.
const DEEPEST: usize = 4;
/// How many episodes are in memory at once.
const BATCH: usize = 512;

/// Which episodes to read.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Folders of episodes, Harbor's jobs, folders that hold either, or single episodes.
    pub dirs: Vec<PathBuf>,
    /// Only those of this task, which may be written as `BUNDLE/TASK`.
    pub task: Option<String>,
    /// Only those of this policy.
    pub policy: Option<String>,
}

/// An episode that a command left out.
#[derive(Debug, Clone, Serialize)]
pub struct Skipped {
    /// Its folder.
    pub episode: String,
    /// Why.
    pub why: String,
}

impl Skipped {
    /// Says that the episode in `dir` is left out because of `error`.
    pub fn of(dir: &Path, error: &Error) -> Self {
        let hint = error.next_step().map(|hint| format!("; {hint}")).unwrap_or_default();
        Self { episode: dir.display().to_string(), why: format!("{}{hint}", error.headline()) }
    }
}

enum Place {
    Episode(PathBuf),
    Trial(PathBuf),
}

impl Place {
    fn at(dir: &Path) -> Option<Self> {
        if dir.join(RECORD).exists() || dir.join(TRAJECTORY).exists() || Episode::is_unfinished(dir) {
            Some(Self::Episode(dir.to_owned()))
        } else if harbor::is_trial(dir) {
            Some(Self::Trial(dir.to_owned()))
        } else {
            None
        }
    }

    fn open(&self) -> Result<Episode, Skipped> {
        match self {
            Self::Episode(dir) => Episode::open(dir).map_err(|error| Skipped::of(dir, &error)),
            Self::Trial(dir) => harbor::open_trial(dir).map_err(|error| Skipped::of(dir, &error)),
        }
    }
}

/// Adds the episodes below `dir` to `places`. Links are not followed.
fn look_in(dir: &Path, depth: usize, places: &mut Vec<Place>, skipped: &mut Vec<Skipped>) -> Result<(), Error> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(dir).doing("read", dir)?.flatten() {
        let name = entry.file_name();
        if entry.file_type().is_ok_and(|kind| kind.is_dir())
            && name != STORE
            && !name.as_encoded_bytes().starts_with(b".")
        {
            folders.push(entry.path());
        }
    }
    folders.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    for folder in folders {
        if let Some(place) = Place::at(&folder) {
            places.push(place);
        } else if depth < DEEPEST
            && let Err(error) = look_in(&folder, depth + 1, places, skipped)
        {
            skipped.push(Skipped::of(&folder, &error));
        }
    }
    Ok(())
}

impl Selection {
    /// Every episode in `dirs`.
    pub fn of(dirs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { dirs: dirs.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Whether `dir` is a folder of episodes or a Harbor job. This looks at a few of its entries, however many it has.
    pub fn is_folder_of_episodes(dir: &Path) -> bool {
        let entries = fs::read_dir(dir).into_iter().flatten().flatten();
        dir.join(STORE).is_dir() || entries.take(8).any(|entry| Place::at(&entry.path()).is_some())
    }

    fn wants(&self, record: &Record) -> bool {
        let is_task = |name: &String| match name.split_once('/') {
            Some((bundle, task)) => record.bundle.as_deref() == Some(bundle) && record.task == task,
            None => record.task == *name,
        };
        self.task.as_ref().is_none_or(is_task) && (self.policy.is_none() || self.policy == record.policy)
    }

    fn places(&self, skipped: &mut Vec<Skipped>) -> Result<Vec<Place>, Error> {
        let mut places = Vec::new();
        let hint = "give a folder that `--trajectories` wrote, or the folder of a Harbor job";
        for dir in &self.dirs {
            match Place::at(dir) {
                Some(place) => places.push(place),
                None => look_in(dir, 1, &mut places, skipped).map_err(|error| error.hint(hint))?,
            }
        }
        if places.is_empty() {
            let dirs = Vec::from_iter(self.dirs.iter().map(|dir| dir.display().to_string())).join(", ");
            return Err(Error::input(format!("there are no episodes in {dirs}")).hint(hint));
        }
        Ok(places)
    }

    /// Hands the episodes to `take` a batch at a time, as the stage `doing`, and returns those that were left out.
    /// `take` may add to them. An episode that was copied into several of the folders comes once.
    pub fn in_batches(
        &self,
        doing: &str,
        progress: &dyn Progress,
        mut take: impl FnMut(Vec<Episode>, &mut Batch<'_>) -> Result<(), Error>,
    ) -> Result<Vec<Skipped>, Error> {
        let mut skipped = Vec::new();
        let places = self.places(&mut skipped)?;
        progress.stage(&format!("{doing} {} episode{}", places.len(), if places.len() == 1 { "" } else { "s" }));
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        let (mut tasks, mut policies) = (BTreeSet::new(), BTreeSet::new());
        for (number, some) in places.chunks(BATCH).enumerate() {
            let mut episodes = Vec::new();
            for opened in some.par_iter().map(Place::open).collect::<Vec<_>>() {
                match opened {
                    Err(unread) => skipped.push(unread),
                    Ok(episode) if !self.wants(&episode.record) => {
                        tasks.insert(episode.record.task);
                        policies.extend(episode.record.policy);
                    }
                    Ok(episode) => {
                        // Clients on two machines may have given one id to different episodes.
                        let Record { episode_id, began, task, policy, end, .. } = &episode.record;
                        if seen.insert(hasher.hash_one((episode_id, began, task, policy, end))) {
                            episodes.push(episode);
                        }
                    }
                }
            }
            let counter = Counter::new(progress, number * BATCH + some.len() - episodes.len(), places.len());
            take(episodes, &mut Batch { skipped: &mut skipped, counter })?;
            progress.advance(number * BATCH + some.len(), places.len());
        }
        if seen.is_empty() && !tasks.is_empty() {
            return Err(self.matches_nothing(&tasks, &policies));
        }
        Ok(skipped)
    }

    fn matches_nothing(&self, tasks: &BTreeSet<String>, policies: &BTreeSet<String>) -> Error {
        let (what, name, known) = match (&self.task, &self.policy) {
            (Some(task), policy) if policy.is_none() || !tasks.contains(task) => ("task", task.as_str(), tasks),
            (_, policy) => ("policy", policy.as_deref().unwrap_or_default(), policies),
        };
        let others = Vec::from_iter(known.iter().map(String::as_str).filter(|other| *other != name));
        let listed = if others.is_empty() { "none".to_owned() } else { others[..others.len().min(20)].join(", ") };
        let hint = did_you_mean(name, others.iter().copied()).unwrap_or(format!("the episodes name {listed}"));
        Error::input(format!("no episode that was asked for has the {what} `{name}`")).hint(hint)
    }
}

/// What the work on one batch of episodes reports to.
pub struct Batch<'a> {
    /// The episodes that have been left out so far.
    pub skipped: &'a mut Vec<Skipped>,
    /// Shows the progress within the batch.
    pub(crate) counter: Counter<'a>,
}
