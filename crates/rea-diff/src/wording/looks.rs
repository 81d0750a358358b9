//! Formatting that differs within one paragraph or cell, such as one bold word.
//!
//! An outline has such a field as one text: the main value, and then the words that have another. An example is
//! `false; true in "your own gloves"`.

use rea_view::{Value, numeral};

use super::edit::Note;
use super::values::{Speaker, cut, quoted};

/// The fields of a paragraph or a cell that hold what a person typed, and so may look like mixed formatting by chance.
const TYPED: [&str; 4] = ["text", "formula", "format", "result"];

/// One formatting field of a paragraph or a cell.
pub(super) struct Look {
    /// The value that most of the text has.
    main: Value,
    /// The words that have another value, in their quotes, each with that value.
    exceptions: Vec<(String, Value)>,
}

/// Whether the records of a kind are paragraphs, as those of a header or a footer are too.
pub(super) fn is_paragraph(kind: &str) -> bool {
    ["paragraphs", "header", "footer"].iter().any(|ending| kind.ends_with(ending))
}

/// Whether a field's value differs between the words of its paragraph or cell.
pub(super) fn is_mixed(kind: &str, field: &str, value: &Value) -> bool {
    (is_paragraph(kind) || kind == "cells") && !TYPED.contains(&field) && !Look::of(value).exceptions.is_empty()
}

fn parsed(text: &str) -> Value {
    match text {
        "null" | "false" => Value::Null,
        "true" => Value::Bool(true),
        _ => text.parse().map(Value::Int).ok().or(numeral(text).map(Value::Float)).unwrap_or(text.into()),
    }
}

impl Look {
    pub(super) fn of(value: &Value) -> Self {
        let Some((main, rest)) = value.as_str().and_then(|text| text.split_once("; ")) else {
            return Self { main: value.clone(), exceptions: Vec::new() };
        };
        let mut exceptions: Vec<(String, Value)> = Vec::new();
        for piece in rest.split("; ") {
            match (piece.split_once(" in \""), exceptions.last_mut()) {
                (Some((value, words)), _) => exceptions.push((format!("\"{words}"), parsed(value))),
                // The semicolon was among the quoted words.
                (None, Some((words, _))) => *words += &format!("; {piece}"),
                (None, None) => return Self { main: value.clone(), exceptions },
            }
        }
        Self { main: parsed(main), exceptions }
    }

    fn exception(&self, words: &str) -> Option<&Value> {
        self.exceptions.iter().find(|(known, _)| known == words).map(|(_, value)| value)
    }

    /// Describes the look, as in `bold in "Note"` or `size 12 pt, size 18 pt in "Note"`.
    pub(super) fn described(&self, speaker: Speaker<'_>, field: &str) -> String {
        let mut parts = Vec::new();
        if self.main != Value::Null {
            parts.push(speaker.field(field, &self.main));
        }
        parts.extend(self.described_exceptions(speaker, field));
        parts.join(", ")
    }

    fn described_exceptions(&self, speaker: Speaker<'_>, field: &str) -> Vec<String> {
        let describe = |(words, value): &(String, Value)| {
            let value = if *value == Value::Null { &Value::Bool(false) } else { value };
            format!("{} in {}", speaker.field(field, value), shortened(words))
        };
        self.exceptions.iter().map(describe).collect()
    }
}

/// Cuts off quoted words that are too many to name a place by.
fn shortened(words: &str) -> String {
    let start = cut(words.trim_matches('"'), 40);
    if start.ends_with('…') { quoted(&start) } else { words.to_owned() }
}

/// Says which words have another value of a formatting field. `text` is the new text of the paragraph or the cell.
pub(super) fn changes(speaker: Speaker<'_>, field: &str, old: &Look, new: &Look, text: &str) -> Vec<Note> {
    if old.main != new.main {
        let mut what = speaker.change(field, &old.main, &new.main);
        if !new.exceptions.is_empty() {
            what += &format!(", but {}", new.described_exceptions(speaker, field).join(", "));
        }
        return vec![Note::new(what)];
    }
    let mut notes = Vec::new();
    for (words, value) in &new.exceptions {
        let was = old.exception(words).unwrap_or(&old.main);
        if was != value {
            notes.push(Note::new(speaker.change(field, was, value)).within(&shortened(words)));
        }
    }
    for (words, was) in &old.exceptions {
        let bare = words[1..].rsplit_once('"').map_or("", |(bare, _)| bare);
        let is_in_longer_run = new.exceptions.iter().any(|(run, value)| value == was && run.contains(bare));
        if text.contains(bare) && new.exception(words).is_none() && !is_in_longer_run {
            notes.push(Note::new(speaker.change(field, was, &new.main)).within(&shortened(words)));
        }
    }
    notes
}
