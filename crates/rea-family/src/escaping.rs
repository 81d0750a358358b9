//! Keeping a value text in XML, CSV, JSON, SQL and shell. How it is written depends on the quotes around its blank.

use std::io::{self, Write};

use rea_core::Error;
use serde_json::Value;

/// The marks around each value in a rendered file. Unicode keeps these two code points for such use.
const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// Tera's escape function for files. It only marks a value, since it cannot see what stands around it.
pub(crate) fn mark(value: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{OPEN}{}{CLOSE}", value.replace([OPEN, CLOSE], ""))
}

pub(crate) fn escape_xml(value: &str) -> String {
    let escaped = value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped.replace('"', "&quot;").replace('\'', "&apos;")
}

/// Splits a marked file into pairs of the author's text and the value that follows it.
fn pieces(marked: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    marked.split(CLOSE).map(|piece| piece.split_once(OPEN).map_or((piece, None), |(own, value)| (own, Some(value))))
}

/// Returns the file `name`, with each marked value written as its format needs.
pub(crate) fn escaped(name: &str, marked: &str) -> Result<String, Error> {
    let extension = name.rsplit_once('.').map(|(_, end)| end.to_lowercase()).unwrap_or_default();
    let first_line = marked.trim_start_matches('\u{feff}').trim_start().lines().next().unwrap_or_default();
    let is_shell = first_line.starts_with("#!") && first_line.split_whitespace().any(|word| word.ends_with("sh"));
    match extension.as_str() {
        "csv" => Ok(in_csv(marked, first_line.chars().find(|letter| ",;\t".contains(*letter)).unwrap_or(','))),
        "tsv" => Ok(in_csv(marked, '\t')),
        "sql" => Ok(each(marked, in_sql)),
        "json" | "jsonl" => Ok(each(marked, in_json)),
        "xml" | "html" | "htm" | "xhtml" | "svg" | "fods" | "fodt" | "fodp" | "fodg" => Ok(each(marked, in_xml)),
        "sh" | "bash" => in_script(marked),
        _ if is_shell => in_script(marked),
        _ if first_line.starts_with("<?xml") => Ok(each(marked, in_xml)),
        _ => Ok(marked.replace([OPEN, CLOSE], "")),
    }
}

/// Writes each value with `escape`, which is also given the author's text before it, with `_` for each earlier value.
fn each(marked: &str, mut escape: impl FnMut(&str, &str) -> String) -> String {
    let (mut written, mut before) = (String::new(), String::new());
    for (own, value) in pieces(marked) {
        written.push_str(own);
        before.push_str(own);
        if let Some(value) = value {
            written.push_str(&escape(&before, value));
            before.push('_');
        }
    }
    written
}

/// Whether a value is one word or number, which means nothing more in SQL or in shell.
fn is_plain(value: &str) -> bool {
    let is_word = !value.is_empty() && value.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    is_word || value.parse::<f64>().is_ok()
}

/// Returns which of `spans` is open at the end of `text`. Each is a pair of what opens it and what closes it. In the
/// spans that `has_escapes` accepts, and for `""` outside all, a backslash takes the next character with it.
fn open_span<'a>(text: &str, spans: &[(&'a str, &'a str)], has_escapes: impl Fn(&str) -> bool) -> &'a str {
    let mut open = ("", "");
    let mut at = 0;
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let starts_word = at == 0 || text[..at].ends_with(char::is_whitespace);
        let opens = |(start, _): &&(&str, &str)| rest.starts_with(*start) && (*start != "#" || starts_word);
        if letter == '\\' && has_escapes(open.0) {
            at += rest.chars().take(2).map(char::len_utf8).sum::<usize>();
        } else if !open.0.is_empty() && rest.starts_with(open.1) {
            at += open.1.len();
            open = ("", "");
        } else if let Some(span) = spans.iter().find(opens).filter(|_| open.0.is_empty()) {
            at += span.0.len();
            open = *span;
        } else {
            at += letter.len_utf8();
        }
    }
    open.0
}

fn in_xml(before: &str, value: &str) -> String {
    let is_in_cdata = before.rsplit_once("<![CDATA[").is_some_and(|(_, inside)| !inside.contains("]]>"));
    if is_in_cdata { value.replace("]]>", "]]]]><![CDATA[>") } else { escape_xml(value) }
}

fn in_json(before: &str, value: &str) -> String {
    let quoted = Value::from(value).to_string();
    // A string cannot span lines, so only the last one counts.
    let line = before.rsplit('\n').next().unwrap_or_default();
    match open_span(line, &[("\"", "\"")], |_| true) {
        "" if matches!(serde_json::from_str(value), Ok(Value::Number(_) | Value::Bool(_))) => value.to_owned(),
        "" => quoted,
        _ => quoted[1..quoted.len() - 1].to_owned(),
    }
}

fn in_sql(before: &str, value: &str) -> String {
    match open_span(before, &[("'", "'"), ("\"", "\""), ("`", "`"), ("--", "\n"), ("/*", "*/")], |_| false) {
        "" if is_plain(value) => value.to_owned(),
        "" => format!("'{}'", value.replace('\'', "''")),
        "--" | "/*" => value.replace('\n', " ").replace("*/", "* /"),
        quote => value.replace(quote, &quote.repeat(2)),
    }
}

/// Returns `None` where no quoting is sure: in or after a here-document, or in a command inside quotes.
fn in_shell(before: &str, value: &str) -> Option<String> {
    if is_plain(value) {
        return Some(value.to_owned());
    }
    if before.contains("<<") {
        return None;
    }
    let spans = [("$'", "'"), ("'", "'"), ("\"", "\""), ("`", "`"), ("#", "\n")];
    // A command inside quotes has quotes of its own, which look as if they closed the outer ones.
    let is_nested =
        |(at, _): (usize, &str)| open_span(&before[..at], &spans, |open| open != "'" && open != "#") == "\"";
    let mut commands = before.match_indices("$(").filter(|(at, _)| !before[*at..].contains(')'));
    let in_single_quotes = value.replace('\'', r"'\''");
    match open_span(before, &spans, |open| open != "'" && open != "#") {
        _ if commands.any(is_nested) => None,
        "" => Some(format!("'{in_single_quotes}'")),
        "'" => Some(in_single_quotes),
        "#" => Some(value.replace('\n', " ")),
        "\"" if before.matches('`').count().is_multiple_of(2) => {
            Some(value.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$").replace('`', r"\`"))
        }
        _ => None,
    }
}

fn in_script(marked: &str) -> Result<String, Error> {
    let mut unsafe_value = None;
    let written = each(marked, |before, value| {
        in_shell(before, value).unwrap_or_else(|| unsafe_value.insert(value.to_owned()).clone())
    });
    match unsafe_value {
        Some(value) => Err(Error::input(format!("{value:?} cannot be quoted where its blank stands in the script"))
            .hint("set a variable to it at the top of the script, as in name={{ name }}, and use that")),
        None => Ok(written),
    }
}

/// A cell that the author has not put in quotes gets them if a value in it needs them.
fn in_csv(marked: &str, delimiter: char) -> String {
    let (mut written, mut cell) = (String::new(), String::new());
    let (mut is_in_quotes, mut needs_quotes) = (false, false);
    let finished = |cell: String, needs_quotes: bool| {
        if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
    };
    let mut has_own_quotes = false;
    for (own, value) in pieces(marked) {
        for letter in own.chars() {
            if !is_in_quotes && [delimiter, '\n', '\r'].contains(&letter) {
                written.push_str(&finished(std::mem::take(&mut cell), needs_quotes));
                written.push(letter);
                (needs_quotes, has_own_quotes) = (false, false);
                continue;
            }
            has_own_quotes |= letter == '"' && cell.is_empty();
            is_in_quotes ^= letter == '"' && has_own_quotes;
            cell.push(letter);
        }
        let value = value.unwrap_or_default();
        if is_in_quotes {
            cell.push_str(&value.replace('"', "\"\""));
        } else {
            needs_quotes |= value.contains([delimiter, '"', '\n', '\r']);
            cell.push_str(value);
        }
    }
    written + &finished(cell, needs_quotes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(name: &str, template: &str, value: &str) -> Result<String, Error> {
        escaped(name, &template.replace('X', &format!("{OPEN}{value}{CLOSE}")))
    }

    #[test]
    fn a_value_stays_text_whatever_quotes_are_around_it() {
        for (name, template, value, text) in [
            ("a.txt", "X", "<'\">", "<'\">"),
            ("a.fods", "<p a='X'/>", "<'&", "<p a='&lt;&apos;&amp;'/>"),
            ("book", "<?xml?><![CDATA[X]]>X", "<", "<?xml?><![CDATA[<]]>&lt;"),
            ("a.csv", "n,m\nMr X,\"X\"\n", "a,\"b", "n,m\n\"Mr a,\"\"b\",\"a,\"\"b\"\n"),
            ("a.csv", "n;m\nX;X", "a,b", "n;m\na,b;a,b"),
            ("a.json", r#"{"a": "\"X", "b": X}"#, "c\"", r#"{"a": "\"c\"", "b": "c\""}"#),
            ("a.sql", "-- it's\nVALUES ('X', X)", "O'Hara", "-- it's\nVALUES ('O''Hara', 'O''Hara')"),
            ("a.sql", "VALUES (X)", "-12.50", "VALUES (-12.50)"),
            ("a.sh", "# it's\necho X 'X' \"X\"", "$a'", "# it's\necho '$a'\\''' '$a'\\''' \"\\$a'\""),
        ] {
            assert_eq!(written(name, template, value).unwrap(), text);
        }
    }

    #[test]
    fn a_value_that_a_script_might_run_is_refused() {
        for template in ["cat <<END\nX\nEND", "echo \"$(echo X)\"", "echo \"$(echo \"X\")\"", "echo `echo X`"] {
            assert!(written("a.sh", template, "a; b").is_err(), "{template}");
        }
    }
}
