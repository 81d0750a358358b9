//! Finding the comments in YAML, which a parser drops.

use saphyr_parser::{Event, Parser};

/// For each line of `text`, the byte at which its comment starts, if it has one.
pub fn comment_starts(text: &str) -> Vec<Option<usize>> {
    // Marks the characters that are inside a scalar, where a `#` is text. The parser counts characters, not bytes.
    let mut is_text = vec![false; text.chars().count()];
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::Scalar(..) = event {
            let end = span.end.index().min(is_text.len());
            is_text[span.start.index().min(end)..end].fill(true);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_inside_a_value_starts_no_comment() {
        let text =
            "# one\né: \"#ff0000\" # two\nb: a#b   # three\nc: |\n  # text\n# four\nd: ['#', x] # five\ne: 'x' # six";
        let comments = text.lines().zip(comment_starts(text)).filter_map(|(line, start)| Some(&line[start?..]));
        assert_eq!(Vec::from_iter(comments), ["# one", "# two", "# three", "# four", "# five", "# six"]);
    }
}
