//! What comes before an XML document's root element. Of a DOCTYPE, only the entities matter.

use rea_core::Error;
use rea_core::text::BLANK;

use super::syntax::{bad_xml, is_instruction, is_name};

/// A parser for the part of an XML document that comes before the root element.
pub(super) struct Prolog<'a> {
    /// The text that has not been read yet. After a failure, it starts near the mistake.
    pub(super) rest: &'a str,
    /// Each entity's name, and its value as written.
    pub(super) entities: Vec<(&'a str, &'a str)>,
}

impl<'a> Prolog<'a> {
    /// Reads up to the start of the root element.
    pub(super) fn read(&mut self) -> Result<(), Error> {
        if self.take_keyword("<?xml") {
            self.declaration().ok_or_else(|| bad_xml("a damaged XML declaration"))?;
        }
        self.skip_comments_and_instructions().ok_or_else(|| bad_xml("a damaged comment or instruction"))?;
        if self.take_keyword("<!DOCTYPE") {
            self.doctype()
                .ok_or_else(|| bad_xml("a DOCTYPE that is damaged, or has an entity that is more than plain text"))?;
            self.skip_blanks();
        }
        if self.rest.starts_with('<') { Ok(()) } else { Err(bad_xml("no root element")) }
    }

    /// Consumes `start` if the unread text starts with it, and returns whether it did.
    fn take(&mut self, start: &str) -> bool {
        self.require(start).is_some()
    }

    /// Consumes `start`, or returns `None` if the unread text does not start with it.
    fn require(&mut self, start: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(start)?;
        Some(())
    }

    /// Consumes white space, and returns whether there was any.
    fn skip_blanks(&mut self) -> bool {
        let before = self.rest;
        self.rest = before.trim_start_matches(BLANK);
        self.rest.len() < before.len()
    }

    /// Consumes `word` if white space follows it, and returns whether it did.
    fn take_keyword(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).is_some_and(|rest| rest.starts_with(BLANK)) && self.take(word)
    }

    /// Consumes the text up to and including `end`, and returns the part before `end`.
    fn take_until(&mut self, end: &str) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(before)
    }

    fn take_quoted(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let quote = ["\"", "'"].into_iter().find(|quote| self.take(quote))?;
        self.take_until(quote)
    }

    /// Moves to the first of `ends` that is not in quotes.
    fn skip_to(&mut self, ends: &[char]) -> Option<()> {
        loop {
            let next = self.rest.find(|letter| letter == '"' || letter == '\'' || ends.contains(&letter))?;
            self.rest = &self.rest[next..];
            if self.rest.starts_with(ends) {
                return Some(());
            }
            self.take_quoted()?;
        }
    }

    fn declaration(&mut self) -> Option<()> {
        let mut spaced = self.skip_blanks();
        for name in ["version", "encoding", "standalone"] {
            if spaced && self.take(name) {
                self.skip_blanks();
                self.require("=")?;
                let value = self.take_quoted()?;
                let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
                let fits = match name {
                    "encoding" => value.starts_with(|first: char| first.is_ascii_alphabetic()),
                    "standalone" => matches!(value, "yes" | "no"),
                    _ => true,
                };
                if !is_plain || !fits {
                    return None;
                }
                spaced = self.skip_blanks();
            } else if name == "version" {
                return None;
            }
        }
        self.require("?>")
    }

    /// Consumes white space, comments and processing instructions. Returns `None` if one of them is damaged.
    fn skip_comments_and_instructions(&mut self) -> Option<()> {
        loop {
            if self.take("<!--") {
                self.take_until("--")?;
                self.require(">")?;
            } else if self.take("<?") {
                self.take_until("?>").filter(|text| is_instruction(text))?;
            } else if !self.skip_blanks() {
                return Some(());
            }
        }
    }

    fn doctype(&mut self) -> Option<()> {
        self.skip_to(&['[', '>'])?;
        if self.take("[") {
            self.skip_comments_and_instructions()?;
            while !self.take("]") {
                self.markup()?;
                self.skip_comments_and_instructions()?;
            }
            self.skip_blanks();
        }
        self.require(">")
    }

    /// Reads one declaration inside a DOCTYPE, and keeps it if it defines an entity.
    fn markup(&mut self) -> Option<()> {
        if self.take_keyword("<!ENTITY") {
            self.skip_blanks();
            let (name, rest) = self.rest.split_once(BLANK).filter(|(name, _)| is_name(name))?;
            self.rest = rest;
            let value = self.take_quoted().filter(|value| !value.contains('%'))?;
            self.entities.push((name, value));
            self.skip_blanks();
        } else {
            ["<!ELEMENT", "<!ATTLIST", "<!NOTATION"].into_iter().find(|word| self.take_keyword(word))?;
            self.skip_to(&['>'])?;
        }
        self.require(">")
    }
}
