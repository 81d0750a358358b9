//! Changes with their claims.

use rea_diff::{Compared, FileChange};

use crate::claims::rules::Rule;
use crate::claims::ties::Tie;
use crate::claims::{Claim, Reach, Ruling, Shown, claim};
use crate::text::prompt::Prompt;

/// The changes in one file, each with its claim.
pub(crate) struct Judged {
    pub(crate) file: Compared,
    pub(crate) shown: Shown,
    pub(crate) ties: Vec<Tie>,
    pub(crate) claims: Vec<Claim>,
    /// For an app's own file: whether so little changed in it that the rest can be expected to stay.
    pub(crate) is_quiet: bool,
    /// How each other right take differs from the demonstration in this file. `idles` compares idle takes with the
    /// seed.
    pub(crate) rights: Vec<Judged>,
    pub(crate) idles: Vec<Judged>,
}

impl Judged {
    /// Returns the indexes of the changes whose ruling passes `test`.
    pub(crate) fn those(&self, test: impl Fn(Ruling) -> bool) -> impl Iterator<Item = usize> {
        (0..self.claims.len()).filter(move |at| test(self.claims[*at].verdict))
    }

    /// Whether any change in this file is, or may be, a part of a goal.
    pub(crate) fn has_goals(&self) -> bool {
        self.those(Ruling::is_wanted).next().is_some()
    }

    pub(crate) fn has_sure_goals(&self) -> bool {
        self.those(|it| matches!(it, Ruling::Asked | Ruling::Along | Ruling::Unsure(true))).next().is_some()
    }

    /// Judges the changes in one file, without regard to any other file.
    pub(crate) fn alone(file: Compared, prompt: &Prompt, shown: Shown) -> Self {
        let (ties, claims) = claim(&file, prompt, &shown);
        let unclaimed = by_default(file.is_own);
        let claims = claims.into_iter().map(|it| it.unwrap_or(unclaimed)).collect();
        Self { file, shown, ties, claims, is_quiet: false, rights: Vec::new(), idles: Vec::new() }
    }
}

pub(super) fn claimed(rule: &str, verdict: Ruling) -> Claim {
    Claim { rule: Rule::called(rule), verdict }
}

/// Returns the claim for a change that no rule claimed: free in an app's own file, and required in a document.
pub(super) fn by_default(is_own: bool) -> Claim {
    if is_own { claimed("apps-own", Ruling::Free(Reach::Own)) } else { claimed("on-purpose", Ruling::Asked) }
}

pub(crate) struct Ledger {
    pub(crate) contents: Vec<Judged>,
    pub(crate) files: Vec<(FileChange, Claim)>,
}
