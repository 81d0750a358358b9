//! Trying the rules on each change of a file.

use rea_diff::Compared;

use super::case::{Case, CaseFacts};
use super::rules::{RULES, Rule};
use super::shown::Shown;
use super::ties::Tie;
use super::verdict::Ruling;
use crate::text::prompt::Prompt;

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub(crate) rule: &'static Rule,
    pub(crate) verdict: Ruling,
}

/// Returns, for each change in `file`, how the prompt refers to it, and the claim of the first rule that applies.
pub(crate) fn claim(file: &Compared, prompt: &Prompt, shown: &Shown) -> (Vec<Tie>, Vec<Option<Claim>>) {
    let facts = CaseFacts::of(file, prompt);
    let first = |at: usize| {
        let case = Case::new(file, prompt, shown, &facts, at);
        RULES.iter().find_map(|rule| Some(Claim { rule, verdict: (rule.test?)(&case)? }))
    };
    let claims = (0..file.changes.len()).map(first).collect();
    (facts.ties, claims)
}
