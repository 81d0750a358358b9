//! Guards: checks that the rest of the person's content is kept. They cover content and never view state, because
//! failing right work is worse than missing stray damage.

mod edited;
mod exceptions;
mod others;
mod scope;

use std::collections::HashMap;

use rea_check::{Check, Kept, Test, digest};
use rea_view::{Format, Lookups, Pattern, Pointer, Value, View, escape};

pub(crate) use self::edited::edited_file;
pub(crate) use self::others::other_documents;
use crate::churn;
use crate::goals::{pointer, sentence};
use crate::reading::words::{has_generated_id, key_words, slug};
use crate::tree::diff::{IMAGE_NOISE, content_part};
use crate::tree::record::{is_id_key, property_name};

/// A value this short is written out in `expect`, where it makes a better message than a digest does.
const SHORT: usize = 100;
/// A list or a map with more members than this becomes one digest.
const MOST_MEMBERS: usize = 300;

fn guard(id: &str, says: &str, file: &str, format: Option<Format>, kept: Kept) -> Check {
    let mut check = Check::new(&slug(id), file, format, Test::Unchanged(kept));
    check.description = Some(sentence(says));
    check.why = Some("Guard: the demonstration left this as it was.".into());
    check
}

fn patterns(written: &[String]) -> Vec<Pattern> {
    written.iter().map(|pattern| Pattern::parse(pattern).expect("a drafted pattern is well formed")).collect()
}

/// Asks for `value` as it is, at `pointer`.
pub(crate) fn snapshot(pointer: Pointer, value: &Value, only: &[String], except: &[String], lookups: &Lookups) -> Kept {
    let (only, except) = (patterns(only), patterns(except));
    Kept {
        expect: compact(&Pattern::trim(value, &only, &except, lookups), 0),
        pointer,
        only,
        except,
        ..Kept::default()
    }
}

fn is_image(value: &Value) -> bool {
    value.get("grid").is_some() && value.get("width").is_some()
}

/// `value` with digests for its larger parts. The levels that hold many members stay, so that a failure can say which.
fn compact(value: &Value, depth: usize) -> Value {
    let inside = || value.members().iter().chain(value.fields().iter().map(|(_, field)| field));
    fn holds_many(value: &Value, depth: usize) -> bool {
        let mut inside = value.members().iter().chain(value.fields().iter().map(|(_, field)| field));
        is_image(value)
            || value.members().len() > 1 && value.members()[0].tag().is_none()
            || value.fields().len() > 12
            || depth < 2 && inside.any(|it| holds_many(it, depth + 1))
    }
    let count = inside().count();
    let open = !value.is_scalar()
        && count <= MOST_MEMBERS
        && (depth == 0 || depth < 3 && value.tag().is_none() && holds_many(value, 0));
    match value {
        _ if is_image(value) => value.clone(),
        Value::List(members) if open => members.iter().map(|member| compact(member, depth + 1)).collect(),
        Value::Map(fields) if open => {
            Value::map(fields.iter().map(|(key, field)| (key.clone(), compact(field, depth + 1))))
        }
        _ if count <= 12
            && value.tag().is_none()
            && Some(value.to_string()).is_some_and(|it| {
                it.len() <= SHORT && !has_generated_id(&it)
                    || value.as_str().is_some_and(|it| it.starts_with("sha256:"))
            }) =>
        {
            value.clone()
        }
        _ => digest(value),
    }
}

/// The patterns for what changes in `value` by being looked at or saved: view state, bookkeeping, serial ids, and flags
/// that only one sibling carries. Also for an SVG `style` attribute, which is compared by its properties.
fn unsteady(value: &Value) -> Vec<String> {
    fn visit<'a>(value: &'a Value, known: &mut HashMap<&'a str, bool>, found: &mut Vec<String>) {
        let mut is_unsteady = |name: &'a str| {
            let counts =
                |churn: churn::Churn| !matches!(churn.word.as_deref(), Some("version" | "count" | "sequence" | "seq"));
            *known.entry(name).or_insert_with(|| churn::of_words(&key_words(name), false).is_some_and(counts))
        };
        let mut note = |pattern: String| found.extend(Some(pattern).filter(|pattern| !found.contains(pattern)));
        let (fields, prefix) =
            if value.tag().is_some() { (value.attributes(), "**/attributes") } else { (value.fields(), "**") };
        fields
            .iter()
            .filter(|(key, _)| is_unsteady(key))
            .for_each(|(key, _)| note(format!("{prefix}/{}", escape(key))));
        // An app may number its records afresh whenever it saves.
        let numbered = value.attributes().iter().filter(|(key, id)| {
            is_id_key(key) && id.plain().ends_with(char::is_numeric) && !has_generated_id(&id.plain())
        });
        numbered.for_each(|(key, _)| note(format!("**/attributes/{}", escape(key))));
        if let Some(tag) = value.tag() {
            if value.get("style").is_some() {
                note("**/attributes/style".into());
            }
            if is_unsteady(tag) {
                return note(format!("**/[name={}]", escape(tag)));
            }
            if let Some((key, name)) = property_name(value).filter(|(_, name)| is_unsteady(name)) {
                return note(format!("**/[name={}][@{}={}]", escape(tag), escape(key), escape(name)));
            }
        }
        let list = if value.tag().is_some() { &value.fields()[2].1 } else { value };
        for (at, member) in list.members().iter().enumerate().filter(|_| list.members().len() <= MOST_MEMBERS) {
            let flags =
                member.attributes().iter().filter(|(_, flag)| matches!(flag.as_str(), Some("true" | "yes" | "1")));
            let lone = flags
                .filter(|(key, _)| churn::has_one_carrier(&crate::tree::place::Slot { list: list.clone(), at }, key));
            lone.for_each(|(key, _)| note(format!("**/attributes/{}", escape(key))));
        }
        let inside = list.members().iter().chain(list.fields().iter().map(|(_, field)| field));
        inside.filter(|it| !it.is_scalar()).for_each(|inner| visit(inner, known, found));
    }
    let mut found = Vec::new();
    visit(value, &mut HashMap::new(), &mut found);
    found
}

/// Asks for all of a file's content, but not for what would change if it were only opened and saved again.
pub(crate) fn content(view: &View) -> Kept {
    let part = content_part(view.format);
    let (at, value) = (
        pointer(&part.map(|part| format!("/{part}")).unwrap_or_default()),
        part.and_then(|it| view.value.get(it)).unwrap_or(&view.value),
    );
    let take = |only: &[String], except: &[String]| snapshot(at.clone(), value, only, except, &Lookups::new());
    match view.format {
        Format::Image => Kept { tolerance: Some(IMAGE_NOISE.into()), ..take(&[], &[]) },
        Format::Zip | Format::Tar => {
            let only = ["*/name".to_owned(), "*/view".to_owned()];
            // Images stay out: an app renders its previews anew, and the verifier would need Pillow for nothing.
            let except = [
                vec!["[format=folder]".to_owned(), "[format=image]/view".to_owned()],
                unsteady(&value.members().iter().filter_map(|it| it.get("view").cloned()).collect()),
            ]
            .concat();
            let trimmed = Pattern::trim(value, &patterns(&only), &patterns(&except), &Lookups::new());
            Kept { expect: compact(&rea_check::sorted(&trimmed), 0), any_order: true, ..take(&only, &except) }
        }
        Format::Xml | Format::Json | Format::Toml => take(&[], &unsteady(value)),
        Format::Text => take(&[], &["[=]".into()]),
        Format::Xlsx | Format::Ods => {
            take(&["*/name".into(), "*/cells/*/value".into(), "*/cells/*/formula".into()], &[])
        }
        Format::Docx | Format::Odt => take(&["*/text".into()], &["[text=]".into()]),
        _ => take(&[], &[]),
    }
}
