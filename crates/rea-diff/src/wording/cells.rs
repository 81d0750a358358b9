//! The changes to the cells of one sheet. What happened alike to many cells is told once, for their range.

use foldhash::HashMap;
use rea_view::Value;
use rea_view::outline::Record;

use super::edit::{Importance, Note};
use super::fields;
use super::grid::{Address, column_of, ranges, relative};
use super::tree::Branch;
use super::values::{are_long, around_the_difference, quoted};
use crate::census::Census;
use crate::text::words::some_of;

/// The results of this many formulas in a range are shown. The others are counted.
const MOST_RESULTS: usize = 3;
/// The fields that give a cell's place and content, or that are worked out from its other fields.
const NOT_FORMATTING: [&str; 4] = ["column", "formula", "result", "blank"];
/// The formatting that every cell and paragraph has. In a new one it is told only if it is unusual in the file.
pub(super) const FONT: [&str; 3] = ["color", "font", "size"];

/// One change, and the cells to which it was made.
struct Group {
    note: Note,
    cells: Vec<Address>,
    /// For a new formula, what it gives in each cell.
    results: Vec<String>,
}

/// Gathers the changes to a sheet's cells.
pub(super) struct CellChanges<'a> {
    /// Tells which font is the usual one.
    census: &'a Census,
    groups: Vec<Group>,
    /// Each group's index, by what its cells have in common.
    by_key: HashMap<String, usize>,
    /// The cells whose formula stayed and gives another result, each with its old and new result in words.
    recomputed: Vec<(Address, String)>,
}

fn formula(cell: Option<&Record>) -> Option<&str> {
    cell?.get("formula")?.as_str()
}

fn result(cell: Option<&Record>) -> &Value {
    cell.and_then(|cell| cell.get("result")).unwrap_or(&Value::Null)
}

/// What a cell shows. A date or a time is a text in an outline, but has a number format, and is not quoted.
pub(super) fn shown(cell: Option<&Record>) -> String {
    match result(cell) {
        Value::Null => "nothing".into(),
        Value::Text(text) if cell.is_some_and(|cell| cell.get("format").is_none()) => quoted(text),
        value => value.plain(),
    }
}

/// What was typed into a cell: its formula, or else its value.
fn typed(cell: Option<&Record>) -> String {
    formula(cell).map_or_else(|| shown(cell), |formula| format!("={formula}"))
}

/// What was typed into a cell, uncut, in a form that is equal for all the cells that a formula was filled down into.
fn content_key(cell: Option<&Record>, row: u32) -> String {
    formula(cell).map_or_else(|| result(cell).to_string(), |formula| format!("={}", relative(formula, row)))
}

impl<'a> CellChanges<'a> {
    pub(super) fn new(census: &'a Census) -> Self {
        Self { census, groups: Vec::new(), by_key: HashMap::default(), recomputed: Vec::new() }
    }

    /// Adds the changes to a cell whose row had the number `old_row` and has the number `row`.
    pub(super) fn add(&mut self, cell: Branch<'_>, old_row: u32, row: u32) {
        let Some(column) = column_of(cell.record()) else { return };
        let address = Address { column, row };
        let (old, new) = (cell.before(), cell.after());
        let (old_key, new_key) = (content_key(old, old_row), content_key(new, row));
        // An app rewrites the references in a formula when its row moves. That is still the same formula.
        let is_same_formula = formula(new).is_some() && (formula(old) == formula(new) || old_key == new_key);
        if is_same_formula && result(old) != result(new) {
            self.recomputed.push((address, format!("{} → {}", shown(old), shown(new))));
        } else if !is_same_formula && old_key != new_key {
            let what = if formula(old).or(formula(new)).is_none() && are_long(result(old), result(new)) {
                around_the_difference(&result(old).plain(), &result(new).plain())
            } else {
                format!("{} → {}", typed(old), typed(new))
            };
            let group = self.join(format!("{old_key} → {new_key}"), Note::new(what), address);
            if formula(new).is_some() && *result(new) != Value::Null {
                group.results.push(shown(new));
            }
        }
        self.add_formatting(cell, address);
    }

    /// Adds the changes to a cell's formatting, and leaves out those to its content.
    pub(super) fn add_formatting(&mut self, cell: Branch<'_>, address: Address) {
        let is_on_one_side = cell.before().is_none() || cell.after().is_none();
        let is_usual_font = |field: &str| {
            FONT.contains(&field)
                && cell.record().get(field).is_some_and(|value| self.census.is_usual(cell.kind(), field, value))
        };
        let mut formatting = cell.changed_fields();
        formatting.retain(|field| !NOT_FORMATTING.contains(field));
        if is_on_one_side {
            formatting.retain(|field| !is_usual_font(field));
        }
        for note in fields::changes(cell, &formatting) {
            self.join(note.words(), note, address);
        }
    }

    /// Puts a cell in the group with `key`. If there is no such group yet, `note` gives the words for a new one.
    fn join(&mut self, key: String, note: Note, address: Address) -> &mut Group {
        let at = *self.by_key.entry(key).or_insert(self.groups.len());
        if at == self.groups.len() {
            self.groups.push(Group { note, cells: Vec::new(), results: Vec::new() });
        }
        self.groups[at].cells.push(address);
        &mut self.groups[at]
    }

    pub(super) fn into_notes(self) -> Vec<Note> {
        let mut notes = Vec::new();
        for Group { mut note, cells, results } in self.groups {
            if cells.len() > 1 && note.what.contains("→ =") {
                note.what += ", and likewise for each row";
            }
            if !results.is_empty() {
                note.what += &format!(", which gives {}", some_of(results.into_iter(), MOST_RESULTS));
            }
            notes.push(note.within(&ranges(cells)));
        }
        if !self.recomputed.is_empty() {
            let mut recomputed = self.recomputed;
            recomputed.sort();
            let (cells, results): (Vec<_>, Vec<_>) = recomputed.into_iter().unzip();
            let subject = if cells.len() == 1 { "the formula's result" } else { "the formulas' results" };
            let what = format!("{subject}: {}", some_of(results.into_iter(), MOST_RESULTS));
            notes.push(Note { place: vec![ranges(cells)], what, importance: Importance::SideEffect });
        }
        notes
    }
}
