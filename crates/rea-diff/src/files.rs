//! How two states differ, path by path. Files are paired by their bytes, or else by how much of their content they share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rea_check::Subject;
use rea_core::{Error, file_name, is_hidden};
use rea_evidence::{Entry, JOURNALS, Side};
use rea_view::outline::{Reading, Record};
use rea_view::{Format, View, unless_damaged};

use crate::compared::{Compared, Source, What};
use crate::links::{infer_links, renamed};
use crate::profile::Profile;
use crate::reading::infer_reading;
use crate::text::values::generated_ids;

/// A new file is compared with this many of the seed's, to find the one that it was made from.
const MOST_ORIGINS: usize = 20;

/// More new or edited files than this in one folder are too many to have checks of their own.
const CROWD: usize = 40;

#[derive(Clone, Copy)]
pub struct States<'a> {
    pub old: &'a Subject,
    pub new: &'a Subject,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Happened {
    Created,
    Deleted,
    /// It has the very bytes of this file, which has gone.
    Moved(String),
    /// It has the very bytes of this file, which is still there.
    Copied(String),
    /// Its bytes differ, and its content is not compared.
    Changed,
}

/// A change to a path that is not a change in a file's content.
pub struct FileChange {
    pub path: String,
    pub happened: Happened,
    pub is_folder: bool,
    pub side: Option<Side>,
    /// Why a file's content cannot be seen, as in "is in a format that is opaque to rea".
    pub unseen: Option<String>,
}

#[derive(Default)]
pub struct Changes {
    pub files: Vec<FileChange>,
    /// The files whose bytes differ and whose content can be seen, though it may be the same.
    pub contents: Vec<Compared>,
}

fn is_file(subject: &Subject, path: &str) -> bool {
    matches!(subject.state().entries().get(path), Some(Entry::File { .. }))
}

/// Whether `path` holds the same in both states. A database is read together with its journal.
pub fn is_same(one: &Subject, other: &Subject, path: &str) -> bool {
    let same = |path: &str| match (one.state().entries().get(path), other.state().entries().get(path)) {
        (Some(Entry::File { size: a, .. }), Some(Entry::File { size: b, .. })) => {
            a == b && one.state().digest(path).ok() == other.state().digest(path).ok()
        }
        (Some(Entry::Folder { .. }), Some(Entry::Folder { .. })) => true,
        (a, b) => a == b,
    };
    same(path) && JOURNALS.iter().all(|suffix| same(&format!("{path}{suffix}")))
}

pub fn extension(path: &str) -> &str {
    file_name(path).rfind('.').map_or("", |at| &file_name(path)[at..])
}

/// For a file that an app gave a made-up name, its folder and its ending. The next run will give it another name.
fn anonymous(path: &str) -> Option<(&str, &str)> {
    kin(path).filter(|_| !generated_ids(file_name(path)).is_empty())
}

/// A file's folder and its ending.
fn kin(path: &str) -> Option<(&str, &str)> {
    Some((path.rsplit_once('/')?.0, extension(path)))
}

/// The folders and endings of which so many files were written that they are read as the entries of one archive.
fn crowded<'a>(states: States<'_>, differing: impl Iterator<Item = &'a str>) -> BTreeSet<(&'a str, &'a str)> {
    let (mut counts, mut gone) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    let (written, removed): (Vec<_>, Vec<_>) = differing.partition(|path| is_file(states.new, path));
    if written.len() > CROWD {
        gone.extend(removed.iter().filter_map(|path| states.old.state().digest(path).ok()));
        let is_moved =
            |path: &str| !gone.is_empty() && states.new.state().digest(path).is_ok_and(|it| gone.contains(&it));
        written
            .into_iter()
            .filter(|path| !is_moved(path))
            .filter_map(kin)
            .for_each(|it| *counts.entry(it).or_default() += 1);
    }
    counts.into_iter().filter(|(_, count)| *count > CROWD).map(|(kin, _)| kin).collect()
}

impl Changes {
    /// How to read a file that has only this view.
    pub fn source_of(path: &str, view: &View) -> Source {
        Source { path: path.to_owned(), format: Some(view.format), reading: infer_reading(&[view], false) }
    }

    /// Locks, logs and backups are not read into, unless they are `wanted`.
    pub fn between(states: States<'_>, wanted: &dyn Fn(&str) -> bool) -> Result<Self, Error> {
        let (before, after) = (states.old.state().entries(), states.new.state().entries());
        let side =
            |path: &str| states.new.state().side(path).or(states.old.state().side(path)).filter(|_| !wanted(path));
        let all = after.keys().chain(before.keys().filter(|path| !after.contains_key(*path)));
        let differing = Vec::from_iter(all.filter(|path| !is_same(states.old, states.new, path)).map(String::as_str));
        let is_new = |path: &&str| !before.contains_key(*path) && side(path).is_none();
        let crowded = crowded(states, differing.iter().copied().filter(|path| side(path).is_none()));
        let mut twins = Twins::of(states, differing.iter().copied().filter(is_new));
        let (mut changes, mut folders) = (Self::default(), BTreeSet::new());
        for path in differing.iter().copied() {
            let (was, is, side) = (before.get(path), after.get(path), side(path));
            let is_folder = matches!(is.or(was), Some(Entry::Folder { .. }));
            let happened = match (was, is) {
                (Some(_), Some(_)) => Happened::Changed,
                (Some(_), None) => Happened::Deleted,
                _ if side.is_some() => Happened::Created,
                _ => twins.take(path).unwrap_or(Happened::Created),
            };
            let mut change = FileChange { path: path.to_owned(), happened, is_folder, side, unseen: None };
            if let Some(folder) =
                anonymous(path).or(kin(path).filter(|it| crowded.contains(it))).filter(|_| side.is_none() && !is_folder)
            {
                folders.insert(folder);
                continue;
            }
            if side.is_none()
                && is_file(states.new, path)
                && matches!(change.happened, Happened::Changed | Happened::Created)
            {
                match states.content(path)? {
                    Ok(compared) => changes.contents.push(compared),
                    Err(why) => change.unseen = Some(why.to_string()),
                }
                if change.unseen.is_none() && change.happened == Happened::Changed {
                    continue;
                }
            }
            let is_implied = is_folder && is.is_some() && states.new.state().below(path).next().is_some();
            changes.files.extend((!is_implied && !twins.moved.contains(path)).then_some(change));
        }
        for (folder, ending) in folders {
            changes.contents.extend(states.folder(folder, ending)?);
        }
        Ok(changes)
    }
}

/// The seed's files that have the bytes of a new one.
struct Twins<'a> {
    states: States<'a>,
    by_digest: BTreeMap<String, Vec<&'a str>>,
    moved: BTreeSet<&'a str>,
}

impl<'a> Twins<'a> {
    fn of(states: States<'a>, created: impl Iterator<Item = &'a str>) -> Self {
        let size = |subject: &Subject, path: &str| match subject.state().entries().get(path) {
            Some(Entry::File { size, .. }) => Some(*size),
            _ => None,
        };
        let sizes = BTreeSet::from_iter(created.filter_map(|path| size(states.new, path)));
        let mut by_digest: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for path in
            states.old.state().files().filter(|path| size(states.old, path).is_some_and(|it| sizes.contains(&it)))
        {
            // An empty file is a copy of nothing, though it may have been moved.
            if size(states.old, path) != Some(0) || !states.new.state().entries().contains_key(path) {
                states.old.state().digest(path).into_iter().for_each(|it| by_digest.entry(it).or_default().push(path));
            }
        }
        by_digest.values_mut().for_each(|paths| {
            paths.sort_by_key(|it| (!states.new.state().entries().contains_key(*it), std::cmp::Reverse(*it)))
        });
        Self { states, by_digest, moved: BTreeSet::new() }
    }

    fn take(&mut self, path: &str) -> Option<Happened> {
        let twins = self.by_digest.get_mut(&self.states.new.state().digest(path).ok()?)?;
        let twin = *twins.last()?;
        // What goes from the person's folders into the app's, as into the trash, is deleted.
        let has_gone = !self.states.new.state().entries().contains_key(twin) && (is_hidden(twin) || !is_hidden(path));
        if has_gone && twins.len() > 1 {
            twins.pop();
        }
        Some(if has_gone && self.moved.insert(twin) {
            Happened::Moved(twin.into())
        } else {
            Happened::Copied(twin.into())
        })
    }
}

impl States<'_> {
    fn view(subject: &Subject, path: &str, format: Option<Format>) -> Result<Option<View>, Error> {
        subject.view(path, format).filter(|_| is_file(subject, path)).map_or(Ok(None), unless_damaged)
    }

    /// The changes in a file, or why they cannot be seen.
    fn content(&self, path: &str) -> Result<Result<Compared, Error>, Error> {
        let Some(new) = Self::view(self.new, path, None)? else {
            let why = self.new.view(path, None).and_then(Result::err).map(|why| why.to_string());
            return Ok(Err(Error::input(format!("has no view: {}", why.unwrap_or_default()))));
        };
        if Profile::of(new.format).is_opaque {
            return Ok(Err(Error::input("is in a format that is opaque to rea")));
        }
        if is_file(self.old, path) {
            let old = Self::view(self.old, path, Some(new.format))?;
            return self.compare(path, path, old.as_ref(), &new).map(Ok);
        }
        let mut best = self.compare(path, path, None, &new)?;
        let is_candidate = |other: &&str| {
            !is_hidden(other)
                && !is_hidden(path)
                && self.old.state().side(other).is_none()
                && extension(other) == extension(path)
        };
        let mut least = weight(&best) / 2;
        for other in self.old.state().files().filter(is_candidate).take(MOST_ORIGINS) {
            let Some(old) = Self::view(self.old, other, None)?.filter(|old| old.format == new.format) else { continue };
            let compared = self.compare(other, path, Some(&old), &new)?;
            if weight(&compared) < least {
                (least, best) = (weight(&compared), compared);
                (best.origin, best.is_created) = (Some(other.to_owned()), true);
            }
        }
        Ok(Ok(best))
    }

    fn compare(&self, from: &str, path: &str, old: Option<&View>, new: &View) -> Result<Compared, Error> {
        let reading = infer_reading(&Vec::from_iter(old.into_iter().chain([new])), is_hidden(path));
        let source = Source { path: path.to_owned(), format: Some(new.format), reading };
        Ok(self.outlined(source, from, old, new))
    }

    /// The outlines are handed to the states, which spares making them again for each check.
    fn outlined(&self, mut source: Source, from: &str, old: Option<&View>, new: &View) -> Compared {
        let (before, after) = (old.map(|view| source.reading.outline(view)), source.reading.outline(new));
        if !source.profile().is_faithful {
            source.reading.links = infer_links(before.as_ref().unwrap_or(&Record::default()), &after);
        }
        let renamed = before.as_ref().map(|before| renamed(&source.reading.links, before, &after));
        let keep = |state: &Subject, path: &str, outline| {
            state.keep_outline(path, source.format, &source.reading, Arc::new(source.reading.linked(outline)))
        };
        let (before, after) = (before.map(|it| keep(self.old, from, it)), keep(self.new, &source.path, after));
        Compared::with_renamed(source, before, after, renamed.unwrap_or_default())
    }

    /// The files in a folder that have made-up names, as the entries of one archive.
    fn folder(&self, path: &str, ending: &str) -> Result<Option<Compared>, Error> {
        let view = |state: &Subject| unless_damaged(state.as_archive(state.lens(), path, Some(ending)));
        let (old, Some(new)) = (view(self.old)?, view(self.new)?) else { return Ok(None) };
        let old = old.filter(|_| self.old.state().entries().contains_key(path));
        let reading = infer_reading(&Vec::from_iter(old.iter().chain([&new])), false);
        let source =
            Source { path: path.to_owned(), format: None, reading: Reading { inside: Some(ending.into()), ..reading } };
        Ok(Some(self.outlined(source, path, old.as_ref(), &new)))
    }
}

/// How many values it takes to tell the changes.
fn weight(compared: &Compared) -> usize {
    let mut count = 0;
    for change in &compared.changes {
        match change.what {
            What::Added => compared.nodes[change.node].record().walk(&mut |it| count += it.fields.len()),
            _ => count += 1,
        }
    }
    count
}
