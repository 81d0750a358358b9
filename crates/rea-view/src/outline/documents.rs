//! From the sheets and paragraphs of office documents to records.

use std::collections::{BTreeMap, BTreeSet};

use rea_core::text::BLANK;

use super::Record;
use super::build::{Builder, column_name};
use crate::Value;

/// The position of a cell in a sheet. Columns count from 0, and rows from 1.
#[derive(Clone, Copy, PartialEq)]
struct CellAddress {
    column: usize,
    row: u32,
}

impl CellAddress {
    /// Parses an address such as `B7`.
    fn parse(address: &str) -> Option<Self> {
        let (letters, digits) = address.split_at(address.find(|letter: char| !letter.is_ascii_uppercase())?);
        let column = letters.bytes().take(3).fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1);
        Some(Self { column: column.checked_sub(1)?, row: digits.parse().ok()? })
    }
}

struct CellRange {
    first: CellAddress,
    last: CellAddress,
}

impl CellRange {
    /// Parses a range such as `A1:B7`.
    fn parse(range: &Value) -> Option<Self> {
        let (first, last) = range.as_str()?.split_once(':')?;
        Some(Self { first: CellAddress::parse(first)?, last: CellAddress::parse(last)? })
    }

    fn contains(&self, cell: CellAddress) -> bool {
        (self.first.column..=self.last.column).contains(&cell.column)
            && (self.first.row..=self.last.row).contains(&cell.row)
    }
}

#[derive(Default)]
struct SheetRow<'a> {
    /// The row's height, style and other properties.
    settings: Option<&'a Value>,
    cells_by_column: BTreeMap<usize, &'a Value>,
}

/// Groups a sheet's cells by row number. Leaves out pivot tables' output, and empty cells that a merged cell hides.
fn rows_of(sheet: &Value) -> BTreeMap<u32, SheetRow<'_>> {
    let pivots = sheet.members_of("pivots").iter();
    let pivot_outputs = Vec::from_iter(pivots.filter_map(|pivot| CellRange::parse(pivot.get("at")?)));
    let merges = Vec::from_iter(sheet.members_of("merges").iter().filter_map(CellRange::parse));
    let mut rows: BTreeMap<u32, SheetRow<'_>> = BTreeMap::new();
    for (address, cell) in sheet.fields_of("cells") {
        let Some(address) = CellAddress::parse(address) else { continue };
        let is_empty = cell.get("type").and_then(Value::as_str) == Some("empty");
        let is_hidden = is_empty && merges.iter().any(|merge| merge.contains(address) && merge.first != address);
        if !is_hidden && !pivot_outputs.iter().any(|output| output.contains(address)) {
            rows.entry(address.row).or_default().cells_by_column.insert(address.column, cell);
        }
    }
    rows
}

/// Whether a cell's field, such as its font, has no visible effect while the cell is empty.
fn is_unseen(field: &str) -> bool {
    ["column", "font", "size", "color", "bold", "italic", "underline", "strike", "format", "align", "valign", "wrap"]
        .contains(&field)
}

/// Whether `part` is an empty paragraph, or a slide's placeholder that has not been filled.
fn is_blank(part: &Value) -> bool {
    let is_blank_text = |text: &Value| text.as_str().is_some_and(|text| text.trim_matches(BLANK).is_empty());
    (part.get("spans").is_some() || part.get("placeholder").is_some())
        && part.get("text").is_none_or(is_blank_text)
        && !part.fields().iter().any(|(key, value)| shows_without_text(key, value))
}

/// Whether a paragraph's field, such as a page break or a picture, is visible even if the paragraph has no text.
fn shows_without_text(key: &str, value: &Value) -> bool {
    key.contains("break")
        || ["in_table", "picture", "table", "chart", "list", "borders"].contains(&key)
        || (!value.members().is_empty() && !["spans", "tabs", "paragraphs", "other"].contains(&key))
}

impl Builder<'_> {
    /// Adds the members of a list in an office document as child records. Empty paragraphs only count towards `gap`.
    pub(super) fn parts(&mut self, owner: &mut Record, kind: &str, members: &[Value]) {
        let mut gap = 0;
        for member in members {
            let is_paragraph = member.get("spans").is_some();
            if is_blank(member) {
                gap += usize::from(is_paragraph);
            } else if is_paragraph {
                self.child(owner, kind, |builder, record| builder.paragraph(record, member, gap));
                gap = 0;
            } else if kind == "sheets" {
                self.child(owner, kind, |builder, record| builder.sheet(record, member));
            } else if kind == "tables" {
                self.child(owner, kind, |builder, record| builder.fields(record, "", member, &["after"]));
            } else {
                self.member(owner, kind, member);
            }
        }
    }

    fn paragraph(&mut self, record: &mut Record, paragraph: &Value, gap: usize) {
        self.fields(record, "", paragraph, &["spans", "style", "text"]);
        if let Some(text) = paragraph.get("text") {
            self.field(record, "text", &text.plain().trim_matches(BLANK).into());
        }
        self.span_formatting(record, paragraph);
        self.gap(record, gap);
    }

    /// Adds a field for each formatting property, such as `bold`, of the text spans in a paragraph or a cell.
    fn span_formatting(&mut self, record: &mut Record, owner: &Value) {
        let spans = owner.members_of("spans");
        let properties = BTreeSet::from_iter(spans.iter().flat_map(Value::fields).map(|(name, _)| &**name));
        for property in properties.into_iter().filter(|name| *name != "text") {
            let runs = runs_of(spans, property);
            match &runs[..] {
                [] => {}
                [(value, _)] => self.value(record, property, value),
                _ => self.field(record, property, &describe_runs(&runs).into()),
            }
        }
    }

    /// Adds a record for each row of a sheet. A row's constants are its fields, so a row that moves is still recognised.
    fn sheet(&mut self, record: &mut Record, sheet: &Value) {
        let mut rows = rows_of(sheet);
        for (name, settings) in sheet.fields_of("rows") {
            match name.parse() {
                Ok(number) => rows.entry(number).or_default().settings = Some(settings),
                Err(_) => self.value(record, &format!("rows/{name}"), settings),
            }
        }
        let mut last_filled_row = 0;
        for (number, row) in rows {
            self.child(record, "rows", |builder, record| {
                record.row = Some(number);
                builder.fields(record, "", row.settings.unwrap_or(&Value::Null), &[]);
                for (column, cell) in row.cells_by_column {
                    builder.cell(record, &column_name(column), cell);
                }
                let is_blank = record.children.iter().all(|cell| cell.get("blank").is_some())
                    && record.fields.iter().all(|(name, _)| is_unseen(name.trim_start_matches("style/")));
                builder.field(record, "blank", &Value::Bool(is_blank));
                builder.gap(record, number.saturating_sub(last_filled_row + 1) as usize);
                if !is_blank {
                    last_filled_row = number;
                }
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
            builder.span_formatting(record, cell);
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

/// Joins neighbouring spans that have the same value for `property`, and returns each value with its text. A span of
/// white space joins the run before it, whatever its value.
fn runs_of<'a>(spans: &'a [Value], property: &str) -> Vec<(&'a Value, String)> {
    let mut runs: Vec<(&Value, String)> = Vec::new();
    for span in spans {
        let value = span.get(property).unwrap_or(&Value::Null);
        let text = span.get("text").map(Value::plain).unwrap_or_default();
        let is_blank = text.trim_matches(BLANK).is_empty();
        match runs.last_mut() {
            Some((last, run)) if *last == value || is_blank => run.push_str(&text),
            _ if is_blank => {}
            _ => runs.push((value, text)),
        }
    }
    runs
}

/// Describes formatting that varies within a text: the main value and then the exceptions, as in `false; true in "your
/// own gloves"`. If the quoted words also occur earlier in the text, a number such as ` (2)` says which occurrence.
fn describe_runs(runs: &[(&Value, String)]) -> String {
    let main = main_value(runs);
    let mut description = main.plain();
    let mut text_before = String::new();
    for (value, text) in runs {
        if *value != main {
            let words = text.trim_matches(BLANK);
            description += &format!("; {} in \"{words}\"", value.plain());
            let earlier = text_before.matches(words).count();
            if earlier > 0 {
                description += &format!(" ({})", earlier + 1);
            }
        }
        text_before += text;
    }
    description
}

/// Returns the formatting value that covers the most characters. In a tie, the value that comes first wins.
fn main_value<'a>(runs: &[(&'a Value, String)]) -> &'a Value {
    let mut lengths: Vec<(&Value, usize)> = Vec::new();
    for (value, text) in runs {
        let length = text.trim_matches(BLANK).chars().count();
        match lengths.iter_mut().find(|(known, _)| known == value) {
            Some((_, sum)) => *sum += length,
            None => lengths.push((value, length)),
        }
    }
    lengths.into_iter().rev().max_by_key(|(_, length)| *length).map_or(&Value::Null, |(value, _)| value)
}
