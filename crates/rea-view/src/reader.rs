//! From a file's bytes to its view, within the limits.

use std::io::Read;

use rea_core::{Error, ErrorKind, Limits, text};
use rea_evidence::{Entry, NamedReader, State, sha256_hex};

use crate::Value;
use crate::documents::{self, Signature};
use crate::error::{malformed, past_limit};
use crate::formats::{self, Format, compression};

/// A file read as typed JSON.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    /// What it was read as.
    pub format: Format,
    /// The view itself.
    pub value: Value,
}

/// The view of a file as far as rea can read it without Python: an office file is only a zip archive, and CSV is text.
pub fn view_without_documents(name: &str, bytes: Vec<u8>, limits: &Limits) -> Result<View, Error> {
    Reader { reads_documents: false, ..Reader::new(limits) }.view(name, bytes, None)
}

/// Whether a file that is named as OOXML is the container that a password puts it in.
fn is_locked(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0") && ["xlsx", "docx", "pptx"].contains(&formats::extension(name).as_str())
}

fn read_within(state: &State, path: &str, limits: &Limits) -> Result<Vec<u8>, Error> {
    if matches!(state.entries().get(path), Some(Entry::File { size, .. }) if *size > limits.view_bytes) {
        return Err(past_limit("view-bytes", limits.view_bytes));
    }
    state.read(path).map_err(|error| error.with_kind(ErrorKind::Unreadable))
}

/// Size and SHA-256: the view of bytes that rea cannot read into.
pub(crate) fn opaque(bytes: &[u8]) -> Value {
    Value::map([("size", bytes.len().into()), ("sha256", sha256_hex(bytes).into())])
}

/// Reads one file, and all that is packed inside it, against one budget.
pub(crate) struct Reader<'a> {
    pub(crate) limits: &'a Limits,
    reads_documents: bool,
    spent: u64,
    nesting: u64,
    /// A database's `-wal` and `-journal`.
    journals: Vec<(&'static str, Vec<u8>)>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, reads_documents: true, spent: 0, nesting: 0, journals: Vec::new() }
    }

    pub(crate) fn view_file(
        mut self,
        state: &State,
        path: &str,
        format: Option<Format>,
        named: Option<&NamedReader>,
    ) -> Result<View, Error> {
        let bytes = read_within(state, path, self.limits)?;
        if let Some(named) = named.filter(|_| format.is_none_or(|it| it == Format::Named)) {
            return self.document("named", path, &bytes, &named.command).map(|view| view.expect("a reader has a view"));
        }
        if bytes.starts_with(formats::sqlite::MAGIC) {
            for suffix in rea_evidence::JOURNALS {
                let beside = format!("{path}{suffix}");
                if let Some(Entry::File { .. }) = state.entries().get(&beside) {
                    self.journals.push((suffix, read_within(state, &beside, self.limits)?));
                }
            }
        }
        self.view(path, bytes, format)
    }

    /// Counts bytes that unpacking has made, or is about to.
    pub(crate) fn spend(&mut self, bytes: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limits.view_bytes {
            return Err(past_limit("view-bytes", self.limits.view_bytes));
        }
        Ok(())
    }

    /// Reads a stream to its end, or just past what is left of the budget.
    pub(crate) fn unpack(&mut self, format: &'static str, stream: impl Read) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let left = self.limits.view_bytes.saturating_sub(self.spent);
        stream.take(left.saturating_add(1)).read_to_end(&mut bytes).map_err(malformed(format))?;
        self.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    pub(crate) fn check_depth(&self, depth: usize) -> Result<(), Error> {
        if depth as u64 > self.limits.depth {
            return Err(past_limit("depth", self.limits.depth));
        }
        Ok(())
    }

    fn inside<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.nesting >= self.limits.archive_depth {
            return Err(past_limit("archive-depth", self.limits.archive_depth));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    pub(crate) fn view(&mut self, name: &str, bytes: Vec<u8>, pinned: Option<Format>) -> Result<View, Error> {
        if let Some((codec, stream)) = compression::open(&bytes) {
            return self.inside(|reader| {
                let unpacked = reader.unpack(codec, stream)?;
                reader.view(compression::inner_name(name), unpacked, pinned)
            });
        }
        let (guess, sure) = pinned.map_or_else(|| formats::detect(name, &bytes), |it| (it, true));
        if self.reads_documents
            && let Some(told) = self.told(name, &bytes, guess, pinned.is_some())
        {
            let text = || text::decode(&bytes).ok_or_else(|| malformed(guess.name())("it is not text"));
            let text = told.is_text.then(text).transpose()?;
            let view = self.document(&told.name, name, text.as_ref().map_or(&bytes, |it| it.as_bytes()), &[])?;
            return Ok(view.expect("only an archive can be of another kind"));
        }
        if pinned != Some(Format::Other) && is_locked(name, &bytes) {
            return Err(malformed("office document")(
                "it is encrypted, or in the old binary format; save it with no password",
            ));
        }
        let view = match self.parse(&bytes, guess) {
            Ok(view) if self.reads_documents && view.format == Format::Zip && pinned != Some(Format::Zip) => {
                self.package(name, &bytes, view)?
            }
            Err(error) if error.is(ErrorKind::Malformed) && !sure => self.parse(&bytes, Format::Text)?,
            Err(why) if why.is(ErrorKind::Malformed) && pinned.is_none() && guess == Format::Json => {
                let lines = self.parse(&bytes, Format::Jsonl).ok();
                lines.filter(|it| it.value.fields()[0].1.members().len() > 1).ok_or(why)?
            }
            other => other?,
        };
        match view.format {
            found if pinned.is_some_and(|it| it != found) => {
                Err(malformed(guess.name())("it is an archive of another kind"))
            }
            Format::Ini | Format::Dconf | Format::Sqlite | Format::Json | Format::Toml => {
                Ok(View { value: formats::nested::look_into(self, &view.value)?, ..view })
            }
            _ => Ok(view),
        }
    }

    /// The format that is written once, if the file is in one. No reader is started for each entry of an archive.
    fn told(&self, name: &str, bytes: &[u8], guess: Format, is_pinned: bool) -> Option<&'static Signature> {
        let is_plain = matches!(guess, Format::Text | Format::Other | Format::Ini | Format::Json);
        let found = documents::told_by(name, bytes).filter(|told| self.nesting == 0 || told.packages.is_empty());
        documents::told_as(guess).or(found.filter(|_| is_plain && !is_pinned && !bytes.is_empty()))
    }

    fn document(&self, kind: &str, name: &str, bytes: &[u8], command: &[String]) -> Result<Option<View>, Error> {
        let (limit, format) = (self.limits.view_bytes, Format::named(kind).map_or("office document", Format::name));
        documents::DocumentRequest { kind, name, command, room: limit.saturating_sub(self.spent), limit }
            .read(bytes, format)
    }

    /// The view of an archive, with the fields of the document that it is, if it is one.
    fn package(&mut self, name: &str, bytes: &[u8], archive: View) -> Result<View, Error> {
        let found = documents::told_by_entries(&archive.value).map(|told| self.document(&told.name, name, bytes, &[]));
        Ok(found.transpose()?.flatten().map_or(archive.clone(), |View { format, value }| View {
            format,
            value: Value::map(archive.value.fields().iter().chain(value.fields()).cloned()),
        }))
    }

    fn parse(&mut self, bytes: &[u8], format: Format) -> Result<View, Error> {
        let text = || text::decode(bytes).ok_or_else(|| malformed(format.name())("it is not text"));
        let value = match format {
            Format::Xml => formats::xml::view(self, bytes)?,
            Format::Zip | Format::Xlsx | Format::Ods | Format::Docx | Format::Odt | Format::Pptx | Format::Odp => {
                let value = self.inside(|reader| formats::archive::zip(reader, bytes))?;
                return Ok(View { format: Format::Zip, value });
            }
            Format::Tar => self.inside(|reader| formats::archive::tar(reader, bytes))?,
            Format::Json => formats::json::view(self, &text()?)?,
            Format::Toml => formats::toml::view(self, &text()?)?,
            Format::Ini => formats::ini::view(&text()?),
            Format::Dconf => formats::dconf::view(self, bytes)?,
            Format::Sqlite => {
                let journals = std::mem::take(&mut self.journals);
                formats::sqlite::view(self, bytes, &journals)?
            }
            Format::Text | Format::Csv => Value::map([("lines", text::lines(&text()?).collect())]),
            Format::Image => formats::image::view(self, bytes)?,
            Format::Other => opaque(bytes),
            Format::Jsonl => formats::json::lines_view(self, &text()?)?,
            Format::Named => return Err(malformed("named")("the task names no reader for it")),
            Format::Pdf | Format::Media | Format::Yaml | Format::Dxf | Format::Ical | Format::Po => opaque(bytes),
        };
        Ok(View { format, value })
    }
}
