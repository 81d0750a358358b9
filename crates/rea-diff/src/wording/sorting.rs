//! The rows of a sheet in another order. A sort is told as a sort, with its keys.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rea_view::Value;
use rea_view::outline::Record;

use super::edit::Note;
use super::grid::{column_name, column_number, column_of};
use super::tree::Branch;
use super::values::quoted;

/// A sort is described by at most this many columns.
const MOST_KEYS: usize = 3;
/// Up to this many moved rows are told one by one.
const MOST_MOVES: usize = 3;

/// What each cell of a row shows, by the number of its column.
type Shown<'a> = BTreeMap<usize, &'a Value>;

/// Says how the order of a sheet's rows changed, if it did.
pub(super) fn changes(sheet: Branch<'_>) -> Vec<Note> {
    let moved = Vec::from_iter(sheet.children().filter(|child| child.record().row.is_some() && child.is_moved()));
    if moved.is_empty() {
        return Vec::new();
    }
    let displaced = displaced_rows(sheet);
    let (Some(&first), Some(&last)) = (displaced.first(), displaced.last()) else { return Vec::new() };
    // Two rows that changed places are in the order of nearly any column.
    let keys = if displaced.len() > 2 { sort_keys(sheet.record(), first..=last) } else { Vec::new() };
    let is_edited = |row: Branch<'_>| {
        row.record().row.is_some_and(|number| (first..=last).contains(&number))
            && row.changed_fields().into_iter().any(|field| column_number(field).is_some())
    };
    let are_whole = !sheet.children().any(is_edited);
    if !keys.is_empty() {
        let manner = if are_whole { ", each kept whole," } else { "" };
        return vec![Note::new(format!("rows {first} to {last} are sorted{manner} by {}", keys.join(", then ")))];
    }
    if moved.len() > MOST_MOVES {
        let rows = if are_whole { "whole rows" } else { "rows" };
        return vec![Note::new(format!("{} {rows} between {first} and {last} are in another order", displaced.len()))];
    }
    let tell =
        |row: Branch<'_>| Some(Note::new(format!("moved row {} to row {}", row.before()?.row?, row.after()?.row?)));
    moved.into_iter().filter_map(tell).collect()
}

/// The new numbers of the rows that have another rank among the rows that are in both states.
fn displaced_rows(sheet: Branch<'_>) -> Vec<u32> {
    let paired = sheet.node().sources.iter().zip(&sheet.record().children);
    let rows = Vec::from_iter(paired.filter_map(|(source, child)| Some((source.as_ref()?.0, child.row?))));
    let mut old_order = Vec::from_iter(rows.iter().map(|(from, _)| *from));
    old_order.sort_unstable();
    rows.iter().zip(old_order).filter(|((from, _), in_order)| from != in_order).map(|((_, row), _)| *row).collect()
}

fn shown(row: &Record) -> Shown<'_> {
    row.children.iter().filter_map(|cell| column_of(cell).zip(cell.get("result"))).collect()
}

/// How two neighbouring rows are ordered in a column. An empty cell below a filled one is a tie, as a sort puts it last.
fn order(pair: &[Shown<'_>], column: usize) -> Ordering {
    let Some(lower) = pair[1].get(&column) else { return Ordering::Equal };
    let upper = pair[0].get(&column).copied().unwrap_or(&Value::Null);
    match upper.as_f64().zip(lower.as_f64()) {
        Some((upper, lower)) => upper.total_cmp(&lower),
        None => upper.plain().to_lowercase().cmp(&lower.plain().to_lowercase()),
    }
}

/// Names the columns by which the rows in `span` are in order, the most significant first.
fn sort_keys(sheet: &Record, span: RangeInclusive<u32>) -> Vec<String> {
    let in_span = sheet.children.iter().filter(|child| child.row.is_some_and(|row| span.contains(&row)));
    let rows = Vec::from_iter(in_span.map(|row| shown(row)));
    let top_row = sheet.children.iter().find(|child| child.row.is_some_and(|row| row < *span.start()));
    let headings = top_row.map(|row| shown(row)).unwrap_or_default();
    let mut tied = Vec::from_iter(rows.windows(2));
    let mut keys = Vec::new();
    while !tied.is_empty() && keys.len() < MOST_KEYS {
        let steady = rows[0].keys().find_map(|&column| {
            let ways = BTreeSet::from_iter(tied.iter().map(|pair| order(pair, column)).filter(|way| way.is_ne()));
            (ways.len() == 1).then(|| (column, ways.contains(&Ordering::Less)))
        });
        let Some((column, is_rising)) = steady else { break };
        let heading = headings.get(&column).map(|text| format!(" ({})", quoted(&text.plain()))).unwrap_or_default();
        let direction = if is_rising { "ascending" } else { "descending" };
        keys.push(format!("column {}{heading} {direction}", column_name(column)));
        tied.retain(|pair| order(pair, column).is_eq());
    }
    keys
}
