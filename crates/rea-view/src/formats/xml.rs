//! XML, with names as spelled. quick-xml splits the text; the checks that it leaves out are made here.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use foldhash::fast::FixedState;
use quick_xml::events::{BytesStart, Event};
use rea_core::text::{self, BLANK};
use rea_core::{Error, ErrorKind};

use super::prolog::{Prolog, is_instruction};
use super::recent::Recent;
use crate::Value;
use crate::error::malformed;
use crate::reader::Reader;

type Fields = Arc<[(Arc<str>, Value)]>;

/// The encodings that a declaration may name: those that Python reads too.
const ENCODINGS: &str = "
utf-8 utf8 utf-16 utf-16le utf-16be iso-8859-1 iso8859-1 latin1 l1 ascii us-ascii windows-1252 cp1252
iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-9 iso-8859-10 iso-8859-13
iso-8859-14 iso-8859-15 iso-8859-16 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256
windows-1257 windows-1258 koi8-r koi8-u macintosh shift_jis euc-jp euc-kr gbk gb2312 gb18030 big5";

pub(crate) fn view(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Value, Error> {
    let text = decode(bytes).map_err(malformed("xml"))?;
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let text = text.trim_start_matches(BLANK);
    let at_line = |at: usize, reason: &str| {
        let line = text.as_bytes()[..at.min(text.len())].iter().filter(|byte| **byte == b'\n').count() + 1;
        malformed("xml")(format!("{reason} at line {line}"))
    };
    let is_control = |byte: u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n');
    // Asking whether there is any is many times quicker than asking where.
    let control = text
        .bytes()
        .fold(false, |any, byte| any | is_control(byte))
        .then(|| text.bytes().position(is_control))
        .flatten();
    if let Some(at) = control.or_else(|| text.find('\u{fffe}')).or_else(|| text.find('\u{ffff}')) {
        return Err(at_line(at, "a control character"));
    }
    let mut prolog = Prolog { rest: text, entities: Vec::new() };
    prolog.read().map_err(|reason| at_line(text.len() - prolog.rest.len(), reason))?;
    let mut tree = Tree::new(reader, text.len());
    prolog.entities.iter().try_for_each(|(name, value)| tree.declare(name, value))?;
    let mut parser = quick_xml::Reader::from_str(prolog.rest);
    parser.config_mut().check_comments = true;
    loop {
        let step = match parser.read_event() {
            Ok(Event::Eof) => break,
            Ok(event) => tree.take(event),
            Err(error) => Err(malformed("xml")(error)),
        };
        let at = text.len() - prolog.rest.len() + parser.buffer_position() as usize;
        match step {
            Err(ref error)
                if error.is(ErrorKind::Malformed)
                    && let Some(reason) = error.cause() =>
            {
                return Err(at_line(at, &reason.to_string()));
            }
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
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let declared = || {
        let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
        std::str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)
    };
    let Some(label) = declared() else { return text::decode(bytes).ok_or_else(|| Error::input("it is not text")) };
    let known = ENCODINGS.split_whitespace().any(|known| known.eq_ignore_ascii_case(label));
    let encoding = Encoding::for_label(label.as_bytes())
        .filter(|_| known)
        .ok_or_else(|| Error::input(format!("the encoding {label} is unknown")))?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = if encoding.is_ascii_compatible() { encoding } else { UTF_8 };
    encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or_else(|| Error::input(format!("its bytes are not in {label}, as it declares")))
}

/// Close to the names of XML 1.0's fourth edition, which Python's parser keeps to.
pub(super) fn is_name(name: &str) -> bool {
    let starts = |it: char| {
        matches!(it, '_' | ':')
            || it.is_alphabetic()
                && matches!(it, 'A'..='z' | 'À'..='\u{312c}' | '\u{4e00}'..='\u{9fa5}' | '\u{ac00}'..='\u{d7a3}')
    };
    let is_mark = |it: char| matches!(it, '·' | '\u{300}'..='\u{345}' | '\u{660}'..='\u{669}' | '\u{900}'..='\u{fb9}');
    name.starts_with(starts) && name.chars().all(|it| starts(it) || matches!(it, '0'..='9' | '-' | '.') || is_mark(it))
}

/// Whether white space, or the end of the tag, follows each attribute. quick-xml does not ask for it.
fn is_spaced(mut attributes: &str) -> bool {
    while let Some(at) = attributes.find(['"', '\'']) {
        let quote = char::from(attributes.as_bytes()[at]);
        attributes = attributes[at + 1..].split_once(quote).map_or("", |(_, rest)| rest);
        if !attributes.is_empty() && !attributes.starts_with(BLANK) {
            return false;
        }
    }
    true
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
    names: Recent<Arc<str>>,
    blanks: Recent<Arc<str>>,
    /// With the text that they were read from.
    attributes: Recent<(String, Fields)>,
    /// Elements that hold only text.
    leaves: Recent<Value>,
    keys: [Arc<str>; 3],
    entities: HashMap<String, String>,
    open: Vec<Open>,
    /// The finished children of all open elements.
    values: Vec<Value>,
    text: String,
    is_svg: bool,
}

impl<'a, 'b> Tree<'a, 'b> {
    fn new(reader: &'a mut Reader<'b>, bytes: usize) -> Self {
        let (names, blanks, attributes, leaves) =
            (Recent::new(bytes), Recent::new(0), Recent::new(bytes), Recent::new(bytes));
        let (entities, open, values, text) = Default::default();
        let keys = ["name", "attributes", "children"].map(Arc::from);
        Self { reader, names, blanks, attributes, leaves, keys, entities, open, values, text, is_svg: false }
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
            Event::PI(text) if is_instruction(&text) => {}
            Event::PI(_) | Event::Decl(_) | Event::DocType(_) => return Err(bad("a damaged or misplaced declaration")),
            Event::Comment(_) | Event::Eof => {}
            _ => return Err(bad("content outside the root element")),
        }
        Ok(())
    }

    /// Only entities of plain text are taken, so none can reach a file or multiply through others.
    fn declare(&mut self, name: &str, written: &str) -> Result<(), Error> {
        if quick_xml::escape::resolve_xml_entity(name).is_some() || self.entities.contains_key(name) {
            return Ok(());
        }
        let text = self.expand(written)?;
        if written.matches('&').count() != written.matches("&#").count() || text.contains(['&', '<']) {
            return Err(bad("an entity that is more than plain text, which is not expanded"));
        }
        self.entities.insert(name.to_owned(), text);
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

    fn name(&mut self, name: &str) -> Result<Arc<str>, Error> {
        match self.names.slot(name) {
            Some(known) if **known == *name => Ok(known.clone()),
            slot if is_name(name) => Ok(slot.insert(name.into()).clone()),
            _ => Err(bad(&format!("`{name}` is not a name"))),
        }
    }

    fn attribute(&mut self, raw: &str) -> Result<Value, Error> {
        if !raw.contains(['<', '&', '\t', '\n']) {
            return Ok(raw.into());
        }
        if raw.contains('<') {
            return Err(bad("`<` in an attribute"));
        }
        Ok(self.expand(&raw.replace(['\t', '\n'], " "))?.into())
    }

    /// Replaces the references in a quoted value. An entity's white space becomes spaces; a character's stays.
    fn expand(&mut self, quoted: &str) -> Result<String, Error> {
        let mut parts = quoted.split('&');
        let mut value = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(';').ok_or_else(|| bad("a bare `&` in a value"))?;
            let text = self.resolve(name)?;
            value += &if name.starts_with('#') { text } else { text.replace(BLANK, " ").into() };
            value += rest;
        }
        Ok(value)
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
        let attributes = self.attributes(tag)?;
        self.open.push(Open { name, attributes, first_child: self.values.len(), has_text: false });
        Ok(())
    }

    fn attributes(&mut self, tag: &BytesStart<'_>) -> Result<Fields, Error> {
        let written = tag.attributes_raw();
        if let Some((_, known)) = self.attributes.slot(written).as_ref().filter(|(text, _)| text == written) {
            return Ok(known.clone());
        }
        if !is_spaced(written) {
            return Err(bad("no space between attributes"));
        }
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(malformed("xml"))?;
            attributes.push((self.name(attribute.key.0)?, self.attribute(&attribute.value)?));
        }
        let attributes = Fields::from(attributes);
        // An entity counts against the limit each time that it is used.
        if !written.contains('&') {
            *self.attributes.slot(written) = Some((written.to_owned(), attributes.clone()));
        }
        Ok(attributes)
    }

    fn flush_text(&mut self) {
        let Some(open) = self.open.last_mut().filter(|_| !self.text.is_empty()) else { return };
        let text = self.text.as_str();
        let blank = text.bytes().all(|byte| byte.is_ascii_whitespace());
        open.has_text |= !blank;
        self.values.push(Value::Text(match blank.then(|| self.blanks.slot(text)) {
            Some(Some(known)) if **known == *text => known.clone(),
            Some(slot) => slot.insert(text.into()).clone(),
            None => text.into(),
        }));
        self.text.clear();
    }

    fn end(&mut self) {
        let leaf = self.open.last().filter(|open| open.first_child == self.values.len());
        let Some(Open { name, attributes, .. }) = leaf else { return self.close() };
        let is_same = |known: &Value| match known.fields() {
            [(_, Value::Text(tag)), (_, Value::Map(own)), (_, children), ..] => {
                let text = children.members().first().and_then(Value::as_str).unwrap_or_default();
                Arc::ptr_eq(tag, name) && Arc::ptr_eq(own, attributes) && text == self.text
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

    fn close(&mut self) {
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
