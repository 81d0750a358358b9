//! How keys and array indexes are spelled in a pointer.

use rea_core::Error;

/// Escapes `~`, `/`, `[` and `]`, so that any text can be a key, a segment or a selector's value in a pointer.
pub fn escape(text: &str) -> String {
    text.replace('~', "~0").replace('/', "~1").replace('[', "~2").replace(']', "~3")
}

pub(super) fn unescape(text: &str) -> Result<String, Error> {
    let mut plain = String::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        if letter != '~' {
            plain.push(letter);
            continue;
        }
        plain.push(match letters.next() {
            Some('0') => '~',
            Some('1') => '/',
            Some('2') => '[',
            Some('3') => ']',
            _ => {
                return Err(Error::input(format!(
                    "`~` in `{text}` must be followed by 0 (for ~), 1 (for /), 2 (for [) or 3 (for ])"
                )));
            }
        });
    }
    Ok(plain)
}

/// Parses an array index as RFC 6901 spells it: digits, with no leading zero.
pub(super) fn array_index(text: &str) -> Option<usize> {
    text.parse().ok().filter(|index: &usize| index.to_string() == text)
}
