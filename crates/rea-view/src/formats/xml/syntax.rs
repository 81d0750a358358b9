//! Rules of XML's syntax that quick-xml does not check.

use rea_core::Error;
use rea_core::text::BLANK;

use crate::error::malformed;

/// The error for a file that is not valid XML.
pub(super) fn bad_xml(reason: impl ToString) -> Error {
    malformed("xml")(reason)
}

/// Whether `name` is a valid XML name. The rule is close to XML 1.0's fourth edition, which Python's parser follows.
pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(can_start_name) && name.chars().all(can_continue_name)
}

fn can_start_name(letter: char) -> bool {
    let is_in_range =
        matches!(letter, 'A'..='z' | 'À'..='\u{312c}' | '\u{4e00}'..='\u{9fa5}' | '\u{ac00}'..='\u{d7a3}');
    matches!(letter, '_' | ':') || (is_in_range && letter.is_alphabetic())
}

fn can_continue_name(letter: char) -> bool {
    can_start_name(letter)
        || matches!(letter, '0'..='9' | '-' | '.')
        || matches!(letter, '·' | '\u{300}'..='\u{345}' | '\u{660}'..='\u{669}' | '\u{900}'..='\u{fb9}')
}

/// Whether `text`, found between `<?` and `?>`, is a valid processing instruction. The XML declaration is not one.
pub(super) fn is_instruction(text: &str) -> bool {
    text.split(BLANK).next().is_some_and(|target| is_name(target) && !target.eq_ignore_ascii_case("xml"))
}

/// Whether white space, or the end of the tag, follows each attribute.
pub(super) fn has_spaces_between(mut attributes: &str) -> bool {
    while let Some(at) = attributes.find(['"', '\'']) {
        let quote = char::from(attributes.as_bytes()[at]);
        attributes = attributes[at + 1..].split_once(quote).map_or("", |(_, rest)| rest);
        if !attributes.is_empty() && !attributes.starts_with(BLANK) {
            return false;
        }
    }
    true
}

/// Returns the position of a character that XML forbids. `text` must have had its carriage returns replaced.
pub(super) fn find_forbidden_character(text: &str) -> Option<usize> {
    let is_control = |byte: u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n');
    // A fold with no early exit is vectorised, so it is many times quicker than `position` on a valid file.
    if text.bytes().fold(false, |any, byte| any | is_control(byte)) {
        return text.bytes().position(is_control);
    }
    text.find('\u{fffe}').or_else(|| text.find('\u{ffff}'))
}

/// Returns the character that a reference such as `#10` or `#xA` stands for, if XML allows that character.
pub(super) fn referenced_character(reference: &str) -> Option<char> {
    // Rust's number parsers take a leading `+`, which XML does not.
    let digits = reference.strip_prefix('#').filter(|digits| !digits.contains('+'))?;
    let code = match digits.strip_prefix('x') {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => digits.parse().ok()?,
    };
    char::from_u32(code).filter(|letter| matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..))
}
