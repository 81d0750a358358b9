//! Which of the settings that changed are the task.

use rea_diff::text::values::{is_path, is_wordy};

use super::candidates::Contender;
use super::judged::{Judged, claimed};
use crate::claims::names::is_memory_path;
use crate::claims::{Claim, Reach, Ruling};
use crate::text::prompt::Prompt;

/// What the prompt is about, judging by the changes that it mentions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    /// A document, or records in the app's own files.
    Content,
    Settings,
    /// Nothing that changed is tied to the prompt.
    Unknown,
}

/// What decides the fate of the settings in one file.
pub(super) struct Settings<'a> {
    pub(super) prompt: &'a Prompt,
    pub(super) topic: Topic,
    /// Whether the prompt gives a value or a key of one of the file's changed settings.
    pub(super) has_ties: bool,
    /// Whether one of the file's changed settings has a value from the prompt that no other change has.
    pub(super) is_chosen: bool,
    /// Whether a switch was flipped in any of the app's files that had few changes.
    pub(super) has_flips: bool,
    /// Whether a switch was flipped in this file.
    pub(super) has_own_flips: bool,
    /// Whether only a few of the app's own files changed.
    pub(super) is_calm: bool,
}

fn free() -> Claim {
    claimed("apps-own", Ruling::Free(Reach::Own))
}

impl Settings<'_> {
    pub(super) fn decide(&self, judged: &Judged, it: &Contender) -> Claim {
        let is_literal = judged.ties[it.at].values.iter().any(|span| self.prompt.is_literal(span));
        match self.topic {
            Topic::Content => self.beside_content(judged, it, is_literal),
            _ => self.spoken_of(judged, it, is_literal).unwrap_or_else(|| self.unspoken(judged, it)),
        }
    }

    /// Returns the claim for a setting when the task is about content. Most such settings are only what dialogs
    /// remember.
    fn beside_content(&self, judged: &Judged, it: &Contender, is_literal: bool) -> Claim {
        let (key, new) = (judged.ties[it.at].key, it.new.as_ref());
        let is_named =
            key.is_some_and(|(words, is_whole)| words > 2 || words > 1 && is_whole) && !new.is_some_and(is_path);
        let is_stray = (it.is_flip && !it.is_off || !it.is_new_key || key.is_some())
            && judged.is_quiet
            && self.is_calm
            && !judged.file.is_created;
        match () {
            () if it.is_written_out || it.is_memory => free(),
            () if is_named && (it.is_flip || is_literal) => claimed("named", Ruling::Asked),
            () if self.is_chosen && is_literal => claimed("given", Ruling::Unsure(key.is_some())),
            () if is_stray && new.is_some() => {
                claimed("setting", Ruling::Unsure(key.is_some() && (!it.is_new_key || it.is_flip && !it.is_off)))
            }
            () => free(),
        }
    }

    /// Returns a setting's existing claim if the prompt really refers to it, and does not just share a word with one of
    /// many keys by chance.
    fn spoken_of(&self, judged: &Judged, it: &Contender, is_literal: bool) -> Option<Claim> {
        let (known, words) = (judged.claims[it.at], judged.ties[it.at].key.map_or(0, |(words, _)| words));
        let is_worded = !judged.ties[it.at].values.is_empty()
            && judged.file.values(&judged.file.changes[it.at]).1.is_some_and(is_wordy);
        let is_plain = words > 1 || is_worded && self.has_ties && self.is_calm || !it.is_written_out && judged.is_quiet;
        (known.verdict.is_wanted() && (self.is_chosen && is_literal || !it.is_memory && is_plain)).then_some(known)
    }

    /// Returns the claim for a setting that the prompt does not clearly mention. It may still be the task: the prompt
    /// may use other words, or another language.
    fn unspoken(&self, judged: &Judged, it: &Contender) -> Claim {
        let (is_hinted, is_unknown) = (judged.ties[it.at].key.is_some(), self.topic == Topic::Unknown);
        let is_all_there_is = is_unknown && !self.has_flips;
        let unsure = |guess| claimed("setting", Ruling::Unsure(guess || is_hinted || is_all_there_is));
        match () {
            () if it.is_memory && !it.is_flip || is_memory_path(judged.file.path(), self.prompt) => free(),
            () if it.is_written_out && is_all_there_is => unsure(true),
            () if it.is_written_out && self.has_ties => claimed("written-out", Ruling::Optional),
            () if it.is_written_out => free(),
            () if !judged.is_quiet && (it.is_flip || is_hinted) && (self.has_ties || is_all_there_is) => unsure(false),
            () if !judged.is_quiet => free(),
            () if it.is_flip && !it.is_off && (self.has_ties || is_unknown || is_hinted) => {
                claimed("setting", Ruling::Asked)
            }
            () if self.has_ties => unsure(true),
            () if (it.is_flip || !self.has_flips) && (self.is_calm || is_unknown) => unsure(!it.is_new_key),
            () if is_unknown && self.is_calm => unsure(self.has_own_flips),
            () => free(),
        }
    }
}
