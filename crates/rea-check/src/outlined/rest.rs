//! The guard on an outline: all but what the task may change has one digest.

use foldhash::{HashMap, HashSet};
use rea_view::outline::{Reading, Record};
use rea_view::{Value, numeral};

use super::find::is_where;
use super::{Finder, Shape, Wants, levels_apart};

/// Eighty bits: beyond chance, and short enough to read past.
const DIGITS: usize = 20;
/// How much of each record's digest is kept to tell which one changed, and for how many records at most.
const MARK_DIGITS: usize = 4;
const MOST_MARKS: usize = 600;
/// How far a rough value may stray: a number by this much, and a cell of an image's grid by so many levels.
const ROUGH_NUMBER: f64 = 0.031;
const ROUGH_LEVELS: u8 = 2;

/// A digest, and the rough values that go with it.
type Summary = (String, Vec<Value>);

/// The fields of an `outline_unchanged` check.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rest {
    /// How the file is read.
    pub reading: Reading,
    /// If not empty, only records of these kinds are compared, and not the file's own fields.
    pub only: Vec<String>,
    /// What may differ.
    pub allow: Shape,
    /// The fields that programs round as they save: lengths and pixels. A `*` at either end of a name is any text.
    pub rough: Vec<String>,
    /// Their values, which are not in the digest.
    pub values: Vec<Value>,
    /// The digest of what is left.
    pub expect: String,
    /// The digest of the seed's whole outline, or `absent`. It passes too, since a first save may rewrite much.
    pub start: Option<String>,
    /// The start of each record's own digest. It decides nothing, and only lets a failure name its record.
    pub marks: String,
}

struct RestDigester<'a> {
    rest: &'a Rest,
    wants: Wants,
    /// The start of each record's own digest, for as long as there are few.
    marks: Vec<String>,
}

fn is_listed(name: &str, listed: &str) -> bool {
    match (listed.strip_suffix('*'), listed.strip_prefix('*')) {
        (Some(start), _) => name.starts_with(start),
        (_, Some(end)) => name.ends_with(end),
        _ => name == listed,
    }
}

impl<'a> RestDigester<'a> {
    /// `shapes` are those that name the record, and `anywhere` those that reach down from above it.
    fn digest(&mut self, record: &Record, shapes: &[&'a Shape], anywhere: &[&'a Shape]) -> Summary {
        let listed = || shapes.iter().flat_map(|shape| &shape.free);
        let (exact, loose): (HashSet<_>, Vec<_>) =
            (listed().map(String::as_str).collect(), listed().filter(|it| it.contains('*')).collect());
        let is_left_out = record.kind.is_empty() && !self.rest.only.is_empty();
        let kept = record.fields.iter().filter(|(name, _)| {
            !is_left_out && !exact.contains(&**name) && !loose.iter().any(|it| is_listed(name, it))
        });
        let mut values = Vec::new();
        let fields = kept.map(|(name, value)| match self.rest.rough.iter().any(|it| is_listed(name, it)) {
            true => (values.push(value.clone()), (name.clone(), Value::Null)).1,
            false => (name.clone(), value.clone()),
        });
        let own = Value::from_iter([Value::Text(record.kind.clone()), Value::map(fields)]).sha256();
        if self.marks.len() <= MOST_MARKS {
            self.marks.push(own[..MARK_DIGITS].to_owned());
        }
        let (placed, mut floating) = self.children(record, shapes, anywhere);
        if placed.is_empty() && floating.is_empty() {
            return (own, values);
        }
        floating.sort_by_cached_key(|(digest, values)| {
            (digest.clone(), String::from_iter(values.iter().map(Value::plain)))
        });
        let [first, second] = [placed, floating]
            .map(|all| String::from_iter(all.into_iter().map(|(digest, inner)| (values.extend(inner), digest).1)));
        (rea_evidence::sha256_hex(format!("{own}{first}|{second}").as_bytes()), values)
    }

    /// The digests of those that must keep their order, and of those that need not.
    fn children(&mut self, record: &Record, shapes: &[&'a Shape], above: &[&'a Shape]) -> (Vec<Summary>, Vec<Summary>) {
        let (mut placed, mut floating) = (Vec::new(), Vec::new());
        if record.children.is_empty() {
            return (placed, floating);
        }
        let inner = || shapes.iter().flat_map(|shape| &shape.holds);
        let anywhere = Vec::from_iter(above.iter().copied().chain(inner().filter(|shape| shape.anywhere)));
        let (mut named, mut finder) = (HashMap::<_, Vec<_>>::default(), Finder::new(record, &self.wants));
        for shape in inner().filter(|shape| !shape.anywhere) {
            finder.named(shape).iter().for_each(|at| named.entry(*at).or_default().push(shape));
        }
        for (at, child) in record.children.iter().enumerate() {
            let mut own = named.remove(&at).unwrap_or_default();
            own.extend(anywhere.iter().filter(|it| is_listed(&child.kind, &it.is) && is_where(it, child, &self.wants)));
            let is_compared = self.rest.only.is_empty() || self.rest.only.iter().any(|kind| **kind == *child.kind);
            if is_compared && !own.iter().any(|shape| shape.ignored) {
                let digest = self.digest(child, &own, &anywhere);
                if own.iter().any(|shape| shape.moves) { floating.push(digest) } else { placed.push(digest) }
            }
        }
        (placed, floating)
    }
}

/// Whether two lengths, lists of lengths or grids of pixels differ by no more than saving makes them.
pub fn is_roughly(one: &Value, other: &Value) -> bool {
    let [one, other] = [one, other].map(Value::plain);
    let [these, those] = [&one, &other].map(|text| text.split(',').map(numeral).collect::<Option<Vec<_>>>());
    match (levels_apart(&one, &other), these.zip(those)) {
        (Some(levels), _) => levels <= ROUGH_LEVELS,
        (_, Some((a, b))) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() <= ROUGH_NUMBER),
        _ => one == other,
    }
}

impl Rest {
    fn digest(&self, outline: &Record) -> (Summary, Vec<String>) {
        let mut digester = RestDigester { rest: self, wants: Wants::default(), marks: Vec::new() };
        let (digest, values) = digester.digest(outline, &[&self.allow], &[]);
        ((format!("sha256:{}", &digest[..DIGITS]), values), digester.marks)
    }

    fn whole(outline: Option<&Record>) -> String {
        outline.map_or("absent".into(), |outline| Self::default().digest(outline).0.0)
    }

    fn accepts(&self, (digest, values): &Summary) -> bool {
        *digest == self.expect
            && values.len() == self.values.len()
            && self.values.iter().zip(values).all(|(wanted, found)| is_roughly(wanted, found))
    }

    /// Expects what is left of `done`.
    pub fn settle(&mut self, done: &Record) {
        let (summary, marks) = self.digest(done);
        self.marks = if marks.len() <= MOST_MARKS { marks.concat() } else { String::new() };
        (self.expect, self.values) = summary;
    }

    /// Lets the seed's outline, or its having no such file, pass too.
    pub fn start_from(&mut self, seed: Option<&Record>) {
        self.start = seed.is_none_or(|seed| !self.accepts(&self.digest(seed).0)).then(|| Self::whole(seed));
    }

    /// Whether an outline, or a file's absence, is as expected.
    pub fn admits(&self, outline: Option<&Record>) -> bool {
        outline.is_some_and(|outline| self.accepts(&self.digest(outline).0))
            || self.start.as_ref().is_some_and(|start| *start == Self::whole(outline))
    }
}
