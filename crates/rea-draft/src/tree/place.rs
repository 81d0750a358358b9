//! Where a value is in the two views that are being compared.

use std::sync::Arc;

use rea_view::{Value, escape};

use super::record;
use crate::reading::vocabulary::WRAPPERS;
use crate::reading::words::key_words;

/// Which of the two views.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Old,
    New,
}

/// A member of a list, among its siblings.
#[derive(Debug, Clone)]
pub(crate) struct Slot {
    pub(crate) list: Value,
    pub(crate) at: usize,
}

impl Slot {
    pub(crate) fn value(&self) -> &Value {
        &self.list.members()[self.at]
    }

    /// The members with the same tag, this one included.
    pub(crate) fn kin(&self) -> impl Iterator<Item = &Value> {
        let tag = self.value().tag();
        self.list.members().iter().filter(move |member| member.tag() == tag)
    }

    /// The attribute and the name of an element that is really a field, as `<property name="line_width">` is.
    pub(crate) fn property(&self) -> Option<(&str, &str)> {
        record::property_name(self.value())
            .filter(|_| self.kin().take(50).all(|kin| record::property_name(kin).is_some()))
    }

    /// Whether it is one of several of its kind, or could be: a row, an item, a layer.
    pub(crate) fn is_repeated(&self) -> bool {
        self.value().tag().is_none() || self.property().is_none() && self.kin().nth(1).is_some()
    }

    /// The selector for all members of its kind. Empty outside XML.
    pub(crate) fn kind(&self) -> String {
        let tag = self.value().tag().map(|tag| format!("[name={}]", escape(tag)));
        let property = self.property().map(|(key, name)| format!("[@{}={}]", escape(key), escape(name)));
        tag.into_iter().chain(property).collect()
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Step {
    /// A key that every view of the format has, such as `children` or `rows`.
    Part(&'static str),
    /// A key that the file chose.
    Key(Arc<str>),
    /// A member of a list, as it is in each view that has it.
    Member { old: Option<Slot>, new: Option<Slot> },
    /// The text inside the element that the steps before lead to.
    Text,
}

impl Step {
    pub(crate) fn member(list: &Value, at: usize) -> Self {
        Self::Member { old: None, new: Some(Slot { list: list.clone(), at }) }
    }

    /// The member on `side`, or on the other side if only that has it.
    pub(crate) fn slot(&self, side: Side) -> Option<&Slot> {
        match (self, side) {
            (Self::Member { old, new }, Side::Old) => old.as_ref().or(new.as_ref()),
            (Self::Member { old, new }, Side::New) => new.as_ref().or(old.as_ref()),
            _ => None,
        }
    }

    /// Whether it leads to a record: something that a person would call a thing, not a field of one.
    pub(crate) fn is_record(&self) -> bool {
        let is_one = |slot: &Slot| {
            !slot.value().is_scalar()
                && slot.property().is_none()
                && (slot.is_repeated() || record::has_name(slot.value()))
        };
        [Side::Old, Side::New].iter().any(|side| self.slot(*side).is_some_and(is_one))
    }

    /// What the file calls this step.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            _ => self.slot(Side::New).and_then(|slot| slot.property().map(|(_, name)| name).or(slot.value().tag())),
        }
    }

    /// A pattern's segment for this step and every other of its kind.
    pub(crate) fn general(&self) -> String {
        match self {
            Self::Part(key) => (*key).to_owned(),
            Self::Key(key) => escape(key),
            Self::Text => "children".to_owned(),
            Self::Member { .. } => {
                self.slot(Side::New).map(Slot::kind).filter(|kind| !kind.is_empty()).unwrap_or("*".into())
            }
        }
    }
}

pub(crate) fn join(head: &[Step], tail: &[Step]) -> Vec<Step> {
    [head, tail].concat()
}

/// The pattern for this place in every record of the same kind.
pub(crate) fn general(steps: &[Step]) -> String {
    steps.iter().map(Step::general).collect::<Vec<_>>().join("/")
}

/// How many steps lead to the innermost record that holds the place, not counting the place itself.
pub(crate) fn record_depth(steps: &[Step]) -> Option<usize> {
    steps[..steps.len().saturating_sub(1)].iter().rposition(Step::is_record).map(|at| at + 1)
}

/// The name of the field at the end of `steps`, passing over wrappers such as `val`.
pub(crate) fn field_name(steps: &[Step]) -> &str {
    let own = &steps[record_depth(steps).unwrap_or(0)..];
    let property = own.iter().rev().find_map(|step| Some(step.slot(Side::New)?.property()?.1));
    let mut names = own.iter().rev().filter_map(Step::name);
    let telling = names.clone().find(|name| !key_words(name).iter().all(|word| WRAPPERS.has(word)));
    property.or(telling).or(names.next()).unwrap_or_default()
}

/// The words of all the names on the way.
pub(crate) fn all_words(steps: &[Step]) -> Vec<String> {
    steps.iter().filter_map(Step::name).flat_map(key_words).collect()
}

/// `view` with the value at `steps` replaced by what `edit` makes of it. A list takes any number of values in its place.
pub(crate) fn edited(view: &Value, steps: &[Step], edit: &dyn Fn(&Value) -> Vec<Value>) -> Value {
    let Some((step, rest)) = steps.split_first() else { return edit(view).pop().unwrap_or_default() };
    let inner = |value: &Value| if rest.is_empty() { edit(value) } else { vec![edited(value, rest, edit)] };
    let in_map = |key: &str, inner: &dyn Fn(&Value) -> Vec<Value>| {
        Value::map(view.fields().iter().filter_map(|(name, value)| {
            Some((name.clone(), if &**name == key { inner(value).pop()? } else { value.clone() }))
        }))
    };
    match step {
        Step::Part(key) => in_map(key, &inner),
        Step::Key(key) => in_map(key, &inner),
        Step::Text => in_map("children", &|_| vec![edit(&view.text().into()).into_iter().collect()]),
        Step::Member { .. } => {
            let at = step.slot(Side::New).map(|slot| slot.at);
            view.members()
                .iter()
                .enumerate()
                .flat_map(|(index, it)| if Some(index) == at { inner(it) } else { vec![it.clone()] })
                .collect()
        }
    }
}
