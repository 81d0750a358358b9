//! Stage 2: small named rules, each of which may call one change asked for or the app's own doing.

mod case;
pub(crate) mod names;
mod paths;
pub(crate) mod rules;
mod shown;
pub(crate) mod ties;

use self::case::{Case, Facts};
pub(crate) use self::paths::{claim_path, is_wanted};
use self::rules::{RULES, Rule};
pub(crate) use self::shown::Shown;
use self::ties::Tie;
use crate::changes::Compared;
use crate::text::prompt::Prompt;

/// How much a change that is free sets free.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// That field of that record, or that record.
    Own,
    /// That field in every record of the kind.
    Kind,
    /// The same, and each field whose name begins with the same so many bytes.
    Below(usize),
    /// Every record of the kind, whole.
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It is one of the things to do.
    Asked,
    /// It comes with one of those, and is a part of that goal.
    Along,
    /// Any save does it. It earns nothing, and the guard expects it.
    Kept,
    /// A setting that the app wrote out unasked. It may be missing, but not otherwise.
    Optional,
    Free(Reach),
    /// The author is asked. It holds the guess: whether it is required.
    Unsure(bool),
}

impl Verdict {
    /// Whether a goal is made of it, or may be.
    pub(crate) fn is_wanted(self) -> bool {
        matches!(self, Self::Asked | Self::Along | Self::Unsure(_))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub(crate) rule: &'static Rule,
    pub(crate) verdict: Verdict,
}

/// For each change in a file, how the prompt speaks of it and the claim of the first rule that has one.
pub(crate) fn claim(file: &Compared, prompt: &Prompt, shown: &Shown) -> (Vec<Tie>, Vec<Option<Claim>>) {
    let facts = Facts::of(file, prompt);
    let first = |at: usize| {
        let case = Case::new(file, prompt, shown, &facts, at);
        RULES.iter().find_map(|rule| Some(Claim { rule, verdict: (rule.test?)(&case)? }))
    };
    let claims = (0..file.changes.len()).map(first).collect();
    (facts.ties, claims)
}
