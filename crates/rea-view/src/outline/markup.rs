//! From XML to records. An element that is no record lends its attributes and its text to the record around it.

use foldhash::HashMap;

use super::Record;
use super::build::{Builder, joined};
use crate::Value;

pub(super) const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];
/// What SVG takes where a style is silent. Editors write these out as they touch a shape.
const STYLE_DEFAULTS: &str =
    "opacity:1 fill-opacity:1 stroke-opacity:1 stop-opacity:1 display:inline stroke:none stroke-dasharray:none";

impl Builder<'_> {
    /// `is_keyed` is for an element whose key is already in `path`.
    pub(super) fn element(&mut self, record: &mut Record, path: &str, element: &Value, is_keyed: bool) {
        let (tag, style) = (element.tag().unwrap_or_default(), element.get("style"));
        let key = self.reading.keyed.get(tag).filter(|_| is_keyed);
        let is_told = |name: &str| name == "style" && style.is_some() || key.is_some_and(|key| key == name);
        let own = element.attributes().iter().filter(|(name, _)| !name.starts_with("xmlns") && !is_told(name));
        let mut name = joined(path, "@");
        let start = name.len();
        let is_default =
            |(key, value): &&(_, Value)| STYLE_DEFAULTS.split(' ').any(|it| it == format!("{key}:{}", value.plain()));
        for (key, value) in own.chain(style.map_or(&[][..], Value::fields).iter().filter(|it| !is_default(it))) {
            name.replace_range(start.., key);
            self.field(record, &name, value);
        }
        let (children, of_text) = (element.children(), if path.is_empty() { "text" } else { path });
        match children {
            [] if element.attributes().is_empty() && !path.is_empty() => self.field(record, path, &Value::Bool(true)),
            [Value::Text(text)] if text.trim_matches(BLANK).len() == text.len() => {
                self.field(record, of_text, &children[0]);
            }
            _ if children.iter().any(|it| it.as_str().is_some_and(|text| !text.trim_matches(BLANK).is_empty())) => {
                self.field(record, of_text, &element.text().unwrap_or_default().trim_matches(BLANK).into());
                self.marks(record, path, element);
            }
            _ => self.elements(record, path, element),
        }
    }

    fn elements(&mut self, record: &mut Record, path: &str, element: &Value) {
        let mut counts: HashMap<String, usize> = HashMap::default();
        let mut pair = format!("{}/", element.tag().unwrap_or_default());
        let start = pair.len();
        for (tag, child) in element.children().iter().filter_map(|child| Some((child.tag()?, child))) {
            pair.replace_range(start.., tag);
            if self.reading.records.contains(&pair) {
                self.child(record, &joined(path, tag), |builder, record| builder.element(record, "", child, false));
                continue;
            }
            let key = self.reading.keyed.get(tag).and_then(|key| child.get("attributes")?.get(key)?.as_str());
            let name = joined(path, key.unwrap_or(tag));
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name = if *count > 1 { format!("{name}#{count}") } else { name };
            self.element(record, &name, child, key.is_some());
        }
    }

    /// What the elements within a text set off, however an editor has cut them up. Those with no attributes are apart.
    fn marks(&mut self, record: &mut Record, path: &str, element: &Value) {
        let mut runs = Vec::new();
        gather(element, "", &mut runs);
        for (name, is_bare) in [("marks", false), ("wrapped", true)] {
            let own = runs.iter().filter(|(mark, _)| !mark.is_empty() && mark.contains('=') != is_bare);
            let told = Vec::from_iter(own.map(|(mark, text)| format!("{mark} \"{}\"", text.trim_matches(BLANK))));
            self.field(record, &joined(path, name), &told.join("; ").into());
        }
    }
}

/// Each run of text, after the elements that it is in.
fn gather(element: &Value, mark: &str, runs: &mut Vec<(String, String)>) {
    for child in element.children() {
        match (child.tag(), runs.last_mut()) {
            (Some(tag), _) => {
                let attributes = child.attributes().iter().map(|(key, value)| format!(" {key}={}", value.plain()));
                let mark = format!("{mark}<{tag}{}>", String::from_iter(attributes));
                if child.children().is_empty() {
                    runs.push((mark.clone(), String::new()));
                }
                gather(child, &mark, runs);
            }
            (None, Some((last, text))) if last == mark => text.push_str(&child.plain()),
            (None, _) => runs.push((mark.to_owned(), child.plain())),
        }
    }
}
