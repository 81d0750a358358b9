//! The changes to the rows of one sheet, and to the cells in them.

use std::sync::Arc;

use rea_view::Value;
use rea_view::outline::Record;

use super::cells::{CellChanges, shown};
use super::edit::Note;
use super::grid::{Address, column_name, column_number, column_of, constants};
use super::tree::{Branch, Tree};
use super::values::{LONGEST_LIST, cut};
use super::{fields, sorting};
use crate::census::Census;
use crate::compared::Compared;

/// Words the changes to a sheet's rows. `census` tells which font is the usual one.
pub(super) fn changes(sheet: Branch<'_>, census: &Census) -> Vec<Note> {
    let mut notes = sorting::changes(sheet);
    let mut cells = CellChanges::new(census);
    let shifts = Shifts::of(sheet);
    for row in sheet.children() {
        let Some(number) = row.record().row else { continue };
        if let (Some(old), Some(new)) = (row.before(), row.after()) {
            let old_number = old.row.unwrap_or(number);
            notes.extend(settings(row, number));
            // The gap above a row also changes when a row in that gap is filled or emptied, but then the row stays put.
            if old_number != number && !row.is_moved() && row.changed_fields().contains(&"gap") {
                let [was, is] = [old, new].map(|side| side.get("gap").map_or("0".into(), Value::plain));
                notes.push(Note::new(format!("blank rows above: {was} → {is}")).within(&format!("row {number}")));
            }
            for cell in row.children() {
                cells.add(cell, old_number, number);
            }
            continue;
        }
        let is_added = row.after().is_some();
        let is_whole = constants(row.record()).len() > 1 || shifts.moves_others(number, is_added);
        if is_whole {
            notes.push(Note::new(whole_row(row.record(), number, is_added)));
        }
        if is_added || !is_whole {
            notes.extend(settings(row, number));
            add_each_cell(&mut cells, row, number, is_whole);
        }
    }
    notes.extend(cells.into_notes());
    notes
}

/// Words the changes to a row's own settings, such as its height.
fn settings(row: Branch<'_>, number: u32) -> Vec<Note> {
    let mut changed = row.changed_fields();
    changed.retain(|field| column_number(field).is_none() && !["gap", "blank"].contains(field));
    fields::changes(row, &changed).into_iter().map(|note| note.within(&format!("row {number}"))).collect()
}

/// Words a row that was added or removed, as in `added row 5: A "Ely", B 3`.
fn whole_row(row: &Record, number: u32, is_added: bool) -> String {
    // The formulas of an added row are told with those of the other rows.
    let is_listed = |cell: &&Arc<Record>| cell.get("result").is_some() && !(is_added && cell.get("formula").is_some());
    let describe = |cell: &Arc<Record>| Some(format!("{} {}", column_name(column_of(cell)?), shown(Some(cell))));
    let values = Vec::from_iter(row.children.iter().filter(is_listed).filter_map(describe)).join(", ");
    let verb = if is_added { "added" } else { "removed" };
    if values.is_empty() {
        return format!("{verb} row {number}");
    }
    format!("{verb} row {number}: {}", cut(&values, LONGEST_LIST))
}

/// Adds the cells of a row that is in only one state. With `are_constants_told`, their typed values are left out.
fn add_each_cell(cells: &mut CellChanges<'_>, row: Branch<'_>, number: u32, are_constants_told: bool) {
    // Such a row has no nodes for its cells. Comparing it with an empty row makes them.
    let [old, new] = [row.node().before(), row.node().after()].map(|side| side.cloned().unwrap_or_default());
    let compared = Compared::new(row.file().source.clone(), Some(old), new);
    let tree = Tree::of(&compared);
    for cell in tree.root().children() {
        if !are_constants_told || cell.record().get("formula").is_some() {
            cells.add(cell, number, number);
        } else if let Some(column) = column_of(cell.record()) {
            cells.add_formatting(cell, Address { column, row: number });
        }
    }
}

/// The old and the new number of each row that is in both states and kept its order, from the top down.
struct Shifts(Vec<(u32, u32)>);

impl Shifts {
    fn of(sheet: Branch<'_>) -> Self {
        let numbers = |(source, row): (&Option<(usize, bool)>, &Arc<Record>)| {
            let (from, _) = source.filter(|(_, is_in_order)| *is_in_order)?;
            sheet.before()?.children[from].row.zip(row.row)
        };
        Self(sheet.node().sources.iter().zip(&sheet.record().children).filter_map(numbers).collect())
    }

    /// Whether a row was inserted or deleted, which moves the rows below it, rather than only filled or emptied.
    fn moves_others(&self, number: u32, is_added: bool) -> bool {
        let next = self.0.partition_point(|(old, new)| number > if is_added { *new } else { *old });
        let shift = |(old, new): &(u32, u32)| i64::from(*new) - i64::from(*old);
        let shift_above = self.0[..next].last().map_or(0, shift);
        self.0.get(next).is_some_and(|below| shift(below) != shift_above)
    }
}
