//! Pointers that find a record by what a person would call it, not by its position or a generated id.

use std::collections::BTreeMap;

use rea_check::Lookup;
use rea_view::{Format, Lookups, Selector, Value, escape};

use super::place::{Side, Slot, Step, join};
use super::record::{self, Leaf};
use super::references::{References, Target};
use crate::churn;
use crate::reading::prompt::Prompt;
use crate::reading::words::{is_measure, is_wordy, slug};

/// A selector needs no more conditions than this, besides its kind.
const MOST_CONDITIONS: usize = 4;

/// A task's lookups, and their values in the end state.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    pub(crate) declared: BTreeMap<String, Lookup>,
    pub(crate) values: Lookups,
}

/// Writes the pointers into one file.
pub(crate) struct Finder<'a> {
    pub(crate) file: &'a str,
    pub(crate) format: Format,
    pub(crate) prompt: &'a Prompt,
    pub(crate) references: &'a References,
    pub(crate) names: &'a mut Names,
}

/// The key of a condition on `leaf`, if a selector can reach it from its record.
pub(crate) fn condition_key(record: &Value, leaf: &Leaf) -> Option<String> {
    let usable = |name: &str| {
        Some(escape(name)).filter(|_| !name.contains(['=', '/', '@']) && !name.starts_with('>') && !name.is_empty())
    };
    let members = || leaf.steps.iter().filter_map(|step| step.slot(Side::New)).map(Slot::value);
    let path = |names: Vec<Option<&str>>| {
        let steps = names.into_iter().map(|name| usable(name?)).collect::<Option<Vec<_>>>()?;
        (steps.len() <= 3).then(|| format!(">{}", steps.join("~1")))
    };
    match &leaf.steps[..] {
        [] | [Step::Text] => Some(String::new()),
        [Step::Part("attributes"), Step::Key(name)] => Some(format!("@{}", usable(name)?)),
        [.., Step::Part("attributes"), Step::Key(name)] => {
            Some(format!("{}@{}", path(members().map(Value::tag).collect())?, usable(name)?))
        }
        // Deeper text can be reached through an ancestor that holds no other.
        [.., Step::Text] => {
            let nearest = members().take(3).last()?;
            path(members().take(3).map(Value::tag).collect())
                .filter(|_| nearest.text().as_deref() == leaf.value.as_str())
        }
        _ if record.tag().is_some() => None,
        [Step::Key(name)] => usable(name),
        [only @ Step::Member { .. }] => Some(only.slot(Side::New)?.at.to_string()),
        [Step::Key(_), ..] => {
            path(leaf.steps.iter().filter(|step| matches!(step, Step::Key(_))).map(Step::name).collect())
        }
        _ => None,
    }
}

impl Finder<'_> {
    /// The name of the lookup for a record's id, declared on first use.
    pub(crate) fn lookup(&mut self, target: &Target) -> String {
        let pointer = self.pointer_without_lookups(&join(&target.steps, &target.id.steps));
        let lookup = Lookup { file: self.file.to_owned(), format: Some(self.format), pointer };
        let base = Some(slug(&target.label.plain())).filter(|name| !name.is_empty()).unwrap_or("record".into());
        let mut names = (1..).map(|number| if number == 1 { base.clone() } else { format!("{base}-{number}") });
        let name = names
            .find(|name| self.names.declared.get(name).is_none_or(|known| *known == lookup))
            .expect("they never end");
        self.names.declared.insert(name.clone(), lookup);
        self.names.values.insert(name.clone(), target.id.value.clone());
        name
    }

    /// `[KEY=V]` for a value of the record at `steps`. A reference is given by its lookup.
    pub(crate) fn condition(&mut self, steps: &[Step], record: &Value, leaf: &Leaf) -> Option<String> {
        let key = condition_key(record, leaf)?;
        Some(
            match self
                .references
                .target(&join(steps, &leaf.steps), &leaf.value)
                .filter(|it| it.id.value.plain() == leaf.value.plain())
            {
                Some(target) => format!("[{key}=~{{{}}}]", self.lookup(&target)),
                None => format!("[{key}={}]", escape(&leaf.value.plain())),
            },
        )
    }

    /// How many members of `list` a selector matches.
    pub(crate) fn count(&self, selector: &str, list: &Value) -> usize {
        let parsed = Selector::parse(selector).ok();
        list.members()
            .iter()
            .filter(|member| parsed.as_ref().is_none_or(|it| it.matches(member, &self.names.values)))
            .count()
    }

    /// The conditions that best tell the member at the end of `steps` from its siblings, and whether they fully do.
    pub(crate) fn selector(&mut self, steps: &[Step], side: Side, with_lookups: bool) -> (String, bool) {
        let step = &steps[steps.len() - 1];
        let Some(slot) = step.slot(side) else { return (String::new(), false) };
        let (record, mut selector) = (slot.value(), slot.kind());
        let other =
            step.slot(if side == Side::Old { Side::New } else { Side::Old }).filter(|other| other.value() != record);
        let rivals = |finder: &Self, selector: &str| {
            finder.count(selector, &slot.list).max(other.map_or(0, |it| finder.count(selector, &it.list)))
        };
        let is_new = matches!(step, Step::Member { old: None, .. }) && step.is_record();
        let mut left = if selector.is_empty() || is_new { usize::MAX } else { rivals(self, &selector) };
        if left == 1 {
            return (selector, true);
        }
        let before: Option<Vec<_>> = other.map(|other| {
            record::leaves(other.value()).into_iter().map(|it| (super::place::general(&it.steps), it.value)).collect()
        });
        let mut ranked: Vec<_> = record::leaves(record)
            .into_iter()
            .filter_map(|leaf| {
                condition_key(record, &leaf)?;
                let full = join(steps, &leaf.steps);
                let reference = self.references.target(&full, &leaf.value);
                let given = self.prompt.gives(reference.as_ref().map_or(&leaf.value, |it| &it.label), None).is_some();
                let steady = before
                    .as_ref()
                    .is_none_or(|it| it.contains(&(super::place::general(&leaf.steps), leaf.value.clone())));
                let label = record::label_rank(&leaf).filter(|_| !leaf.is_id());
                // What the task changed tells the record only if the prompt gives it; what the app makes up, never.
                let rank = match (label, reference) {
                    (_, Some(_)) if with_lookups => 80,
                    (_, Some(_)) => return None,
                    _ if leaf.is_id()
                        && !is_new
                        && steady
                        && !crate::reading::words::has_generated_id(&leaf.value.plain()) =>
                    {
                        400
                    }
                    _ if leaf.is_id() || churn::of_leaf(&leaf).is_some() && (is_new || !steady) => return None,
                    (Some((rank, _)), _) if steady || given || side == Side::Old || rank <= 30 => rank,
                    _ if !steady && !given && side == Side::New => return None,
                    _ if is_wordy(&leaf.value) => 100,
                    _ if is_measure(&leaf.value) && is_new && !given => return None,
                    _ if is_measure(&leaf.value) || churn::of_leaf(&leaf).is_some() => 500,
                    _ => 200,
                };
                Some((rank + if given || rank < 60 { 0 } else { 50 } + if steady || rank < 60 { 0 } else { 120 }, leaf))
            })
            .collect();
        ranked.sort_by_key(|(rank, leaf)| (*rank, leaf.steps.len()));
        let mut added = 0;
        for (_, leaf) in ranked.iter().take(60) {
            let Some(condition) = self.condition(steps, record, leaf) else { continue };
            let narrowed = rivals(self, &(selector.clone() + &condition));
            if narrowed < left.min(self.count(&selector, &slot.list).max(2)) {
                (selector, left, added) = (selector + &condition, narrowed, added + 1);
            }
            if left == 1 || added == MOST_CONDITIONS {
                break;
            }
        }
        let unique = !selector.is_empty() && self.count(&selector, &slot.list) == 1;
        (selector, unique)
    }

    /// The segments for `steps[from..]`. A member that nothing tells from its siblings is given by its position.
    pub(crate) fn segments(&mut self, steps: &[Step], from: usize, side: Side, with_lookups: bool) -> Vec<String> {
        let segment = |at: usize| match (&steps[at], steps[at].slot(side)) {
            (Step::Text, _) => None,
            // The cells of a row are known by their column.
            (_, Some(slot)) if slot.value().is_scalar() && matches!(steps[..at].last(), Some(Step::Member { .. })) => {
                Some(slot.at.to_string())
            }
            (_, Some(slot)) if matches!(steps[..at].last(), Some(Step::Part("entries" | "sheets"))) => {
                Some(format!("[name={}]", escape(&slot.value().get("name")?.plain())))
            }
            (_, Some(slot)) => Some(
                Some(self.selector(&steps[..=at], side, with_lookups))
                    .filter(|it| it.1)
                    .map_or(slot.at.to_string(), |it| it.0),
            ),
            (step, None) => Some(step.general()),
        };
        (from..steps.len()).filter_map(segment).collect()
    }

    /// The pointer to the place. For an element's text, that is the pointer to the element.
    pub(crate) fn pointer(&mut self, steps: &[Step], side: Side) -> String {
        self.segments(steps, 0, side, true).iter().map(|segment| format!("/{segment}")).collect()
    }

    fn pointer_without_lookups(&mut self, steps: &[Step]) -> String {
        self.segments(steps, 0, Side::New, false).iter().map(|segment| format!("/{segment}")).collect()
    }
}
