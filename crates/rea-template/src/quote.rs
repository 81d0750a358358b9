//! Spelling a person's text so that it stays text.

use serde_json::Value;

/// A list or a dict that fits in this many columns stays on one line.
const WIDTH: usize = 100;

/// A Python literal.
pub fn python(value: &Value) -> String {
    literal(value, Some(0))
}

/// `indent` is `None` for one line.
fn literal(value: &Value, indent: Option<usize>) -> String {
    let (brackets, items): (_, Vec<(String, &Value)>) = match value {
        Value::Null => return "None".into(),
        Value::Bool(flag) => return if *flag { "True" } else { "False" }.into(),
        // JSON's strings and numbers are Python's too.
        Value::Number(_) | Value::String(_) => return value.to_string(),
        Value::Array(members) => (['[', ']'], members.iter().map(|member| (String::new(), member)).collect()),
        Value::Object(fields) => (
            ['{', '}'],
            fields.iter().map(|(key, field)| (format!("{}: ", Value::from(key.as_str())), field)).collect(),
        ),
    };
    let [open, close] = brackets;
    let line = items.iter().map(|(key, item)| key.clone() + &literal(item, None)).collect::<Vec<_>>().join(", ");
    let Some(indent) = indent.filter(|indent| indent + line.len() > WIDTH) else {
        return format!("{open}{line}{close}");
    };
    let margin = " ".repeat(indent);
    let lines: String =
        items.iter().map(|(key, item)| format!("{margin}    {key}{},\n", literal(item, Some(indent + 4)))).collect();
    format!("{open}\n{lines}{margin}{close}")
}

/// Markdown that shows `text` as it is, on one line, inside a table too.
pub(crate) fn markdown_text(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let number = letters.iter().take_while(|letter| letter.is_ascii_digit()).count();
    let in_word = |at: usize| {
        at > 0 && letters[at - 1].is_alphanumeric() && letters.get(at + 1).is_some_and(|it| it.is_alphanumeric())
    };
    let spell = |(at, letter): (usize, &char)| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\n' => "<br>".to_owned(),
        '_' if in_word(at) => letter.to_string(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{letter}"),
        '#' | '-' | '+' | '=' if at == 0 => format!("\\{letter}"),
        '.' | ')' if at > 0 && at == number && letters.get(at + 1) == Some(&' ') => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    letters.iter().enumerate().map(spell).collect()
}

/// A Markdown code span.
pub(crate) fn markdown_code(text: &str) -> String {
    let fence = "`".repeat(text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0) + 1);
    let pad = if text.contains('`') { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", text.replace(char::is_control, " "))
}

/// A command as a shell would take it.
pub fn shell(words: &[String]) -> String {
    // No command that has run has a NUL in it.
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
}
