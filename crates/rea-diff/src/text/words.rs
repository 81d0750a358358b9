//! Splitting text and names into words.

use std::ops::Range;

use super::vocabulary::{BOOLEANS, COMMON};

/// Scripts from this code point on are written without spaces, so each character stands alone.
const UNSPACED: char = '\u{2e80}';
/// A slug has at most this many words.
const SLUG_WORDS: usize = 6;
/// Each word of a slug is cut to this many letters.
const SLUG_LETTERS: usize = 16;
/// Two forms of one word share at least this many letters at their start.
const STEM: usize = 3;
/// Two forms of one word differ by an ending of at most this many letters.
const ENDING: usize = 4;

/// A run of letters or of digits, in lower case, and where it is.
#[derive(Debug, Clone)]
pub struct Token {
    /// The letters or digits, in lower case.
    pub word: String,
    /// The bytes of the text that the token covers.
    pub span: Range<usize>,
}

/// Splits a text into runs of letters and runs of digits. An emoji, or a character of an unspaced script, stands alone.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut previous = ' ';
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
        let is_lower =
            |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(|letter| letter.is_lowercase());
        if letter.is_uppercase() && (is_lower(at.checked_sub(1)) || is_lower(Some(at + 1))) {
            spaced.push(' ');
        }
        spaced.push(*letter);
    }
    tokens(&spaced).into_iter().map(|token| token.word).collect()
}

/// The words of the last step of a path, in lower case.
pub fn name_words(path: &str) -> Vec<String> {
    key_words(last_step(path))
}

/// Whether two words differ only in their endings: `wrap` and `wrapping`, `category` and `categories`.
pub fn same_stem(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (short, long) = (a.len().min(b.len()), a.len().max(b.len()));
    a == b || shared >= STEM && short - shared <= usize::from(shared > STEM) && long - shared <= ENDING.min(shared)
}

/// Whether a word could tie a value to a prompt.
pub fn is_telling(word: &str) -> bool {
    word.len() >= STEM
        && !COMMON.has(word)
        && !BOOLEANS.has(word)
        && !word.starts_with(|first: char| first.is_ascii_digit())
}

/// A short name for an id: `Greenleaf Market` gives `greenleaf-market`.
pub fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let short = words.take(SLUG_WORDS).map(|word| word[..word.len().min(SLUG_LETTERS)].to_ascii_lowercase());
    Vec::from_iter(short).join("-")
}

/// Joins items as in `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Joins the first `most` items with semicolons, and says how many more there are.
pub fn some_of(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let mut shown = Vec::from_iter(items.take(most));
    if more > 0 {
        shown.push(format!("and {more} more"));
    }
    shown.join("; ")
}

/// The text with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| format!("{}{}.", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}
