//! Text that a ` #` may have cut short. YAML takes the rest of the line as a comment, and says nothing.

use saphyr_parser::{Event, Parser, ScalarStyle};

/// The fields that hold whole sentences, in which a `#` is as likely to be a part of the text as a comment.
const PROSE: [&str; 2] = ["prompt", "type"];

/// Unquoted text with a `#` after it that does not look like the start of an ordinary comment.
pub(super) struct Cut {
    /// Whether it is hardly possible that a comment was meant.
    pub(super) is_sure: bool,
    pub(super) what: String,
}

/// How to mend a cut, whichever way it was meant.
pub(super) const CURE: &str = "put quotes around the whole text, or two spaces before a comment's `#` and one after it";

/// A map or a list that is being read.
struct Level {
    is_map: bool,
    /// The key whose value is being read.
    key: Option<String>,
}

pub(super) fn cuts(text: &str) -> Vec<Cut> {
    if !text.contains('#') {
        return Vec::new();
    }
    let (lines, mut levels, mut found) = (Vec::from_iter(text.lines()), Vec::<Level>::new(), Vec::new());
    // Where the last key ended. A value that is cut whole, as `#ff0000` is, has no place of its own.
    let mut key_end = None;
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        match (event, levels.last_mut()) {
            (Event::MappingStart(..), _) => levels.push(Level { is_map: true, key: None }),
            (Event::SequenceStart(..), _) => levels.push(Level { is_map: false, key: None }),
            (Event::Scalar(key, ..), Some(level @ Level { is_map: true, key: None })) => {
                (level.key, key_end) = (Some(key.into_owned()), Some(span.end));
            }
            (Event::Scalar(value, style, ..), _) => {
                let key = levels.iter().rev().find_map(|level| level.key.as_deref()).unwrap_or_default();
                let in_map = levels.last().is_some_and(|level| level.is_map);
                let is_missing = in_map && matches!(&*value, "" | "~");
                let end = if is_missing { key_end.unwrap_or(span.end) } else { span.end };
                let line = lines.get(end.line().saturating_sub(1)).filter(|_| style == ScalarStyle::Plain);
                let rest: String = line.iter().flat_map(|line| line.chars().skip(end.col())).collect();
                let (value, rest) = if is_missing { ("", rest.trim_start_matches(':')) } else { (&*value, &*rest) };
                found.extend(judge(key, value, rest, end.line()));
                levels.last_mut().into_iter().for_each(|level| level.key = None);
            }
            (event @ (Event::MappingEnd | Event::SequenceEnd | Event::Alias(_)), _) => {
                levels.pop_if(|_| !matches!(event, Event::Alias(_)));
                levels.last_mut().into_iter().for_each(|level| level.key = None);
            }
            _ => {}
        }
    }
    found
}

/// `rest` is what follows `value` on its line.
fn judge(key: &str, value: &str, rest: &str, line: usize) -> Option<Cut> {
    let comment = rest.trim_start().strip_prefix('#')?.trim_end();
    let (is_close, is_joined) = (!rest.starts_with("  "), !comment.starts_with([' ', '\t', '#']));
    let is_prose = PROSE.contains(&key);
    let is_text = is_prose || value.parse::<f64>().is_err() && value.parse::<bool>().is_err();
    let is_sure = is_close && is_joined && (is_prose || value.is_empty() || comment.starts_with(char::is_numeric));
    let what = format!("on line {line}, the unquoted `{key}` is only {value:?}: YAML takes `#{comment}` as a comment");
    (is_text && (is_joined && !comment.is_empty() || is_prose && is_close)).then_some(Cut { is_sure, what })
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
