//! What a person calls a sheet, a slide, a paragraph or any other part of a document.

use foldhash::HashMap;
use rea_view::Value;
use rea_view::outline::Record;

use super::looks::is_paragraph;
use super::values::{cut, quoted, singular};

/// A part is named by at most this many characters of its text.
const LONGEST_NAME: usize = 40;

/// The children of a record, each numbered among those of its kind.
pub(super) struct Siblings<'a> {
    owner: &'a Record,
    numbers: Vec<usize>,
    counts: HashMap<&'a str, usize>,
}

impl<'a> Siblings<'a> {
    pub(super) fn of(owner: &'a Record) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::default();
        let mut numbers = Vec::new();
        for child in &owner.children {
            // Blank paragraphs are no records, but a person counts them.
            let blank = child.get("gap").and_then(Value::as_f64).unwrap_or(0.0) as usize;
            let count = counts.entry(&child.kind).or_default();
            *count += blank + 1;
            numbers.push(*count);
        }
        Self { owner, numbers, counts }
    }

    /// The number of the child at index `at`, counted from 1 among those of its kind.
    pub(super) fn number(&self, at: usize) -> usize {
        self.numbers[at]
    }

    pub(super) fn count(&self, kind: &str) -> usize {
        self.counts.get(kind).copied().unwrap_or(0)
    }

    /// Names the child at index `at`, as in `slide 2 "Costs"`, `sheet "Sales"` or `title`.
    pub(super) fn name(&self, at: usize) -> String {
        let record = &self.owner.children[at];
        let kind = &*record.kind;
        let text = |field: &str| record.get(field).and_then(Value::as_str);
        let mut words = Vec::new();
        if kind == "master_shapes" {
            words.push("master's".to_owned());
        }
        if kind.ends_with("shapes")
            && let Some(sort) = text("placeholder").or(text("kind"))
        {
            words.push(sort.to_owned());
        } else {
            words.push(singular(kind));
            if ["slides", "pages"].contains(&kind) || kind != "sheets" && self.count(kind) > 1 {
                words.push(self.number(at).to_string());
            }
        }
        // A slide's name already has the text of its title, and a header or a footer is known without its text.
        let needs_text = text("placeholder") != Some("title") && (kind == "paragraphs" || !is_paragraph(kind));
        if needs_text && let Some(name) = text("name").or(text("title")).or(text("text")) {
            words.push(quoted(&cut(name.lines().next().unwrap_or_default(), LONGEST_NAME)));
        }
        words.join(" ")
    }
}
