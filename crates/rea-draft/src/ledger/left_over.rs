//! A last pass over the free changes. The author is asked about any that has words from the prompt which no required
//! change has.

use foldhash::HashSet;
use rea_diff::text::values::{is_machine_made, is_moment, is_path};
use rea_diff::text::vocabulary::KEY_FILLERS;
use rea_diff::text::words::{is_telling, key_words};

use super::judged::{Judged, Ledger, claimed};
use crate::claims::Ruling;
use crate::claims::rules::Rank;
use crate::claims::ties::key_of;
use crate::text::prompt::Prompt;

/// The most changes in one file that are searched for the prompt's words.
const MOST_READ: usize = 2_000;
/// The fewest words that a free change must share with the prompt to be asked about. One may be chance.
const FEWEST_WORDS: usize = 2;

/// The words of a change's key and of its new value that the prompt has too.
fn words_in_prompt(judged: &Judged, at: usize, prompt: &Prompt) -> HashSet<String> {
    let (file, change) = (&judged.file, &judged.file.changes[at]);
    let key = key_of(file, change).rsplit('/').next().unwrap_or_default();
    let (old, new) = file.values(change);
    let [old, new] = [old, new].map(|it| it.and_then(|it| it.as_str()).filter(|it| it.len() < 100).unwrap_or_default());
    // Ignore a value whose letters did not change, such as a title with a count in it: its words are not the edit.
    let letters = |text: &str| String::from_iter(text.chars().filter(|it| it.is_alphabetic()));
    let value = if letters(old) == letters(new) && !letters(new).is_empty() { "" } else { new };
    let spans = judged.ties[at].values.iter().chain(&judged.ties[at].record).map(|span| &prompt.text()[span.clone()]);
    let words = [key, value].into_iter().chain(spans).flat_map(|text| key_words(&text.replace(':', " ")));
    let is_figure = |word: &str| word.len() > 2 && word.starts_with(|it: char| it.is_ascii_digit());
    words
        .filter(|word| (is_telling(word) && !KEY_FILLERS.has(word) || is_figure(word)) && prompt.has_word(word))
        .collect()
}

pub(super) fn ask_about(ledger: &mut Ledger, prompt: &Prompt) {
    let wanted =
        ledger.contents.iter().flat_map(|it| it.those(Ruling::is_wanted).take(MOST_READ).map(move |at| (it, at)));
    let spent = HashSet::from_iter(wanted.flat_map(|(judged, at)| {
        let holders = judged.file.lineage(judged.file.changes[at].node).skip(1);
        let names = holders.filter_map(|node| judged.file.label(judged.file.nodes[node].record()));
        names.flat_map(|(_, name)| key_words(&name.plain())).chain(words_in_prompt(judged, at, prompt))
    }));
    for judged in ledger.contents.iter_mut().filter(|it| !it.file.is_created || it.has_goals()) {
        let is_left_over = |at: &usize| {
            let (claim, new) = (judged.claims[*at], judged.file.values(&judged.file.changes[*at]).1);
            let is_guessed =
                claim.rule.rank >= Rank::Name && claim.rule.name != "memory" || claim.rule.name == "fitted";
            let is_chosen = new.is_some_and(|it| !is_machine_made(it) && !is_moment(it) && !is_path(it));

            is_guessed && is_chosen && words_in_prompt(judged, *at, prompt).difference(&spent).count() >= FEWEST_WORDS
        };
        let free = judged.those(|it| matches!(it, Ruling::Free(_) | Ruling::Optional)).take(MOST_READ);
        for at in Vec::from_iter(free.filter(is_left_over)) {
            judged.claims[at] = claimed("left-over", Ruling::Unsure(true));
        }
    }
}
