//! One change at a time, in a person's words. Drafts quote these words, and `rea diff` uses them for all but documents.

use rea_check::brief;
use rea_view::outline::{PIXELS, Record};
use rea_view::{Value, numeral};

use crate::compared::{Change, Compared, What};
use crate::labels::{is_address, is_id};
use crate::paths::{FileChange, Happened};
use crate::text::values::{is_blob, is_generated_id};
use crate::text::vocabulary::BOOKKEEPING;
use crate::text::words::{key_words, last_step, name_words};

/// An added record is described by this many of its values at most.
const MOST_VALUES: usize = 12;

/// What one record of a kind is called.
pub fn noun(kind: &str) -> String {
    let words = name_words(kind).join(" ");
    match (words.strip_suffix("ies"), words.strip_suffix('s')) {
        _ if words.is_empty() || words == "s" || words == "children" => "item".into(),
        (Some(stem), _) if !stem.ends_with("ser") => format!("{stem}y"),
        (None, Some(stem)) if !stem.ends_with(['s', 'u']) => stem.to_owned(),
        _ => words,
    }
}

/// A field's name in words. The step before its last is included, or stands alone if it contains the last.
pub fn field_words(field: &str) -> String {
    let steps = Vec::from_iter(field.rsplit('/').take(2).map(|step| key_words(step).join(" ")));
    match &steps[..] {
        [_] if field.len() <= 2 && field.bytes().all(|letter| letter.is_ascii_uppercase()) => format!("column {field}"),
        [last, owner] if !owner.contains(last.as_str()) => format!("{owner} {last}"),
        _ => steps.last().filter(|words| !words.is_empty()).cloned().unwrap_or(field.into()),
    }
}

/// A value in few words. Ids and encoded data are named as such, and `None` is "nothing".
pub fn spoken(value: Option<&Value>) -> String {
    let Some(value) = value else { return "nothing".into() };
    match value.as_str() {
        _ if is_generated_id(value) => "an id".into(),
        _ if is_blob(value) => "encoded data".into(),
        Some(text)
            if text.contains('/')
                && let Some(number) = numeral(text) =>
        {
            number.to_string()
        }
        Some(text) if numeral(text).is_some() || ["true", "false"].contains(&text) || text.starts_with('\'') => {
            text.into()
        }
        _ => brief(value),
    }
}

/// A record by its name, or by its place if it has none.
pub fn title(file: &Compared, node: usize) -> String {
    let node = &file.nodes[node];
    let record = node.before().unwrap_or(node.record());
    let parent = &file.nodes[node.parent];
    let address =
        Vec::from_iter(record.fields.iter().filter(|(name, _)| is_address(name)).map(|(_, value)| value.plain()));
    let name = file.label(record);
    let owner = || if node.parent > 0 { format!(" of {}", title(file, node.parent)) } else { String::new() };
    match (node.record().row, parent.record().row, name) {
        (Some(row), ..) => format!("row {row}"),
        (_, Some(row), _) if !address.is_empty() => format!("cell {}{row}", address.concat()),
        _ if !address.is_empty() => format!("the {} at {}", noun(&record.kind), address.join(", ")),
        (.., Some((_, name))) => format!("the {} {}", noun(&record.kind), short(name)),
        _ => format!("the {}{}", noun(&record.kind), owner()),
    }
}

/// The start of a text, which is enough to know it by.
fn short(value: &Value) -> String {
    const LETTERS: usize = 48;
    let text = value.plain();
    brief(&text.char_indices().nth(LETTERS).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end])).into())
}

/// Lists the values that set a record apart, without ids, timestamps, formatting, or what most of its kind have.
fn values(file: &Compared, record: &Record) -> String {
    let census = file.census_before();
    let mut told = Vec::new();
    record.walk(&mut |record| {
        for (name, value) in record.fields.iter().take(MOST_VALUES * 4) {
            let is_usual = census.count(&record.kind) > 2 && census.is_usual(&record.kind, name, value);
            let is_dull = is_id(name, value) && !file.is_linked(&record.kind, name)
                || BOOKKEEPING.any(&key_words(&name.replace([':', '/'], " ")));
            let is_repeated =
                told.last().is_some_and(|last: &String| last.ends_with(&format!(" {}", spoken(Some(value)))));
            let is_shown = &**name != PIXELS && !is_address(name) && !file.profile.is_styling(&record.kind, name);
            if told.len() <= MOST_VALUES && is_shown && !is_usual && !is_dull && !is_repeated {
                told.push(format!("{} {}", field_words(name), spoken(Some(value))));
            }
        }
    });
    if told.len() > MOST_VALUES {
        told[MOST_VALUES] = "…".into();
    }
    told.join(", ")
}

/// Words one change to a file's content.
pub fn change(file: &Compared, change: &Change) -> String {
    match &change.what {
        What::Set(field) => set(file, change, field),
        What::Moved => moved(file, change.node),
        What::Added => added_or_removed(file, change.node, "added"),
        What::Removed => added_or_removed(file, change.node, "removed"),
    }
}

fn set(file: &Compared, change: &Change, field: &str) -> String {
    let is_of_whole_file = change.node == 0;
    if field == PIXELS && is_of_whole_file {
        return "the image changed".into();
    }
    if field == PIXELS {
        return format!("the image of {} changed", title(file, change.node));
    }
    let subject = if is_of_whole_file {
        field.replace('@', "")
    } else {
        format!("the {} of {}", field_words(field), title(file, change.node))
    };
    let (old, new) = file.values(change);
    format!("{subject}: {} → {}", spoken(old), spoken(new))
}

fn moved(file: &Compared, at: usize) -> String {
    let node = &file.nodes[at];
    let record = node.record();
    let index = node.new.as_ref().map_or(0, |(index, _)| *index);
    let earlier = file.nodes[node.parent].record().children.iter().take(index);
    let place = match record.row {
        Some(row) => row as usize,
        None => earlier.filter(|sibling| sibling.kind == record.kind).count() + 1,
    };
    let name = node.before().and_then(|old| old.row).map_or_else(|| title(file, at), |row| format!("row {row}"));
    format!("moved {name} to place {place}")
}

fn added_or_removed(file: &Compared, at: usize, verb: &str) -> String {
    let node = &file.nodes[at];
    let record = node.record();
    let told = values(file, record);
    let name = title(file, at);
    let is_only_name =
        !told.contains(", ") && file.label(record).is_some_and(|(_, label)| told.ends_with(&short(label)));
    if told.is_empty() || is_only_name {
        return format!("{verb} {name}");
    }
    if record.row.is_some() || name.starts_with("cell") {
        return format!("{verb} {name}: {told}");
    }
    let within = if node.parent > 0 { format!(" in {}", title(file, node.parent)) } else { String::new() };
    format!("{verb} {}{within}: {told}", noun(last_step(&record.kind)))
}

/// Words what happened to a path, as in "created" or "moved here from a.txt".
pub fn file(change: &FileChange) -> String {
    match (&change.happened, &change.unseen) {
        (Happened::Created, None) => "created".into(),
        (Happened::Created, Some(why)) => format!("created, and {why}"),
        (Happened::Changed, None) => "changed".into(),
        (Happened::Changed, Some(why)) => format!("changed, and {why}"),
        (Happened::Deleted, _) => "deleted".into(),
        (Happened::Moved(from), _) => format!("moved here from {from}"),
        (Happened::Copied(from), _) => format!("created, with the content of {from}"),
    }
}
