//! The ledger as people and programs read it.

use foldhash::HashMap;
use rea_diff::telling;
use serde::Serialize;

use super::judged::Ledger;
use crate::claims::rules::Rule;
use crate::claims::{Claim, Ruling};

/// The most ledger lines for one file's changes with the same fate and rule. Further changes are only counted.
const MOST_LINES: usize = 40;

/// What became of a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// A right state must have the change.
    Required,
    /// The change's fate depends on a question that the author has not answered.
    Open,
    /// A right state may have the change or not.
    Free,
}

impl std::fmt::Display for Fate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(["required", "open", "free"][*self as usize])
    }
}

/// One line of the ledger: a change in the demonstration, and its fate.
#[derive(Debug, Clone, Serialize)]
pub struct Line {
    /// The path in the home.
    pub file: String,
    /// What happened, in words.
    pub change: String,
    /// Whether the change is required, open or free.
    pub fate: Fate,
    /// The name of the rule that decided the fate.
    pub rule: &'static str,
    /// How many changes the line stands for. More than 1 only in the last line of a long run of similar changes.
    pub count: usize,
}

/// Identifies one change in a ledger.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    File(usize),
    /// The index of a file in the ledger's `contents`, and the index of the change in that file.
    Content(usize, usize),
}

/// The fates that were set after the claims: by an answer, by a near miss, or by an unanswered question.
pub(crate) type Settled = HashMap<Origin, (Fate, Option<&'static Rule>)>;

fn fate_of(claim: &Claim, settled: Option<&(Fate, Option<&'static Rule>)>) -> (Fate, &'static str) {
    match (settled, claim.verdict) {
        (Some((fate, rule)), _) => (*fate, rule.unwrap_or(claim.rule).name),
        (_, Ruling::Asked | Ruling::Along | Ruling::Kept | Ruling::Unsure(true)) => (Fate::Required, claim.rule.name),
        _ => (Fate::Free, claim.rule.name),
    }
}

impl Ledger {
    /// Returns the ledger's lines: required changes first, then open ones, then free ones.
    pub(crate) fn lines(&self, settled: &Settled) -> Vec<Line> {
        let (mut lines, mut alike) = (Vec::<Line>::new(), HashMap::<_, (usize, usize)>::default());
        let mut add = |origin, claim, (file, group): (&str, &str), words: &dyn Fn() -> String| {
            let (fate, rule) = fate_of(claim, settled.get(&origin));
            let (count, last) = alike.entry((group.to_owned(), fate, rule)).or_default();
            *count += 1;
            if *count > MOST_LINES {
                return lines[*last].count += 1;
            }
            *last = lines.len();
            lines.push(Line { file: file.to_owned(), change: words(), fate, rule, count: 1 });
        };
        for (at, (change, claim)) in self.files.iter().enumerate() {
            add(Origin::File(at), claim, (&change.path, ""), &|| telling::file(change));
        }
        for (place, judged) in self.contents.iter().enumerate() {
            for (at, (change, claim)) in judged.file.changes.iter().zip(&judged.claims).enumerate() {
                let path = judged.file.path();
                add(Origin::Content(place, at), claim, (path, path), &|| telling::change(&judged.file, change));
            }
        }
        lines.sort_by_key(|line| line.fate);
        lines
    }
}
