//! The paragraphs of an OOXML document, those in tables and text boxes included.

use super::{Look, Parts, Spans, alignment, all, attribute, below, child, hex, local, set, switched_on};
use crate::Value;
use crate::meaning::decimal;

/// Deleted text, and the second copy of a drawing that is kept for older readers.
const UNSEEN: [&str; 3] = ["del", "moveFrom", "Fallback"];

pub(super) fn paragraphs(parts: &Parts<'_>, document: &Value) -> Value {
    let styles = parts.root("word/styles.xml");
    let mut found = Vec::new();
    below(document, &["p"], &UNSEEN, &mut found);
    found.into_iter().map(|found| paragraph(styles, found)).collect()
}

fn setting<'a>(parent: Option<&'a Value>, name: &'a str) -> Option<&'a str> {
    attribute(child(parent, name)?, "val")
}

fn paragraph(styles: Option<&Value>, paragraph: &Value) -> Value {
    let (mut runs, mut spans) = (Vec::new(), Spans::default());
    below(paragraph, &["r"], &[&UNSEEN[..], &["r"]].concat(), &mut runs);
    for run in runs {
        let direct = child(Some(run), "rPr");
        let named = setting(direct, "rStyle");
        let style = all(styles, "style").find(|style| named.is_some() && attribute(style, "styleId") == named);
        let mut look = Look::new();
        [child(style, "rPr"), direct].into_iter().flatten().for_each(|properties| apply(&mut look, properties));
        for piece in run.children() {
            match local(piece) {
                "t" => spans.push(&piece.text().unwrap_or_default(), &look),
                "tab" => spans.push("\t", &look),
                "br" | "cr" => spans.push("\n", &look),
                _ => {}
            }
        }
    }
    let properties = child(Some(paragraph), "pPr");
    let mut layout = Look::new();
    set(&mut layout, "align", setting(properties, "jc").and_then(alignment));
    let listed = setting(child(properties, "numPr"), "numId").is_some_and(|list| list != "0");
    set(&mut layout, "list", Some(Value::Bool(listed)));
    spans.into_paragraph(setting(properties, "pStyle").unwrap_or("Normal"), layout)
}

fn apply(look: &mut Look, properties: &Value) {
    for property in properties.children() {
        let value = attribute(property, "val");
        match local(property) {
            "b" => set(look, "bold", Some(switched_on(property))),
            "i" => set(look, "italic", Some(switched_on(property))),
            "u" => set(look, "underline", Some(switched_on(property))),
            "strike" => set(look, "strike", Some(switched_on(property))),
            "sz" => set(look, "size", value.and_then(decimal).map(|halves| (halves / 2.0).into())),
            "rFonts" => set(look, "font", attribute(property, "ascii").map(Value::from)),
            "color" => set(look, "color", value.and_then(hex)),
            "highlight" => set(look, "fill", value.filter(|name| *name != "none").map(Value::from)),
            "shd" => set(look, "fill", attribute(property, "fill").and_then(hex).or(look.get("fill").cloned())),
            "vertAlign" => set(look, "position", value.filter(|it| *it != "baseline").map(Value::from)),
            _ => {}
        }
    }
}
