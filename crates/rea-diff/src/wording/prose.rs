//! Edits to a text, word by word.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffOp};

use super::edit::Note;
use super::values::{are_long, around_the_difference, quoted};

/// A text of at most this many bytes is shown whole, before and after.
const SHORT: usize = 60;
/// A text with more different edits than this is shown whole, before and after.
const MOST_EDITS: usize = 4;
/// A text with more words and marks than this is not compared word by word, which can take quadratic time.
const MOST_WORDS: usize = 5_000;

/// Splits a text into its words and each single character between them.
fn words_of(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.chars());
    letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()).map(String::from_iter).collect()
}

/// Each run of words that was replaced, with the run that replaced it. Either may be empty.
fn replacements(old: &str, new: &str) -> Vec<(String, String)> {
    let [before, after] = [old, new].map(words_of);
    let whole = vec![(old.to_owned(), new.to_owned())];
    if old.len().max(new.len()) <= SHORT || before.len().max(after.len()) > MOST_WORDS {
        return whole;
    }
    let mut found = Vec::new();
    for step in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
        if !matches!(step, DiffOp::Equal { .. }) {
            found.push((before[step.old_range()].concat(), after[step.new_range()].concat()));
        }
    }
    if BTreeSet::from_iter(&found).len() > MOST_EDITS { whole } else { found }
}

/// Says which words of a text were added, removed or replaced.
pub(super) fn changes(old: &str, new: &str) -> Vec<Note> {
    let tell = |(old, new): (String, String)| {
        if old.is_empty() {
            format!("added {}", quoted(&new))
        } else if new.is_empty() {
            format!("removed {}", quoted(&old))
        } else if are_long(&old.as_str().into(), &new.as_str().into()) {
            around_the_difference(&old, &new)
        } else {
            format!("{} → {}", quoted(&old), quoted(&new))
        }
    };
    replacements(old, new).into_iter().map(tell).map(Note::new).collect()
}
