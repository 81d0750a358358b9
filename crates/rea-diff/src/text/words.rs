//! Splitting text and names into words.

use std::ops::Range;

use super::vocabulary::{BOOLEANS, COMMON};

/// Scripts from here on are written without spaces, so each character stands alone.
const UNSPACED: char = '\u{2e80}';
/// An id has at most so many words, of so many letters.
const SLUG_WORDS: usize = 6;
const SLUG_LETTERS: usize = 16;
/// Two words are forms of one if they share this many letters and then differ by no more than an ending.
const STEM: usize = 3;
const ENDING: usize = 4;

/// A run of letters or of digits, in lower case, and where it is.
#[derive(Debug, Clone)]
pub struct Token {
    pub word: String,
    pub span: Range<usize>,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut found, mut previous): (Vec<Token>, _) = (Vec::new(), ' ');
    for (at, letter) in text.char_indices() {
        let joins = previous.is_alphanumeric()
            && previous.is_numeric() == letter.is_numeric()
            && letter.max(previous) < UNSPACED;
        match found.last_mut() {
            _ if !letter.is_alphanumeric() && letter.len_utf8() < 4 => {}
            Some(token) if joins => {
                token.word.extend(letter.to_lowercase());
                token.span.end = at + letter.len_utf8();
            }
            _ => found.push(Token { word: letter.to_lowercase().collect(), span: at..at + letter.len_utf8() }),
        }
        previous = letter;
    }
    found
}

/// The last step of a field's or a kind's path.
pub fn last_step(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A key's path up to its last step, where dots make steps too.
pub fn group_of(key: &str) -> &str {
    &key[..key.rfind(['/', '.']).map_or(0, |at| at + 1)]
}

/// The words of one step, without its namespace: `trn:date-posted` and `@datePosted` give `date`, `posted`.
pub fn key_words(step: &str) -> Vec<String> {
    let letters = Vec::from_iter(step.rsplit(':').next().unwrap_or(step).chars());
    let mut spaced = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let is_lower = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(|it| it.is_lowercase());
        spaced
            .extend((letter.is_uppercase() && (is_lower(at.checked_sub(1)) || is_lower(Some(at + 1)))).then_some(' '));
        spaced.push(*letter);
    }
    tokens(&spaced).into_iter().map(|token| token.word).collect()
}

/// The words of the last step.
pub fn name_words(path: &str) -> Vec<String> {
    key_words(last_step(path))
}

/// Whether two words are one but for an ending: `wrap` and `wrapping`, `category` and `categories`.
pub fn same_stem(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (short, long) = (a.len().min(b.len()), a.len().max(b.len()));
    a == b || shared >= STEM && short - shared <= usize::from(shared > STEM) && long - shared <= ENDING.min(shared)
}

/// Whether a word could tie a value to a prompt.
pub fn is_telling(word: &str) -> bool {
    word.len() >= STEM && !COMMON.has(word) && !BOOLEANS.has(word) && !word.starts_with(|it: char| it.is_ascii_digit())
}

/// A short name for an id: `Greenleaf Market` gives `greenleaf-market`.
pub fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let short = words.take(SLUG_WORDS).map(|word| word[..word.len().min(SLUG_LETTERS)].to_ascii_lowercase());
    Vec::from_iter(short).join("-")
}

/// `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first few of some things in words, and how many more there are.
pub fn some_of(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    Vec::from_iter(items.take(most).chain((more > 0).then(|| format!("and {more} more")))).join("; ")
}

/// The text with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| format!("{}{}.", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}
