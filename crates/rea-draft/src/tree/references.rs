//! Values that are the id of another record in the same file.

use std::cell::OnceCell;
use std::collections::HashMap;

use rea_view::Value;

use super::place::{Side, Step, field_name};
use super::record::{self, Leaf, is_id_key};
use crate::reading::vocabulary::IDS;
use crate::reading::words::{has_generated_id, key_words};

/// A record that a value refers to.
#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub(crate) steps: Vec<Step>,
    /// Its id field.
    pub(crate) id: Leaf,
    pub(crate) label: Value,
}

/// The records of one view, by id.
pub(crate) struct References {
    view: Value,
    /// For each id, the position at every level of each record that has it.
    index: OnceCell<HashMap<String, Vec<Vec<u32>>>>,
}

impl References {
    pub(crate) fn new(view: Value) -> Self {
        Self { view, index: OnceCell::new() }
    }

    /// The named record that the value at `steps` refers to. A short id such as `3` could be anything, so it counts
    /// only if the field is named after the kind of record: `author_id` for `authors`, `category` for `cat`.
    pub(crate) fn target(&self, steps: &[Step], value: &Value) -> Option<Target> {
        let text = value.plain();
        let (field, id) = (field_name(steps), text.strip_prefix('#').unwrap_or(&text));
        if !value.is_scalar() || id.is_empty() || id.len() > 80 || is_id_key(field) {
            return None;
        }
        let index = self.index.get_or_init(|| {
            let mut index = HashMap::new();
            gather(&self.view, &mut Vec::new(), &mut HashMap::new(), &mut index);
            index
        });
        let unmistakable = has_generated_id(id) || id.contains(char::is_alphabetic) && id.contains(char::is_numeric);
        let own_kind = super::place::record_depth(steps).map(|depth| record::noun(&steps[..depth]));
        index.get(id)?.iter().take(20).map(|positions| self.steps_to(positions)).find_map(|steps| {
            let (found, noun) = (steps.last()?.slot(Side::New)?.value(), record::noun(&steps));
            let related = |word: &String| {
                noun.split(' ').any(|it| {
                    it.len().min(word.len()) >= 3
                        && (it.starts_with(word.trim_end_matches('y')) || word.starts_with(it))
                })
            };
            let words: Vec<_> = key_words(field).into_iter().filter(|word| !IDS.has(word)).collect();
            let is_parent = words.iter().any(|word| word == "parent") && own_kind.as_ref() == Some(&noun);
            (unmistakable || is_parent || words.iter().any(related)).then_some(())?;
            let id = record::own_leaves(found)
                .into_iter()
                .find(|leaf| is_id_key(leaf.field()) && leaf.value.plain() == id)?;
            let label = record::label(found).filter(|label| label.value != id.value)?.value;
            Some(Target { steps, id, label })
        })
    }

    fn steps_to(&self, positions: &[u32]) -> Vec<Step> {
        let (mut value, mut steps) = (&self.view, Vec::new());
        for at in positions.iter().map(|at| *at as usize) {
            let (step, next) = match value.fields().get(at) {
                Some((_, children)) if value.tag().is_some() => (Step::Part("children"), children),
                Some((key, rows)) if &**key == "rows" => (Step::Part("rows"), rows),
                Some((key, field)) => (Step::Key(key.clone()), field),
                None => (Step::member(value, at), &value.members()[at]),
            };
            steps.push(step);
            value = next;
        }
        steps
    }
}

/// `known` remembers which keys name an id, since a large file repeats a few keys endlessly.
fn gather<'a>(
    value: &'a Value,
    path: &mut Vec<u32>,
    known: &mut HashMap<&'a str, bool>,
    index: &mut HashMap<String, Vec<Vec<u32>>>,
) {
    for (at, member) in value.members().iter().enumerate().filter(|(_, member)| !member.is_scalar()) {
        path.push(at as u32);
        let fields = if member.tag().is_some() { member.attributes() } else { member.fields() };
        let children = member.children().iter().filter_map(|child| Some((child.tag()?, child.children().first()?)));
        for (key, id) in fields.iter().map(|(key, id)| (&**key, id)).chain(children) {
            if id.is_scalar() && *known.entry(key).or_insert_with(|| is_id_key(key)) {
                index.entry(id.plain()).or_default().push(path.clone());
            }
        }
        gather(member, path, known, index);
        path.pop();
    }
    for (at, (_, field)) in value.fields().iter().enumerate().filter(|(_, (_, field))| !field.is_scalar()) {
        path.push(at as u32);
        gather(field, path, known, index);
        path.pop();
    }
}
