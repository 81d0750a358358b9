//! Quoting a person's text for Python, Markdown and the shell.

use serde_json::Value;

/// A list or a dict that fits in this many columns stays on one line.
const WIDTH: usize = 100;

/// Returns `value` as a Python literal, with long lists and dicts broken over lines.
pub fn python(value: &Value) -> String {
    literal(value, Some(0))
}

/// Returns a Python literal whose later lines start at column `indent`. With `None`, all of it is on one line.
fn literal(value: &Value, indent: Option<usize>) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        // A JSON string or number is also a valid Python literal.
        Value::Number(_) | Value::String(_) => value.to_string(),
        Value::Array(members) => {
            let items: Vec<_> = members.iter().map(|member| (String::new(), member)).collect();
            bracketed('[', &items, ']', indent)
        }
        Value::Object(fields) => {
            let label = |key: &str| format!("{}: ", Value::from(key));
            let items: Vec<_> = fields.iter().map(|(key, field)| (label(key), field)).collect();
            bracketed('{', &items, '}', indent)
        }
    }
}

/// Returns a Python list or dict. Each item is a label (`"key": `, or empty in a list) and a value.
fn bracketed(open: char, items: &[(String, &Value)], close: char, indent: Option<usize>) -> String {
    let inline: Vec<_> = items.iter().map(|(label, item)| format!("{label}{}", literal(item, None))).collect();
    let line = inline.join(", ");
    let Some(indent) = indent.filter(|indent| indent + line.len() > WIDTH) else {
        return format!("{open}{line}{close}");
    };
    let margin = " ".repeat(indent);
    let mut lines = String::new();
    for (label, item) in items {
        lines += &format!("{margin}    {label}{},\n", literal(item, Some(indent + 4)));
    }
    format!("{open}\n{lines}{margin}{close}")
}

/// Escapes `text` so that Markdown shows it literally. The result is one line, and is safe in a table's cell.
pub(crate) fn markdown_text(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let leading_digits = letters.iter().take_while(|letter| letter.is_ascii_digit()).count();
    let is_inside_word = |at: usize| {
        at > 0 && letters[at - 1].is_alphanumeric() && letters.get(at + 1).is_some_and(|next| next.is_alphanumeric())
    };
    let ends_list_number = |at: usize| at > 0 && at == leading_digits && letters.get(at + 1) == Some(&' ');
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\n' => escaped.push_str("<br>"),
            '_' if is_inside_word(at) => escaped.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', letter]),
            '#' | '-' | '+' | '=' if at == 0 => escaped.extend(['\\', letter]),
            '.' | ')' if ends_list_number(at) => escaped.extend(['\\', letter]),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Returns `text` as a Markdown code span, fenced with more backticks than it has in a row.
pub(crate) fn markdown_code(text: &str) -> String {
    let most_backticks = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(most_backticks + 1);
    let pad = if text.contains('`') { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", text.replace(char::is_control, " "))
}

/// Joins a command's words into one shell command line, quoting them where needed.
pub fn shell(words: &[String]) -> String {
    // A NUL is the only thing that shlex can refuse, and a command that has run cannot contain one.
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
}
