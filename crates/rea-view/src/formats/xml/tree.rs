//! Building the view of an XML document from the parser's events.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;
use quick_xml::events::{BytesStart, Event};
use rea_core::Error;
use rea_core::text::BLANK;

use super::recent::Recent;
use super::syntax::{bad_xml, has_spaces_between, is_instruction, is_name, referenced_character};
use crate::Value;
use crate::budget::Budget;

type Attributes = Arc<[(Arc<str>, Value)]>;

/// An element whose end tag has not been read yet.
struct OpenElement {
    name: Arc<str>,
    attributes: Attributes,
    /// The index in `TreeBuilder::values` at which this element's children start.
    first_child: usize,
    /// Whether any child so far is text other than white space.
    has_text: bool,
}

/// Builds a document's tree. Names, attributes and small elements that repeat are shared, to save memory.
pub(super) struct TreeBuilder<'a> {
    budget: &'a mut Budget,
    names: Recent<Arc<str>>,
    /// A cache of runs of white space, such as indentation.
    blanks: Recent<Arc<str>>,
    /// A cache of parsed attributes, each with the text that it was parsed from.
    attributes: Recent<(String, Attributes)>,
    /// A cache of elements that hold only text.
    leaves: Recent<Value>,
    /// The three keys that every element's map has.
    keys: [Arc<str>; 3],
    entities: HashMap<String, String>,
    open: Vec<OpenElement>,
    /// The finished children of all open elements.
    values: Vec<Value>,
    /// The text that has been read since the last tag.
    text: String,
    is_svg: bool,
}

impl<'a> TreeBuilder<'a> {
    pub(super) fn new(budget: &'a mut Budget, document_size: usize) -> Self {
        Self {
            budget,
            names: Recent::new(document_size),
            blanks: Recent::new(0),
            attributes: Recent::new(document_size),
            leaves: Recent::new(document_size),
            keys: ["name", "attributes", "children"].map(Arc::from),
            entities: HashMap::new(),
            open: Vec::new(),
            values: Vec::new(),
            text: String::new(),
            is_svg: false,
        }
    }

    /// Returns the root element, or `None` if it is missing or was never closed.
    pub(super) fn into_root(mut self) -> Option<Value> {
        if self.open.is_empty() { self.values.pop() } else { None }
    }

    pub(super) fn add_event(&mut self, event: Event<'_>) -> Result<(), Error> {
        let inside = !self.open.is_empty();
        match event {
            Event::Start(tag) => self.start(&tag)?,
            Event::Empty(tag) => {
                self.start(&tag)?;
                self.end();
            }
            Event::End(_) => self.end(),
            Event::Text(text) if text.contains("]]>") => return Err(bad_xml("`]]>` in text")),
            Event::Text(text) if inside => self.text.push_str(&text),
            Event::Text(text) if text.trim_matches(BLANK).is_empty() => {}
            Event::CData(text) if inside => self.text.push_str(&text),
            Event::GeneralRef(name) if inside => {
                let text = self.resolve(&name)?;
                self.text.push_str(&text);
            }
            Event::PI(text) if is_instruction(&text) => {}
            Event::PI(_) | Event::Decl(_) | Event::DocType(_) => {
                return Err(bad_xml("a damaged or misplaced declaration"));
            }
            Event::Comment(_) | Event::Eof => {}
            _ => return Err(bad_xml("content outside the root element")),
        }
        Ok(())
    }

    /// Defines an entity. Only plain text is accepted, so that no entity can read a file or multiply through others.
    pub(super) fn declare_entity(&mut self, name: &str, written: &str) -> Result<(), Error> {
        if quick_xml::escape::resolve_xml_entity(name).is_some() || self.entities.contains_key(name) {
            return Ok(());
        }
        let text = self.expand(written)?;
        if written.matches('&').count() != written.matches("&#").count() || text.contains(['&', '<']) {
            return Err(bad_xml("an entity that is more than plain text, which is not expanded"));
        }
        self.entities.insert(name.to_owned(), text);
        Ok(())
    }

    /// Returns the text that the reference `&name;` stands for.
    fn resolve(&mut self, name: &str) -> Result<Cow<'static, str>, Error> {
        if let Some(text) = quick_xml::escape::resolve_xml_entity(name) {
            return Ok(text.into());
        }
        if let Some(text) = self.entities.get(name) {
            self.budget.spend(text.len() as u64)?;
            return Ok(text.clone().into());
        }
        match referenced_character(name) {
            Some(letter) => Ok(letter.to_string().into()),
            None => Err(bad_xml(format!("`&{name};` stands for nothing"))),
        }
    }

    fn name(&mut self, name: &str) -> Result<Arc<str>, Error> {
        match self.names.slot(name) {
            Some(known) if **known == *name => Ok(known.clone()),
            slot if is_name(name) => Ok(slot.insert(name.into()).clone()),
            _ => Err(bad_xml(format!("`{name}` is not a name"))),
        }
    }

    fn attribute(&mut self, raw: &str) -> Result<Value, Error> {
        if !raw.contains(['<', '&', '\t', '\n']) {
            return Ok(raw.into());
        }
        if raw.contains('<') {
            return Err(bad_xml("`<` in an attribute"));
        }
        Ok(self.expand(&raw.replace(['\t', '\n'], " "))?.into())
    }

    /// Replaces the references in a quoted value. White space from an entity becomes spaces, but `&#10;` stays a newline.
    fn expand(&mut self, quoted: &str) -> Result<String, Error> {
        let mut parts = quoted.split('&');
        let mut value = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(';').ok_or_else(|| bad_xml("a bare `&` in a value"))?;
            let text = self.resolve(name)?;
            if name.starts_with('#') {
                value += &text;
            } else {
                value += &text.replace(BLANK, " ");
            }
            value += rest;
        }
        Ok(value)
    }

    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        self.flush_text();
        let name = self.name(tag.name().0)?;
        if self.open.is_empty() {
            if !self.values.is_empty() {
                return Err(bad_xml("a second root element"));
            }
            self.is_svg = name.rsplit(':').next() == Some("svg");
        }
        self.budget.check_depth(self.open.len() + 1)?;
        let attributes = self.attributes(tag)?;
        self.open.push(OpenElement { name, attributes, first_child: self.values.len(), has_text: false });
        Ok(())
    }

    fn attributes(&mut self, tag: &BytesStart<'_>) -> Result<Attributes, Error> {
        let written = tag.attributes_raw();
        if let Some((_, known)) = self.attributes.slot(written).as_ref().filter(|(text, _)| text == written) {
            return Ok(known.clone());
        }
        if !has_spaces_between(written) {
            return Err(bad_xml("no space between attributes"));
        }
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(bad_xml)?;
            attributes.push((self.name(attribute.key.0)?, self.attribute(&attribute.value)?));
        }
        let attributes = Attributes::from(attributes);
        // Attributes with references are not cached, because each use of an entity must count against the budget.
        if !written.contains('&') {
            *self.attributes.slot(written) = Some((written.to_owned(), attributes.clone()));
        }
        Ok(attributes)
    }

    /// Adds the text that has been read since the last tag to the innermost open element.
    fn flush_text(&mut self) {
        if self.text.is_empty() {
            return;
        }
        let Some(open) = self.open.last_mut() else { return };
        let text = self.text.as_str();
        let child = if text.bytes().all(|byte| byte.is_ascii_whitespace()) {
            match self.blanks.slot(text) {
                Some(known) if **known == *text => known.clone(),
                slot => slot.insert(text.into()).clone(),
            }
        } else {
            open.has_text = true;
            text.into()
        };
        self.values.push(Value::Text(child));
        self.text.clear();
    }

    /// Ends the innermost open element. If it holds only text, an equal element from the cache is used in its place.
    fn end(&mut self) {
        let leaf = self.open.last().filter(|open| open.first_child == self.values.len());
        let Some(OpenElement { name, attributes, .. }) = leaf else { return self.close() };
        let is_same = |known: &Value| match known.fields() {
            [(_, Value::Text(tag)), (_, Value::Map(known_attributes)), (_, children), ..] => {
                let text = children.members().first().and_then(Value::as_str).unwrap_or_default();
                Arc::ptr_eq(tag, name) && Arc::ptr_eq(known_attributes, attributes) && text == self.text
            }
            _ => false,
        };
        let key = FixedState::default().hash_one((name.as_ptr(), attributes.as_ptr(), &self.text));
        if let Some(known) = self.leaves.slot(key).as_ref().filter(|known| is_same(known)) {
            self.values.push(known.clone());
            self.open.pop();
            self.text.clear();
        } else {
            self.close();
            *self.leaves.slot(key) = self.values.last().cloned();
        }
    }

    /// Builds the innermost open element, and adds it to its parent's children.
    fn close(&mut self) {
        self.flush_text();
        let Some(open) = self.open.pop() else { return };
        let is_text = |child: &Value| child.as_str().is_some();
        let children = &self.values[open.first_child..];
        let keeps_blanks = open.has_text || children.iter().all(is_text) || holds_prose(&open);
        let children = self.values.drain(open.first_child..);
        let children =
            if keeps_blanks { children.collect() } else { children.filter(|child| !is_text(child)).collect() };
        let style = if self.is_svg { style(&open.attributes) } else { None };
        let [name, attributes, children_key] = self.keys.clone();
        let fields =
            [(name, Value::Text(open.name)), (attributes, Value::Map(open.attributes)), (children_key, children)];
        self.values.push(match style {
            Some(style) => Value::map(fields.into_iter().chain([("style".into(), style)])),
            None => Value::Map(Arc::new(fields)),
        });
    }
}

/// Whether this is an OpenDocument text element, in which a space between two children is part of the text.
fn holds_prose(element: &OpenElement) -> bool {
    matches!(&*element.name, "text:p" | "text:h" | "text:span" | "text:a")
}

/// The properties in an SVG element's `style` attribute.
fn style(attributes: &Attributes) -> Option<Value> {
    let style = attributes.iter().find(|(name, _)| &**name == "style")?.1.as_str()?;
    let properties = style.split(';').filter_map(|property| property.split_once(':'));
    Some(Value::map_of_last(properties.map(|(key, value)| (key.trim_matches(BLANK), value.trim_matches(BLANK).into()))))
}
