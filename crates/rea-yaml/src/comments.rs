//! Finding the comments in YAML, which a parser drops.

use saphyr_parser::{Event, Parser, ScalarStyle};

/// For each line of `text`, the byte at which its comment starts, if it has one.
pub fn comment_starts(text: &str) -> Vec<Option<usize>> {
    // Marks the characters that are inside a scalar, where a `#` is text. The parser counts characters, not bytes.
    let letters = Vec::from_iter(text.chars());
    let mut is_text = vec![false; letters.len()];
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let Event::Scalar(_, style, ..) = event else { continue };
        let mut end = span.end.index().min(letters.len());
        let mut start = span.start.index().min(end);
        match style {
            // The span of a quoted scalar also covers the comment after it.
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => end = start + quoted_length(&letters[start..end]),
            // A block's span starts on the line of its `|` or `>`, which may end in a comment.
            ScalarStyle::Literal | ScalarStyle::Folded => {
                start += letters[start..end].iter().take_while(|letter| **letter != '\n').count();
            }
            ScalarStyle::Plain => {}
        }
        is_text[start..end].fill(true);
    }
    let mut starts = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let mut letters = line.char_indices().zip(&is_text[line_start..]);
        let hash = letters.find(|((_, letter), is_text)| *letter == '#' && !**is_text);
        starts.push(hash.map(|((at, _), _)| at));
        line_start += line.chars().count();
    }
    starts
}

/// The length of the quoted scalar at the start of `letters`, with both of its quotes.
fn quoted_length(letters: &[char]) -> usize {
    let mut at = 1;
    while at < letters.len() {
        match (letters[0], letters[at], letters.get(at + 1)) {
            ('"', '\\', _) | ('\'', '\'', Some('\'')) => at += 2,
            (quote, letter, _) if letter == quote => return at + 1,
            _ => at += 1,
        }
    }
    letters.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_inside_a_value_starts_no_comment() {
        let lines = [
            "# one",
            r##"é: "#ff0000 \" #" # it's "two""##,
            "b: a#b   # three",
            "c: | # four",
            "  # text",
            "# five",
            "d: ['#', x] # six",
            "e: 'it''s #' # seven",
        ];
        let starts = comment_starts(&lines.join("\n"));
        let comments = lines.into_iter().zip(starts).filter_map(|(line, start)| Some(&line[start?..]));
        let expected = ["# one", r#"# it's "two""#, "# three", "# four", "# five", "# six", "# seven"];
        assert_eq!(Vec::from_iter(comments), expected);
    }
}
