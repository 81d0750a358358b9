//! How two views of one file differ, record by record.

use std::collections::HashMap;

use rea_view::{Format, Value, image_distance};

use super::pairing::pair;
use super::place::{Side, Slot, Step};
use super::record::is_prose;

/// An image that moved by no more than this many levels was only saved again.
pub(crate) const IMAGE_NOISE: u8 = 2;

/// One difference.
#[derive(Debug, Clone)]
pub(crate) struct Change {
    pub(crate) steps: Vec<Step>,
    /// `None` where there was nothing. For [`Step::Text`], the whole element.
    pub(crate) old: Option<Value>,
    pub(crate) new: Option<Value>,
    /// Whether a member only has another place in its list.
    pub(crate) moved: bool,
    /// The format of the innermost view that holds it, and how many steps lead to that view.
    pub(crate) format: Format,
    pub(crate) base: usize,
}

impl Change {
    /// The side that has a value, the new one if both do.
    pub(crate) fn side(&self) -> Side {
        if self.new.is_some() { Side::New } else { Side::Old }
    }

    /// Its value on [`Self::side`].
    pub(crate) fn value(&self) -> &Value {
        self.new.as_ref().or(self.old.as_ref()).expect("a change has a value on some side")
    }

    /// Whether one value took the place of another.
    pub(crate) fn is_set(&self) -> bool {
        self.old.is_some() && self.new.is_some() && !self.moved
    }

    /// The member that was added or removed, if that is what happened.
    pub(crate) fn member(&self) -> Option<&Slot> {
        self.steps.last()?.slot(self.side()).filter(|_| self.old.is_none() || self.new.is_none())
    }

    /// The old and the new value, with an element standing for its text.
    pub(crate) fn plain(&self) -> [Option<Value>; 2] {
        let text = matches!(self.steps.last(), Some(Step::Text));
        [&self.old, &self.new]
            .map(|value| value.as_ref().map(|value| if text { value.text().into() } else { value.clone() }))
    }
}

/// The differences between two views in one format. With no `old`, everything in `new` is added.
pub(crate) fn diff(format: Format, old: Option<&Value>, new: &Value) -> Vec<Change> {
    let mut differ = Differ { steps: Vec::new(), changes: Vec::new(), format, base: 0 };
    differ.view(old, new);
    differ.changes
}

/// The part of a view that holds a format's content, if one part does.
pub(crate) fn content_part(format: Format) -> Option<&'static str> {
    match format {
        Format::Xml => Some("root"),
        Format::Zip | Format::Tar | Format::Pptx | Format::Odp => Some("entries"),
        Format::Ini | Format::Dconf => Some("groups"),
        Format::Sqlite => Some("tables"),
        Format::Csv => Some("rows"),
        Format::Text => Some("lines"),
        Format::Jsonl => Some("records"),
        Format::Xlsx | Format::Ods => Some("sheets"),
        Format::Docx | Format::Odt => Some("paragraphs"),
        _ => None,
    }
}

/// The format that an archive's entry was read as.
pub(crate) fn entry_format(entry: &Value) -> Format {
    let name = entry.get("format").and_then(Value::as_str).unwrap_or_default();
    rea_view::yaml::parse(name).unwrap_or(Format::Other)
}

struct Differ {
    steps: Vec<Step>,
    changes: Vec<Change>,
    format: Format,
    base: usize,
}

impl Differ {
    fn under(&mut self, step: Step, work: impl FnOnce(&mut Self)) {
        self.steps.push(step);
        work(self);
        self.steps.pop();
    }

    fn note(&mut self, old: Option<&Value>, new: Option<&Value>, moved: bool) {
        let (steps, old, new) = (self.steps.clone(), old.cloned(), new.cloned());
        self.changes.push(Change { steps, old, new, moved, format: self.format, base: self.base });
    }

    fn view(&mut self, old: Option<&Value>, new: &Value) {
        match (self.format, content_part(self.format)) {
            (Format::Image, _)
                if old.and_then(|old| image_distance(old, new)).is_some_and(|distance| distance <= IMAGE_NOISE) => {}
            (Format::Image | Format::Other, _) if old != Some(new) => self.note(old, Some(new), false),
            (Format::Image | Format::Other, _) => {}
            (_, None) => self.value(old, Some(new)),
            (format, Some(part)) => self.under(Step::Part(part), |differ| {
                let (old, new) = (old.and_then(|old| old.get(part)), new.get(part));
                match format {
                    Format::Zip | Format::Tar | Format::Pptx | Format::Odp => differ.by_name(old, new, Self::entry),
                    Format::Xlsx | Format::Ods => differ.by_name(old, new, Self::sheet),
                    Format::Sqlite => differ.keys(old, new, Self::table),
                    _ => differ.value(old, new),
                }
            }),
        }
    }

    /// Entries and sheets are known by their names. One sheet that has another name is the same sheet.
    fn by_name(
        &mut self,
        old: Option<&Value>,
        new: Option<&Value>,
        each: fn(&mut Self, Option<&Value>, Option<&Value>),
    ) {
        let slots = |list: Option<&Value>| {
            let all =
                list.into_iter().flat_map(|list| (0..list.members().len()).map(|at| Slot { list: list.clone(), at }));
            all.map(|slot| (slot.value().get("name").map(Value::plain), slot)).collect::<Vec<_>>()
        };
        let (old, new) = (slots(old), slots(new));
        let mut left: HashMap<_, _> = old.iter().cloned().collect();
        let mut pairs: Vec<_> = new.into_iter().map(|(name, slot)| (left.remove(&name), Some(slot))).collect();
        for (_, gone) in old.into_iter().filter(|(name, _)| left.contains_key(name)) {
            match pairs
                .get_mut(gone.at)
                .filter(|(old, new)| old.is_none() && new.as_ref().is_some_and(|it| it.value().get("cells").is_some()))
            {
                Some((renamed, _)) => *renamed = Some(gone),
                None => pairs.push((Some(gone), None)),
            }
        }
        for (old, new) in pairs {
            self.under(Step::Member { old: old.clone(), new: new.clone() }, |it| {
                each(it, old.as_ref().map(Slot::value), new.as_ref().map(Slot::value))
            });
        }
    }

    fn entry(&mut self, old: Option<&Value>, new: Option<&Value>) {
        let Some((old, new)) = old.zip(new).filter(|(old, new)| old.get("format") == new.get("format")) else {
            return self.note(old, new, false);
        };
        if old.get("sha256") != new.get("sha256") {
            let outer = (self.format, self.base);
            (self.format, self.base) = (entry_format(new), self.steps.len() + 1);
            self.under(Step::Part("view"), |differ| {
                differ.view(old.get("view"), new.get("view").unwrap_or(&Value::Null))
            });
            (self.format, self.base) = outer;
        }
    }

    fn sheet(&mut self, old: Option<&Value>, new: Option<&Value>) {
        let Some(new) = new else { return self.note(old, None, false) };
        self.under(Step::Key("name".into()), |differ| {
            differ.value(old.and_then(|old| old.get("name")), new.get("name"))
        });
        self.under(Step::Part("cells"), |differ| {
            differ.keys(old.and_then(|old| old.get("cells")), new.get("cells"), |differ, old, new| {
                match old.zip(new) {
                    Some(_) => differ.value(old, new),
                    None => differ.note(old, new, false),
                }
            });
        });
    }

    fn table(&mut self, old: Option<&Value>, new: Option<&Value>) {
        let Some(new) = new else { return self.note(old, None, false) };
        for part in ["columns", "rows"] {
            self.under(Step::Part(part), |differ| differ.value(old.and_then(|old| old.get(part)), new.get(part)));
        }
    }

    fn keys(
        &mut self,
        old: Option<&Value>,
        new: Option<&Value>,
        each: impl Fn(&mut Self, Option<&Value>, Option<&Value>),
    ) {
        let (old, new) = (old.unwrap_or(&Value::Null), new.unwrap_or(&Value::Null));
        let (before, after) = (old.index(), new.index());
        for (key, _) in new.fields().iter().chain(old.fields().iter().filter(|(key, _)| !after.contains_key(&**key))) {
            let (old, new) = (before.get(&**key).copied(), after.get(&**key).copied());
            if old != new {
                self.under(Step::Key(key.clone()), |differ| each(differ, old, new));
            }
        }
    }

    /// A map or a list that only one side has is compared with an empty one.
    fn value(&mut self, old: Option<&Value>, new: Option<&Value>) {
        let found = self.changes.len();
        match (old, new) {
            (None | Some(Value::Map(_)), Some(element))
                if element.tag().is_some() && old.is_none_or(|it| it.tag() == element.tag()) =>
            {
                return self.element(old, element);
            }
            (None | Some(Value::Map(_)), None | Some(Value::Map(_))) if old.and_then(Value::tag).is_none() => {
                self.keys(old, new, Self::value)
            }
            (None | Some(Value::List(_)), Some(list @ Value::List(_))) => self.list(old.unwrap_or(&Value::Null), list),
            _ => {}
        }
        let is_empty_part = matches!(self.steps.last(), Some(Step::Part(_)) | None) && old.is_none();
        if self.changes.len() == found && old != new && !is_empty_part {
            self.note(old, new, false);
        }
    }

    fn element(&mut self, old: Option<&Value>, new: &Value) {
        let part = |element: Option<&Value>, name: &str| element.and_then(|element| element.get(name)).cloned();
        let styled = part(old, "style").or(part(Some(new), "style")).is_some();
        for name in ["attributes", "style"] {
            self.under(Step::Part(name), |differ| {
                differ.keys(part(old, name).as_ref(), new.get(name), |differ, old, new| {
                    if !(styled && name == "attributes" && differ.steps.last().and_then(Step::name) == Some("style")) {
                        differ.note(old, new, false);
                    }
                });
            });
        }
        if old.is_some_and(is_prose) || is_prose(new) {
            if old.map(Value::children) != Some(new.children()) {
                self.under(Step::Text, |differ| differ.note(old, Some(new), false));
            }
        } else if let Some(children) = new.get("children") {
            self.under(Step::Part("children"), |differ| {
                differ.list(&part(old, "children").unwrap_or_default(), children)
            });
        }
    }

    fn list(&mut self, old: &Value, new: &Value) {
        let (before, after) = (old.members(), new.members());
        let slot = |list: &Value, at: Option<usize>| at.map(|at| Slot { list: list.clone(), at });
        let step = |from, to| Step::Member { old: slot(old, from), new: slot(new, to) };
        // The cells of a row are known by their column.
        if before.len() == after.len() && matches!(self.steps.last(), Some(Step::Member { .. })) {
            return (0..after.len())
                .for_each(|at| self.under(step(Some(at), Some(at)), |it| it.value(before.get(at), after.get(at))));
        }
        let pairing = pair(before, after);
        for (from, to) in pairing.changed {
            self.under(step(Some(from), Some(to)), |differ| match differ.format {
                Format::Docx | Format::Odt => {
                    differ.keys(before.get(from), after.get(to), |differ, old, new| differ.note(old, new, false))
                }
                _ => differ.value(before.get(from), after.get(to)),
            });
        }
        for (from, to) in pairing.moved {
            self.under(step(Some(from), Some(to)), |differ| differ.note(before.get(from), after.get(to), true));
        }
        pairing
            .removed
            .into_iter()
            .for_each(|from| self.under(step(Some(from), None), |it| it.note(before.get(from), None, false)));
        pairing
            .added
            .into_iter()
            .for_each(|to| self.under(step(None, Some(to)), |it| it.note(None, after.get(to), false)));
    }
}
