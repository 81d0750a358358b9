//! Which parts of an XML document are content, judged from where its goals are.

use std::collections::BTreeMap;

use rea_view::{Value, escape};

use crate::churn;
use crate::reading::vocabulary::CONFIGURATION;
use crate::reading::words::{has_generated_id, key_words};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Slot, Step, general};
use crate::tree::record::{has_name, is_key_and_value, is_prose, property_name};

/// The list to guard, and the kinds of member in it that count.
pub(super) struct Scope {
    /// How many of the first goal's steps lead to the list.
    pub(super) depth: usize,
    pub(super) only: Vec<String>,
}

/// The patterns for the layout of each sheet or page: what a member that holds goals in a list of its own has besides,
/// once, with no text in it. `depth` steps lead to the list that is guarded.
pub(super) fn layout(goals: &[&Change], depth: usize) -> Vec<String> {
    let holders = goals.iter().flat_map(|goal| {
        let record = goal.steps.iter().rposition(Step::is_record).unwrap_or(0);
        (depth..record.saturating_sub(3)).filter_map(move |at| {
            Some((&goal.steps[depth..=at], goal.steps[at].slot(Side::Old)?.value(), goal.steps[at + 2].name()?))
        })
    });
    let patterns = holders
        .filter(|(way, ..)| way[way.len() - 1].slot(Side::Old).is_some_and(Slot::is_repeated))
        .flat_map(|(way, holder, onward)| {
            let once = move |tag: &str| holder.children().iter().filter(|child| child.tag() == Some(tag)).count() == 1;
            let is_layout = move |child: &&Value| {
                child.tag().is_some_and(|tag| {
                    tag != onward
                        && once(tag)
                        && (CONFIGURATION.any(&key_words(tag))
                            || child.text().is_some_and(|it| it.is_empty()) && !has_name(child))
                })
            };
            holder.children().iter().filter(is_layout).map(move |child| {
                format!("{}/children/[name={}]", general(way), escape(child.tag().unwrap_or_default()))
            })
        });
    patterns.collect()
}

/// An app's own notes on a record, as pairs of a key and a value.
fn is_bag(element: &Value) -> bool {
    let is_pair = |child: &Value| property_name(child).is_some() || is_key_and_value(child);
    !has_name(element) && !element.children().is_empty() && element.children().iter().all(is_pair)
}

fn holds_records(element: &Value) -> bool {
    element.children().iter().any(|child| has_name(child) || is_prose(child) && element.children().len() > 1)
}

/// The scope below the list that `goals[..][..depth]` lead to. `others` are the changes that are not goals.
pub(super) fn scope<'a>(list: &Value, depth: usize, goals: &[&'a Change], others: &[&'a Change]) -> Scope {
    let tag_at = |change: &Change| {
        change.steps.get(depth).and_then(|step| step.slot(Side::Old)?.value().tag()).map(str::to_owned)
    };
    // A goal's record is in this list if no other record lies between here and the goal.
    let is_home = goals.iter().any(|goal| !goal.steps.iter().skip(depth + 1).any(Step::is_record));
    let mut kinds: BTreeMap<&str, Vec<&Value>> = BTreeMap::new();
    list.members()
        .iter()
        .filter_map(|member| Some((member.tag()?, member)))
        .for_each(|(tag, member)| kinds.entry(tag).or_default().push(member));
    let added: Vec<_> =
        goals.iter().filter(|goal| goal.steps.len() == depth + 1).filter_map(|goal| tag_at(goal)).collect();
    for tag in &added {
        kinds.entry(tag).or_default();
    }
    let (mut only, mut inner) = (Vec::new(), Vec::new());
    for (tag, members) in kinds {
        let kind = format!("[name={}]", escape(tag));
        let [own_goals, own_others] = [goals, others]
            .map(|changes| changes.iter().copied().filter(|it| tag_at(it).as_deref() == Some(tag)).collect::<Vec<_>>());
        let leads_on = |goal: &Change| {
            matches!(goal.steps.get(depth + 1), Some(Step::Part("children")))
                && goal.steps.iter().skip(depth + 1).any(Step::is_record)
        };
        let words = key_words(tag);
        match members[..] {
            [one] if !own_goals.is_empty() && own_goals.iter().all(|goal| leads_on(goal)) => {
                let below = scope(&one.fields()[2].1, depth + 2, &own_goals, &own_others);
                inner.push((kind, below));
            }
            _ if !own_goals.is_empty() => only.push(kind),
            _ if churn::of_words(&words, false).is_some() || CONFIGURATION.any(&words) => {}
            [one]
                if !own_others.is_empty()
                    || is_bag(one)
                    || is_prose(one) && has_generated_id(&one.text().unwrap_or_default()) => {}
            [one] if !(is_home || holds_records(one) || has_name(one) && one.attributes().len() > 2) => {}
            _ => only.push(kind),
        }
    }
    if only.is_empty() && inner.len() == 1 {
        return inner.remove(0).1;
    }
    for (kind, below) in inner {
        // The list below may lie several levels down, each of which has one way on.
        let goal =
            goals.iter().find(|goal| goal.steps.get(depth).is_some_and(|step| step.general().starts_with(&kind)));
        let way = goal.map(|goal| general(&goal.steps[depth..below.depth])).unwrap_or_default();
        only.extend(below.only.iter().map(|pattern| format!("{way}/{pattern}")));
    }
    Scope { depth, only }
}
