//! Goals in plain text.

use rea_check::{Bound, LineTest, Test};
use rea_view::{Value, escape};

use super::{Writer, counts, how_many, pointer};
use crate::churn;
use crate::reading::vocabulary::POSITIONS;
use crate::tree::diff::Change;
use crate::tree::place::Side;

/// With more changed lines than this, the whole text is asked for.
const MOST_LINES: usize = 12;

impl Writer<'_> {
    pub(super) fn lines(&mut self, changes: &[&Change], before: &[Value]) {
        let list_steps = &changes[0].steps[..changes[0].steps.len() - 1];
        let at = self.finder.pointer(list_steps, Side::New);
        let new =
            changes.iter().find(|change| change.new.is_some()).and_then(|change| change.steps.last()?.slot(Side::New));
        if let Some(new) = new.filter(|_| changes.len() > MOST_LINES || changes.iter().any(|change| change.moved)) {
            self.covers
                .extend(changes.iter().filter_map(|change| Some(self.finder.prompt.gives(change.value(), None)?.span)));
            let stamped = new
                .list
                .members()
                .iter()
                .filter_map(|line| churn::stamp_pattern(line.as_str()?, self.finder.prompt, before));
            let except: Vec<_> = ["[=]".to_owned()].into_iter().chain(stamped).collect();
            let test = Test::Unchanged(crate::guards::snapshot(
                pointer(&at),
                &new.list,
                &[],
                &except,
                &self.finder.names.values,
            ));
            return self.add(
                "lines right",
                &format!("{} has the lines of the demonstration, in their order", self.finder.file),
                test,
            );
        }
        for change in changes {
            let (line, slot) = (change.value().plain(), change.member().expect("a line was added or removed"));
            // A line that took another's place needs only its new words from the prompt.
            let replaced = changes.iter().filter(|other| other.new.is_none()).map(|other| other.value());
            let given = [None]
                .into_iter()
                .chain(replaced.map(Some))
                .find_map(|old| self.finder.prompt.gives(change.value(), old));
            let pieces =
                if change.new.is_some() { churn::steady_pieces(&line, self.finder.prompt, before) } else { Vec::new() };
            let part = pieces
                .iter()
                .map(|piece| piece.trim())
                .max_by_key(|piece| piece.len())
                .filter(|_| pieces.len() > 1)
                .map(str::to_owned);
            let fits =
                |it: &&Value| it.as_str().is_some_and(|it| part.as_ref().map_or(it == line, |part| it.contains(part)));
            let lost = changes.iter().filter(|other| other.new.is_none() && other.value() == change.value()).count();
            let count = slot.list.members().iter().filter(fits).count() - lost;
            if change.new.is_some() || given.is_some() {
                self.note(given.as_ref(), change.value());
            }
            let says = format!(
                "{} has {} {} {:?}",
                self.finder.file,
                how_many(count, "line"),
                if part.is_some() { "with" } else { "that reads" },
                part.as_ref().unwrap_or(&line)
            );
            let test = match (change.base, part) {
                (0, Some(part)) => Test::LineCount(LineTest::Contains(part), Bound::Equals(count)),
                (0, None) => Test::LineCount(LineTest::Exact(line.clone()), Bound::Equals(count)),
                (_, Some(part)) => super::contains(&at, &part),
                (_, None) => counts(&at, &format!("[={}]", escape(&line)), count),
            };
            let placed = matches!(test, Test::LineCount(LineTest::Exact(_), _))
                && change.new.is_some()
                && (self.finder.prompt.has_any(&POSITIONS) || changes.iter().any(|other| other.new.is_none()));
            self.add(&format!("{} {line}", if change.new.is_some() { "has" } else { "no" }), &says, test);
            // A line that replaces another belongs where that one was.
            if placed && count == 1 {
                self.line_placed(&at, slot.list.members(), slot.at, before);
            }
        }
    }

    /// The guard keeps the other lines in their order, so one neighbour fixes the line's place.
    fn line_placed(&mut self, at: &str, lines: &[Value], index: usize, old: &[Value]) {
        // A neighbour that the app stamped will read otherwise next time.
        let filled = |line: &&Value| !line.plain().trim().is_empty();
        let steady = |line: &&Value| churn::steady_pieces(&line.plain(), self.finder.prompt, old).len() == 1;
        let line = lines[index].plain();
        let (says, text) = match (
            lines[..index].iter().rfind(filled).filter(steady),
            lines[index + 1..].iter().find(filled).filter(steady),
        ) {
            (Some(before), _) => (format!("{line:?} comes right after {before}"), format!("{} {line}", before.plain())),
            (None, Some(after)) => {
                (format!("{line:?} comes right before {after}"), format!("{line} {}", after.plain()))
            }
            (None, None) => return,
        };
        let test = Test::TextContains { pointer: pointer(at), value: text.into(), normalize_whitespace: true };
        self.add(&format!("place of {line}"), &format!("the line {says}"), test);
    }
}
