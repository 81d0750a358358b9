//! CSV and TSV in the first version of the views, with the delimiter that gives the steadiest number of columns.

use std::collections::BTreeMap;

use crate::Value;

/// In order of preference: a file with semicolons often has commas inside its numbers.
const DELIMITERS: [u8; 4] = *b"\t;,|";
const ROWS_SAMPLED: usize = 100;

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    // Flexible rows of valid UTF-8, read from memory, cannot fail.
    reader.into_records().flatten()
}

/// How many rows share the most common width above one, and that width.
fn steadiness(text: &str, delimiter: u8) -> Option<(usize, usize)> {
    let mut widths = BTreeMap::new();
    let mut total = 0;
    for row in rows(text, delimiter).take(ROWS_SAMPLED) {
        *widths.entry(row.len()).or_insert(0) += 1;
        total += 1;
    }
    let best = widths.into_iter().filter(|(width, _)| *width > 1).map(|(width, count)| (count, width)).max();
    best.filter(|(count, _)| count * 2 >= total)
}

pub(crate) fn view(name: &str, text: &str) -> Value {
    // Excel names the delimiter in a first line of this form.
    let (text, delimiter) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] if DELIMITERS.contains(delimiter) => {
            (&text[6..], *delimiter)
        }
        _ if super::extension(name) == "tsv" => (text, b'\t'),
        _ => {
            let scored =
                DELIMITERS.iter().rev().filter_map(|delimiter| Some((steadiness(text, *delimiter)?, *delimiter)));
            (text, scored.max_by_key(|(score, _)| *score).map_or(b',', |(_, delimiter)| delimiter))
        }
    };
    Value::map([("rows", rows(text, delimiter).map(|row| row.iter().collect::<Value>()).collect())])
}
