//! How two states differ, path by path. Files are paired by their bytes, or else by how much of their content they share.

use std::collections::{BTreeMap, BTreeSet};

use rea_core::{Error, file_name};
use rea_evidence::Entry;
use rea_view::View;

use crate::compared::{Compared, Source};
use crate::paths::{FileChange, Happened, extension, is_file, is_same};
use crate::reading::infer_reading;
use crate::states::{Content, States};
use crate::text::values::generated_ids;
use crate::twins::Twins;

/// More new or edited files than this in one folder are too many to have checks of their own.
const CROWD: usize = 40;

/// All that differs between two states.
#[derive(Default)]
pub struct Changes {
    /// The paths that came, went or moved, and the changed files whose content is not compared.
    pub files: Vec<FileChange>,
    /// The files whose bytes differ and whose content can be seen, though it may be the same.
    pub contents: Vec<Compared>,
}

/// For a file that an app gave a made-up name, its folder and its ending. The next run will give it another name.
fn anonymous(path: &str) -> Option<(&str, &str)> {
    folder_and_extension(path).filter(|_| !generated_ids(file_name(path)).is_empty())
}

/// A file's folder and its ending.
fn folder_and_extension(path: &str) -> Option<(&str, &str)> {
    Some((path.rsplit_once('/')?.0, extension(path)))
}

/// The folders and endings of which so many files were written that they are read as the entries of one archive.
fn crowded<'a>(states: States<'_>, differing: impl Iterator<Item = &'a str>) -> BTreeSet<(&'a str, &'a str)> {
    let (written, removed): (Vec<_>, Vec<_>) = differing.partition(|path| is_file(states.new, path));
    if written.len() <= CROWD {
        return BTreeSet::new();
    }
    let gone = BTreeSet::from_iter(removed.iter().filter_map(|path| states.old.state().digest(path).ok()));
    let is_moved =
        |path: &str| !gone.is_empty() && states.new.state().digest(path).is_ok_and(|digest| gone.contains(&digest));
    let mut counts = BTreeMap::<_, usize>::new();
    for group in written.into_iter().filter(|path| !is_moved(path)).filter_map(folder_and_extension) {
        *counts.entry(group).or_default() += 1;
    }
    counts.into_iter().filter(|(_, count)| *count > CROWD).map(|(group, _)| group).collect()
}

impl Changes {
    /// How to read a file that has only this view.
    pub fn source_of(path: &str, view: &View) -> Source {
        Source { path: path.to_owned(), format: Some(view.format), reading: infer_reading(&[view], false) }
    }

    /// Compares two states. The content of locks, logs and backups is not compared, unless `wanted` accepts their path.
    pub fn between(states: States<'_>, wanted: &dyn Fn(&str) -> bool) -> Result<Self, Error> {
        let (before, after) = (states.old.state().entries(), states.new.state().entries());
        let side =
            |path: &str| states.new.state().side(path).or(states.old.state().side(path)).filter(|_| !wanted(path));
        let all = after.keys().chain(before.keys().filter(|path| !after.contains_key(*path)));
        let differing = Vec::from_iter(all.filter(|path| !is_same(states.old, states.new, path)).map(String::as_str));
        let is_new = |path: &&str| !before.contains_key(*path) && side(path).is_none();
        let crowded = crowded(states, differing.iter().copied().filter(|path| side(path).is_none()));
        let mut twins = Twins::of(states, differing.iter().copied().filter(is_new));
        let mut changes = Self::default();
        let mut folders = BTreeSet::new();
        for path in differing.iter().copied() {
            let (was, is) = (before.get(path), after.get(path));
            let side = side(path);
            let is_folder = matches!(is.or(was), Some(Entry::Folder { .. }));
            let happened = match (was, is) {
                (Some(_), Some(_)) => Happened::Changed,
                (Some(_), None) => Happened::Deleted,
                _ if side.is_some() => Happened::Created,
                _ => twins.take(path).unwrap_or(Happened::Created),
            };
            let mut change = FileChange { path: path.to_owned(), happened, is_folder, side, unseen: None };
            if side.is_none()
                && !is_folder
                && let Some(folder) =
                    anonymous(path).or(folder_and_extension(path).filter(|group| crowded.contains(group)))
            {
                folders.insert(folder);
                continue;
            }
            if side.is_none()
                && is_file(states.new, path)
                && matches!(change.happened, Happened::Changed | Happened::Created)
            {
                match states.content(path)? {
                    Content::Seen(compared) => changes.contents.push(*compared),
                    Content::Unseen(why) => change.unseen = Some(why),
                }
                if change.unseen.is_none() && change.happened == Happened::Changed {
                    continue;
                }
            }
            let is_implied = is_folder && is.is_some() && states.new.state().below(path).next().is_some();
            if !is_implied && !twins.moved.contains(path) {
                changes.files.push(change);
            }
        }
        for (folder, ending) in folders {
            changes.contents.extend(states.folder(folder, ending)?);
        }
        Ok(changes)
    }
}
