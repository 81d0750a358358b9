//! Working out which fields hold the id of another record in the same file.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use rea_view::Value;
use rea_view::outline::{Link, Record};

use crate::labels::{is_id_name, is_rank, label_rank};
use crate::text::values::{is_generated_id, is_wordy, number};
use crate::text::vocabulary::{IDS, LABELS};
use crate::text::words::name_words;

/// Of many records, this many at each end show what a field holds.
const SAMPLE: usize = 100;
/// What stands for "none" where an id is expected.
const NO_ID: [&str; 2] = ["0", "-1"];
/// A field is named after a kind if they begin with so many letters in common, as `payee` and `pay` do.
const SHARED_LETTERS: usize = 3;

/// The new name of each renamed record that others refer to, by its old name.
pub(crate) type Renamed = HashMap<String, Value>;

/// An outline's records, by kind.
type Kinds<'a> = BTreeMap<&'a str, Vec<&'a Record>>;

/// A kind whose records have an id and a name.
struct Target<'a> {
    kind: &'a str,
    key: &'a str,
    label: &'a str,
    /// The ids in the old outline.
    before: HashSet<String>,
    /// The ids in the new outline.
    after: HashSet<String>,
}

fn by_kind(outline: &Record) -> Kinds<'_> {
    let mut kinds = Kinds::new();
    outline.walk(&mut |record| kinds.entry(&record.kind).or_default().push(record));
    kinds.remove("");
    kinds
}

fn sample<'a>(kinds: &Kinds<'a>, kind: &str) -> Vec<&'a Record> {
    let all = kinds.get(kind).map_or(&[][..], Vec::as_slice);
    all.iter().take(SAMPLE).chain(all.iter().skip(SAMPLE).rev().take(SAMPLE)).copied().collect()
}

fn names<'a>(records: &[&'a Record]) -> BTreeSet<&'a str> {
    records.iter().flat_map(|record| &record.fields).map(|(name, _)| &**name).collect()
}

fn values(records: &[&Record], field: &str) -> HashSet<String> {
    records.iter().filter_map(|record| record.get(field)).map(Value::plain).collect()
}

/// Finds the fields that hold another record's id, in either of two outlines of one file.
pub(crate) fn infer_links(old: &Record, new: &Record) -> Vec<Link> {
    let (before, after) = (by_kind(old), by_kind(new));
    let targets = Vec::from_iter(after.keys().filter_map(|kind| target(kind, &before, &after)));
    let mut links = Vec::new();
    for kind in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let (was, is) = (sample(&before, kind), sample(&after, kind));
        for field in names(&is).union(&names(&was)) {
            let (old, new) = (values(&was, field), values(&is, field));
            let ids = Vec::from_iter(old.union(&new).filter(|id| !NO_ID.contains(&id.as_str())));
            let holds_all = |target: &&Target| {
                !ids.is_empty()
                    && (target.kind, target.key) != (kind, field)
                    && ids.iter().all(|id| target.before.contains(*id) || target.after.contains(*id))
            };
            let possible = Vec::from_iter(targets.iter().filter(holds_all));
            let is_coded = ids.iter().all(|id| id.contains(char::is_numeric) && number(&id.as_str().into()).is_none());
            let words = Vec::from_iter(name_words(field).into_iter().filter(|word| !IDS.has(word)));
            let is_fresh = |target: &Target| {
                !target.before.is_empty()
                    && new
                        .iter()
                        .any(|id| !old.contains(id) && !target.before.contains(id) && target.after.contains(id))
            };
            let by_name = possible
                .iter()
                .find(|target| is_named_after(&words, target.kind) || target.kind == *kind && words == ["parent"]);
            let by_key = || possible.iter().find(|target| !words.is_empty() && target.key == *field);
            let is_lone_id = possible.len() == 1 && is_id_name(field) && !words.is_empty();
            let could_be_id = !words.is_empty() && !is_rank(field, &Value::Int(0));
            let by_value = || {
                possible
                    .iter()
                    .find(|target| is_coded || is_lone_id || could_be_id && target.kind != *kind && is_fresh(target))
            };
            let link = by_name.or_else(by_key).or_else(by_value).map(|target| Link {
                from: kind.to_string(),
                field: field.to_string(),
                to: target.kind.into(),
                key: target.key.into(),
                label: target.label.into(),
                among: None,
            });
            links.extend(link.or_else(|| among_its_own(field, &was, &is)));
        }
    }
    links
}

/// Finds the linked-to records that were renamed. Returns each old name with the new one.
pub(crate) fn renamed(links: &[Link], old: &Record, new: &Record) -> Renamed {
    let mut found = Renamed::default();
    for link in links {
        let [before, after] = [old, new].map(|outline| link.labels(outline));
        let [was, is] = [&before, &after].map(|labels| HashSet::from_iter(labels.values().map(Value::plain)));
        let both = before.iter().filter_map(|(id, label)| Some((label.plain(), after.get(id)?.clone())));
        found.extend(both.filter(|(old, new)| !is.contains(old) && !was.contains(&new.plain())));
    }
    found
}

fn is_named_after(words: &[String], kind: &str) -> bool {
    let begins =
        |short: &str, long: &str| short.len() >= SHARED_LETTERS && long.starts_with(short.trim_end_matches(['y', 's']));
    name_words(kind).iter().any(|noun| words.iter().any(|word| begins(word, noun) || begins(noun, word)))
}

/// Finds the id field and the name field of a kind, if its records have both.
fn target<'a>(kind: &'a str, before: &Kinds<'a>, after: &Kinds<'a>) -> Option<Target<'a>> {
    let records = sample(after, kind);
    let fields = names(&records);
    let keys = fields.iter().filter(|name| is_id_name(name) && values(&records, name).len() == records.len());
    let key = *keys.min_by_key(|name| name.len())?;
    let rank = |name: &str| records.iter().find_map(|record| label_rank(name, record.get(name)?));
    let labels = fields.iter().filter(|name| **name != key && values(&records, name).len() * 2 > records.len());
    let (_, label) = labels.filter_map(|name| Some((rank(name)?, *name))).min()?;
    let [before, after] = [before, after].map(|kinds| values(kinds.get(kind).map_or(&[][..], Vec::as_slice), key));
    Some(Target { kind, key, label, before, after })
}

/// For a table with the columns owner, property and value, links the owner's generated id to the value of the property
/// that names the owner best.
fn among_its_own(field: &str, before: &[&Record], after: &[&Record]) -> Option<Link> {
    let owners = values(after, field).len();
    if after.len() < owners * 2 || !after.iter().all(|row| row.get(field).is_some_and(is_generated_id)) {
        return None;
    }
    let others = Vec::from_iter(names(after).into_iter().filter(|name| *name != field));
    let [one, other] = others[..] else { return None };
    let (property, value) =
        if values(after, one).len() <= values(after, other).len() { (one, other) } else { (other, one) };
    let scored = values(after, property).into_iter().filter_map(|name| {
        let rows = |all: &[&Record]| {
            let picked = Vec::from_iter(
                all.iter().filter(|row| row.get(property).is_some_and(|found| found.plain() == name)).copied(),
            );
            values(&picked, value)
        };
        let texts = rows(after);
        let is_label = name_words(&name).last().is_some_and(|word| LABELS.has(word));
        let is_fit =
            texts.len() == owners && texts.iter().all(|text| is_wordy(&text.as_str().into()) && !text.contains('\n'));
        if !is_fit {
            return None;
        }
        let unchanged = texts.intersection(&rows(before)).count();
        let length = texts.iter().map(String::len).sum::<usize>();
        Some((is_label, unchanged, length, name))
    });
    let kind = after.first()?.kind.to_string();
    let (.., best) = scored.max()?;
    let among = Some((property.to_owned(), best));
    Some(Link { from: kind.clone(), field: field.into(), to: kind, key: field.into(), label: value.into(), among })
}
