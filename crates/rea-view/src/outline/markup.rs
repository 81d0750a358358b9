//! From XML to records. An element that is not itself a record adds its attributes and text to the enclosing record.

use foldhash::HashMap;
use rea_core::text::BLANK;

use super::Record;
use super::build::{Builder, joined, numbered};
use crate::Value;

/// SVG style properties with their default values. Editors write these out when a shape is touched, so outlines omit them.
const STYLE_DEFAULTS: [&str; 7] = [
    "opacity:1",
    "fill-opacity:1",
    "stroke-opacity:1",
    "stop-opacity:1",
    "display:inline",
    "stroke:none",
    "stroke-dasharray:none",
];

impl Builder<'_> {
    /// Adds an XML element under the name `path`. `is_keyed` means that `path` ends in the value of its key attribute.
    pub(super) fn element(&mut self, record: &mut Record, path: &str, element: &Value, is_keyed: bool) {
        self.attributes(record, path, element, is_keyed);
        let children = element.children();
        let text_field = if path.is_empty() { "text" } else { path };
        let is_visible_text = |child: &Value| child.as_str().is_some_and(|text| !text.trim_matches(BLANK).is_empty());
        match children {
            [] if element.attributes().is_empty() && !path.is_empty() => self.field(record, path, &Value::Bool(true)),
            [child @ Value::Text(text)] if text.trim_matches(BLANK).len() == text.len() => {
                self.field(record, text_field, child);
            }
            _ if children.iter().any(is_visible_text) => {
                let text = element.text().unwrap_or_default();
                self.field(record, text_field, &text.trim_matches(BLANK).into());
                self.inline_markup(record, path, element);
            }
            _ => self.child_elements(record, path, element),
        }
    }

    /// Adds a field `path/@NAME` for each of an element's attributes and SVG style properties.
    fn attributes(&mut self, record: &mut Record, path: &str, element: &Value, is_keyed: bool) {
        let style = element.get("style");
        let key_attribute = if is_keyed { self.reading.keyed.get(element.tag().unwrap_or_default()) } else { None };
        let is_omitted = |name: &str| {
            name.starts_with("xmlns")
                || (name == "style" && style.is_some())
                || key_attribute.is_some_and(|key| key == name)
        };
        let attributes = element.attributes().iter().filter(|(name, _)| !is_omitted(name));
        let properties = style.map_or(&[][..], Value::fields).iter();
        let properties = properties.filter(|(name, value)| !is_default_style(name, value));
        let mut field = joined(path, "@");
        let prefix_length = field.len();
        for (name, value) in attributes.chain(properties) {
            field.replace_range(prefix_length.., name);
            self.field(record, &field, value);
        }
    }

    fn child_elements(&mut self, record: &mut Record, path: &str, element: &Value) {
        let mut counts = HashMap::default();
        let mut parent_and_tag = format!("{}/", element.tag().unwrap_or_default());
        let prefix_length = parent_and_tag.len();
        for child in element.children() {
            let Some(tag) = child.tag() else { continue };
            parent_and_tag.replace_range(prefix_length.., tag);
            if self.reading.records.contains(&parent_and_tag) {
                self.child(record, &joined(path, tag), |builder, record| builder.element(record, "", child, false));
                continue;
            }
            let key = self.reading.keyed.get(tag).and_then(|key| child.get("attributes")?.get(key)?.as_str());
            let name = numbered(&mut counts, joined(path, key.unwrap_or(tag)));
            self.element(record, &name, child, key.is_some());
        }
    }

    /// Describes which words of mixed content are inside which tags, however an editor has split the elements.
    /// Tags with attributes go in the field `marks`, and tags with none in the field `wrapped`.
    fn inline_markup(&mut self, record: &mut Record, path: &str, element: &Value) {
        let mut runs = Vec::new();
        gather_runs(element, "", &mut runs);
        let mut marks = Vec::new();
        let mut wrapped = Vec::new();
        for (tags, text) in runs.iter().filter(|(tags, _)| !tags.is_empty()) {
            let described = format!("{tags} \"{}\"", text.trim_matches(BLANK));
            if tags.contains('=') {
                marks.push(described);
            } else {
                wrapped.push(described);
            }
        }
        self.field(record, &joined(path, "marks"), &marks.join("; ").into());
        self.field(record, &joined(path, "wrapped"), &wrapped.join("; ").into());
    }
}

fn is_default_style(property: &str, value: &Value) -> bool {
    STYLE_DEFAULTS.contains(&format!("{property}:{}", value.plain()).as_str())
}

/// Appends each run of text in `element` to `runs`, as the start tags that enclose the run and the run's text.
fn gather_runs(element: &Value, tags: &str, runs: &mut Vec<(String, String)>) {
    for child in element.children() {
        match (child.tag(), runs.last_mut()) {
            (Some(tag), _) => {
                let attributes = child.attributes().iter().map(|(key, value)| format!(" {key}={}", value.plain()));
                let tags = format!("{tags}<{tag}{}>", String::from_iter(attributes));
                if child.children().is_empty() {
                    runs.push((tags.clone(), String::new()));
                }
                gather_runs(child, &tags, runs);
            }
            (None, Some((last, text))) if last == tags => text.push_str(&child.plain()),
            (None, _) => runs.push((tags.to_owned(), child.plain())),
        }
    }
}
