//! The paragraphs of an OpenDocument text, those in lists, tables and frames included.

use std::collections::HashSet;

use super::odf::{Styles, apply};
use super::{Look, Parts, Spans, attribute, below, child, local, set};
use crate::reader::Reader;
use crate::{Error, Value};

pub(super) fn paragraphs(reader: &mut Reader<'_>, parts: &Parts<'_>, content: &Value) -> Result<Value, Error> {
    let styles = Styles::of(parts, content);
    let (mut found, mut items) = (Vec::new(), Vec::new());
    if let Some(body) = child(Some(content), "body") {
        below(body, &["p", "h"], &["tracked-changes"], &mut found);
        below(body, &["list-item"], &[], &mut items);
    }
    let listed: HashSet<*const Value> = items.iter().flat_map(|item| item.children()).map(std::ptr::from_ref).collect();
    let read = |paragraph: &Value| {
        let (mut look, mut layout, mut spans) = (Look::new(), Look::new(), Spans::default());
        let mut name = attribute(paragraph, "style-name");
        if let Some((direct, true)) = styles.get(name) {
            apply(&mut look, direct);
            name = attribute(direct, "parent-style-name");
        }
        set(&mut layout, "align", look.remove("align"));
        set(&mut layout, "list", Some(Value::Bool(listed.contains(&std::ptr::from_ref(paragraph)))));
        styles.read(reader, paragraph, &look, &mut spans)?;
        let shown = styles.get(name).and_then(|(style, _)| attribute(style, "display-name")).or(name);
        Ok(spans.into_paragraph(shown.unwrap_or(if local(paragraph) == "h" { "Heading" } else { "Standard" }), layout))
    };
    found.into_iter().map(read).collect()
}
