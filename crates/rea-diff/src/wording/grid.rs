//! The addresses of cells: columns, ranges, and the references in a formula.

use std::sync::LazyLock;

use rea_view::Value;
use rea_view::outline::Record;
use regex_lite::{Captures, Regex};

use super::values::cut;

/// A list of ranges is cut off after this many characters.
const LONGEST_RANGES: usize = 120;

/// A quoted text, or a column with a row that has no `$` and the bracket or `!` that makes it a name after all.
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""[^"]*"|'[^']*'|\b([A-Z]{1,3})(\d+)\b([(!]?)"#).expect("it is well formed"));

/// Where a cell is. Addresses sort column by column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    /// The column, counted from 1.
    pub(super) column: usize,
    pub(super) row: u32,
}

impl Address {
    fn name(self) -> String {
        format!("{}{}", column_name(self.column), self.row)
    }
}

/// The number of a column such as `AB`, counted from 1. Returns `None` if `name` is not a column's.
pub(super) fn column_number(name: &str) -> Option<usize> {
    let is_column = (1..=3).contains(&name.len()) && name.bytes().all(|letter| letter.is_ascii_uppercase());
    is_column.then(|| name.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1))
}

/// The letters of a column, counted from 1.
pub(super) fn column_name(number: usize) -> String {
    let Some(index) = number.checked_sub(1) else { return String::new() };
    format!("{}{}", column_name(index / 26), char::from(b'A' + (index % 26) as u8))
}

/// The number of the column that a sheet's cell is in.
pub(super) fn column_of(cell: &Record) -> Option<usize> {
    column_number(cell.get("column")?.as_str()?)
}

/// The values that were typed into a row, each with the number of its column, from left to right.
pub(super) fn constants(row: &Record) -> Vec<(usize, &Value)> {
    let mut found = Vec::from_iter(row.fields.iter().filter_map(|(name, value)| Some((column_number(name)?, value))));
    found.sort_by_key(|(column, _)| *column);
    found
}

/// Names cells as ranges, as in `A1:B3 D7`.
pub(super) fn ranges(mut cells: Vec<Address>) -> String {
    cells.sort();
    let strips = cells.chunk_by(|a, b| a.column == b.column && a.row + 1 == b.row);
    let strips = Vec::from_iter(strips.map(|strip| (strip[0], strip[strip.len() - 1])));
    let blocks = strips.chunk_by(|(top, bottom), (next_top, next_bottom)| {
        top.row == next_top.row && bottom.row == next_bottom.row && top.column + 1 == next_top.column
    });
    let names = blocks.map(|block| {
        let first = block[0].0;
        let last = block[block.len() - 1].1;
        if first == last { first.name() } else { format!("{}:{}", first.name(), last.name()) }
    });
    cut(&Vec::from_iter(names).join(" "), LONGEST_RANGES)
}

/// A formula with its relative rows counted from `row`, so that it reads the same wherever it is filled down or moved.
pub(super) fn relative(formula: &str, row: u32) -> String {
    let offset = |found: &Captures<'_>| match found.get(2).and_then(|digits| digits.as_str().parse::<i64>().ok()) {
        Some(target) if found[3].is_empty() => format!("{}[{}]", &found[1], target - i64::from(row)),
        _ => found[0].to_owned(),
    };
    REFERENCE.replace_all(formula, offset).into_owned()
}
