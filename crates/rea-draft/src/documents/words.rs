//! The names of a document's parts, and its values, as a person says them.

use rea_view::Value;

/// The fields that are in centimetres.
pub(super) const MEASURES: [&str; 13] = [
    "x",
    "y",
    "width",
    "height",
    "widths",
    "left",
    "right",
    "top",
    "bottom",
    "at",
    "indent_left",
    "indent_right",
    "indent_first",
];

const IN_POINTS: [&str; 3] = ["size", "space_before", "space_after"];
const MARKS: [&str; 4] = ["bold", "italic", "underline", "strike"];

pub(super) fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", cut(text, 200).replace('\n', "\\n").replace('\t', "\\t").replace('\u{c}', "{page break}"))
}

/// Two long texts, from a little before where they part.
pub(super) fn around_the_difference(old: &str, new: &str) -> String {
    let shared = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count().saturating_sub(60);
    let show = |text: &str| {
        format!("{}{}", if shared > 0 { "…" } else { "" }, cut(&String::from_iter(text.chars().skip(shared)), 160))
    };
    format!("{} → {}", show(old), show(new))
}

pub(super) fn label(key: &str) -> String {
    match key {
        "format" => "number format".into(),
        "style_name" => "style".into(),
        "frozen" => "frozen above and left of".into(),
        "parts" => "the package's parts".into(),
        "other" => "XML".into(),
        _ => key.replace('_', " "),
    }
}

pub(super) fn singular(key: &str) -> String {
    match key {
        "series" => key.into(),
        "pivots" => "pivot table".into(),
        "tracked" => "tracked change".into(),
        _ => {
            let endings = [("ies", "y"), ("lves", "lf"), ("sses", "ss"), ("xes", "x"), ("ss", "ss"), ("s", "")];
            let one = endings.iter().find_map(|(many, one)| Some(format!("{}{one}", key.strip_suffix(many)?)));
            label(one.as_deref().unwrap_or(key))
        }
    }
}

pub(super) fn said(key: &str, value: &Value) -> String {
    match value {
        Value::Null => "nothing".into(),
        Value::Text(text) if text.starts_with("sha256:") || text.starts_with('#') && text.len() == 7 => {
            text.to_string()
        }
        Value::Text(text) => quoted(text),
        Value::Int(_) | Value::Float(_) if MEASURES.contains(&key) => format!("{value} cm"),
        Value::Int(_) | Value::Float(_) if IN_POINTS.contains(&key) => format!("{value} pt"),
        Value::List(members) => cut(&Vec::from_iter(members.iter().map(|it| said(key, it))).join("; "), 400),
        Value::Map(_) => described(value, &[]),
        _ => value.to_string(),
    }
}

fn described(value: &Value, skipped: &[&str]) -> String {
    let shown = value.fields().iter().filter(|(key, it)| !skipped.contains(&&**key) && *it != Value::Bool(false));
    let each = shown.map(|(key, field)| match field {
        Value::Bool(_) => label(key),
        Value::Map(_) | Value::List(_) => format!("{} ({})", label(key), said(key, field)),
        _ => format!("{} {}", label(key), said(key, field)),
    });
    Vec::from_iter(each).join(", ")
}

pub(super) fn change(key: &str, old: &Value, new: &Value) -> String {
    match (old, new) {
        (_, Value::Bool(true)) => format!("now {}", label(key)),
        (Value::Bool(true), _) => format!("no longer {}", label(key)),
        (Value::Text(old), Value::Text(new)) if old.len().min(new.len()) > 200 => {
            format!("{}: {}", label(key), around_the_difference(old, new).replace('\n', "\\n"))
        }
        _ => format!("{}: {} → {}", label(key), said(key, old), said(key, new)),
    }
}

pub(super) fn row(cells: &Value) -> String {
    Vec::from_iter(
        cells.members().iter().map(|cell| cell.as_str().map_or("(merged)".into(), |it| cut(it, 40).replace('\n', " "))),
    )
    .join(" | ")
}

/// What a member of a list is called: its kind, its number if it has company, and how it begins.
pub(super) fn named(key: &str, member: &Value, at: usize, count: usize) -> String {
    let text = |name: &str| member.get(name).and_then(Value::as_str).filter(|it| !it.is_empty());
    let kind = if key.ends_with("shapes") { text("placeholder").or(text("kind")).map(str::to_owned) } else { None };
    let is_numbered = kind.is_none() && key != "sheets" && (count > 1 || ["slides", "pages"].contains(&key));
    let number = is_numbered.then(|| (at + 1).to_string());
    let is_repeated = text("placeholder") == Some("title") || member.get("spans").is_some() && key != "paragraphs";
    let own = ["name", "title", "text"].into_iter().find_map(text).filter(|_| !is_repeated);
    let own = own.map(|it| quoted(&cut(it.lines().next().unwrap_or_default(), 40)));
    let owner = (key == "master_shapes").then(|| "master's".to_owned());
    Vec::from_iter([owner, Some(kind.unwrap_or_else(|| singular(key))), number, own].into_iter().flatten()).join(" ")
}

fn marks(span: &Value) -> Vec<&'static str> {
    MARKS.into_iter().filter(|mark| span.get(mark) == Some(&Value::Bool(true))).collect()
}

/// Whether any of a paragraph is bold, italic, underlined or struck out.
pub(super) fn stands_out(paragraph: &Value) -> bool {
    paragraph.get("spans").map_or(&[][..], Value::members).iter().any(|span| !marks(span).is_empty())
}

/// What there is to say of a member that was added.
pub(super) fn summary(key: &str, member: &Value) -> String {
    let list = |name: &str| member.get(name).map_or(&[][..], Value::members);
    let marked = |span: &Value| {
        let text = quoted(&span.get("text").map(Value::plain).unwrap_or_default());
        Vec::from_iter([text.as_str()].into_iter().chain(marks(span))).join(" ")
    };
    match key {
        "sheets" | "pages" => String::new(),
        "slides" => described(member, &["title", "shapes", "master_shapes", "background"]),
        _ if member.get("spans").is_some() => {
            let rest = described(member, &["text", "spans", "style", "tabs"]);
            Vec::from_iter(list("spans").iter().map(marked).chain((!rest.is_empty()).then_some(rest))).join(", ")
        }
        _ if let Some(table) = member.get("table") => summary("tables", table),
        "tables" if !list("rows").is_empty() => {
            let (rows, after) = (list("rows"), member.get("after").map(|it| format!(" after {}", said("", it))));
            let shown = cut(&Vec::from_iter(rows.iter().map(row)).join("; "), 400);
            format!("{} rows of {} columns{}: {shown}", rows.len(), rows[0].members().len(), after.unwrap_or_default())
        }
        _ => described(member, &["name", "title", "paragraphs", if key == "tracked" { "text" } else { "kind" }]),
    }
}
