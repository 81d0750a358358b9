//! What OpenDocument's text and spreadsheets share: styles, and the text inside a paragraph.

use std::collections::HashMap;

use super::{Look, Parts, Spans, alignment, attribute, child, count, hex, local, set, without_prefix};
use crate::meaning::decimal;
use crate::reader::Reader;
use crate::{Error, Value};

/// Longer chains of parent styles are taken for loops.
const ANCESTORS: usize = 16;

/// Comments, notes and frames: their paragraphs are not part of the paragraph that anchors them.
const ASIDES: [&str; 4] = ["annotation", "note", "frame", "custom-shape"];

/// A document's styles by name, and whether each is automatic (stands for direct formatting).
pub(super) struct Styles<'a>(HashMap<&'a str, (&'a Value, bool)>);

impl<'a> Styles<'a> {
    pub(super) fn of(parts: &Parts<'a>, content: &'a Value) -> Self {
        let groups =
            [(child(parts.root("styles.xml"), "styles"), false), (child(Some(content), "automatic-styles"), true)];
        let styles = groups.into_iter().flat_map(|(group, automatic)| {
            let styles = group.map_or(&[][..], Value::children).iter();
            styles.filter_map(move |style| Some((attribute(style, "name")?, (style, automatic))))
        });
        Self(styles.collect())
    }

    pub(super) fn get(&self, name: Option<&str>) -> Option<(&'a Value, bool)> {
        self.0.get(name?).copied()
    }

    /// A style's ancestors and then itself.
    pub(super) fn chain(&self, name: Option<&str>) -> Vec<&'a Value> {
        let parent = |(style, _): &(&'a Value, bool)| self.get(attribute(style, "parent-style-name"));
        let mut chain: Vec<_> = std::iter::successors(self.get(name), parent).take(ANCESTORS).map(|it| it.0).collect();
        chain.reverse();
        chain
    }

    /// Adds the text inside `element` to `spans`.
    pub(super) fn read(
        &self,
        reader: &mut Reader<'_>,
        element: &Value,
        look: &Look,
        spans: &mut Spans,
    ) -> Result<(), Error> {
        for piece in element.children() {
            match local(piece) {
                "" => spans.push(piece.as_str().unwrap_or_default(), look),
                "s" => {
                    let spaces = count(piece, "c").unwrap_or(1);
                    reader.spend(spaces as u64)?;
                    spans.push(&" ".repeat(spaces), look);
                }
                "tab" => spans.push("\t", look),
                "line-break" => spans.push("\n", look),
                "span" => {
                    let mut inner = look.clone();
                    self.chain(attribute(piece, "style-name")).into_iter().for_each(|style| apply(&mut inner, style));
                    self.read(reader, piece, &inner, spans)?;
                }
                name if ASIDES.contains(&name) => {}
                _ => self.read(reader, piece, look, spans)?,
            }
        }
        Ok(())
    }
}

/// Applies a style's text, cell and paragraph properties.
pub(super) fn apply(look: &mut Look, style: &Value) {
    for (key, value) in style.children().iter().flat_map(Value::attributes) {
        let value = value.as_str().unwrap_or_default();
        let unless = |plain: &str| Some(Value::Bool(value != plain));
        match without_prefix(key) {
            "font-weight" => set(look, "bold", unless("normal")),
            "font-style" => set(look, "italic", unless("normal")),
            "text-underline-style" => set(look, "underline", unless("none")),
            "text-line-through-style" => set(look, "strike", unless("none")),
            "font-size" => set(look, "size", value.strip_suffix("pt").and_then(decimal).map(Value::from)),
            "font-name" => set(look, "font", Some(value.into())),
            "color" => set(look, "color", hex(value)),
            "background-color" => set(look, "fill", hex(value)),
            "text-align" => set(look, "align", alignment(value)),
            "text-position" => {
                let position =
                    [("super", "superscript"), ("sub", "subscript")].into_iter().find(|it| value.starts_with(it.0));
                set(look, "position", position.map(|(_, name)| name.into()));
            }
            _ => {}
        }
    }
}
