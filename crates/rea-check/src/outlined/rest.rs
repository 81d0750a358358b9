//! The `outline_unchanged` guard, which compares one digest of everything in an outline that the task may not change.

use foldhash::{HashMap, HashSet};
use rea_evidence::sha256_hex;
use rea_view::outline::{Reading, Record};
use rea_view::{Value, numeral};

use super::find::matches_where;
use super::{Finder, Shape, Wants, levels_apart};

/// How many hex digits of an outline's SHA-256 a check stores: enough to rule out chance, and still short.
const DIGITS: usize = 20;
/// How many hex digits of each record's digest a check stores, so that a failure can name the record that changed.
const MARK_DIGITS: usize = 4;
/// An outline with more records than this gets no per-record digests, which would make the task file too long.
const MOST_MARKS: usize = 600;
/// How far a number in a `rough` field may differ from the expected one.
const ROUGH_NUMBER: f64 = 0.031;
/// How many levels of 255 a cell of an image's grid may differ by in a `rough` field.
const ROUGH_LEVELS: u8 = 2;

/// What a guard compares of a record and its descendants.
struct RecordDigest {
    /// The digest of everything that must be exactly equal.
    digest: String,
    /// The values of the `rough` fields, which are compared within a tolerance and so cannot be hashed.
    rough_values: Vec<Value>,
}

#[derive(Default)]
struct ChildDigests {
    /// The children that must keep their order.
    ordered: Vec<RecordDigest>,
    /// The children that may move.
    movable: Vec<RecordDigest>,
}

/// The fields of an `outline_unchanged` check.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rest {
    /// How the file is read.
    pub reading: Reading,
    /// If not empty, only records of these kinds are compared, and not the file's own fields.
    pub only: Vec<String>,
    /// The records and fields that the task may change.
    pub allow: Shape,
    /// The fields that programs round as they save: lengths and pixels. A `*` at either end of a name matches any text.
    pub rough: Vec<String>,
    /// The expected values of the `rough` fields, which are left out of the digest.
    pub values: Vec<Value>,
    /// The expected digest of the outline, without the parts that `allow` and `only` exclude.
    pub expect: String,
    /// The digest of the seed's whole outline, or `absent`. An untouched file passes too, since it may differ widely from
    /// what the app writes when it first saves.
    pub start: Option<String>,
    /// The first digits of each record's digest, joined. They never decide a verdict, and only let a failure name its record.
    pub marks: String,
}

struct RestDigester<'a> {
    rest: &'a Rest,
    wants: Wants,
    /// The first digits of each record's digest. Collecting stops once there are more than `MOST_MARKS`.
    marks: Vec<String>,
}

/// Whether `name` matches `pattern`, in which a `*` at the start or the end stands for any text.
fn matches_wildcard(name: &str, pattern: &str) -> bool {
    if let Some(start) = pattern.strip_suffix('*') {
        name.starts_with(start)
    } else if let Some(end) = pattern.strip_prefix('*') {
        name.ends_with(end)
    } else {
        name == pattern
    }
}

impl<'a> RestDigester<'a> {
    /// Digests a record and its descendants. `shapes` select this record, and `anywhere` apply at any depth below it.
    fn digest(&mut self, record: &Record, shapes: &[&'a Shape], anywhere: &[&'a Shape]) -> RecordDigest {
        let of_fields = self.digest_fields(record, shapes);
        if self.marks.len() <= MOST_MARKS {
            self.marks.push(of_fields.digest[..MARK_DIGITS].to_owned());
        }
        let ChildDigests { ordered, mut movable } = self.digest_children(record, shapes, anywhere);
        if ordered.is_empty() && movable.is_empty() {
            return of_fields;
        }
        movable.sort_by_cached_key(|child| {
            (child.digest.clone(), String::from_iter(child.rough_values.iter().map(Value::plain)))
        });
        let RecordDigest { digest: mut hashed_text, mut rough_values } = of_fields;
        for child in ordered {
            hashed_text += &child.digest;
            rough_values.extend(child.rough_values);
        }
        hashed_text.push('|');
        for child in movable {
            hashed_text += &child.digest;
            rough_values.extend(child.rough_values);
        }
        RecordDigest { digest: sha256_hex(hashed_text.as_bytes()), rough_values }
    }

    /// Digests a record's kind and fields, except the fields that any of `shapes` lists as `free`.
    fn digest_fields(&self, record: &Record, shapes: &[&Shape]) -> RecordDigest {
        let free = || shapes.iter().flat_map(|shape| &shape.free).map(String::as_str);
        let free_names: HashSet<&str> = free().collect();
        let free_patterns: Vec<&str> = free().filter(|name| name.contains('*')).collect();
        let is_free = |name: &str| {
            free_names.contains(name) || free_patterns.iter().any(|pattern| matches_wildcard(name, pattern))
        };
        // `only` limits the guard to some kinds of record, which excludes the fields of the file itself.
        let is_excluded = record.kind.is_empty() && !self.rest.only.is_empty();
        let mut fields = Vec::with_capacity(record.fields.len());
        let mut rough_values = Vec::new();
        for (name, value) in &record.fields {
            if is_excluded || is_free(name) {
                continue;
            }
            if self.rest.rough.iter().any(|pattern| matches_wildcard(name, pattern)) {
                rough_values.push(value.clone());
                fields.push((name.clone(), Value::Null));
            } else {
                fields.push((name.clone(), value.clone()));
            }
        }
        let digest = Value::from_iter([Value::Text(record.kind.clone()), Value::map(fields)]).sha256();
        RecordDigest { digest, rough_values }
    }

    /// Digests each child that the guard compares. `inherited` are the `anywhere` shapes of the record's ancestors.
    fn digest_children(&mut self, record: &Record, shapes: &[&'a Shape], inherited: &[&'a Shape]) -> ChildDigests {
        let mut digests = ChildDigests::default();
        if record.children.is_empty() {
            return digests;
        }
        let mut anywhere = inherited.to_vec();
        let mut shapes_by_child: HashMap<usize, Vec<&Shape>> = HashMap::default();
        let mut finder = Finder::new(record, &self.wants);
        for shape in shapes.iter().flat_map(|shape| &shape.holds) {
            if shape.anywhere {
                anywhere.push(shape);
            } else {
                for at in finder.selected(shape).iter() {
                    shapes_by_child.entry(*at).or_default().push(shape);
                }
            }
        }
        for (at, child) in record.children.iter().enumerate() {
            let mut child_shapes = shapes_by_child.remove(&at).unwrap_or_default();
            for shape in &anywhere {
                if matches_wildcard(&child.kind, &shape.is) && matches_where(shape, child, &self.wants) {
                    child_shapes.push(shape);
                }
            }
            let is_compared = self.rest.only.is_empty() || self.rest.only.iter().any(|kind| **kind == *child.kind);
            if !is_compared || child_shapes.iter().any(|shape| shape.ignored) {
                continue;
            }
            let digest = self.digest(child, &child_shapes, &anywhere);
            if child_shapes.iter().any(|shape| shape.moves) {
                digests.movable.push(digest);
            } else {
                digests.ordered.push(digest);
            }
        }
        digests
    }
}

/// Whether two lengths, lists of lengths or grids of pixels differ by no more than the rounding that saving causes.
pub fn is_roughly(one: &Value, other: &Value) -> bool {
    let one = one.plain();
    let other = other.plain();
    if let Some(levels) = levels_apart(&one, &other) {
        return levels <= ROUGH_LEVELS;
    }
    let numbers = |text: &str| text.split(',').map(numeral).collect::<Option<Vec<f64>>>();
    let (Some(these), Some(those)) = (numbers(&one), numbers(&other)) else { return one == other };
    these.len() == those.len() && these.iter().zip(those).all(|(this, that)| (this - that).abs() <= ROUGH_NUMBER)
}

/// The digest of a whole outline with nothing left out, or `absent` if there is no file.
fn whole_digest(outline: Option<&Record>) -> String {
    let Some(outline) = outline else { return "absent".into() };
    let (whole, _marks) = Rest::default().digest(outline);
    whole.digest
}

impl Rest {
    /// Returns an outline's digest as a check stores it, and the first digits of each record's digest.
    fn digest(&self, outline: &Record) -> (RecordDigest, Vec<String>) {
        let mut digester = RestDigester { rest: self, wants: Wants::default(), marks: Vec::new() };
        let RecordDigest { digest, rough_values } = digester.digest(outline, &[&self.allow], &[]);
        let digest = format!("sha256:{}", &digest[..DIGITS]);
        (RecordDigest { digest, rough_values }, digester.marks)
    }

    /// Whether an outline matches `expect` and `values`. `start` is not considered.
    fn is_expected(&self, outline: &Record) -> bool {
        let (RecordDigest { digest, rough_values }, _marks) = self.digest(outline);
        digest == self.expect
            && rough_values.len() == self.values.len()
            && self.values.iter().zip(&rough_values).all(|(wanted, found)| is_roughly(wanted, found))
    }

    /// Sets `expect`, `values` and `marks` from `done`, the file's outline after the task was done correctly.
    pub fn settle(&mut self, done: &Record) {
        let (RecordDigest { digest, rough_values }, marks) = self.digest(done);
        self.expect = digest;
        self.values = rough_values;
        self.marks = if marks.len() <= MOST_MARKS { marks.concat() } else { String::new() };
    }

    /// Makes the guard pass on the seed too. `seed` is the file's outline there, or `None` if the seed lacks the file.
    pub fn start_from(&mut self, seed: Option<&Record>) {
        let passes_already = seed.is_some_and(|seed| self.is_expected(seed));
        self.start = if passes_already { None } else { Some(whole_digest(seed)) };
    }

    /// Whether the guard holds for a file with this outline. `None` stands for a missing file.
    pub(super) fn admits(&self, outline: Option<&Record>) -> bool {
        outline.is_some_and(|outline| self.is_expected(outline))
            || self.start.as_ref().is_some_and(|start| *start == whole_digest(outline))
    }
}
