//! One line of a document's diff, and the list in which such lines are gathered.

use foldhash::HashMap;

/// A change that is made in more places than this is told once, with a count.
const MOST_PLACES: usize = 3;

/// How much an edit says about what the person set out to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Importance {
    /// The edit looks deliberate.
    Deliberate,
    /// Another edit in the file explains this one, as a new price explains a new total.
    SideEffect,
    /// The app made the edit by itself, for the given reason.
    Churn(&'static str),
}

/// One thing that was done to a file.
#[derive(Debug, Clone)]
pub struct Edit {
    /// What happened, and where.
    pub words: String,
    /// Whether the edit is deliberate, a side effect or churn.
    pub importance: Importance,
}

impl Edit {
    /// An edit that looks deliberate.
    pub fn deliberate(words: String) -> Self {
        Self { words, importance: Importance::Deliberate }
    }
}

/// An edit whose place is still separate from its words.
pub(super) struct Note {
    /// Where the edit is, from the outside in, as in `slide 2`, `title`.
    pub(super) place: Vec<String>,
    pub(super) what: String,
    pub(super) importance: Importance,
}

impl Note {
    pub(super) fn new(what: String) -> Self {
        Self { place: Vec::new(), what, importance: Importance::Deliberate }
    }

    /// Returns the note with `place` as the outermost part of its place.
    pub(super) fn within(mut self, place: &str) -> Self {
        // A shape that is a chart keeps its fields under `chart`, which need not be said twice.
        if self.place.first().is_none_or(|outermost| outermost != place) {
            self.place.insert(0, place.to_owned());
        }
        self
    }

    pub(super) fn words(&self) -> String {
        if self.place.is_empty() { self.what.clone() } else { format!("{}: {}", self.place.join(", "), self.what) }
    }
}

/// Turns notes into edits. A change that is repeated in many places is told at the first, with a count of the others.
pub(super) fn folded(notes: &[Note]) -> Vec<Edit> {
    let mut counts: HashMap<_, usize> = HashMap::default();
    for note in notes {
        *counts.entry((note.place.len(), &note.what, note.importance)).or_default() += 1;
    }
    let mut edits = Vec::new();
    for note in notes {
        let key = (note.place.len(), &note.what, note.importance);
        let Some(&count) = counts.get(&key) else { continue };
        let mut words = note.words();
        if count > MOST_PLACES {
            words += &format!(", and the same in {} more places", count - 1);
            counts.remove(&key);
        }
        edits.push(Edit { words, importance: note.importance });
    }
    // A word that was replaced twice in one paragraph would give the same line twice.
    edits.dedup_by(|next, previous| next.words == previous.words);
    edits
}
