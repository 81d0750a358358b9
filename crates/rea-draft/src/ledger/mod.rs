//! Stage 3: every change gets one fate. In a person's document, what nothing excuses was done on purpose.

mod candidates;
mod lines;
mod own;
mod settings;

use std::mem::take;

use rea_check::Subject;
use rea_evidence::is_hidden;

pub use self::lines::{Fate, Line};
pub(crate) use self::lines::{Origin, Settled};
use crate::Error;
use crate::changes::{Changes, Compared, FileChange, Happened, States, extension};
use crate::claims::rules::Rule;
use crate::claims::ties::Tie;
use crate::claims::{Claim, Reach, Shown, Verdict, claim, claim_path, is_wanted};
use crate::text::prompt::Prompt;

/// The changes in one file, each with its claim.
pub(crate) struct Judged {
    pub(crate) file: Compared,
    pub(crate) shown: Shown,
    pub(crate) ties: Vec<Tie>,
    pub(crate) claims: Vec<Claim>,
    /// For an app's own file: whether so little changed in it that the rest can be expected to stay.
    pub(crate) is_quiet: bool,
    /// How the right takes differ from the demonstration here, and the idle ones from the seed.
    pub(crate) rights: Vec<Judged>,
    pub(crate) idles: Vec<Judged>,
}

impl Judged {
    /// The places of the changes whose verdict passes `test`.
    pub(crate) fn those(&self, test: impl Fn(Verdict) -> bool) -> impl Iterator<Item = usize> {
        (0..self.claims.len()).filter(move |at| test(self.claims[*at].verdict))
    }

    /// Whether the task is, or may be, in this file.
    pub(crate) fn has_goals(&self) -> bool {
        self.those(Verdict::is_wanted).next().is_some()
    }

    pub(crate) fn has_sure_goals(&self) -> bool {
        self.those(|it| matches!(it, Verdict::Asked | Verdict::Along | Verdict::Unsure(true))).next().is_some()
    }

    /// One file judged by itself, as a document.
    pub(crate) fn alone(file: Compared, prompt: &Prompt, shown: Shown) -> Self {
        let (ties, claims) = claim(&file, prompt, &shown);
        let unclaimed = by_default(file.is_own);
        let claims = claims.into_iter().map(|it| it.unwrap_or(unclaimed)).collect();
        Self { file, shown, ties, claims, is_quiet: false, rights: Vec::new(), idles: Vec::new() }
    }
}

fn claimed(rule: &str, verdict: Verdict) -> Claim {
    Claim { rule: Rule::called(rule), verdict }
}

/// What becomes of a change that no rule has a claim on.
fn by_default(is_own: bool) -> Claim {
    if is_own { claimed("apps-own", Verdict::Free(Reach::Own)) } else { claimed("on-purpose", Verdict::Asked) }
}

pub(crate) struct Ledger {
    pub(crate) contents: Vec<Judged>,
    pub(crate) files: Vec<(FileChange, Claim)>,
}

/// The takes beside the two that are compared.
#[derive(Clone, Copy, Default)]
pub(crate) struct Others<'a> {
    pub(crate) rights: &'a [&'a Subject],
    pub(crate) idles: &'a [&'a Subject],
}

impl Ledger {
    pub(crate) fn between(seed: &Subject, done: &Subject, others: Others<'_>, prompt: &Prompt) -> Result<Self, Error> {
        let changes = Changes::between(States { old: seed, new: done }, &|path| is_wanted(prompt, seed, path))?;
        let mut ledger = Self { contents: Vec::new(), files: Vec::new() };
        for file in changes.contents {
            let shown = Shown::of(&file, (seed, done), others.rights, others.idles)?;
            ledger.contents.push(Judged::alone(file, prompt, shown));
        }
        for change in changes.files {
            let is_own =
                is_hidden(&change.path) && !matches!(&change.happened, Happened::Moved(from) if !is_hidden(from));
            let claim = claim_path(&change, prompt, (seed, done), others.rights, others.idles);
            ledger.files.push((change, claim.unwrap_or(by_default(is_own))));
        }
        ledger.doubt_by_products(prompt);
        ledger.free_what_is_in_free_files();
        own::choose(&mut ledger, prompt);
        for judged in &mut ledger.contents {
            let judge = |files: Vec<Compared>| {
                files.into_iter().map(|it| Judged::alone(it, prompt, Shown::default())).collect()
            };
            (judged.rights, judged.idles) =
                (judge(take(&mut judged.shown.rights)), judge(take(&mut judged.shown.idles)));
        }
        Ok(ledger)
    }

    /// A file that no check can see into and that the prompt has no word for may come of saving another.
    fn doubt_by_products(&mut self, prompt: &Prompt) {
        let has_documents = self.contents.iter().any(|it| !it.file.is_own && it.has_sure_goals());
        for (change, claim) in self
            .files
            .iter_mut()
            .filter(|(it, _)| has_documents && it.unseen.is_some() && it.happened == Happened::Created)
        {
            if claim.rule.name == "on-purpose" && !prompt.has_word(extension(&change.path).trim_start_matches('.')) {
                *claim = claimed("by-product", Verdict::Unsure(false));
            }
        }
    }

    /// A document that need not be made need not hold anything.
    fn free_what_is_in_free_files(&mut self) {
        let free = self.files.iter().filter(|(change, claim)| !is_hidden(&change.path) && !claim.verdict.is_wanted());
        let free: foldhash::HashMap<_, _> = free.map(|(change, claim)| (change.path.as_str(), *claim)).collect();
        for judged in &mut self.contents {
            free.get(judged.file.path()).into_iter().for_each(|claim| judged.claims.fill(*claim));
        }
    }
}
