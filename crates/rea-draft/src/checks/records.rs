//! What a check expects of a new record: all of its content together, and nothing that the app chose for it.

use std::sync::Arc;

use foldhash::HashSet;
use rea_check::outlined::{Finder, Shape, Wants};
use rea_diff::labels::{is_address, is_rank};
use rea_diff::text::values::{escaped, is_blob, is_clock, is_measure, switch};
use rea_diff::{What, telling};
use rea_view::Value;
use rea_view::outline::{PIXELS, Record};

use super::formulas::is_of_dates;
use super::loose::loose;
use super::wants::{may_be_computed, of_field, showing};
use crate::claims::names::{Sort, excuse, is_geometry};
use crate::claims::ties::{given, key_tie};
use crate::ledger::Judged;
use crate::text::dates::is_day;
use crate::text::prompt::Prompt;

/// The most fields that a check requires a new record to lack, of those that other records of its kind have.
const MOST_ABSENT: usize = 30;
/// The most new records that are scanned for formatting that some of them have and others lack.
const MOST_CONTRASTED: usize = 300;

enum Need {
    Yes,
    No,
    /// The author is asked whether the field is needed. The value is the guessed answer.
    Doubt(bool),
}

/// What a check expects of a new record.
#[derive(Clone, Default)]
pub(super) struct New {
    pub(super) shape: Shape,
    /// Descriptions of the fields that may be required too, for a question to the author.
    pub(super) doubts: Vec<String>,
    pub(super) guess: bool,
}

pub(super) struct Describer<'a> {
    judged: &'a Judged,
    prompt: &'a Prompt,
    /// The kind and name of each formatting flag that is on in some new record. The other new records must lack it.
    contrasted: HashSet<(Arc<str>, Arc<str>)>,
    /// Whether the prompt has numbers that match no change. They may be a position or a size in other units.
    has_spare_numbers: bool,
}

impl<'a> Describer<'a> {
    pub(super) fn new(judged: &'a Judged, prompt: &'a Prompt) -> Self {
        let (file, mut contrasted) = (&judged.file, HashSet::default());
        for change in file.changes.iter().filter(|it| it.what == What::Added).take(MOST_CONTRASTED) {
            file.nodes[change.node].record().walk(&mut |record| {
                let is_asked = |name: &str| {
                    record.get("in_table").is_none() || key_tie(prompt, name).is_some() || !prompt.is_english()
                };
                let looks = record.fields.iter().filter(|(name, it)| {
                    *it == Value::Bool(true) && is_asked(name) && file.profile.looks.has(&record.kind, name)
                });
                contrasted.extend(looks.map(|(name, _)| (record.kind.clone(), name.clone())));
            });
        }
        let used = HashSet::from_iter(judged.ties.iter().flat_map(|tie| tie.values.iter().chain(&tie.record)));
        let spare = prompt.figures().filter(|span| used.iter().all(|it| !crate::text::prompt::overlap(it, span)));
        Self { judged, prompt, contrasted, has_spare_numbers: spare.count() > 1 }
    }

    /// Returns what a check expects of the new `record`. `origin` is the removed record that it was moved from, if any.
    /// With `in_doubt`, the doubtful fields are required too.
    pub(super) fn describe(&self, record: &Arc<Record>, origin: Option<&Record>, in_doubt: bool) -> New {
        let mut new = New::default();
        new.shape = self.shape(record, origin, in_doubt, &mut new);
        new
    }

    fn shape(&self, record: &Arc<Record>, origin: Option<&Record>, in_doubt: bool, new: &mut New) -> Shape {
        let (file, mut shape) = (&self.judged.file, Shape::of_kind(&record.kind));
        for (name, value) in &record.fields {
            let is_carried = origin.is_some_and(|it| it.get(name) == Some(value))
                && is_geometry(name)
                && !is_rank(name, value)
                && !(file.profile.is_faithful && name.len() == 1);
            let need = if is_carried { Need::Yes } else { self.need(record, name, value) };
            if let Need::Doubt(guess) = need {
                new.doubts.push(format!("{} {}", telling::field_words(name), telling::spoken(Some(value))));
                new.guess |= guess;
            }
            match need {
                Need::Yes
                    if &**name == "at"
                        && let Some((corner, _)) = value.plain().split_once(':') =>
                {
                    shape.has.push((name.clone(), loose("matches", format!("{}:.*", escaped(corner)))));
                }
                Need::Yes => shape.has.extend(of_field(file, self.prompt, record, name, None)),
                Need::Doubt(_) if in_doubt => shape.has.extend(of_field(file, self.prompt, record, name, None)),
                _ => {}
            }
        }
        // A cell's value that the prompt does not give may be typed in or be a formula's result, so accept both.
        let worked_out = Vec::from_iter(
            shape
                .has
                .iter()
                .map(|(name, _)| name.clone())
                .filter(|name| may_be_computed(file, self.prompt, record, name, None)),
        );
        shape.has.retain(|(name, _)| !worked_out.contains(name));
        shape.has.extend(self.absent(record).into_iter().map(|name| (name, Value::Null)));
        let mut kinds =
            Vec::from_iter(record.children.iter().map(|child| &*child.kind).collect::<std::collections::BTreeSet<_>>());
        if let Some(xml) = record.children.iter().find(|it| file.profile.unmodelled.has_kind(&it.kind)) {
            new.doubts.push(format!("the XML {}", telling::spoken(xml.get("value"))));
        }
        kinds.retain(|kind| {
            in_doubt && file.profile.unmodelled.has_kind(kind)
                || !file.profile.incidental.has_kind(kind)
                    && (file.profile.is_faithful || excuse(kind, "", false).is_none_or(|it| it.sort > Sort::Memory))
        });
        for kind in kinds {
            let children = Vec::from_iter(record.children.iter().filter(|child| *child.kind == *kind));
            let is_sure = !children.iter().any(|child| self.judged.shown.varies(child, None));
            let shapes = Vec::from_iter(children.iter().map(|child| self.shape(child, None, in_doubt, new)));
            shape.holds.extend(self.listed(record, shapes, is_sure));
        }
        shape.holds.extend(worked_out.iter().map(|column| showing(file, self.prompt, record, column)));
        shape
    }

    /// Returns the shapes for a new record's children of one kind. They are matched by position where order matters,
    /// and otherwise by content.
    fn listed(&self, owner: &Record, shapes: Vec<Shape>, is_sure: bool) -> Vec<Shape> {
        let (profile, kind, count) = (self.judged.file.profile, shapes[0].is.clone(), shapes.len());
        if shapes[0].has.iter().any(|(name, _)| is_address(name)) {
            let by_address = shapes.into_iter().map(|shape| {
                let (r#where, has) = shape.has.into_iter().partition(|(name, _)| is_address(name));
                Shape { r#where, has, ..shape }
            });
            return by_address.filter(|shape| !shape.has.is_empty() || !shape.holds.is_empty()).collect();
        }
        let is_plain_list = profile.is_faithful && shapes[0].has.len() == 1;
        let is_ordered = [profile.placed, profile.listed, profile.spaced].iter().any(|it| it.has_kind(&kind))
            || !profile.unordered.has_kind(&kind)
                && (is_plain_list || !profile.is_faithful && count > 2 && self.prompt.speaks_of_places(&[]));
        if count == 1 && is_sure {
            return vec![Shape { of: Some(1), ..shapes.into_iter().next().expect("there is one") }];
        }
        let all = is_sure.then(|| Shape { count: Some(count), ..Shape::of_kind(&kind) });
        if is_ordered && is_sure {
            return all
                .into_iter()
                .chain(shapes.into_iter().enumerate().map(|(at, shape)| Shape { nth: Some(at + 1), ..shape }))
                .collect();
        }
        let (wants, mut seen) = (Wants::default(), HashSet::default());
        let mut finder = Finder::new(owner, &wants);
        let each = shapes.into_iter().map(|shape| Shape { r#where: shape.has, has: Vec::new(), ..shape });
        let counted = each
            .filter(|shape| seen.insert(format!("{shape:?}")))
            .map(|shape| Shape { count: Some(finder.count(&shape)).filter(|it| *it != 1), ..shape });
        all.into_iter().chain(counted).collect()
    }

    fn need(&self, record: &Arc<Record>, name: &Arc<str>, value: &Value) -> Need {
        let (file, kind) = (&self.judged.file, &*record.kind);
        let is_given = given(file, self.prompt, kind, name, value, None).is_some();
        match () {
            () if file.profile.is_derived(kind, name) || &**name == "gap" && record.row.is_none() => Need::No,
            () if is_address(name) || &**name == PIXELS || file.profile.is_formula(name) => Need::Yes,
            () if !is_given && self.judged.shown.varies(record, Some(name)) => Need::No,
            () if file.profile.conditions.has_kind(kind) => Need::No,
            // An app may or may not give the first row of a new table a style of its own.
            () if file.profile.looks.has(kind, name)
                && self.is_by_chance_style(record)
                && !is_given
                && !self.is_named(name)
                && self.is_content(kind, name, value, false) =>
            {
                Need::Doubt(!self.prompt.is_english())
            }
            // Require a position only if the prompt gives both `x` and `y`. One match alone is taken for a size that
            // happens to be the same number.
            () if file.profile.is_faithful
                && let Some(other) = [("x", "y"), ("y", "x")].iter().find(|it| it.0 == &**name).map(|it| it.1) =>
            {
                let has_other =
                    record.get(other).and_then(|it| given(file, self.prompt, kind, other, it, None)).is_some();
                if is_given && has_other { Need::Yes } else { Need::No }
            }
            () if file.profile.is_faithful => {
                if self.is_content(kind, name, value, is_given) {
                    Need::Yes
                } else {
                    Need::No
                }
            }
            () if is_given || file.is_linked(kind, name) => Need::Yes,
            () => self.unasked(kind, name, value),
        }
    }

    fn is_content(&self, kind: &str, name: &str, value: &Value, is_given: bool) -> bool {
        let (profile, text) = (self.judged.file.profile, value.plain());
        let is_usual = self.judged.file.census_before().is_usual(kind, name, value);
        if name == "at" {
            return self.prompt.has_exactly(text.split(':').next().unwrap_or_default()) && value.as_str().is_some();
        }
        if profile.incidental.has(kind, name) {
            let is_length = profile.lengths.has(kind, name);
            let is_spoken_of = !is_usual && !is_length && !["size", "name"].contains(&name) && self.is_named(name);
            return is_spoken_of || is_given && (!is_usual || is_length || self.is_named(name));
        }
        // Typing a date sets its cell's number format, and which one depends on how the date was typed.
        let is_typed = profile.number_format == Some(name) && is_of_dates(&text);
        let is_plain = is_usual || is_typed || profile.looks.default_of(kind, name) == Some(&text);
        !profile.looks.has(kind, name) || !is_plain || is_given || value == &Value::Bool(true) && self.is_named(name)
    }

    /// Whether a record in a table has a style that nothing in the seed has, and that the prompt does not name.
    fn is_by_chance_style(&self, record: &Record) -> bool {
        let file = &self.judged.file;
        let is_novel = |(name, style): &(Arc<str>, Value)| {
            file.profile.means.has(&record.kind, name)
                && file.census_before().having(&record.kind, name, |it| it == style) == 0
                && given(file, self.prompt, &record.kind, name, style, None).is_none()
        };
        record.get("in_table").is_some() && record.fields.iter().any(is_novel)
    }

    fn is_named(&self, field: &str) -> bool {
        key_tie(self.prompt, field).is_some_and(|(_, is_whole)| is_whole)
    }

    /// Whether the prompt asks for this formatting field, which then gets a goal of its own.
    pub(super) fn is_asked_look(&self, kind: &str, field: &str, want: &Value) -> bool {
        let file = &self.judged.file;
        let is_given = || want.is_scalar() && given(file, self.prompt, kind, field, want, None).is_some();
        file.profile.looks.has(kind, field) && *want != Value::Null && (self.is_named(field) || is_given())
    }

    /// Decides whether to require a value that the prompt does not give, in a format that also holds app data.
    fn unasked(&self, kind: &str, name: &str, value: &Value) -> Need {
        let file = &self.judged.file;
        let is_excused =
            excuse("", name, false).is_some_and(|it| it.sort != Sort::PerhapsView || switch(value).is_some());
        match () {
            () if file.is_own_id(kind, name, value) || is_clock(value) || is_blob(value) && file.is_own => Need::No,
            () if is_excused && !(self.is_named(name) && switch(value).is_some()) => Need::No,
            () if is_rank(name, value) => match self.prompt.is_english() {
                true if self.prompt.speaks_of_places(&[]) => Need::Yes,
                true => Need::No,
                false => Need::Doubt(false),
            },
            // The date may be the day of the demonstration, filled in by the app.
            () if is_day(name, value) => Need::Doubt(false),
            () if !(is_measure(value)
                || is_geometry(name) && value.plain().contains(|it: char| it.is_ascii_digit())) =>
            {
                Need::Yes
            }
            () if file.census_before().count(kind) > 1 && file.census_before().is_usual(kind, name, value) => Need::No,
            () if self.has_spare_numbers && !file.is_own => Need::Doubt(!is_measure(value)),
            () => Need::No,
        }
    }

    /// Returns the fields that `record` must lack, of those that other records of its kind have.
    fn absent(&self, record: &Arc<Record>) -> Vec<Arc<str>> {
        let (file, kind) = (&self.judged.file, &record.kind);
        let is_content = |name: &&Arc<str>| match file.profile.is_faithful {
            true => {
                (record.children.is_empty() || record.row.is_some())
                    && !file.profile.is_styling(kind, name)
                    && !file.profile.is_formula(name)
            }
            false => {
                let is_made = |value: &Value| !matches!(self.unasked(kind, name, value), Need::Yes);
                &***name != "gap"
                    && !file.profile.is_derived(kind, name)
                    && file.census_before().having(kind, name, is_made) == 0
            }
        };
        let known = file.census_before().fields(kind).into_iter().filter(is_content).cloned();
        let contrasted = self.contrasted.iter().filter(|(own, _)| own == kind).map(|(_, name)| name.clone());
        let mut names = Vec::from_iter(known.chain(contrasted).chain(record.row.map(|_| "gap".into())));
        let is_computed = |column: &str| {
            record
                .children
                .iter()
                .any(|it| it.get("column").is_some_and(|it| it.as_str() == Some(column)) && it.get("result").is_some())
        };
        names.retain(|name| {
            record.get(name).is_none() && !is_computed(name) && !self.judged.shown.varies(record, Some(name))
        });
        names.sort();
        names.truncate(MOST_ABSENT);
        names
    }
}
