//! Working out which fields hold the id of another record in the same file.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use rea_view::Value;
use rea_view::outline::{Link, Record};

use crate::compared::Renamed;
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

type Kinds<'a> = BTreeMap<&'a str, Vec<&'a Record>>;

/// A kind whose records have an id and a name.
struct Target<'a> {
    kind: &'a str,
    key: &'a str,
    label: &'a str,
    before: HashSet<String>,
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

pub(crate) fn infer_links(old: &Record, new: &Record) -> Vec<Link> {
    let (before, after) = (by_kind(old), by_kind(new));
    let targets = Vec::from_iter(after.keys().filter_map(|kind| target(kind, &before, &after)));
    let mut links = Vec::new();
    for kind in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let (was, is) = (sample(&before, kind), sample(&after, kind));
        for field in names(&is).union(&names(&was)) {
            let (old, new) = (values(&was, field), values(&is, field));
            let ids = Vec::from_iter(old.union(&new).filter(|id| !NO_ID.contains(&id.as_str())));
            let holds_all = |it: &&Target| {
                (it.kind, it.key) != (kind, field)
                    && ids.iter().all(|id| it.before.contains(*id) || it.after.contains(*id))
            };
            let possible = Vec::from_iter(targets.iter().filter(|_| !ids.is_empty()).filter(holds_all));
            let is_coded = ids.iter().all(|id| id.contains(char::is_numeric) && number(&id.as_str().into()).is_none());
            let words = Vec::from_iter(name_words(field).into_iter().filter(|word| !IDS.has(word)));
            let is_fresh = |it: &Target| {
                !it.before.is_empty()
                    && new.iter().any(|id| !old.contains(id) && !it.before.contains(id) && it.after.contains(id))
            };
            let by_name =
                possible.iter().find(|it| is_named_after(&words, it.kind) || it.kind == *kind && words == ["parent"]);
            let by_key = || possible.iter().find(|it| !words.is_empty() && it.key == *field);
            let is_lone_id = possible.len() == 1 && is_id_name(field) && !words.is_empty();
            let could_be_id = !words.is_empty() && !is_rank(field, &Value::Int(0));
            let by_value =
                || possible.iter().find(|it| is_coded || is_lone_id || could_be_id && it.kind != *kind && is_fresh(it));
            let link = by_name.or_else(by_key).or_else(by_value).map(|it| Link {
                from: kind.to_string(),
                field: field.to_string(),
                to: it.kind.into(),
                key: it.key.into(),
                label: it.label.into(),
                among: None,
            });
            links.extend(link.or_else(|| among_its_own(field, &was, &is)));
        }
    }
    links
}

/// The names that have gone from the records which `links` lead to, each with the name that has come in its place.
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

/// In a table of owner, property and value, the rows that share a made-up owner are named by one of their own values.
fn among_its_own(field: &str, before: &[&Record], after: &[&Record]) -> Option<Link> {
    let owners = values(after, field).len();
    (after.len() >= owners * 2 && after.iter().all(|it| it.get(field).is_some_and(is_generated_id))).then_some(())?;
    let others = Vec::from_iter(names(after).into_iter().filter(|name| *name != field));
    let [one, other] = others[..] else { return None };
    let (property, value) =
        if values(after, one).len() <= values(after, other).len() { (one, other) } else { (other, one) };
    let scored = values(after, property).into_iter().filter_map(|name| {
        let rows = |all: &[&Record]| {
            let picked =
                Vec::from_iter(all.iter().filter(|it| it.get(property).is_some_and(|it| it.plain() == name)).copied());
            values(&picked, value)
        };
        let texts = rows(after);
        let is_label = name_words(&name).last().is_some_and(|word| LABELS.has(word));
        let is_fit =
            texts.len() == owners && texts.iter().all(|it| is_wordy(&it.as_str().into()) && !it.contains('\n'));
        is_fit.then(|| {
            (
                is_label,
                texts.intersection(&rows(before)).count(),
                texts.iter().map(String::len).sum::<usize>(),
                name.clone(),
            )
        })
    });
    let (kind, among) = (after.first()?.kind.to_string(), Some((property.to_owned(), scored.max()?.3)));
    Some(Link { from: kind.clone(), field: field.into(), to: kind, key: field.into(), label: value.into(), among })
}
