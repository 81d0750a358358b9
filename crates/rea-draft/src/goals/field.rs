//! Goals on one value: a field, a setting, an element's text, an image.

use rea_check::Test;
use rea_view::{Format, Value, escape, image_distance};

use super::record::given_leaves;
use super::{Writer, contains, counts, equals, pointer};
use crate::churn;
use crate::reading::prompt::{Given, Tie};
use crate::reading::vocabulary::MARKINGS;
use crate::reading::words::{is_boolean, number};
use crate::tree::diff::{Change, IMAGE_NOISE};
use crate::tree::place::{Side, Step, field_name, record_depth};
use crate::tree::record::{field_words, spoken, title};

/// How far an image may stray where nothing says how far the seed's is, and at most.
pub(super) const IMAGE_TOLERANCE: u8 = 8;

/// The `name:value` parts of an attribute that is a list of properties.
fn properties(value: Option<&Value>) -> Vec<&str> {
    let parts: Vec<_> = value
        .and_then(Value::as_str)
        .unwrap_or_default()
        .split(';')
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .collect();
    let is_property = |part: &&str| {
        part.split_once(':').is_some_and(|(name, _)| name.contains('-') || parts.len() > 1)
            && part.starts_with(char::is_lowercase)
    };
    if parts.iter().all(is_property) { parts } else { Vec::new() }
}

/// What is at `steps`, for a sentence and for an id: `the name of the layer "Sun"` and `layer name`.
fn phrase(steps: &[Step], side: Side, format: Format) -> (String, String) {
    let field = field_words(steps);
    let archived = steps.iter().rposition(|step| matches!(step, Step::Part("view"))).unwrap_or(0);
    match record_depth(steps).filter(|depth| *depth > archived) {
        _ if matches!(format, Format::Ini | Format::Dconf) => (format!("the setting {}", field_name(steps)), field),
        Some(depth) => (
            format!("the {field} of {}", title(&steps[..depth], side)),
            format!("{} {field}", crate::tree::record::noun(&steps[..depth])),
        ),
        None => (format!("the {field}"), field),
    }
}

impl Writer<'_> {
    pub(super) fn field(&mut self, change: &Change) {
        let [old, new] = change.plain();
        if let Some(depth) = record_depth(&change.steps) {
            self.subject = title(&change.steps[..depth], Side::New);
        }
        // A prompt says which record it means by what that holds now.
        let is_listed =
            |step: &Step| step.slot(Side::Old).is_some_and(|slot| slot.is_repeated() && !slot.value().is_scalar());
        for (at, step) in change.steps.iter().enumerate().skip(change.base).filter(|(_, step)| is_listed(step)) {
            let record = step.slot(Side::Old).map(|slot| {
                given_leaves(self.finder.prompt, self.finder.references, &change.steps[..=at], slot.value())
            });
            self.means.extend(record.into_iter().flatten().filter_map(|wanted| wanted.span()));
        }
        let Some(new) = new else { return self.field_removed(change) };
        if old.as_ref() != Some(&new) {
            self.value(&change.steps, &new, old.as_ref(), change.format);
        }
        if matches!(change.steps.last(), Some(Step::Text)) {
            self.runs(change);
        }
    }

    fn field_removed(&mut self, change: &Change) {
        let (what, id) = phrase(&change.steps, Side::New, change.format);
        let at = self.finder.pointer(&change.steps, Side::New);
        let absent = Test::ValueAbsent(pointer(&at));
        // A switch that was removed has gone back to its default, which another route may write out.
        match [("true", "false"), ("false", "true")].into_iter().find(|(was, _)| change.value().as_str() == Some(was)) {
            Some((_, default)) => {
                let options = [absent, equals(&at, default.into())].map(|test| vec![self.check("", "", test)]);
                self.add(&id, &format!("{what} is {default} or not set"), Test::AnyOf(options.into()));
            }
            None => self.add(&format!("{id} removed"), &format!("{what} is gone"), absent),
        }
    }

    /// Asks for `new` at `steps`, as loosely as its meaning allows.
    pub(super) fn value(&mut self, steps: &[Step], new: &Value, old: Option<&Value>, format: Format) {
        let at = self.finder.pointer(steps, Side::New);
        let is_text = matches!(steps.last(), Some(Step::Text));
        let scalar_at = if is_text { format!("{at}/children/0") } else { at.clone() };
        let exactly = |value: Value| match is_text && number(&value).is_none() {
            true => Test::TextEquals { pointer: pointer(&at), value, normalize_whitespace: false },
            false => equals(&scalar_at, value),
        };
        let within = |value: f64, tolerance| Test::ValueEquals {
            pointer: pointer(&scalar_at),
            value: value.into(),
            tolerance: Some(tolerance),
            partial: false,
        };
        let renamed = record_depth(steps)
            .and_then(|depth| crate::tree::record::label(steps[depth - 1].slot(Side::New)?.value()))
            .is_some_and(|it| it.value == *new);
        let (what, id) = phrase(steps, if renamed { Side::Old } else { Side::New }, format);
        let target = self.finder.references.target(steps, new).filter(|target| target.id.value.plain() == new.plain());
        let meant = target.as_ref().map_or(new, |target| &target.label);
        let given = self.finder.prompt.gives(meant, old.filter(|_| target.is_none()));
        let (old_parts, new_parts) = (properties(old), properties(Some(new)));
        let mut fresh: Vec<_> = new_parts.into_iter().filter(|part| !old_parts.contains(part)).collect();
        if !fresh.is_empty() {
            if fresh.iter().any(|part| self.speaks_of(part)) {
                fresh.retain(|part| self.speaks_of(part));
            }
            return fresh.into_iter().for_each(|part| {
                self.add(&format!("{id} {part}"), &format!("{what} holds {part}"), contains(&at, part))
            });
        }
        // Apps write switches and modes in words and numbers of their own, which no prompt is expected to give.
        let is_mode = old.is_some()
            && new.plain().len() < 12
            && !new.plain().contains([' ', '.'])
            && number(new).is_none_or(|it| it.abs() < 10.0);
        if given.is_some() || !is_mode && !is_boolean(new) {
            self.note(given.as_ref(), meant);
        }
        let decimal =
            new.as_f64().or_else(|| rea_view::numeral(new.as_str()?)).filter(|_| new.plain().contains(['.', '/']));
        let (says, test) = match (&target, given.map(|Given { tie, .. }| tie), decimal) {
            (Some(target), ..) => {
                (format!("is {}", spoken(meant)), exactly(Value::map([("lookup", self.finder.lookup(target).into())])))
            }
            (_, Some(Tie::Within(day, first, last)), _) if first < last => {
                (format!("is on {day}"), within((first + last) / 2.0, (last - first) / 2.0))
            }
            (_, Some(Tie::Within(day, ..)), _) => (format!("is {day}"), exactly(new.clone())),
            (_, Some(Tie::Part(part)), _) if churn::of_value(new, true).is_some() || new.plain().contains("</") => {
                (format!("holds {}", spoken(&part.as_str().into())), contains(&at, &part))
            }
            // Single precision keeps seven digits.
            (_, _, Some(number)) => {
                let digits = 10_f64.powi(6 - number.abs().max(1.0).log10() as i32).max(1e3);
                (
                    format!("is {}", spoken(&((number * digits).round() / digits).into())),
                    within((number * digits).round() / digits, 1.0 / digits),
                )
            }
            _ => (format!("is {}", spoken(new)), exactly(new.clone())),
        };
        self.add(&id, &format!("{what} {says}"), test);
    }

    fn speaks_of(&self, property: &str) -> bool {
        let (name, value) = property.split_once(':').unwrap_or((property, ""));
        let prompt = self.finder.prompt;
        prompt.names_key(name).is_some_and(|(_, all)| all)
            || prompt.names_key(value).is_some()
            || prompt.gives(&value.trim().into(), None).is_some()
    }

    /// The formatted runs inside an element's text that are new, and whose words the prompt has.
    fn runs(&mut self, change: &Change) {
        let old = change.old.as_ref().map_or(&[][..], Value::children);
        let list = format!("{}/children", self.finder.pointer(&change.steps, Side::New));
        for run in change.value().children().iter().filter(|run| !old.contains(run)) {
            let (Some(tag), Some(text)) = (run.tag(), run.text().filter(|text| self.finder.prompt.says(text))) else {
                continue;
            };
            let selector = format!("[name={}][={}]", escape(tag), escape(&text));
            self.covers.extend(self.finder.prompt.gives(&text.as_str().into(), None).map(|given| given.span));
            let mut asked = Vec::new();
            for (name, value) in run.attributes() {
                let parts = Some(properties(Some(value)))
                    .filter(|parts| !parts.is_empty())
                    .unwrap_or(Vec::from_iter(value.as_str()));
                asked.extend(parts.into_iter().filter(|part| self.speaks_of(part)).map(|part| (name, part)));
            }
            for (name, part) in &asked {
                let test = contains(&format!("{list}/{selector}/attributes/{}", escape(name)), part);
                self.add(&format!("{text} {part}"), &format!("just the words {text:?} have {part}"), test);
            }
            // An editor may wrap words that are typed in a run that means nothing, where another route would not.
            let were_there = change.old.as_ref().and_then(Value::text).is_some_and(|old| old.contains(&text));
            if run.attributes().is_empty() && (were_there || self.finder.prompt.has_any(&MARKINGS)) {
                let count = self.finder.count(&selector, &change.value().children().iter().cloned().collect());
                self.add(
                    &format!("{text} {tag}"),
                    &format!("just the words {text:?} are marked <{tag}>"),
                    counts(&list, &selector, count),
                );
            }
        }
    }

    pub(super) fn image(&mut self, change: &Change) {
        let Some(new) = &change.new else { return };
        let side = |name| new.get(name).and_then(Value::as_f64).unwrap_or_default() as u32;
        let size = [side("width"), side("height")];
        let distance = change.old.as_ref().and_then(|old| image_distance(old, new));
        let tolerance =
            distance.map_or(IMAGE_TOLERANCE, |distance| (distance / 3).clamp(IMAGE_NOISE, IMAGE_TOLERANCE)).into();
        let grid = new.get("grid").map_or(&[][..], Value::members).iter().map(Value::plain).collect();
        let entry = change.steps.iter().rev().find_map(|step| Some(step.slot(Side::New)?.value().get("name")?.plain()));
        let name = entry.unwrap_or(self.finder.file.to_owned());
        self.covers.extend(
            size.iter().filter_map(|side| Some(self.finder.prompt.gives(&Value::Int((*side).into()), None)?.span)),
        );
        let test = Test::ImageSimilar {
            pointer: pointer(&self.finder.pointer(&change.steps, Side::New)),
            size,
            grid,
            tolerance,
        };
        let says = format!("{name} is {}x{} and looks as it did in the demonstration", size[0], size[1]);
        self.add(&format!("{} looks right", rea_evidence::file_name(&name)), &says, test);
    }
}
