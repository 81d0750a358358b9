//! The places that a guard on an edited file passes over: the goals, and what the app changes by itself.

use std::collections::HashSet;

use rea_view::{Format, Value, escape};

use super::edited::{Guard, is_below, old_at, style_of};
use crate::churn;
use crate::goals::pointer;
use crate::judge::Verdict;
use crate::reading::words::{has_generated_id, tokens};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Slot, Step, general};

/// With more changes than this in one place of records of one kind, the app rewrites that place in all of them.
const MOST_SINGLED_OUT: usize = 2;
/// Beyond this many exceptions, each is made for all records of its kind.
const MOST_EXCEPTIONS: usize = 400;

impl Guard<'_, '_> {
    /// A pattern for every change below `root`.
    pub(super) fn exceptions(&mut self, root: &[Step], only: &[String], broadly: bool) -> Vec<String> {
        let (judged, from) = (self.judged, root.len());
        let whole: Vec<_> = judged.file.changes.iter().map(|change| with_its_holder(change, self.old, from)).collect();
        let numbered = whole.iter().enumerate().map(|(at, change)| (Some(at), change));
        let in_scope = |change: &Change| {
            only.is_empty() || only.iter().any(|kept| general(&change.steps[from..]).starts_with(kept))
        };
        let changes: Vec<_> = numbered
            .chain(self.elsewhere.iter().map(|change| (None, *change)))
            .filter(|(_, it)| is_below(it, root) && !it.moved && in_scope(it))
            .collect();
        let mut counts = std::collections::HashMap::<String, usize>::new();
        let is_goal = |at: &Option<usize>| at.is_some_and(|at| judged.verdicts[at].is_goal());
        changes
            .iter()
            .filter(|(at, _)| at.is_some() && !is_goal(at))
            .for_each(|(_, change)| *counts.entry(widened(change, from)).or_default() += 1);
        let mut found: Vec<String> = Vec::new();
        // Goals come first, so that another take's doing the same needs no exception of its own.
        let (goals, others): (Vec<_>, Vec<_>) = changes.into_iter().partition(|(at, _)| is_goal(at));
        let of_goals: HashSet<_> = goals.iter().map(|(_, goal)| general(&goal.steps)).collect();
        for (at, change) in goals.iter().chain(&others) {
            let wide = widened(change, from);
            let is_churn = at.is_none_or(|at| matches!(judged.verdicts[at], Verdict::Churn(_)))
                && change.member().is_none_or(|it| !it.is_repeated());
            let is_cell = matches!(change.format, Format::Xlsx | Format::Ods)
                && change.steps.last().and_then(Step::name).is_some_and(|it| matches!(it, "value" | "type"));
            let repeated =
                counts.get(&wide).is_some_and(|count| *count > MOST_SINGLED_OUT) && change.member().is_none();
            let is_goals_record = |slot: &Slot| {
                let own: Value = [slot.value().clone()].into_iter().collect();
                self.writer.selectors.iter().any(|(_, selector)| self.writer.finder.count(selector, &own) == 1)
            };
            if at.is_none()
                && !broadly
                && of_goals.contains(&general(&change.steps))
                && change.member().is_none_or(is_goals_record)
            {
                continue;
            }
            if !is_goal(at) && !is_cell && (broadly || is_churn || repeated || found.len() > MOST_EXCEPTIONS) {
                found.extend(Some(wide).filter(|wide| found.last() != Some(wide)));
            } else {
                let selector = self
                    .writer
                    .selectors
                    .iter()
                    .find(|(of, _)| Some(*of) == *at)
                    .map(|(_, selector)| self.for_the_seed(selector));
                found.extend(self.singled_out(change, from, selector));
            }
        }
        found
    }

    /// `selector` without the conditions on records that the task creates, which the seed could not look up.
    fn for_the_seed(&self, selector: &str) -> String {
        let names = &self.writer.finder.names;
        let is_new = |name: &str| {
            names.declared.get(name).is_some_and(|it| pointer(&it.pointer).resolve(self.old, &names.values).is_err())
        };
        let on_new_record = |condition: &str| {
            condition.split_once("=~{").is_some_and(|(_, name)| is_new(name.trim_end_matches(['}', ']'])))
        };
        selector.split_inclusive(']').filter(|condition| !on_new_record(condition)).collect()
    }

    /// The patterns for one change alone, as each side would find it.
    fn singled_out(&mut self, change: &Change, from: usize, selector: Option<String>) -> Vec<String> {
        let (finder, before) = (&mut self.writer.finder, self.judged.file.old_lines());
        let end = change.steps.len() - usize::from(change.member().is_some() || style_of(change).is_some());
        let last = change.member().map(|slot| match slot.value().as_str() {
            Some(line)
                if change.new.is_some()
                    && let Some(pattern) = churn::stamp_pattern(line, finder.prompt, before) =>
            {
                pattern
            }
            _ if matches!(change.format, Format::Docx | Format::Odt) => {
                format!("[text={}]", escape(&slot.value().get("text").map(Value::plain).unwrap_or_default()))
            }
            _ => Some(selector.unwrap_or_else(|| finder.selector(&change.steps, change.side(), true).0))
                .filter(|it| !it.is_empty())
                .unwrap_or("*".into()),
        });
        let last = last.or(matches!(change.steps.last(), Some(Step::Text)).then(|| "children".into()));
        let mut found: Vec<_> = [Side::Old, Side::New]
            .map(|side| {
                finder
                    .segments(&change.steps[..end], from, side, true)
                    .into_iter()
                    .chain(last.clone())
                    .collect::<Vec<_>>()
                    .join("/")
            })
            .into();
        // A retyped paragraph's spans hold its text again.
        found.extend(
            found
                .clone()
                .iter()
                .filter(|_| matches!(change.format, Format::Docx | Format::Odt))
                .filter_map(|it| Some(format!("{}/spans", it.strip_suffix("/text")?))),
        );
        found
    }
}

/// For an addition inside a table or an object that is new too, the addition of that.
fn with_its_holder(change: &Change, old: &Value, from: usize) -> Change {
    let is_new =
        |end: &usize| matches!(change.steps[end - 1], Step::Key(_)) && old_at(old, &change.steps[..*end]).is_none();
    let end =
        (from + 1..change.steps.len()).find(|end| change.old.is_none() && is_new(end)).unwrap_or(change.steps.len());
    Change { steps: change.steps[..end].to_vec(), ..change.clone() }
}

/// The pattern for a change's place in all records of its kind.
fn widened(change: &Change, from: usize) -> String {
    let mut segments: Vec<_> = change.steps[from..].iter().map(Step::general).collect();
    match (change.format, change.value().as_str()) {
        (Format::Xlsx | Format::Ods, _) if segments.len() > 3 => segments[2] = "*".into(),
        (Format::Text, Some(line)) => return loosely(line),
        (Format::Docx | Format::Odt, _) if change.member().is_some() => return "[text=]".into(),
        _ => {}
    }
    segments.join("/")
}

/// A pattern for a line and for those that differ from it only in their numbers and ids.
fn loosely(line: &str) -> String {
    let mut pattern = String::new();
    for word in line.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '-') {
        let varies =
            has_generated_id(word) || tokens(word).iter().any(|token| token.word.starts_with(char::is_numeric));
        pattern += &if varies { "*".repeat(usize::from(!pattern.ends_with('*'))) } else { escape(word) };
    }
    if pattern.contains('*') { pattern } else { format!("[={pattern}]") }
}
