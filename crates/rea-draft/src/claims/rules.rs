//! The rules, in the order in which they are tried. The first that has a claim decides.

use super::by_default::{rewritten, unspoken};
use super::by_name::{bookkeeping, memory, named_record, rank, view_state, window};
use super::by_profile::{by_eye, derived, fitted, follows, means, rounding, shared, spacing, unseen};
use super::by_prompt::{echo, given, named, same_number, second_hand};
use super::by_shape::{bare_run, clock, empty, encoded, fresh_id, measure, passed_flag, respelt, today};
use super::by_takes::{idle, takes_differ};
use super::case::Case;
use super::verdict::Ruling;

/// The kind of evidence that a rule uses. Earlier variants outrank later ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Answer,
    Takes,
    Profile,
    Prompt,
    Shape,
    Name,
    /// The fallback for changes that no stronger rule has claimed.
    Default,
}

pub(crate) struct Rule {
    pub(crate) name: &'static str,
    pub(crate) rank: Rank,
    /// The plural noun under which `rea diff` counts this rule's changes as churn. `None` if it lists them.
    pub(crate) churn: Option<&'static str>,
    /// The rule's test of one change. `None` if the rule needs more than one change in one file, in which case the
    /// ledger applies it.
    pub(super) test: Option<fn(&Case<'_>) -> Option<Ruling>>,
}

const fn rule(rank: Rank, name: &'static str, churn: &'static str, test: fn(&Case<'_>) -> Option<Ruling>) -> Rule {
    Rule { test: Some(test), ..wider(rank, name, churn) }
}

const fn wider(rank: Rank, name: &'static str, churn: &'static str) -> Rule {
    Rule { name, rank, churn: if churn.is_empty() { None } else { Some(churn) }, test: None }
}

pub(crate) static RULES: [Rule; 41] = [
    wider(Rank::Answer, "answer", ""),
    rule(Rank::Takes, "idle", "what changes with no edit", idle),
    rule(Rank::Takes, "takes-differ", "what differs between right takes", takes_differ),
    wider(Rank::Profile, "side-file", "side files"),
    rule(Rank::Profile, "derived", "derived values", derived),
    rule(Rank::Profile, "rounding", "rounding", rounding),
    rule(Rank::Profile, "means", "", means),
    rule(Rank::Profile, "unseen", "", unseen),
    rule(Rank::Profile, "fitted", "", fitted),
    rule(Rank::Profile, "spacing", "blank lines", spacing),
    rule(Rank::Profile, "follows", "", follows),
    rule(Rank::Profile, "shared", "", shared),
    rule(Rank::Profile, "by-eye", "", by_eye),
    rule(Rank::Prompt, "echo", "recent items", echo),
    rule(Rank::Prompt, "second-hand", "", second_hand),
    rule(Rank::Prompt, "given", "", given),
    rule(Rank::Prompt, "named", "", named),
    rule(Rank::Prompt, "same-number", "", same_number),
    wider(Rank::Prompt, "left-over", ""),
    rule(Rank::Shape, "respelt", "numbers written anew", respelt),
    rule(Rank::Shape, "fresh-id", "fresh ids", fresh_id),
    rule(Rank::Shape, "clock", "times", clock),
    rule(Rank::Shape, "today", "", today),
    rule(Rank::Shape, "encoded", "window geometry", encoded),
    rule(Rank::Shape, "empty", "bookkeeping", empty),
    rule(Rank::Shape, "passed-flag", "view state", passed_flag),
    rule(Rank::Shape, "measure", "", measure),
    rule(Rank::Shape, "bare-run", "", bare_run),
    rule(Rank::Name, "rank", "bookkeeping", rank),
    rule(Rank::Name, "named-record", "", named_record),
    rule(Rank::Name, "view-state", "view state", view_state),
    rule(Rank::Name, "memory", "recent items", memory),
    rule(Rank::Name, "bookkeeping", "bookkeeping", bookkeeping),
    rule(Rank::Name, "window", "window geometry", window),
    rule(Rank::Default, "rewritten", "what any save rewrites", rewritten),
    rule(Rank::Default, "unspoken", "", unspoken),
    wider(Rank::Default, "on-purpose", ""),
    wider(Rank::Default, "by-product", ""),
    wider(Rank::Default, "setting", ""),
    wider(Rank::Default, "written-out", "defaults written out"),
    wider(Rank::Default, "apps-own", ""),
];

impl Rule {
    /// Returns the rule called `name`. Panics if there is none.
    pub(crate) fn called(name: &str) -> &'static Self {
        RULES.iter().find(|rule| rule.name == name).expect("the table has every rule that is used")
    }
}

#[cfg(test)]
mod tests {
    use super::RULES;

    #[test]
    fn the_manual_has_every_rule_in_its_rank() {
        assert!(RULES.is_sorted_by_key(|rule| rule.rank));
        let manual = include_str!("../../../../docs/drafting.md");
        let rows = manual
            .lines()
            .skip_while(|line| !line.starts_with("| Rank | Rule |"))
            .skip(2)
            .take_while(|line| line.starts_with('|'));
        let listed = rows.scan("", |rank, row| {
            let cells = Vec::from_iter(row.split('|').map(str::trim));
            *rank = if cells[1].is_empty() { rank } else { cells[1] };
            Some(format!("{rank} {}", cells[2].trim_matches('`')))
        });
        assert_eq!(Vec::from_iter(listed), RULES.each_ref().map(|rule| format!("{:?} {}", rule.rank, rule.name)));
    }
}
