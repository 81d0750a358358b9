//! The guard on an app's settings. A settings file is full of churn, so the guard lists what must stay rather than what
//! may change.

use std::collections::BTreeSet;
use std::sync::Arc;

use rea_check::CheckRole;
use rea_check::outlined::{Fields, Finder, Shape, Wants, fits};
use rea_core::file_name;
use rea_diff::text::values::{has_host_name, is_blob, is_generated_id, is_moment, is_path, switch};
use rea_diff::text::words::{group_of, last_step, name_words};
use rea_diff::{Compared, What};
use rea_view::Value;
use rea_view::outline::Record;

use super::locating::{Locator, Sketch};
use super::loose::listing;
use super::written::{Doubt, Written};
use crate::claims::names::{Sort, excuse};
use crate::claims::{Reach, Ruling};

/// With more settings than this, a guard lists only the switches and the settings in the same groups as the task's.
const MOST_PINS: usize = 250;
/// A value of more bytes than this is taken for the app's saved state, not a setting that a user chose.
const LONGEST_CHOICE: usize = 120;

fn is_choice(key: &str, value: &Value) -> bool {
    let is_flag = switch(value).is_some_and(|_| value.as_f64().is_none() && !["0", "1"].contains(&&*value.plain()));
    let is_state = excuse("", key, true).is_some_and(|it| match it.sort {
        Sort::PerhapsView => switch(value).is_none(),
        Sort::Window if ["maximized", "fullscreen"].contains(&&*it.word) => true,
        // A switch with a word like `history` in its own name can be a setting. One in a group of that name is not.
        _ => !is_flag || it.reach != Reach::Kind,
    });
    !is_state
        && value.plain().len() <= LONGEST_CHOICE
        && !has_host_name(value)
        && !is_generated_id(value)
        && !is_blob(value)
        && !is_moment(value)
}

/// Returns a shape that holds what `pin` returns for each setting in `owner`, at any depth.
fn pins_within(file: &Compared, owner: &Record, pin: &impl Fn(&Record) -> Option<Shape>) -> Option<Shape> {
    let holds = Vec::from_iter(owner.children.iter().filter_map(|it| pin(it).or_else(|| pins_within(file, it, pin))));
    let label = file.label(owner).cloned();
    let is_state = label
        .as_ref()
        .is_some_and(|(_, name)| excuse("", &name.plain(), true).is_some_and(|it| it.sort != Sort::PerhapsView));
    (!holds.is_empty() && !is_state).then(|| Shape {
        r#where: Vec::from_iter(label),
        holds,
        ..Shape::of_kind(&owner.kind)
    })
}

fn on() -> [Value; 6] {
    [Value::Bool(true), "true".into(), "True".into(), "TRUE".into(), "yes".into(), "on".into()]
}

fn sparse_question(place: &str) -> String {
    format!(
        "Is it wrong to turn on any other switch in {place}? The app writes only the settings that were touched, so rea cannot \
         tell such a one from a default that was written out."
    )
}

impl Locator<'_> {
    /// Whether a change is to a setting, and not to a record of content.
    pub(super) fn is_setting(&self, at: usize) -> bool {
        let node = self.file.changes[at].node;
        let record = self.file.nodes[node].record();
        node == 0
            || [record]
                .into_iter()
                .chain(record.children.first().filter(|_| record.children.len() == 1))
                .any(|it| self.file.setting(it).is_some())
    }

    pub(super) fn guard_settings(&self, written: &mut Written) {
        let (file, path) = (self.file, self.file.path());
        let fields = |test: fn(Ruling) -> bool| {
            let own = file.nodes[0].changes.clone().filter(move |at| test(self.judged.claims[*at].verdict));
            BTreeSet::from_iter(own.filter_map(|at| file.changes[at].field()))
        };
        let (asked, optional) = (fields(Ruling::is_wanted), fields(|it| it == Ruling::Optional));
        let groups = BTreeSet::from_iter(asked.iter().map(|key| group_of(key)));
        let others = self.judged.rights.iter().chain(&self.judged.idles);
        let varying = BTreeSet::from_iter(
            others.flat_map(|it| it.file.changes[it.file.nodes[0].changes.clone()].iter().filter_map(|it| it.field())),
        );
        // If the task's own switch is stored as 0 or 1, treat the other 0 and 1 values as switches too.
        let is_digit = |value: &Value| ["0", "1"].contains(&&*value.plain());
        let in_digits = asked.iter().any(|key| file.outline().get(key).is_some_and(is_digit));
        let is_kept = |(key, value): &&(Arc<str>, Value)| {
            (file.old().get(key) == Some(value) || optional.contains(key))
                && !varying.contains(key)
                && is_choice(key, if in_digits && is_digit(value) { &Value::Bool(true) } else { value })
                && (self.judged.is_quiet && !is_path(value) || groups.contains(group_of(key)))
        };
        let want = |(key, value): &(Arc<str>, Value)| {
            (
                key.clone(),
                if optional.contains(key) { listing("one_of", [value.clone(), Value::Null]) } else { value.clone() },
            )
        };
        let is_named = |(key, value): &(Arc<str>, Value)| {
            switch(value).is_some()
                && self.prompt.says(&name_words(key).join(" ")).is_some_and(|_| name_words(key).len() > 1)
        };
        let (named, mut has): (Fields, Fields) =
            file.outline().fields.iter().filter(is_kept).map(want).partition(is_named);
        for (key, value) in named {
            let (id, says) = (
                format!("still {}", name_words(last_step(&key)).join(" ")),
                format!("in {path}, {key} is still {}", value.plain()),
            );
            written.guards.push(self.finding(
                CheckRole::Guard,
                &id,
                Shape { has: vec![(key, value)], ..Shape::default() },
                &says,
            ));
        }
        let (id, says) =
            (format!("keep {}", file_name(path)), format!("the other settings in {path} are as they were"));
        if has.len() > MOST_PINS {
            has.retain(|(key, value)| groups.contains(group_of(key)) || switch(value).is_some());
        }
        let find = Shape { has, holds: self.setting_records(), ..Shape::default() };
        written.guards.extend((find != Shape::default()).then(|| self.finding(CheckRole::Guard, &id, find, &says)));
        let is_sparse = optional.is_empty() && asked.iter().any(|key| file.old().get(key).is_none());
        written
            .doubts
            .extend(is_sparse.then(|| self.no_other_switch(&asked, &groups)).or_else(|| self.no_other_record()));
    }

    /// For a file that stores each setting as a record: returns the settings that the seed and every take agree on.
    fn setting_records(&self) -> Vec<Shape> {
        let (file, wants) = (self.file, Wants::default());
        let pin = |record: &Record| {
            let (key, field) = file.setting(record)?;
            let r#where = record.fields.iter().filter(|(_, it)| it.as_str() == Some(key)).take(1).cloned().collect();
            let value = record.get(field).filter(|value| is_choice(key, value))?;
            Some(Shape { r#where, has: vec![(field.clone(), value.clone())], ..Shape::of_kind(&record.kind) })
        };
        let within = |owner: &Record| pins_within(file, owner, &pin);
        let takes = Vec::from_iter(
            self.judged
                .rights
                .iter()
                .chain(&self.judged.idles)
                .map(|it| it.file.outline())
                .chain([file.old(), file.outline()]),
        );
        let mut finders = Vec::from_iter(takes.iter().map(|it| Finder::new(it, &wants)));
        let all = file
            .outline()
            .children
            .iter()
            .filter(|_| self.judged.is_quiet)
            .filter_map(|it| pin(it).or_else(|| within(it)));
        all.filter(|shape| finders.iter_mut().all(|finder| finder.count(shape) == 1)).take(MOST_PINS).collect()
    }

    /// Asks whether turning on any other switch is wrong, in a file that stores each setting as a record.
    fn no_other_record(&self) -> Option<Doubt> {
        let file = self.file;
        let mut added =
            self.judged.those(Ruling::is_wanted).map(|at| &file.changes[at]).filter(|it| it.what == What::Added);
        let (node, (key, field)) =
            added.find_map(|it| Some((&file.nodes[it.node], file.setting(file.nodes[it.node].record())?)))?;
        let (name, _) = node.record().fields.iter().find(|(_, it)| it.as_str() == Some(key))?;
        let known = file.nodes[node.parent].record().children.iter().filter_map(|it| it.get(name).cloned());
        let r#where = vec![(name.clone(), listing("none_of", known)), (field.clone(), listing("one_of", on()))];
        let mut sketch = Sketch::new(self);
        sketch.at(node.parent).holds.push(Shape { r#where, count: Some(0), ..Shape::of_kind(&node.record().kind) });
        let says = format!("no other switch is turned on in {}", file.path());
        let check = self.finding(CheckRole::Guard, "no other switch", sketch.finish(), &says);
        Some(Doubt { text: sparse_question(file.path()), guess: true, check, origins: Vec::new() })
    }

    /// Asks whether turning on any other switch is wrong. An app that writes only the keys that were changed does not
    /// show which other keys exist.
    fn no_other_switch(&self, asked: &BTreeSet<&Arc<str>>, groups: &BTreeSet<&str>) -> Doubt {
        let file = self.file;
        // Under a deep path, related settings are spread over sibling groups, so cover the parent group.
        let widened = |group: &&str| {
            if group.matches('/').count() > 4 {
                group_of(group.trim_end_matches('/')).to_owned()
            } else {
                group.to_string()
            }
        };
        let starts = BTreeSet::from_iter(groups.iter().map(widened));
        let takes = self.judged.rights.iter().chain(&self.judged.idles).map(|it| it.file.outline());
        let takes = Vec::from_iter(takes.chain([file.old(), file.outline()]));
        // A switch that is off in every take that has it must stay off too.
        let is_off = |key: &Arc<str>| {
            is_choice(key, &Value::Bool(true))
                && takes.iter().filter_map(|it| it.get(key)).all(|it| switch(it) == Some(false))
        };
        let known = takes.iter().flat_map(|it| &it.fields).map(|(key, _)| key).chain(asked.iter().copied());
        let known = BTreeSet::from_iter(known.filter(|key| starts.iter().any(|start| key.starts_with(start))));
        let digit = asked.iter().filter_map(|key| file.outline().get(key)).find(|it| it.plain() == "1");
        let on = listing("none_of", on().into_iter().chain(digit.cloned()));
        let has = starts
            .iter()
            .map(|start| (format!("{start}*").into(), on.clone()))
            .chain(known.into_iter().filter(|key| !is_off(key)).map(|key| (key.clone(), listing("all_of", []))));
        let find = Shape { has: has.collect(), ..Shape::default() };
        debug_assert!(fits(&find, file.outline(), &Wants::default()));
        let place = Vec::from_iter(
            starts.iter().map(|it| format!("{} {}", file.path(), it.trim_end_matches('/')).trim().to_owned()),
        )
        .join(" and ");
        let check = self.finding(
            CheckRole::Guard,
            "no other switch",
            find,
            &format!("no other switch is turned on in {place}"),
        );
        let text = sparse_question(&place);
        Doubt { text, guess: true, check, origins: Vec::new() }
    }
}
