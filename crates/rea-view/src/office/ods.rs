//! The cells of an OpenDocument spreadsheet, with formulas and number formats spelled as in a workbook.

use super::odf::{Styles, apply};
use super::{Look, Parts, Spans, address, all, attribute, below, cell, child, count, local, sheet};
use crate::meaning::decimal;
use crate::reader::Reader;
use crate::{Error, Value};

/// What one cell is charged against the size limit: a repeated cell costs nothing in the file.
const CELL_BYTES: u64 = 256;

pub(super) fn sheets(reader: &mut Reader<'_>, parts: &Parts<'_>, content: &Value) -> Result<Value, Error> {
    let styles = Styles::of(parts, content);
    let read = |table| Ok(sheet(attribute(table, "name").unwrap_or_default(), cells(reader, &styles, table)?));
    all(child(child(Some(content), "body"), "spreadsheet"), "table").map(read).collect()
}

fn cells(reader: &mut Reader<'_>, styles: &Styles<'_>, table: &Value) -> Result<Vec<(String, Value)>, Error> {
    let repeats = |element: &Value, name| count(element, name).unwrap_or(1);
    let (mut columns, mut rows, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    below(table, &["table-column"], &["table-row"], &mut columns);
    below(table, &["table-row"], &["table-row"], &mut rows);
    let column_style = |number: usize| {
        let mut end = 0;
        let covers = |column: &&&Value| {
            end += repeats(column, "number-columns-repeated");
            number <= end
        };
        attribute(columns.iter().find(covers)?, "default-cell-style-name")
    };
    let mut top = 1;
    for row in rows {
        let (height, mut left) = (repeats(row, "number-rows-repeated"), 1);
        for found in row.children().iter().filter(|it| matches!(local(it), "table-cell" | "covered-table-cell")) {
            let width = repeats(found, "number-columns-repeated");
            if attribute(found, "value-type").or(attribute(found, "formula")).is_some() {
                reader.spend((height as u64 * width as u64).saturating_mul(CELL_BYTES))?;
                for column in left..left + width {
                    let value =
                        read_cell(reader, styles, found, attribute(found, "style-name").or(column_style(column)))?;
                    cells.extend((top..top + height).map(|row| (address(column, row), value.clone())));
                }
            }
            left += width;
        }
        top += height;
    }
    Ok(cells)
}

fn read_cell(reader: &mut Reader<'_>, styles: &Styles<'_>, found: &Value, style: Option<&str>) -> Result<Value, Error> {
    let (kind, value) = match attribute(found, "value-type") {
        Some("float" | "percentage" | "currency") => ("number", attribute(found, "value").and_then(decimal).into()),
        Some("date") => ("date", attribute(found, "date-value").into()),
        Some("time") => ("time", attribute(found, "time-value").into()),
        Some("boolean") => ("boolean", Value::Bool(attribute(found, "boolean-value") == Some("true"))),
        _ => {
            let line = |paragraph| {
                let mut spans = Spans::default();
                styles.read(reader, paragraph, &Look::new(), &mut spans).map(|()| spans.text())
            };
            ("text", all(Some(found), "p").map(line).collect::<Result<Vec<_>, _>>()?.join("\n").into())
        }
    };
    let chain = styles.chain(style);
    let mut look = Look::new();
    chain.iter().for_each(|style| apply(&mut look, style));
    let data_style = styles.get(chain.iter().rev().find_map(|style| attribute(style, "data-style-name")));
    let format: String = data_style.map_or(&[][..], |(style, _)| style.children()).iter().map(format_part).collect();
    let format = if format.is_empty() { "General" } else { &format };
    Ok(cell(kind, value, attribute(found, "formula").map(formula), format, &look))
}

/// `of:=SUM([.C2:.C6];[$Other.A1])` becomes `SUM(C2:C6,Other!A1)`.
fn formula(written: &str) -> String {
    let (mut plain, mut quoted, mut reference) = (String::new(), false, None::<String>);
    let written = written.split_once('=').map_or(written, |(_, rest)| rest);
    for (at, letter) in written.char_indices() {
        match (&mut reference, letter) {
            (Some(range), ']') => {
                let end = |end: &str| match end.rsplit_once('.') {
                    Some(("", cell)) => cell.to_owned(),
                    Some((sheet, cell)) => format!("{}!{cell}", sheet.trim_start_matches('$')),
                    None => end.to_owned(),
                };
                plain += &range.split(':').map(end).collect::<Vec<_>>().join(":");
                reference = None;
            }
            (Some(range), _) => range.push(letter),
            (None, '[') if !quoted && written[at..].contains(']') => reference = Some(String::new()),
            (None, ';') if !quoted => plain.push(','),
            (None, _) => {
                quoted ^= letter == '"';
                plain.push(letter);
            }
        }
    }
    plain
}

fn format_part(part: &Value) -> String {
    let by_length =
        |long: &str, short: &str| if attribute(part, "style") == Some("long") { long } else { short }.to_owned();
    match local(part) {
        "number" => match count(part, "decimal-places") {
            None => "General".into(),
            Some(places) => {
                let whole = if attribute(part, "grouping") == Some("true") { "#,##0" } else { "0" };
                format!("{whole}{}{}", if places > 0 { "." } else { "" }, "0".repeat(places.min(30)))
            }
        },
        "scientific-number" => "0.00E+00".into(),
        "text" | "currency-symbol" => part.text().unwrap_or_default(),
        "text-content" => "@".into(),
        "year" => by_length("yyyy", "yy"),
        "month" if attribute(part, "textual") == Some("true") => by_length("mmmm", "mmm"),
        "month" | "minutes" => by_length("mm", "m"),
        "day" => by_length("dd", "d"),
        "day-of-week" => by_length("dddd", "ddd"),
        "hours" => by_length("hh", "h"),
        "seconds" => by_length("ss", "s"),
        "am-pm" => "AM/PM".into(),
        _ => String::new(),
    }
}
