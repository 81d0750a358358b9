//! XML, with names as spelled. quick-xml splits the text; the checks that it leaves out are made here.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};

use super::text::{self, BLANK};
use crate::error::malformed;
use crate::reader::Reader;
use crate::{Error, Value};

type Fields = Arc<[(Arc<str>, Value)]>;

pub(crate) fn view(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Value, Error> {
    let text = decode(bytes).map_err(malformed("xml"))?;
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let text = text.trim_start_matches(BLANK);
    let at_line = |at: usize, reason: &str| {
        let line = text.as_bytes()[..at.min(text.len())].iter().filter(|byte| **byte == b'\n').count() + 1;
        malformed("xml")(format!("{reason} at line {line}"))
    };
    let control = text.bytes().position(|byte| byte < b' ' && byte != b'\t' && byte != b'\n');
    if let Some(at) = control.or_else(|| text.find('\u{fffe}')).or_else(|| text.find('\u{ffff}')) {
        return Err(at_line(at, "a control character"));
    }
    let mut parser = quick_xml::Reader::from_str(text);
    parser.config_mut().check_comments = true;
    let mut tree = Tree::new(reader);
    loop {
        let first = parser.buffer_position() == 0;
        let step = match parser.read_event() {
            Ok(Event::Eof) => break,
            Ok(Event::Decl(_)) if !first => Err(bad("an XML declaration that is not at the start")),
            Ok(event) => tree.take(event),
            Err(error) => Err(malformed("xml")(error)),
        };
        match step {
            Err(Error::Malformed { reason, .. }) => return Err(at_line(parser.buffer_position() as usize, &reason)),
            other => other?,
        }
    }
    match (tree.open.is_empty(), tree.values.pop()) {
        (true, Some(root)) => Ok(Value::map([("root", root)])),
        _ => Err(at_line(text.len(), "it ends before its root element does")),
    }
}

fn bad(reason: &str) -> Error {
    malformed("xml")(reason)
}

/// By its byte-order mark, then by its declaration, then as any text.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let declared = || {
        let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
        std::str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)
    };
    let Some(label) = declared() else { return text::decode(bytes).ok_or_else(|| "it is not text".into()) };
    let encoding = Encoding::for_label(label.as_bytes()).ok_or_else(|| format!("the encoding {label} is unknown"))?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = if encoding.is_ascii_compatible() { encoding } else { UTF_8 };
    encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or_else(|| format!("its bytes are not in {label}, as it declares"))
}

fn is_name(name: &str) -> bool {
    let starts = |letter: char| letter.is_alphabetic() || letter == '_' || letter == ':';
    name.starts_with(starts)
        && name.chars().all(|it| starts(it) || matches!(it, '0'..='9' | '-' | '.') || !it.is_ascii())
}

struct Open {
    name: Arc<str>,
    attributes: Fields,
    /// Where its children start in `Tree::values`.
    first_child: usize,
    has_text: bool,
}

struct Tree<'a, 'b> {
    reader: &'a mut Reader<'b>,
    /// Names and white space, which repeat endlessly and are stored once.
    shared: HashSet<Arc<str>>,
    keys: [Arc<str>; 3],
    entities: HashMap<String, String>,
    open: Vec<Open>,
    /// The finished children of all open elements.
    values: Vec<Value>,
    text: String,
    is_svg: bool,
}

impl<'a, 'b> Tree<'a, 'b> {
    fn new(reader: &'a mut Reader<'b>) -> Self {
        let (shared, entities, open, values, text) = Default::default();
        let keys = ["name", "attributes", "children"].map(Arc::from);
        Self { reader, shared, keys, entities, open, values, text, is_svg: false }
    }

    fn take(&mut self, event: Event<'_>) -> Result<(), Error> {
        let inside = !self.open.is_empty();
        match event {
            Event::Start(tag) => self.start(&tag)?,
            Event::Empty(tag) => {
                self.start(&tag)?;
                self.end();
            }
            Event::End(_) => self.end(),
            Event::Text(text) if text.contains("]]>") => return Err(bad("`]]>` in text")),
            Event::Text(text) if inside => self.text.push_str(&text),
            Event::Text(text) if text.trim_matches(BLANK).is_empty() => {}
            Event::CData(text) if inside => self.text.push_str(&text),
            Event::GeneralRef(name) if inside => {
                let text = self.resolve(&name)?;
                self.text.push_str(&text);
            }
            Event::DocType(declarations) if !inside && self.values.is_empty() => self.declare(&declarations)?,
            Event::Comment(_) | Event::PI(_) | Event::Decl(_) | Event::Eof => {}
            _ => return Err(bad("content outside the root element")),
        }
        Ok(())
    }

    /// Only entities of plain text are taken, so none can reach a file or multiply through others.
    fn declare(&mut self, declarations: &str) -> Result<(), Error> {
        for entity in declarations.split("<!ENTITY").skip(1) {
            let plain = || {
                let (name, rest) = entity.trim_start_matches(BLANK).split_once(BLANK)?;
                let rest = rest.trim_start_matches(BLANK);
                let quote = rest.chars().next().filter(|quote| ['"', '\''].contains(quote))?;
                Some((name, rest[1..].split_once(quote)?.0)).filter(|(_, text)| !text.contains(['&', '<']))
            };
            let (name, text) =
                plain().ok_or_else(|| bad("an entity that is more than plain text, which is not expanded"))?;
            self.entities.entry(name.to_owned()).or_insert_with(|| text.to_owned());
        }
        Ok(())
    }

    fn resolve(&mut self, name: &str) -> Result<Cow<'static, str>, Error> {
        if let Some(text) = quick_xml::escape::resolve_xml_entity(name) {
            return Ok(text.into());
        }
        if let Some(text) = self.entities.get(name) {
            self.reader.spend(text.len() as u64)?;
            return Ok(text.clone().into());
        }
        let code = match name.strip_prefix('#').filter(|digits| !digits.contains('+')) {
            Some(digits) => {
                digits.strip_prefix('x').map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16)).ok()
            }
            None => None,
        };
        let legal = |letter: &char| matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
        let letter = code.and_then(char::from_u32).filter(legal);
        Ok(letter.ok_or_else(|| bad(&format!("`&{name};` stands for nothing")))?.to_string().into())
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        self.shared.get(text).cloned().unwrap_or_else(|| {
            let text = Arc::<str>::from(text);
            self.shared.insert(text.clone());
            text
        })
    }

    fn name(&mut self, name: &str) -> Result<Arc<str>, Error> {
        match self.shared.get(name) {
            Some(known) => Ok(known.clone()),
            None if is_name(name) => Ok(self.share(name)),
            None => Err(bad(&format!("`{name}` is not a name"))),
        }
    }

    fn attribute(&mut self, raw: &str) -> Result<Value, Error> {
        if !raw.contains(['<', '&', '\t', '\n']) {
            return Ok(raw.into());
        }
        if raw.contains('<') {
            return Err(bad("`<` in an attribute"));
        }
        let raw = raw.replace(['\t', '\n'], " ");
        let mut parts = raw.split('&');
        let mut value = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(';').ok_or_else(|| bad("a bare `&` in an attribute"))?;
            value += &self.resolve(name)?;
            value += rest;
        }
        Ok(value.into())
    }

    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        self.flush_text();
        let name = self.name(tag.name().0)?;
        if self.open.is_empty() {
            if !self.values.is_empty() {
                return Err(bad("a second root element"));
            }
            self.is_svg = name.rsplit(':').next() == Some("svg");
        }
        self.reader.check_depth(self.open.len() + 1)?;
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(malformed("xml"))?;
            attributes.push((self.name(attribute.key.0)?, self.attribute(&attribute.value)?));
        }
        let attributes = if attributes.is_empty() { Arc::default() } else { attributes.into() };
        self.open.push(Open { name, attributes, first_child: self.values.len(), has_text: false });
        Ok(())
    }

    fn flush_text(&mut self) {
        let Some(open) = self.open.last_mut().filter(|_| !self.text.is_empty()) else { return };
        let mut text = std::mem::take(&mut self.text);
        let blank = text.trim_start_matches(BLANK).is_empty();
        open.has_text |= !blank;
        let value = if blank { Value::Text(self.share(&text)) } else { text.as_str().into() };
        self.values.push(value);
        text.clear();
        self.text = text;
    }

    fn end(&mut self) {
        self.flush_text();
        let Some(open) = self.open.pop() else { return };
        let is_text = |child: &Value| child.as_str().is_some();
        let children = &self.values[open.first_child..];
        let keeps_blanks = open.has_text || children.iter().all(is_text) || holds_prose(&open);
        let children = self.values.drain(open.first_child..);
        let children = if keeps_blanks { children.collect() } else { children.filter(|it| !is_text(it)).collect() };
        let style = self.is_svg.then(|| style(&open.attributes)).flatten();
        let [name, attributes, children_key] = self.keys.clone();
        let fields =
            [(name, Value::Text(open.name)), (attributes, Value::Map(open.attributes)), (children_key, children)];
        self.values.push(match style {
            Some(style) => Value::map(fields.into_iter().chain([("style".into(), style)])),
            None => Value::Map(Arc::new(fields)),
        });
    }
}

/// In these ODF elements a space between two children is part of the text.
fn holds_prose(element: &Open) -> bool {
    matches!(&*element.name, "text:p" | "text:h" | "text:span" | "text:a")
}

/// The properties in an SVG element's `style` attribute.
fn style(attributes: &Fields) -> Option<Value> {
    let style = attributes.iter().find(|(name, _)| &**name == "style")?.1.as_str()?;
    let properties = style.split(';').filter_map(|property| property.split_once(':'));
    Some(Value::map_of_last(properties.map(|(key, value)| (key.trim_matches(BLANK), value.trim_matches(BLANK).into()))))
}
