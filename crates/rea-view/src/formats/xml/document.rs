//! Parsing a whole XML document, with the line number in its errors.

use quick_xml::events::Event;
use rea_core::text::BLANK;
use rea_core::{Error, ErrorKind};

use super::encoding::decode;
use super::prolog::Prolog;
use super::syntax::{bad_xml, find_forbidden_character};
use super::tree::TreeBuilder;
use crate::Value;
use crate::budget::Budget;

pub(crate) fn view(budget: &mut Budget, bytes: &[u8]) -> Result<Value, Error> {
    let mut text = decode(bytes)?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let text = text.trim_start_matches(BLANK);
    if let Some(at) = find_forbidden_character(text) {
        return Err(with_line(bad_xml("a control character"), text, at));
    }

    let mut prolog = Prolog { rest: text, entities: Vec::new() };
    prolog.read().map_err(|error| with_line(error, text, text.len() - prolog.rest.len()))?;
    let mut tree = TreeBuilder::new(budget, text.len());
    for (name, value) in &prolog.entities {
        tree.declare_entity(name, value)?;
    }

    let body_start = text.len() - prolog.rest.len();
    let mut parser = quick_xml::Reader::from_str(prolog.rest);
    parser.config_mut().check_comments = true;
    loop {
        let step = match parser.read_event() {
            Ok(Event::Eof) => break,
            Ok(event) => tree.add_event(event),
            Err(cause) => Err(bad_xml(cause)),
        };
        step.map_err(|error| with_line(error, text, body_start + parser.buffer_position() as usize))?;
    }
    match tree.into_root() {
        Some(root) => Ok(Value::map([("root", root)])),
        None => Err(with_line(bad_xml("it ends before its root element does"), text, text.len())),
    }
}

/// Adds to a syntax error the number of the line that holds byte `at` of `text`. Returns any other error unchanged.
fn with_line(error: Error, text: &str, at: usize) -> Error {
    match error.cause() {
        Some(reason) if error.is(ErrorKind::Malformed) => {
            let before = &text.as_bytes()[..at.min(text.len())];
            let line = before.iter().filter(|byte| **byte == b'\n').count() + 1;
            bad_xml(format!("{reason} at line {line}"))
        }
        _ => error,
    }
}
