//! The guards on a file that the task edits: everything in it but the goals and what the app changes by itself.

use std::collections::HashSet;

use rea_check::{Check, Kept, sorted};
use rea_evidence::file_name;
use rea_view::{Format, Lookups, Pattern, Value, escape};

use super::scope::{layout, scope};
use super::{compact, guard, patterns, snapshot, unsteady};
use crate::churn;
use crate::goals::{Writer, pointer};
use crate::judge::Judged;
use crate::reading::words::{key_words, listed};
use crate::tree::diff::{Change, IMAGE_NOISE, content_part};
use crate::tree::place::{Side, Step};
use crate::tree::record::{leaves, noun, title};

/// The value that `steps` lead to in the old view.
pub(super) fn old_at<'a>(view: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(view, |value, step| match step {
        Step::Part(key) => value.get(key),
        Step::Key(key) => value.get(key),
        Step::Member { old, .. } => value.members().get(old.as_ref()?.at),
        Step::Text => None,
    })
}

pub(super) fn is_below(change: &Change, steps: &[Step]) -> bool {
    let same = |(a, b): (&Step, &Step)| {
        a.name() == b.name() && a.slot(Side::Old).map(|it| it.at) == b.slot(Side::Old).map(|it| it.at)
    };
    change.steps.len() > steps.len() && change.steps.iter().zip(steps).all(same)
}

fn positions(steps: &[Step]) -> Vec<usize> {
    steps.iter().filter_map(|step| Some(step.slot(Side::Old)?.at)).collect()
}

/// The steps to the SVG style that holds a change. Its properties are like settings: one route writes out a default
/// that another leaves unsaid.
pub(super) fn style_of(change: &Change) -> Option<&[Step]> {
    matches!(change.steps[..], [.., Step::Part("style"), _]).then(|| &change.steps[..change.steps.len() - 1])
}

/// The guards for a file with goals. `elsewhere` are the changes that other right takes and idle ones made to it, and
/// `views` the file in each of those and in the demonstration, on all of which a guard must hold.
pub(crate) fn edited_file(
    judged: &Judged,
    writer: &mut Writer<'_>,
    elsewhere: &[&Change],
    views: &[Value],
) -> Vec<Check> {
    let Some(old) = &judged.file.old else { return Vec::new() };
    let mut guard = Guard { judged, writer, old, elsewhere, views };
    let mut goals: Vec<_> =
        judged.goals().map(|(change, _)| change).filter(|change| change.format != Format::Image).collect();
    let mut checks = Vec::new();
    if judged.goals().next().is_none() && judged.verdict.is_goal() {
        checks.extend(guard.rest(&[], judged.file.format(), &[]));
    }
    while let Some(first) = goals.first() {
        let is_setting = matches!(first.format, Format::Ini | Format::Dconf)
            || judged.file.is_settings() && first.steps.iter().all(|it| !it.is_record());
        let base = &first.steps[..if is_setting {
            first.steps.iter().rposition(|it| !matches!(it, Step::Text)).unwrap_or(0)
        } else {
            first.base
        }];
        let (own, rest): (Vec<_>, Vec<_>) =
            goals.iter().partition(|goal| is_below(goal, base) || goal.steps.len() == base.len());
        checks.extend(if is_setting && old_at(old, base).is_none_or(|it| it.members().is_empty()) {
            guard.settings(base)
        } else {
            guard.rest(&first.steps[..first.base], first.format, &own)
        });
        goals = rest;
    }
    let mut styles: Vec<_> = judged.goals().filter_map(|(goal, _)| style_of(goal)).collect();
    styles.dedup_by(|a, b| a.len() == b.len() && positions(a) == positions(b));
    checks.extend(styles.into_iter().filter_map(|style| guard.settings(style)));
    checks.extend(guard.images());
    checks
}

pub(super) struct Guard<'a, 'b> {
    pub(super) judged: &'a Judged,
    pub(super) writer: &'a mut Writer<'b>,
    pub(super) old: &'a Value,
    pub(super) elsewhere: &'a [&'a Change],
    views: &'a [Value],
}

impl Guard<'_, '_> {
    fn all_changes(&self) -> impl Iterator<Item = &Change> {
        self.judged.file.changes.iter().chain(self.elsewhere.iter().copied())
    }

    fn check(&self, what: &str, says: &str, kept: Kept) -> Check {
        guard(&format!("{what} kept"), says, &self.judged.file.path, Some(self.judged.file.format()), kept)
    }

    /// The settings that the seed has beside a goal. New ones may appear, since apps write out their defaults.
    fn settings(&mut self, group: &[Step]) -> Option<Check> {
        let changed: HashSet<_> =
            self.all_changes().filter(|it| is_below(it, group)).filter_map(|it| it.steps[group.len()].name()).collect();
        let steady = |(key, value): &&(std::sync::Arc<str>, Value)| {
            let own = self.judged.file.is_settings();
            let has_a_shape = churn::of_words(&key_words(key), own).or_else(|| churn::of_value(value, own));
            value.is_scalar()
                && !changed.contains(&**key)
                && (has_a_shape.is_none()
                    || crate::reading::words::is_boolean(value)
                        && has_a_shape.is_some_and(|it| it.reason == "recent items"))
        };
        let expect = Value::map(old_at(self.old, group)?.fields().iter().filter(steady).cloned());
        let name = group.iter().rev().find_map(Step::name).unwrap_or(file_name(&self.judged.file.path));
        let (id, what) = match group {
            [record @ .., Step::Part("style")] => {
                (format!("other {name} style"), format!("style properties of {}", title(record, Side::New)))
            }
            _ => (format!("other {} settings", file_name(name)), format!("settings in {name}")),
        };
        let (at, count) = (pointer(&self.writer.finder.pointer(group, Side::New)), expect.fields().len());
        let kept = Kept { pointer: at, expect, partial: true, ..Kept::default() };
        (count > 0).then(|| self.check(&id, &format!("the other {what} are as they were"), kept))
    }

    /// The rest of the view that `base` leads to.
    fn rest(&mut self, base: &[Step], format: Format, goals: &[&Change]) -> Option<Check> {
        let mut root: Vec<_> = base.iter().cloned().chain(content_part(format).map(Step::Part)).collect();
        root.extend((format == Format::Xml).then_some(Step::Part("children")));
        let path = &self.judged.file.path;
        loop {
            let inside: Vec<_> = goals.iter().copied().filter(|goal| is_below(goal, &root)).collect();
            let mut only = Vec::new();
            if format == Format::Xml {
                let is_goal = |change: &Change| goals.iter().any(|goal| std::ptr::eq(*goal, change));
                let others: Vec<_> = self.all_changes().filter(|it| !is_goal(it) && is_below(it, &root)).collect();
                let scope = scope(old_at(self.old, &root)?, root.len(), &inside, &others);
                root = inside.first().map_or(root, |goal| goal.steps[..scope.depth].to_vec());
                only = Some(scope.only).filter(|only| !only.is_empty())?;
            }
            let Some((kept, expect)) = self.below(&root, &only, format, goals) else {
                let reordered = goals.iter().any(|goal| goal.moved);
                self.writer.warnings.extend(
                    (!reordered)
                        .then(|| format!("The rest of {path} is not guarded: the app rewrites too much of it.")),
                );
                return None;
            };
            // An exception for something that the app adds may also name what holds the goal, and so leave nothing
            // to guard. Then the guard starts inside that.
            match inside.first().and_then(|goal| self.excepted_holder(goal, root.len(), &kept)) {
                Some(deeper) => root = deeper,
                None => {
                    // Of XML, a guard reads only the kinds of record that it names.
                    let census = census(&expect, &root);
                    let says = match census.strip_prefix(": ").filter(|_| format == Format::Xml) {
                        Some(records) => format!("apart from the task, {path} has its {records} as before"),
                        None => format!("the rest of {path} is as it was{census}"),
                    };
                    return Some(self.check(
                        &format!("rest of {}", file_name(path).split('.').next().unwrap_or_default()),
                        &says,
                        kept,
                    ));
                }
            }
        }
    }

    /// The steps to the list inside a member that holds `goal` and that `kept` excepts, if there is one.
    fn excepted_holder(&self, goal: &Change, from: usize, kept: &Kept) -> Option<Vec<Step>> {
        let value = old_at(self.old, &goal.steps[..from])?;
        let is_list = |at: &usize| goal.steps[*at].is_record() || goal.steps.len() == at + 1 && goal.member().is_some();
        let list = (from + 1..goal.steps.len())
            .rfind(is_list)
            .filter(|list| old_at(self.old, &goal.steps[..*list]).is_some())?;
        let position = |step: &Step| step.slot(Side::Old).map_or(step.general(), |slot| slot.at.to_string());
        let only = patterns(&[goal.steps[from..list].iter().map(position).collect::<Vec<_>>().join("/")]);
        let left = |except| Pattern::trim(value, &only, except, &self.writer.finder.names.values);
        // Each step down leaves one member, so the depth of what is left tells whether the list was reached.
        let depth = |value: Value| {
            std::iter::successors(Some(&value), |it| it.members().first().or(it.fields().first().map(|field| &field.1)))
                .count()
        };
        let next = (from + 1..=list).find(|at| goal.steps[*at].slot(Side::Old).is_some())?;
        (depth(left(&kept.except)) <= list - from).then(|| goal.steps[..next].to_vec())
    }

    /// The check's fields for all below `root`, and what they leave of the seed. `None` if no exceptions make it hold.
    fn below(&mut self, root: &[Step], only: &[String], format: Format, goals: &[&Change]) -> Option<(Kept, Value)> {
        let value = old_at(self.old, root)?;
        let at = pointer(&self.writer.finder.pointer(root, Side::Old));
        let sets_format = goals.iter().any(|goal| goal.steps.last().and_then(Step::name) == Some("format"));
        let standing: Vec<String> = match format {
            Format::Text => vec!["[=]".into()],
            Format::Docx | Format::Odt => vec!["[text=]".into()],
            // A format is as rightly given to a whole column as to its numbers.
            Format::Xlsx | Format::Ods if sets_format => vec!["*/cells/*/format".into()],
            Format::Xlsx | Format::Ods | Format::Csv => Vec::new(),
            Format::Zip | Format::Tar => vec!["*/size".into(), "*/sha256".into(), "[format=image]/view".into()],
            Format::Sqlite => [
                vec!["sqlite_*".to_owned()],
                unsteady(&value.fields().iter().map(|(_, table)| table.clone()).collect()),
            ]
            .concat(),
            _ => [unsteady(&Pattern::trim(value, &patterns(only), &[], &Lookups::new())), layout(goals, root.len())]
                .concat(),
        };
        let reordered = |change: &Change| change.moved && is_below(change, root) && !change.value().is_scalar();
        let any_order = matches!(format, Format::Zip | Format::Tar) || self.all_changes().any(reordered);
        // First with each of the app's changes singled out, then with each excepted in all records of its kind.
        [false, true].into_iter().find_map(|broadly| {
            let (mut except, mut seen) =
                ([standing.clone(), self.exceptions(root, only, broadly)].concat(), HashSet::new());
            except.retain(|pattern| seen.insert(pattern.clone()));
            let (only, except, lookups) = (patterns(only), patterns(&except), &self.writer.finder.names.values);
            let trim = |value: &Value| {
                Some(Pattern::trim(value, &only, &except, lookups)).map(|it| if any_order { sorted(&it) } else { it })
            };
            let left = trim(value)?;
            let holds =
                self.views.iter().all(|view| at.resolve(view, lookups).ok().and_then(trim).as_ref() == Some(&left));
            holds.then(|| {
                (
                    Kept { pointer: at.clone(), only, except, expect: compact(&left, 0), any_order, ..Kept::default() },
                    left,
                )
            })
        })
    }

    /// The images in an archive that its edited part refers to. The others are previews.
    fn images(&mut self) -> Option<Check> {
        let (goal, _) = self.judged.goals().find(|(goal, _)| goal.base > 0)?;
        let entries = self.old.get("entries")?;
        let documents = entries.members().iter().filter(|entry| entry.get("format") != Some(&"image".into()));
        let documents = documents.filter(|entry| {
            goal.format == Format::Image || Some(*entry) == goal.steps[1].slot(Side::Old).map(|it| it.value())
        });
        let mentioned: HashSet<_> =
            documents.filter_map(|entry| entry.get("view")).flat_map(leaves).map(|leaf| leaf.value.plain()).collect();
        let touched: HashSet<_> = self
            .all_changes()
            .filter_map(|change| Some(change.steps.get(1)?.slot(Side::Old)?.value().get("name")?.plain()))
            .collect();
        let images = entries
            .members()
            .iter()
            .filter(|entry| entry.get("format") == Some(&"image".into()))
            .filter_map(|entry| Some(entry.get("name")?.plain()));
        let kept: Vec<_> = images.filter(|name| mentioned.contains(name) && !touched.contains(name)).collect();
        let only: Vec<_> = kept
            .iter()
            .flat_map(|name| ["name", "view"].map(|part| format!("[name={}]/{part}", escape(name))))
            .collect();
        let says = format!("the {} images that {} holds look as they did", kept.len(), self.judged.file.path);
        let tolerance = Some(f64::from(IMAGE_NOISE) + 1.0);
        (!kept.is_empty()).then(|| {
            self.check(
                "images",
                &says,
                Kept { tolerance, ..snapshot(pointer("/entries"), entries, &only, &[], &Lookups::new()) },
            )
        })
    }
}

/// `: 64 accounts and 4 transactions`, for a list of records.
fn census(kept: &Value, steps: &[Step]) -> String {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for at in (0..kept.members().len()).filter(|at| kept.members()[*at].tag().is_some()) {
        let name = match counts.last() {
            Some((last, _)) if at > 0 && kept.members()[at - 1].tag() == kept.members()[at].tag() => last.clone(),
            _ => noun(&[steps, &[Step::member(kept, at)]].concat()),
        };
        match counts.iter().position(|(known, _)| *known == name) {
            Some(known) => {
                let (name, count) = counts.remove(known);
                counts.push((name, count + 1));
            }
            None => counts.push((name, 1)),
        }
    }
    counts.retain(|(_, count)| *count > 1);
    let plural = |name: &str| {
        name.strip_suffix('y')
            .filter(|stem| !stem.ends_with(['a', 'e', 'o']))
            .map_or(format!("{name}s"), |stem| format!("{stem}ies"))
    };
    let parts: Vec<_> = counts.iter().take(6).map(|(name, count)| format!("{count} {}", plural(name))).collect();
    if parts.is_empty() { String::new() } else { format!(": {}", listed(&parts)) }
}
