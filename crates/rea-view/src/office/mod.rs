//! Sheets and paragraphs in the first version of the views. Tasks of format 1 hold digests of these, so they do not
//! change; later versions are in `templates/runtime/rea_documents`.

mod docx;
mod odf;
mod ods;
mod odt;
mod xlsx;

use std::collections::BTreeMap;

use crate::reader::Reader;
use crate::{Error, Format, Value, View};

/// Formatting, by name. Sorted, so that equal formatting looks equal.
type Look = BTreeMap<&'static str, Value>;

/// Adds `sheets` or `paragraphs` to the view of an archive that is an office document.
pub(crate) fn extend(reader: &mut Reader<'_>, archive: View) -> Result<View, Error> {
    let parts = Parts(&archive.value);
    let mimetype = parts.view("mimetype").and_then(|view| view.get("lines")?.text()).unwrap_or_default();
    let odf = |kind: &str| parts.root("content.xml").filter(|_| mimetype.starts_with(kind));
    let (format, key, derived) = if let Some(workbook) = parts.root("xl/workbook.xml") {
        (Format::Xlsx, "sheets", xlsx::sheets(&parts, workbook))
    } else if let Some(document) = parts.root("word/document.xml") {
        (Format::Docx, "paragraphs", docx::paragraphs(&parts, document))
    } else if let Some(content) = odf("application/vnd.oasis.opendocument.spreadsheet") {
        (Format::Ods, "sheets", ods::sheets(reader, &parts, content)?)
    } else if let Some(content) = odf("application/vnd.oasis.opendocument.text") {
        (Format::Odt, "paragraphs", odt::paragraphs(reader, &parts, content)?)
    } else {
        return Ok(archive);
    };
    Ok(View { format, value: Value::map(archive.value.fields().iter().cloned().chain([(key.into(), derived)])) })
}

/// Whether a file that is named as OOXML is the container that a password puts it in.
pub(crate) fn is_locked(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0")
        && ["xlsx", "docx", "pptx"].contains(&crate::formats::extension(name).as_str())
}

/// The entries of an archive's view.
struct Parts<'a>(&'a Value);

impl<'a> Parts<'a> {
    fn view(&self, name: &str) -> Option<&'a Value> {
        let named = |entry: &&Value| entry.get("name").and_then(Value::as_str) == Some(name);
        self.0.get("entries")?.members().iter().find(named)?.get("view")
    }

    fn root(&self, name: &str) -> Option<&'a Value> {
        self.view(name)?.get("root").filter(|root| root.tag().is_some())
    }
}

fn without_prefix(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// An element's name without its prefix, which a writer is free to choose. Empty for text.
fn local(element: &Value) -> &str {
    without_prefix(element.tag().unwrap_or_default())
}

/// An empty attribute counts as a missing one.
fn attribute<'a>(element: &'a Value, name: &str) -> Option<&'a str> {
    element
        .attributes()
        .iter()
        .find(|(key, _)| without_prefix(key) == name)?
        .1
        .as_str()
        .filter(|value| !value.is_empty())
}

/// A small whole number in an attribute.
fn count(element: &Value, name: &str) -> Option<usize> {
    attribute(element, name).and_then(digits)
}

fn digits(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| text.len() < 10 && text.bytes().all(|byte| byte.is_ascii_digit()))
}

fn all<'a>(parent: Option<&'a Value>, name: &'a str) -> impl Iterator<Item = &'a Value> {
    parent.map_or(&[][..], Value::children).iter().filter(move |child| local(child) == name)
}

fn child<'a>(parent: Option<&'a Value>, name: &'a str) -> Option<&'a Value> {
    all(parent, name).next()
}

/// The elements with one of `names` below `parent`, in document order, not looking inside those named in `skip`.
fn below<'a>(parent: &'a Value, names: &[&str], skip: &[&str], found: &mut Vec<&'a Value>) {
    for child in parent.children() {
        if names.contains(&local(child)) {
            found.push(child);
        }
        if !skip.contains(&local(child)) {
            below(child, names, skip, found);
        }
    }
}

/// `A1` for the first column and row.
fn address(column: usize, row: usize) -> String {
    let mut letters = Vec::new();
    let mut rest = column;
    while rest > 0 {
        letters.push(char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    format!("{}{row}", letters.iter().rev().collect::<String>())
}

/// Sets `name`, or removes it for what is not set or is false.
fn set(look: &mut Look, name: &'static str, value: Option<Value>) {
    match value {
        None | Some(Value::Bool(false)) => drop(look.remove(name)),
        Some(value) => drop(look.insert(name, value)),
    }
}

/// `#rrggbb`, from six hex digits or from eight that start with alpha.
fn hex(digits: &str) -> Option<Value> {
    let rgb =
        digits.get(digits.len().checked_sub(6)?..).filter(|rgb| rgb.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    Some(format!("#{}", rgb.to_ascii_lowercase()).into())
}

/// Whether an OOXML switch such as `<b/>` is on.
fn switched_on(element: &Value) -> Value {
    Value::Bool(!matches!(attribute(element, "val"), Some("0" | "false" | "off" | "none")))
}

fn cell(kind: &str, value: Value, formula: Option<String>, format: &str, look: &Look) -> Value {
    let fields = [("type", kind.into()), ("value", value), ("formula", formula.into()), ("format", format.into())];
    Value::map(fields.into_iter().chain([("style", Value::map(look.clone()))]))
}

fn sheet(name: &str, cells: Vec<(String, Value)>) -> Value {
    Value::map([("name", name.into()), ("cells", Value::map_of_last(cells))])
}

/// A paragraph's text, merged into spans wherever the formatting stays the same.
#[derive(Default)]
struct Spans(Vec<(String, Look)>);

impl Spans {
    fn push(&mut self, text: &str, look: &Look) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some((last, same)) if same == look => last.push_str(text),
            _ => self.0.push((text.to_owned(), look.clone())),
        }
    }

    fn text(&self) -> String {
        self.0.iter().map(|(text, _)| text.as_str()).collect()
    }

    fn into_paragraph(self, style: &str, layout: Look) -> Value {
        let text = self.text();
        let spans = self.0.into_iter().map(|(text, mut look)| {
            for switch in ["bold", "italic", "underline", "strike"] {
                look.entry(switch).or_insert(Value::Bool(false));
            }
            Value::map([("text", text.into())].into_iter().chain(look))
        });
        Value::map(
            [("text", text.into()), ("style", style.into()), ("spans", spans.collect())].into_iter().chain(layout),
        )
    }
}

/// One spelling for the alignments of both standards. Left is the default, and is left out.
fn alignment(written: &str) -> Option<Value> {
    match written {
        "center" => Some("center".into()),
        "right" | "end" => Some("right".into()),
        "both" | "justify" => Some("justify".into()),
        _ => None,
    }
}
