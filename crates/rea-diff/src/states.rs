//! Comparing the content of one file or folder in two states.

use std::sync::Arc;

use rea_check::Subject;
use rea_core::{Error, is_hidden};
use rea_view::outline::{Reading, Record};
use rea_view::{Format, View, unless_damaged};

use crate::compared::{Compared, Source, What};
use crate::links::{infer_links, renamed};
use crate::paths::{extension, is_file};
use crate::profile::Profile;
use crate::reading::infer_reading;

/// A new file is compared with this many of the seed's, to find the one that it was made from.
const MOST_ORIGINS: usize = 20;

/// Two states of a home that are compared.
#[derive(Clone, Copy)]
pub struct States<'a> {
    /// The earlier state.
    pub old: &'a Subject,
    /// The later state.
    pub new: &'a Subject,
}

/// What can be seen of a file that is new or has other bytes.
pub(crate) enum Content {
    Seen(Box<Compared>),
    /// Why the content cannot be seen, as in "is in a format that is opaque to rea".
    Unseen(String),
}

impl States<'_> {
    fn view(subject: &Subject, path: &str, format: Option<Format>) -> Result<Option<View>, Error> {
        subject.view(path, format).filter(|_| is_file(subject, path)).map_or(Ok(None), unless_damaged)
    }

    /// The changes in a file, or why they cannot be seen.
    pub(crate) fn content(&self, path: &str) -> Result<Content, Error> {
        let Some(new) = Self::view(self.new, path, None)? else {
            let why = self.new.view(path, None).and_then(Result::err).map(|why| why.to_string());
            return Ok(Content::Unseen(format!("has no view: {}", why.unwrap_or_default())));
        };
        if Profile::of(new.format).is_opaque {
            return Ok(Content::Unseen("is in a format that is opaque to rea".into()));
        }
        if is_file(self.old, path) {
            let old = Self::view(self.old, path, Some(new.format))?;
            return Ok(Content::Seen(self.compare(path, path, old.as_ref(), &new).into()));
        }
        Ok(Content::Seen(self.created(path, &new)?.into()))
    }

    /// Compares a new file with the old file that it is most like, or with nothing if none explains half of it.
    fn created(&self, path: &str, new: &View) -> Result<Compared, Error> {
        let mut best = self.compare(path, path, None, new);
        let is_candidate = |other: &&str| {
            !is_hidden(other)
                && !is_hidden(path)
                && self.old.state().side(other).is_none()
                && extension(other) == extension(path)
        };
        let mut least = weight(&best) / 2;
        for other in self.old.state().files().filter(is_candidate).take(MOST_ORIGINS) {
            let Some(old) = Self::view(self.old, other, None)?.filter(|old| old.format == new.format) else { continue };
            let compared = self.compare(other, path, Some(&old), new);
            if weight(&compared) < least {
                least = weight(&compared);
                best = compared;
                best.origin = Some(other.to_owned());
                best.is_created = true;
            }
        }
        Ok(best)
    }

    /// Compares the view of `from` in the old state with that of `path` in the new.
    fn compare(&self, from: &str, path: &str, old: Option<&View>, new: &View) -> Compared {
        let reading = infer_reading(&Vec::from_iter(old.into_iter().chain([new])), is_hidden(path));
        let source = Source { path: path.to_owned(), format: Some(new.format), reading };
        self.outlined(source, from, old, new)
    }

    /// Makes the outlines of two views and compares them. The states cache the outlines, so checks need not make them again.
    fn outlined(&self, mut source: Source, from: &str, old: Option<&View>, new: &View) -> Compared {
        let (before, after) = (old.map(|view| source.reading.outline(view)), source.reading.outline(new));
        if !source.profile().is_faithful {
            source.reading.links = infer_links(before.as_ref().unwrap_or(&Record::default()), &after);
        }
        let renamed = before.as_ref().map(|before| renamed(&source.reading.links, before, &after));
        let keep = |state: &Subject, path: &str, outline| {
            state.keep_outline(path, source.format, &source.reading, Arc::new(source.reading.linked(outline)))
        };
        let (before, after) =
            (before.map(|outline| keep(self.old, from, outline)), keep(self.new, &source.path, after));
        Compared::with_renamed(source, before, after, renamed.unwrap_or_default())
    }

    /// Compares the files in a folder whose names have an ending, as if they were the entries of one archive.
    pub(crate) fn folder(&self, path: &str, ending: &str) -> Result<Option<Compared>, Error> {
        let view = |state: &Subject| unless_damaged(state.as_archive(state.lens(), path, Some(ending)));
        let (old, Some(new)) = (view(self.old)?, view(self.new)?) else { return Ok(None) };
        let old = old.filter(|_| self.old.state().entries().contains_key(path));
        let reading = infer_reading(&Vec::from_iter(old.iter().chain([&new])), false);
        let source =
            Source { path: path.to_owned(), format: None, reading: Reading { inside: Some(ending.into()), ..reading } };
        Ok(Some(self.outlined(source, path, old.as_ref(), &new)))
    }
}

/// The size of a comparison: each field of an added record counts as one, and so does each other change.
fn weight(compared: &Compared) -> usize {
    let mut count = 0;
    for change in &compared.changes {
        match change.what {
            What::Added => compared.nodes[change.node].record().walk(&mut |record| count += record.fields.len()),
            _ => count += 1,
        }
    }
    count
}
