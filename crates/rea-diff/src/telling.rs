//! Changes in a person's words.

use rea_check::brief;
use rea_view::outline::{PIXELS, Record};
use rea_view::{Value, numeral};

use crate::compared::{Change, Compared, What};
use crate::files::{FileChange, Happened};
use crate::labels::{is_address, is_id};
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

/// A field's name in words. One that says little by itself has the step before it too.
pub fn field_words(field: &str) -> String {
    let steps = Vec::from_iter(field.rsplit('/').take(2).map(|step| key_words(step).join(" ")));
    match &steps[..] {
        [_] if field.len() <= 2 && field.bytes().all(|it| it.is_ascii_uppercase()) => format!("column {field}"),
        [own, owner] if !owner.contains(own.as_str()) => format!("{owner} {own}"),
        _ => steps.last().filter(|it| !it.is_empty()).cloned().unwrap_or(field.into()),
    }
}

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
    let own = &file.nodes[node];
    let (record, parent) = (own.before().unwrap_or(own.record()), &file.nodes[own.parent]);
    let address = Vec::from_iter(record.fields.iter().filter(|(name, _)| is_address(name)).map(|(_, it)| it.plain()));
    let name = file.label(record);
    let owner = || if own.parent > 0 { format!(" of {}", title(file, own.parent)) } else { String::new() };
    match (own.record().row, parent.record().row, name) {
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

/// What sets a record apart: not its ids, its stamps, its looks, or what its kin have too.
fn values(file: &Compared, record: &Record) -> String {
    let (mut told, census) = (Vec::new(), file.census_before());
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

pub fn change(file: &Compared, change: &Change) -> String {
    let node = &file.nodes[change.node];
    let (record, (old, new)) = (node.record(), file.values(change));
    let within = if node.parent > 0 { format!(" in {}", title(file, node.parent)) } else { String::new() };
    let verb = if change.what == What::Added { "added" } else { "removed" };
    match &change.what {
        What::Set(field) if &**field == PIXELS && change.node == 0 => "the image changed".into(),
        What::Set(field) if &**field == PIXELS => format!("the image of {} changed", title(file, change.node)),
        What::Set(field) if change.node == 0 => {
            format!("{}: {} → {}", field.replace('@', ""), spoken(old), spoken(new))
        }
        What::Set(field) => {
            format!("the {} of {}: {} → {}", field_words(field), title(file, change.node), spoken(old), spoken(new))
        }
        What::Moved => {
            let kin = file.nodes[node.parent].record().children.iter().take(node.new.as_ref().map_or(0, |it| it.0));
            let place =
                record.row.map_or_else(|| kin.filter(|it| it.kind == record.kind).count() + 1, |row| row as usize);
            let own = node
                .before()
                .and_then(|it| it.row)
                .map_or_else(|| title(file, change.node), |row| format!("row {row}"));
            format!("moved {own} to place {place}")
        }
        _ => {
            let (told, name) = (values(file, record), title(file, change.node));
            let is_all = told.is_empty()
                || !told.contains(", ") && file.label(record).is_some_and(|it| told.ends_with(&short(&it.1)));
            let own = if record.row.is_some() || name.starts_with("cell") {
                name.clone()
            } else {
                noun(last_step(&record.kind)) + &within
            };
            if is_all { format!("{verb} {name}") } else { format!("{verb} {own}: {told}") }
        }
    }
}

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
