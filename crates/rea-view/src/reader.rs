//! From a file's bytes to its view, within the limits.

use std::io::Read;

use rea_evidence::{Entry, Limits, State, sha256_hex};

use crate::error::malformed;
use crate::formats::{self, Format, compression, text};
use crate::{Error, Value, office};

/// A file read as typed JSON.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    /// What it was read as.
    pub format: Format,
    /// The view itself.
    pub value: Value,
}

/// The view of the regular file `path` in `state`, as `format` or as what its content and name suggest.
pub fn view_file(state: &State, path: &str, format: Option<Format>, limits: &Limits) -> Result<View, Error> {
    let read = |path: &str| read_within(state, path, limits);
    let mut reader = Reader::new(limits);
    let bytes = read(path)?;
    if bytes.starts_with(formats::sqlite::MAGIC) {
        for suffix in rea_evidence::JOURNALS {
            let beside = format!("{path}{suffix}");
            if let Some(Entry::File { .. }) = state.entries().get(&beside) {
                reader.journals.push((suffix, read(&beside)?));
            }
        }
    }
    reader.view(path, bytes, format)
}

/// The view of a file that stands alone.
pub fn view_bytes(name: &str, bytes: Vec<u8>, format: Option<Format>, limits: &Limits) -> Result<View, Error> {
    Reader::new(limits).view(name, bytes, format)
}

/// The lines of bytes that hold text, whatever the encoding or line ends.
pub fn lines_of(bytes: &[u8]) -> Option<Vec<String>> {
    Some(text::lines(&text::decode(bytes)?).map(str::to_owned).collect())
}

fn read_within(state: &State, path: &str, limits: &Limits) -> Result<Vec<u8>, Error> {
    if matches!(state.entries().get(path), Some(Entry::File { size, .. }) if *size > limits.view_bytes) {
        return Err(Error::Limit { name: "view-bytes", limit: limits.view_bytes });
    }
    state.read(path).map_err(|error| Error::Unreachable(error.to_string()))
}

/// Size and SHA-256: the view of bytes that rea cannot read into.
pub(crate) fn opaque(bytes: &[u8]) -> Value {
    Value::map([("size", bytes.len().into()), ("sha256", sha256_hex(bytes).into())])
}

/// Reads one file, and all that is packed inside it, against one budget.
pub(crate) struct Reader<'a> {
    pub(crate) limits: &'a Limits,
    spent: u64,
    nesting: u64,
    /// A database's `-wal` and `-journal`.
    journals: Vec<(&'static str, Vec<u8>)>,
}

impl<'a> Reader<'a> {
    fn new(limits: &'a Limits) -> Self {
        Self { limits, spent: 0, nesting: 0, journals: Vec::new() }
    }

    /// Counts bytes that unpacking has made, or is about to.
    pub(crate) fn spend(&mut self, bytes: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limits.view_bytes {
            return Err(Error::Limit { name: "view-bytes", limit: self.limits.view_bytes });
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
            return Err(Error::Limit { name: "depth", limit: self.limits.depth });
        }
        Ok(())
    }

    fn inside<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.nesting >= self.limits.archive_depth {
            return Err(Error::Limit { name: "archive-depth", limit: self.limits.archive_depth });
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
        if let Some(format) = pinned {
            let view = self.parse(name, &bytes, format)?;
            return match format {
                Format::Xlsx | Format::Ods | Format::Docx | Format::Odt => match office::extend(self, view)? {
                    view if view.format == format => Ok(view),
                    _ => Err(malformed(format.name())("it is an archive of another kind")),
                },
                _ => Ok(view),
            };
        }
        let (guess, sure) = formats::detect(name, &bytes);
        match self.parse(name, &bytes, guess) {
            Ok(view) if guess == Format::Zip => office::extend(self, view),
            Err(Error::Malformed { .. }) if !sure => self.parse(name, &bytes, Format::Text),
            other => other,
        }
    }

    fn parse(&mut self, name: &str, bytes: &[u8], format: Format) -> Result<View, Error> {
        let text = || text::decode(bytes).ok_or_else(|| malformed(format.name())("it is not text"));
        let value = match format {
            Format::Xml => formats::xml::view(self, bytes)?,
            Format::Zip | Format::Xlsx | Format::Ods | Format::Docx | Format::Odt => {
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
            Format::Csv => formats::csv::view(name, &text()?),
            Format::Text => Value::map([("lines", text::lines(&text()?).collect())]),
            Format::Image => formats::image::view(self, bytes)?,
            Format::Other => opaque(bytes),
        };
        Ok(View { format, value })
    }
}
