//! From the sheets and paragraphs of office documents to records.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Record;
use super::build::{Builder, letters};
use super::markup::BLANK;
use crate::Value;

/// A column, counted from 0, and a row.
type Place = (usize, u32);

/// The place of an address such as `B7`.
fn place_of(address: &str) -> Option<Place> {
    let (name, row) = address.split_at(address.find(|letter: char| !letter.is_ascii_uppercase())?);
    let column = name.bytes().take(3).fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1);
    Some((column.checked_sub(1)?, row.parse().ok()?))
}

/// The places of the two ends of a range.
fn corners(range: &Value) -> Option<(Place, Place)> {
    let (first, last) = range.as_str()?.split_once(':')?;
    place_of(first).zip(place_of(last))
}

/// Whether a field of a cell shows nothing while the cell is empty.
fn is_unseen(field: &str) -> bool {
    ["column", "font", "size", "color", "bold", "italic", "underline", "strike", "format", "align", "valign", "wrap"]
        .contains(&field)
}

/// Whether a paragraph only makes room, or a placeholder only waits to be filled.
fn is_blank(part: &Value) -> bool {
    let is_text = |it: &Value| it.as_str().is_some_and(|text| text.trim_matches(BLANK).is_empty());
    let holds_more = |(key, value): &(Arc<str>, Value)| {
        key.contains("break")
            || ["in_table", "picture", "table", "chart", "list", "borders"].contains(&&**key)
            || !value.members().is_empty() && !["spans", "tabs", "paragraphs", "other"].contains(&&**key)
    };
    (part.get("spans").is_some() || part.get("placeholder").is_some())
        && part.get("text").is_none_or(is_text)
        && !part.fields().iter().any(holds_more)
}

impl Builder<'_> {
    /// The members of any list in a document.
    pub(super) fn parts(&mut self, owner: &mut Record, kind: &str, members: &[Value]) {
        let mut gap = 0;
        for member in members {
            if is_blank(member) {
                gap += usize::from(member.get("spans").is_some());
            } else if member.get("spans").is_some() {
                self.child(owner, kind, |builder, record| {
                    builder.fields(record, "", member, &["spans", "style", "text"]);
                    builder.field(
                        record,
                        "text",
                        &member.get("text").map(|it| it.plain().trim_matches(BLANK).to_owned()).into(),
                    );
                    builder.looks(record, member);
                    builder.gap(record, std::mem::take(&mut gap));
                });
            } else if kind == "sheets" {
                self.child(owner, kind, |builder, record| builder.sheet(record, member));
            } else if kind == "tables" {
                self.child(owner, kind, |builder, record| builder.fields(record, "", member, &["after"]));
            } else {
                self.member(owner, kind, member);
            }
        }
    }

    /// A field for each look of the spans: its value, or where they differ its main value and the words that have others.
    fn looks(&mut self, record: &mut Record, owner: &Value) {
        let spans = owner.get("spans").map_or(&[][..], Value::members);
        let names = BTreeSet::from_iter(spans.iter().flat_map(Value::fields).map(|(name, _)| &**name));
        for name in names.into_iter().filter(|name| *name != "text") {
            let mut runs: Vec<(&Value, String)> = Vec::new();
            for span in spans {
                let (look, text) = (span.get(name).unwrap_or(&Value::Null), span.get("text").map(Value::plain));
                let text = text.unwrap_or_default();
                match runs.last_mut() {
                    Some((last, run)) if *last == look || text.trim_matches(BLANK).is_empty() => run.push_str(&text),
                    _ if text.trim_matches(BLANK).is_empty() => {}
                    _ => runs.push((look, text)),
                }
            }
            match &runs[..] {
                [] => {}
                [(look, _)] => self.value(record, name, look),
                _ => self.field(record, name, &mixed(&runs).into()),
            }
        }
    }

    /// Each row is a record with its constants as fields, so that it is the same record wherever it is moved.
    fn sheet(&mut self, record: &mut Record, sheet: &Value) {
        let entries = |key: &str| sheet.get(key).map_or(&[][..], Value::fields);
        let pivots = sheet.get("pivots").map_or(&[][..], Value::members);
        let outputs = Vec::from_iter(pivots.iter().filter_map(|pivot| corners(pivot.get("at")?)));
        let merges = sheet.get("merges").map_or(&[][..], Value::members);
        let merged = Vec::from_iter(merges.iter().filter_map(corners));
        let mut rows: BTreeMap<u32, (Option<&Value>, BTreeMap<usize, &Value>)> = BTreeMap::new();
        for ((column, row), cell) in entries("cells").iter().filter_map(|(at, cell)| Some((place_of(at)?, cell))) {
            let is_in = |(a, b): &(Place, Place)| (a.0..=b.0).contains(&column) && (a.1..=b.1).contains(&row);
            // An empty cell that a merge covers shows nothing, however it looks.
            let is_empty = cell.get("type").and_then(Value::as_str) == Some("empty");
            let is_covered = is_empty && merged.iter().any(|area| is_in(area) && area.0 != (column, row));
            if !is_covered && !outputs.iter().any(is_in) {
                rows.entry(row).or_default().1.insert(column, cell);
            }
        }
        for (name, settings) in entries("rows") {
            match name.parse() {
                Ok(row) => rows.entry(row).or_default().0 = Some(settings),
                Err(_) => self.value(record, &format!("rows/{name}"), settings),
            }
        }
        let mut previous = 0;
        for (row, (settings, cells)) in rows {
            self.child(record, "rows", |builder, record| {
                record.row = Some(row);
                builder.fields(record, "", settings.unwrap_or(&Value::Null), &[]);
                cells.into_iter().for_each(|(column, cell)| builder.cell(record, &letters(column), cell));
                let is_blank = record.children.iter().all(|cell| cell.get("blank").is_some())
                    && record.fields.iter().all(|(name, _)| is_unseen(name.trim_start_matches("style/")));
                builder.field(record, "blank", &Value::Bool(is_blank));
                builder.gap(record, row.saturating_sub(previous + 1) as usize);
                previous = if is_blank { previous } else { row };
            });
        }
        self.fields(record, "", sheet, &["cells", "rows"]);
    }

    fn cell(&mut self, row: &mut Record, column: &str, cell: &Value) {
        let field = |name: &str| cell.get(name).unwrap_or(&Value::Null);
        let is_computed = field("formula").as_str().is_some();
        if !is_computed {
            self.field(row, column, field("value"));
        }
        self.child(row, "cells", |builder, record| {
            builder.fields(record, "", cell, &["type", "value", "format", "style", "spans"]);
            builder.fields(record, "", field("style"), &[]);
            builder.looks(record, cell);
            builder.field(record, "column", &column.into());
            builder.field(record, "result", field("value"));
            // A number format does nothing to text.
            if field("type").as_str() != Some("text") && field("format").as_str() != Some("General") {
                builder.field(record, "format", field("format"));
            }
            let is_blank = record.fields.iter().all(|(name, _)| is_unseen(name));
            builder.field(record, "blank", &Value::Bool(is_blank));
        });
    }
}

/// As in `false; true in "your own gloves"`. Words that the text has had before say which time is meant.
fn mixed(runs: &[(&Value, String)]) -> String {
    let mut lengths: Vec<(&Value, usize)> = Vec::new();
    for (look, text) in runs {
        let length = text.trim_matches(BLANK).chars().count();
        match lengths.iter_mut().find(|(known, _)| known == look) {
            Some((_, sum)) => *sum += length,
            None => lengths.push((look, length)),
        }
    }
    let main = lengths.iter().rev().max_by_key(|(_, length)| *length).map_or(&Value::Null, |(look, _)| look);
    let (mut told, mut before) = (main.plain(), String::new());
    for (look, text) in runs {
        let words = text.trim_matches(BLANK);
        if *look != main {
            told += &format!("; {} in \"{words}\"", look.plain());
            let earlier = before.matches(words).count();
            told.extend((earlier > 0).then(|| format!(" ({})", earlier + 1)));
        }
        before += text;
    }
    told
}
