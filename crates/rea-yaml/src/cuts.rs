//! Text that a ` #` may have cut short. YAML takes the rest of the line as a comment, and says nothing.

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use crate::nesting::Nesting;

/// The fields that hold whole sentences, in which a `#` is as likely to be a part of the text as a comment.
const PROSE: [&str; 2] = ["prompt", "type"];

/// Unquoted text with a `#` after it that does not look like the start of an ordinary comment.
pub(super) struct Cut {
    /// Whether the `#` was almost certainly meant as text. The file is then refused, and not only warned about.
    pub(super) is_sure: bool,
    pub(super) message: String,
}

/// The hint for an ambiguous `#`. It covers both cases: that text was meant, and that a comment was.
pub(super) const CURE: &str = "put quotes around the whole text, or two spaces before a comment's `#` and one after it";

/// Finds each unquoted value in a YAML file that a `#` may have cut short.
pub(super) fn cuts(text: &str) -> Vec<Cut> {
    if !text.contains('#') {
        return Vec::new();
    }
    let lines = Vec::from_iter(text.lines());
    let mut nesting = Nesting::default();
    let mut last_key_end = None;
    let mut cuts = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        match &event {
            Event::Scalar(..) if nesting.expects_key() => last_key_end = Some(span.end),
            Event::Scalar(value, ScalarStyle::Plain, ..) => {
                let key = nesting.levels.iter().rev().find_map(|level| level.key.as_deref()).unwrap_or_default();
                let is_in_map = nesting.levels.last().is_some_and(|level| level.is_map);
                let cut = if is_in_map && matches!(&**value, "" | "~") {
                    // In `color: #ff0000` the whole value is a comment and has no position, so the key's end is used.
                    let end = last_key_end.unwrap_or(span.end);
                    as_cut(key, "", rest_of_line(&lines, end).trim_start_matches(':'), end.line())
                } else {
                    as_cut(key, value, &rest_of_line(&lines, span.end), span.end.line())
                };
                cuts.extend(cut);
            }
            _ => {}
        }
        nesting.advance(&event);
    }
    cuts
}

fn rest_of_line(lines: &[&str], from: Marker) -> String {
    let line = lines.get(from.line().saturating_sub(1)).unwrap_or(&"");
    line.chars().skip(from.col()).collect()
}

/// Returns a cut if `rest`, the text after `value` on its line, is a comment that may have been meant as part of `value`.
fn as_cut(key: &str, value: &str, rest: &str, line: usize) -> Option<Cut> {
    let comment = rest.trim_start().strip_prefix('#')?.trim_end();
    let is_close_to_value = !rest.starts_with("  ");
    let is_joined_to_hash = !comment.starts_with([' ', '\t', '#']);
    let is_prose = PROSE.contains(&key);
    let is_text = is_prose || (value.parse::<f64>().is_err() && value.parse::<bool>().is_err());
    let is_suspect = (is_joined_to_hash && !comment.is_empty()) || (is_prose && is_close_to_value);
    if !is_text || !is_suspect {
        return None;
    }
    let reads_as_text = is_prose || value.is_empty() || comment.starts_with(char::is_numeric);
    Some(Cut {
        is_sure: is_close_to_value && is_joined_to_hash && reads_as_text,
        message: format!(
            "on line {line}, the unquoted `{key}` is only {value:?}: YAML takes `#{comment}` as a comment"
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_is_told_from_a_comment() {
        for (text, expected) in [
            ("prompt: Add the line Invoice #42 paid", &[true][..]),
            ("a:\n- é: [1]\n  prompt: Tag é\n    with #urgent\r\n", &[true]),
            ("lines:\n  - a\n  - Invoice #42", &[true]),
            ("value: #ff0000\nid: a", &[true]),
            ("prompt: Add Invoice # 42 paid", &[false]),
            ("file: a.txt #the list", &[false]),
            ("prompt: Add it.  # why\nfile: a.txt # why\nequals: 1 #one\nsteps: #1\n  - a#b\n#end", &[]),
            ("prompt: 'Invoice #42' #a\ntype: |\n  Invoice #42\n", &[]),
        ] {
            assert_eq!(Vec::from_iter(cuts(text).iter().map(|cut| cut.is_sure)), expected, "{text}");
        }
    }
}
