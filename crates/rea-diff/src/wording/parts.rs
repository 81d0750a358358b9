//! Going down a document's changed parts: its sheets, slides, pages and paragraphs, and what they hold.

use std::sync::Arc;

use rea_view::Value;
use rea_view::outline::Record;

use super::copies::Originals;
use super::edit::{Edit, Importance, Note, folded};
use super::looks::is_paragraph;
use super::names::Siblings;
use super::summaries::{self, is_table_row, stands_out, table_row};
use super::tree::{Branch, Tree};
use super::{fields, prose, rows};
use crate::compared::Compared;

/// Why the results that an app adds to a workbook that had none are churn.
const FIRST_RESULTS: &str = "formulas computed for the first time";

/// Words what was done to a document.
pub fn edits(file: &Compared) -> Vec<Edit> {
    let has_changed_table = file.nodes.iter().any(|node| {
        let record = node.record();
        is_table_row(record) || &*record.kind == "tables" && (node.old.is_none() || node.new.is_none())
    });
    let mut notes = Document { file, has_changed_table }.changed(Tree::of(file).root());
    if !notes.iter().any(|note| note.importance == Importance::Deliberate) {
        // No edit explains the new results of formulas. So they are the edit, unless the file had no results before.
        let importance =
            if has_results(file.old()) { Importance::Deliberate } else { Importance::Churn(FIRST_RESULTS) };
        for note in notes.iter_mut().filter(|note| note.importance == Importance::SideEffect) {
            note.importance = importance;
        }
    }
    folded(&notes)
}

/// Whether any formula in a workbook has a stored result. Libraries write formulas without one.
fn has_results(workbook: &Record) -> bool {
    let mut is_found = false;
    workbook.walk(&mut |record| is_found |= record.get("formula").is_some() && record.get("result").is_some());
    is_found
}

/// What is known of a whole document while one of its parts is worded.
struct Document<'a> {
    file: &'a Compared,
    /// Whether the text of any table changed. The table then tells of it, so the paragraphs in its cells need not.
    has_changed_table: bool,
}

impl Document<'_> {
    /// Words the changes in a record that is in both states. The places of the notes start within that record.
    fn changed(&self, branch: Branch<'_>) -> Vec<Note> {
        let (Some(old), Some(new)) = (branch.before(), branch.after()) else { return Vec::new() };
        let mut changed = branch.changed_fields();
        if is_table_row(new) && !changed.is_empty() {
            return vec![Note::new(format!("{} → {}", table_row(old), table_row(new)))];
        }
        let repeated = self.repeated_field(branch, &changed);
        changed.retain(|field| Some(*field) != repeated);
        let mut notes = Vec::new();
        if let Some(at) = changed.iter().position(|field| *field == "text") {
            changed.remove(at);
            let [old, new] = [old, new].map(|record| record.get("text").map(Value::plain).unwrap_or_default());
            notes.extend(prose::changes(&old, &new));
        }
        notes.extend(fields::changes(branch, &changed));
        notes.extend(self.children(branch, &Siblings::of(old), &Siblings::of(new)));
        if branch.kind() == "sheets" {
            let before = self.file.census_before();
            let census = if before.count("cells") > 0 { before } else { self.file.census_after() };
            notes.extend(rows::changes(branch, census));
        }
        notes
    }

    /// The field of a record whose change would only repeat other changes, as a slide's title repeats a shape's text.
    fn repeated_field(&self, branch: Branch<'_>, changed: &[&str]) -> Option<&'static str> {
        let has_changed = |kind: &str| branch.children().any(|child| child.kind() == kind);
        match branch.kind() {
            "slides" if has_changed("shapes") => Some("title"),
            "pages" if changed.len() > 1 => Some("appearance"),
            _ if has_changed("paragraphs") || self.is_told_by_table(branch.record()) => Some("text"),
            _ => None,
        }
    }

    fn is_told_by_table(&self, paragraph: &Record) -> bool {
        self.has_changed_table && (paragraph.get("in_table").is_some() || paragraph.kind.starts_with("table/cells/"))
    }

    /// Words the children of a record that were removed, added, moved or changed. A sheet's rows are left out.
    fn children(&self, owner: Branch<'_>, old: &Siblings<'_>, new: &Siblings<'_>) -> Vec<Note> {
        let originals = Originals::within(owner);
        let text_before_table = text_before_added_table(owner);
        let mut removed = Vec::new();
        let mut added = Vec::new();
        let mut changed = Vec::new();
        for child in owner.children().filter(|child| child.record().row.is_none() && !fields::is_list_value(*child)) {
            let record = child.record();
            let (list, notes) = match (&child.node().old, &child.node().new) {
                (Some((from, _)), Some((to, _))) => {
                    let mut notes = Vec::new();
                    let count = new.count(child.kind());
                    if child.is_moved() && count > 1 && !self.is_told_by_table(record) {
                        notes.push(Note::new(format!(
                            "moved {} to place {} of {count}",
                            old.name(*from),
                            new.number(*to)
                        )));
                    }
                    if count == 1 && needs_no_name_if_alone(owner, child) {
                        notes.extend(self.changed(child));
                    } else {
                        let name = if child.kind() == "sheets" { old.name(*from) } else { new.name(*to) };
                        notes.extend(self.changed(child).into_iter().map(|note| note.within(&name)));
                    }
                    (&mut changed, notes)
                }
                _ if self.is_told_by_table(record) && !stands_out(record) => continue,
                (Some((from, _)), None) => {
                    let texts = if is_table_row(record) { table_row(record) } else { String::new() };
                    (&mut removed, vec![with_details(format!("removed {}", old.name(*from)), &texts)])
                }
                (None, Some((to, _))) => {
                    let name = new.name(*to);
                    let notes = match originals.of(child) {
                        Some(original) => vec![Note::new(format!("added {name}: a copy of {}", new.name(original)))],
                        None => self.added(record, &name, text_before_table),
                    };
                    (&mut added, notes)
                }
                (None, None) => continue,
            };
            // A kind such as `table/cells/A1/paragraphs` says where in their owner its records are.
            let place = fields::place_of(child.kind().rsplit_once('/').map_or("", |(path, _)| path));
            for mut note in notes {
                note.place.splice(..0, place.iter().cloned());
                list.push(note);
            }
        }
        removed.into_iter().chain(added).chain(changed).collect()
    }

    /// Describes an added part, and then what is in it.
    fn added(&self, part: &Record, name: &str, text_before_table: Option<&str>) -> Vec<Note> {
        let summary = summaries::of(self.file, part, text_before_table);
        let mut notes = vec![with_details(format!("added {name}"), &summary)];
        notes.extend(self.contents(part).into_iter().map(|note| note.within(name)));
        notes
    }

    /// Words what is in an added sheet or slide, as the changes from an empty one.
    fn contents(&self, part: &Record) -> Vec<Note> {
        let mut empty = part.clone();
        match &*part.kind {
            "sheets" => {
                empty.fields.retain(|(field, _)| &**field == "name" || field.starts_with("page/"));
                empty.children.clear();
            }
            "slides" => empty.children.retain(|child| &*child.kind != "shapes"),
            _ => return Vec::new(),
        }
        let compared = Compared::new(self.file.source.clone(), Some(Arc::new(empty)), Arc::new(part.clone()));
        self.changed(Tree::of(&compared).root())
    }
}

fn with_details(what: String, details: &str) -> Note {
    Note::new(if details.is_empty() { what } else { format!("{what}: {details}") })
}

/// Whether a part goes without saying when it is the only one of its kind, as a text's section or a shape's paragraph does.
fn needs_no_name_if_alone(owner: Branch<'_>, child: Branch<'_>) -> bool {
    child.kind() == "sections" || child.kind().ends_with("paragraphs") && !owner.kind().is_empty()
}

/// If exactly one table was added to a text, returns the paragraph before the first of its cells.
fn text_before_added_table(owner: Branch<'_>) -> Option<&str> {
    let added = || owner.children().filter(|child| child.before().is_none());
    if added().filter(|child| child.kind() == "tables").count() != 1 {
        return None;
    }
    let first_cell = added().find(|child| child.record().get("in_table").is_some())?;
    let (at, _) = first_cell.node().new.as_ref()?;
    let previous = owner.record().children[..*at].last().filter(|previous| is_paragraph(&previous.kind))?;
    previous.get("text")?.as_str()
}
