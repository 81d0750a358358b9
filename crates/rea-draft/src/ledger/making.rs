//! Making the ledger of two states.

use std::mem::take;

use rea_check::Subject;
use rea_core::{Error, is_hidden};
use rea_diff::{Changes, Compared, Happened, States, extension};

use super::judged::{Judged, Ledger, by_default, claimed};
use super::left_over::ask_about;
use super::own::choose;
use crate::claims::{Ruling, Shown, claim_path, is_wanted};
use crate::text::prompt::Prompt;

/// The right and idle takes, other than the two states that are being compared.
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
        choose(&mut ledger, prompt);
        ask_about(&mut ledger, prompt);
        for judged in &mut ledger.contents {
            let judge = |files: Vec<Compared>| {
                files.into_iter().map(|it| Judged::alone(it, prompt, Shown::default())).collect()
            };
            (judged.rights, judged.idles) =
                (judge(take(&mut judged.shown.rights)), judge(take(&mut judged.shown.idles)));
        }
        Ok(ledger)
    }

    /// Stops requiring changes to the app's own files, for a task that is graded on a reply. Searching for an answer
    /// leaves the question's words in those files, and such changes are seldom the task.
    pub(crate) fn doubt_own_files(&mut self) {
        let own = self.contents.iter_mut().filter(|it| it.file.is_own).flat_map(|it| &mut it.claims);
        for claim in own.filter(|it| it.verdict.is_wanted()) {
            *claim = match claim.verdict {
                Ruling::Asked => claimed("setting", Ruling::Unsure(false)),
                _ => by_default(true),
            };
        }
    }

    /// Leaves open each new file that no check can read and that the prompt does not mention. It may be a by-product of
    /// saving a document.
    fn doubt_by_products(&mut self, prompt: &Prompt) {
        let has_documents = self.contents.iter().any(|it| !it.file.is_own && it.has_sure_goals());
        for (change, claim) in self
            .files
            .iter_mut()
            .filter(|(it, _)| has_documents && it.unseen.is_some() && it.happened == Happened::Created)
        {
            if claim.rule.name == "on-purpose" && !prompt.has_word(extension(&change.path).trim_start_matches('.')) {
                *claim = claimed("by-product", Ruling::Unsure(false));
            }
        }
    }

    /// Frees the content of each document whose creation is itself free.
    fn free_what_is_in_free_files(&mut self) {
        let free = self.files.iter().filter(|(change, claim)| !is_hidden(&change.path) && !claim.verdict.is_wanted());
        let free: foldhash::HashMap<_, _> = free.map(|(change, claim)| (change.path.as_str(), *claim)).collect();
        for judged in &mut self.contents {
            free.get(judged.file.path()).into_iter().for_each(|claim| judged.claims.fill(*claim));
        }
    }
}
