//! Splitting text into words, and the shapes that values have.

use std::ops::Range;

use rea_view::{Value, numeral};

use super::vocabulary::{BOOLEANS, COMMON};

/// A run of letters or of digits, in lower case, and where it is.
#[derive(Debug, Clone)]
pub(crate) struct Token {
    pub(crate) word: String,
    pub(crate) span: Range<usize>,
}

/// Scripts from here on are written without spaces, so each character stands alone.
const UNSPACED: char = '\u{2e80}';

pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let (mut found, mut previous): (Vec<Token>, _) = (Vec::new(), ' ');
    for (at, letter) in text.char_indices() {
        let joins = previous.is_alphanumeric()
            && previous.is_numeric() == letter.is_numeric()
            && letter.max(previous) < UNSPACED;
        match found.last_mut() {
            _ if !letter.is_alphanumeric() && letter < UNSPACED => {}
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

/// The words of a key or a tag, without its namespace: `trn:date-posted` and `datePosted` give `date`, `posted`.
pub(crate) fn key_words(key: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in key.rsplit(':').next().unwrap_or(key).chars() {
        spaced.extend((letter.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.push(letter);
        previous = letter;
    }
    tokens(&spaced).into_iter().map(|token| token.word).collect()
}

/// Whether two words are one but for an ending: `wrap` and `wrapping`, `category` and `categories`.
pub(crate) fn same_stem(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let ending = |word: &str| {
        ["", "s", "e", "y", "es", "ed", "ies", "ing", "ped", "ping"]
            .iter()
            .any(|it| word.as_bytes()[shared..] == *it.as_bytes())
    };
    a == b || shared >= 3 && ending(a) && ending(b)
}

/// Whether a word could tie a value to a prompt.
pub(crate) fn is_telling(word: &str) -> bool {
    (word.len() > 1)
        && !COMMON.has(word)
        && !BOOLEANS.has(word)
        && !word.starts_with(|first: char| first.is_ascii_digit())
}

/// A short name for an id: `Greenleaf Market` gives `greenleaf-market`.
pub(crate) fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.take(6).map(|word| word[..word.len().min(16)].to_ascii_lowercase()).collect::<Vec<_>>().join("-")
}

/// Whether the text holds something like a GUID, which a program made up.
pub(crate) fn has_generated_id(text: &str) -> bool {
    text.split(|letter: char| !letter.is_ascii_hexdigit() && letter != '-').any(|run| {
        run.len() >= 16
            && run.matches('-').count() <= 4
            && run.contains(char::is_alphabetic)
            && run.contains(char::is_numeric)
    })
}

pub(crate) fn is_boolean(value: &Value) -> bool {
    matches!(value, Value::Bool(_)) || value.as_str().is_some_and(|text| BOOLEANS.has(&text.to_lowercase()))
}

/// The number that a value is or spells, with a short unit such as `pt` allowed after it.
pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| {
        let text = value.as_str()?;
        let bare = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
        numeral(bare).filter(|_| text.len() - bare.len() <= 3)
    })
}

/// Whether the value is made of decimals, as a measure, a point or a path is. A hand sets these differently every time.
pub(crate) fn is_measure(value: &Value) -> bool {
    let parts = |text: &str| {
        text.contains('.')
            && text.contains(char::is_numeric)
            && tokens(text)
                .iter()
                .all(|it| it.word.len() < 3 || !is_telling(&it.word) || it.word == "matrix" || it.word == "translate")
    };
    matches!(value, Value::Float(_)) || value.as_str().is_some_and(parts)
}

/// Whether the value is text that a person could have written.
pub(crate) fn is_wordy(value: &Value) -> bool {
    let has_word = |text: &str| text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
    let plain = |text: &str| {
        has_word(text) && !has_generated_id(text) && (!text.starts_with('#') || rea_view::color(text).is_none())
    };
    value.as_str().is_some_and(plain) && !is_boolean(value) && number(value).is_none() && !is_measure(value)
}

/// `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
