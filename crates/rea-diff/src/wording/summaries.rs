//! Descriptions of the parts that were added to a document.

use rea_view::Value;
use rea_view::outline::Record;

use super::cells::FONT;
use super::grid::constants;
use super::looks::{Look, is_mixed, is_paragraph};
use super::nested;
use super::values::{LONGEST_LIST, Speaker, cut, quoted};
use crate::compared::Compared;

/// The formatting that makes words stand out.
const EMPHASIS: [&str; 4] = ["bold", "italic", "underline", "strike"];
/// The kinds of the rows of a table, in a text and in a slide's shape.
const TABLE_ROWS: [&str; 2] = ["rows", "table/rows"];

/// Whether any of a paragraph is bold, italic, underlined or struck out.
pub(super) fn stands_out(paragraph: &Record) -> bool {
    EMPHASIS.iter().any(|field| paragraph.get(field).is_some())
}

/// Whether a record is a row of a table. A sheet's rows have numbers, and a pivot table's are single values.
pub(super) fn is_table_row(record: &Record) -> bool {
    TABLE_ROWS.contains(&&*record.kind) && record.row.is_none() && nested::list_value(record).is_none()
}

/// The texts in a table's row, as in `Class | Fee`.
pub(super) fn table_row(row: &Record) -> String {
    let mut texts = Vec::new();
    for (column, value) in constants(row) {
        texts.resize(column - 1, String::new());
        texts.push(cut(&value.plain(), 40).replace('\n', " "));
    }
    if texts.is_empty() { "(empty)".into() } else { texts.join(" | ") }
}

/// What there is to say of an added record beyond its name. `after` is the text that comes before an added table.
pub(super) fn of(file: &Compared, record: &Record, after: Option<&str>) -> String {
    let speaker = Speaker { profile: file.profile, kind: &record.kind };
    let described = |skipped: &[&str]| speaker.value("", &nested::of_record(record, skipped));
    match &*record.kind {
        "sheets" | "pages" => String::new(),
        "slides" => described(&["title", "shapes", "master_shapes", "background"]),
        "tracked" => described(&["text"]),
        kind if is_paragraph(kind) => paragraph(file, record),
        _ if is_table_row(record) => table_row(record),
        _ if record.children.iter().any(|child| is_table_row(child)) => table(record, after),
        _ => described(&["name", "title", "paragraphs", "kind", "placeholder"]),
    }
}

fn paragraph(file: &Compared, record: &Record) -> String {
    let speaker = Speaker { profile: file.profile, kind: &record.kind };
    let mut text = quoted(record.get("text").and_then(Value::as_str).unwrap_or_default());
    let mut mixed = Vec::new();
    let mut skipped = vec!["text", "tabs"];
    for (field, value) in &record.fields {
        if is_mixed(&record.kind, field, value) {
            mixed.push(Look::of(value).described(speaker, field));
        } else if EMPHASIS.contains(&&**field) && *value == Value::Bool(true) {
            text += &format!(" {field}");
        } else if !FONT.contains(&&**field) || !file.census_after().is_usual("paragraphs", field, value) {
            continue;
        }
        skipped.push(field);
    }
    let rest = speaker.value("", &nested::of_record(record, &skipped));
    Vec::from_iter([text].into_iter().chain(mixed).chain([rest]).filter(|part| !part.is_empty())).join(", ")
}

fn table(record: &Record, after: Option<&str>) -> String {
    let rows = Vec::from_iter(record.children.iter().filter(|child| is_table_row(child)));
    let widths = record.get("widths").or(record.get("table/widths"));
    let last_filled = rows.iter().filter_map(|row| Some(constants(row).last()?.0)).max();
    let columns = widths.map(|widths| widths.plain().split(',').count()).max(last_filled).unwrap_or(0);
    let after = after.map(|text| format!(" after {}", quoted(text))).unwrap_or_default();
    let texts = Vec::from_iter(rows.iter().map(|row| table_row(row))).join("; ");
    format!("{} rows of {columns} columns{after}: {}", rows.len(), cut(&texts, LONGEST_LIST))
}
