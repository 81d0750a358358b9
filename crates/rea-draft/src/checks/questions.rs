//! The questions to the author about what may or may not be a goal.

use rea_check::CheckRole;
use rea_diff::text::words::{self, sentence};
use rea_diff::{What, telling};

use super::listing::{Extra, MOST_RECORDS};
use super::locating::Locator;
use super::naming::{id_of, told};
use super::written::{Doubt, Written};
use crate::claims::Ruling;
use crate::ledger::Origin;

/// The most fields or records that one question names.
const MOST_NAMED: usize = 4;

impl Locator<'_> {
    /// Asks about each group of changes that the ledger left open. `place` is the file's index in the ledger.
    pub(super) fn ask_of_unsure(&self, place: usize, written: &mut Written) {
        for guess in [true, false] {
            for group in self.groups(Ruling::Unsure(guess)) {
                let (id, says) = (id_of(self.file, &group), told(self.file, &group));
                let find = self.listing(&group[..group.len().min(MOST_RECORDS)], Extra::Nothing);
                let (text, check) = (
                    format!("Is this a part of the task? {}", sentence(&says)),
                    self.finding(CheckRole::Goal, &id, find, &says),
                );
                let origins = group.iter().map(|at| Origin::Content(place, *at)).collect();
                written.doubts.push(Doubt { text, guess, check, origins });
            }
        }
    }

    fn ask(&self, id: &str, (group, extra): (&[usize], Extra), (subject, demand): (&str, &str), guess: bool) -> Doubt {
        let path = self.file.path();
        let check = self.finding(
            CheckRole::Goal,
            id,
            self.listing(group, extra),
            &format!("in {path}, {subject} must {demand}"),
        );
        Doubt { text: format!("In {path}, must {subject} {demand}?"), guess, check, origins: Vec::new() }
    }

    /// Asks about the fields of new records that the prompt may or may not require.
    pub(super) fn ask_of_new(&self, group: &[usize], written: &mut Written) {
        let added =
            || group.iter().map(|at| &self.file.changes[*at]).filter(|it| it.what == What::Added).map(|it| it.node);
        let id = |topic: &str| format!("{topic} {}", id_of(self.file, group).trim_start_matches("add "));
        if let Some((node, new)) =
            added().map(|node| (node, self.described(node, false))).find(|(_, new)| !new.doubts.is_empty())
        {
            let demand = format!(
                "have {}, as in the demonstration",
                words::listed(&new.doubts[..new.doubts.len().min(MOST_NAMED)])
            );
            let title = telling::title(self.file, node);
            written.doubts.push(self.ask(&id("values"), (group, Extra::DoubtfulFields), (&title, &demand), new.guess));
        }
    }

    /// Asks one question about the positions of all new records, where the prompt may or may not require them.
    pub(super) fn ask_of_places(&self, listed: &[usize], written: &mut Written) {
        let added = listed
            .iter()
            .map(|at| (*at, &self.file.changes[*at]))
            .filter(|(at, it)| it.what == What::Added && self.judged.claims[*at].verdict == Ruling::Asked);
        let (group, guesses): (Vec<_>, Vec<_>) =
            added.filter_map(|(at, it)| Some((at, self.place(it.node).1?))).unzip();
        if let Some(first) = group.first() {
            let titles = group.iter().take(MOST_NAMED).map(|at| telling::title(self.file, self.file.changes[*at].node));
            let id = format!("place {}", id_of(self.file, &[*first]).trim_start_matches("add "));
            let demand = (&*words::listed(&Vec::from_iter(titles)), "come at the same place as in the demonstration");
            written.doubts.push(self.ask(&id, (&group, Extra::DoubtfulPlace), demand, guesses.contains(&true)));
        }
    }

    /// The formulas that the demonstration wrote.
    pub(super) fn formulas(&self) -> Vec<String> {
        let (mut found, Some((field, _))) = (Vec::new(), self.file.profile.formula) else { return Vec::new() };
        for change in self.judged.those(|it| it == Ruling::Asked).take(MOST_RECORDS).map(|at| &self.file.changes[at]) {
            if change.what == What::Added || change.field().is_some_and(|it| **it == *field) {
                self.file.nodes[change.node].record().walk(&mut |it| found.extend(it.get(field).map(|it| it.plain())));
            }
        }
        found
    }

    /// Whether the prompt mentions formulas, or contains a function or a whole formula that the demonstration wrote.
    pub(super) fn asks_for_formulas(&self) -> bool {
        let is_named = |formula: &String| {
            let functions =
                formula.split_inclusive(|it: char| !it.is_ascii_alphabetic()).filter_map(|it| it.strip_suffix('('));
            functions.chain([formula.as_str()]).any(|it| self.prompt.has_exactly(it))
        };
        self.file.profile.formula.is_some_and(|(word, _)| {
            self.prompt.has_word(word) && !self.prompt.offers(word) || self.formulas().iter().any(is_named)
        })
    }

    /// Asks whether cells must hold formulas or plain values, where the prompt and the demonstration do not agree. A
    /// cell looks the same with either. `computed` are the changes in `listed` whose goals check only the results.
    pub(super) fn ask_of_formulas(&self, listed: &[usize], computed: &[usize], written: &mut Written) {
        let are_typed = || {
            self.formulas().is_empty() && self.listing(listed, Extra::Constants) != self.listing(listed, Extra::Nothing)
        };
        if self.file.profile.formula.is_some_and(|(word, _)| self.prompt.offers(word)) {
            return;
        }
        if !computed.is_empty() {
            let demand = ("the cells that were given formulas", "hold formulas, and not just their results");
            written.doubts.push(self.ask("formulas", (computed, Extra::Nothing), demand, true));
        } else if self.asks_for_formulas() && are_typed() {
            let demand = ("the cells that were filled in", "hold plain values, and no formulas");
            written.doubts.push(self.ask("plain values", (listed, Extra::Constants), demand, false));
        }
    }
}
