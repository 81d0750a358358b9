//! What comes before an XML document's root element. Of a DOCTYPE, only the entities matter.

use rea_core::text::BLANK;

use super::xml::is_name;

/// Reads up to the root element. After a failure, `rest` starts near what is wrong.
pub(super) struct Prolog<'a> {
    pub(super) rest: &'a str,
    /// Each entity's name, and its value as written.
    pub(super) entities: Vec<(&'a str, &'a str)>,
}

/// Whether `text` may stand between `<?` and `?>`, other than as the declaration.
pub(super) fn is_instruction(text: &str) -> bool {
    text.split(BLANK).next().is_some_and(|target| is_name(target) && !target.eq_ignore_ascii_case("xml"))
}

impl<'a> Prolog<'a> {
    pub(super) fn read(&mut self) -> Result<(), &'static str> {
        if self.keyword("<?xml") {
            self.declaration().ok_or("a damaged XML declaration")?;
        }
        self.asides().ok_or("a damaged comment or instruction")?;
        if self.keyword("<!DOCTYPE") {
            self.doctype().ok_or("a DOCTYPE that is damaged, or has an entity that is more than plain text")?;
            self.blanks();
        }
        if self.rest.starts_with('<') { Ok(()) } else { Err("no root element") }
    }

    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn blanks(&mut self) -> bool {
        let before = self.rest;
        self.rest = before.trim_start_matches(BLANK);
        self.rest.len() < before.len()
    }

    /// Takes `word` if white space follows it.
    fn keyword(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).is_some_and(|rest| rest.starts_with(BLANK)) && self.take(word)
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(before)
    }

    fn literal(&mut self) -> Option<&'a str> {
        self.blanks();
        let quote = ["\"", "'"].into_iter().find(|quote| self.take(quote))?;
        self.until(quote)
    }

    /// Moves to the first of `ends` that is not in quotes.
    fn skip_to(&mut self, ends: &[char]) -> Option<()> {
        loop {
            self.rest = &self.rest[self.rest.find(|it| it == '"' || it == '\'' || ends.contains(&it))?..];
            if self.rest.starts_with(ends) {
                return Some(());
            }
            self.literal()?;
        }
    }

    fn declaration(&mut self) -> Option<()> {
        let mut spaced = self.blanks();
        for name in ["version", "encoding", "standalone"] {
            if spaced && self.take(name) {
                self.blanks();
                let value = self.take("=").then(|| self.literal())??;
                let plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
                let fits = match name {
                    "encoding" => value.starts_with(|it: char| it.is_ascii_alphabetic()),
                    "standalone" => matches!(value, "yes" | "no"),
                    _ => true,
                };
                (plain && fits).then_some(())?;
                spaced = self.blanks();
            } else if name == "version" {
                return None;
            }
        }
        self.take("?>").then_some(())
    }

    /// White space, comments and processing instructions.
    fn asides(&mut self) -> Option<()> {
        loop {
            if self.take("<!--") {
                self.until("--").filter(|_| self.take(">"))?;
            } else if self.take("<?") {
                self.until("?>").filter(|text| is_instruction(text))?;
            } else if !self.blanks() {
                return Some(());
            }
        }
    }

    fn doctype(&mut self) -> Option<()> {
        self.skip_to(&['[', '>'])?;
        if self.take("[") {
            self.asides()?;
            while !self.take("]") {
                self.markup()?;
                self.asides()?;
            }
            self.blanks();
        }
        self.take(">").then_some(())
    }

    fn markup(&mut self) -> Option<()> {
        if self.keyword("<!ENTITY") {
            self.blanks();
            let (name, rest) = self.rest.split_once(BLANK).filter(|(name, _)| is_name(name))?;
            self.rest = rest;
            let value = self.literal().filter(|value| !value.contains('%'))?;
            self.entities.push((name, value));
            self.blanks();
        } else {
            ["<!ELEMENT", "<!ATTLIST", "<!NOTATION"].into_iter().find(|word| self.keyword(word))?;
            self.skip_to(&['>'])?;
        }
        self.take(">").then_some(())
    }
}
