//! From a file's bytes to its view: choosing the format, and calling its parser.

use std::borrow::Cow;

use rea_core::{Error, ErrorKind, Limits, text};
use rea_evidence::{Entry, JOURNALS, NamedReader, State};

use crate::budget::Budget;
use crate::documents::{self, DocumentFormat, DocumentRequest};
use crate::error::{malformed, past_limit};
use crate::format::{Format, extension};
use crate::formats::detect::{Detected, detect};
use crate::formats::sqlite::Journal;
use crate::formats::{archive, compression, dconf, image, ini, json, nested, opaque, sqlite, toml, xml};
use crate::{Value, View};

/// The view of a file as far as rea can read it without Python: an office file is only a zip archive, and CSV is text.
pub fn view_without_documents(name: &str, bytes: Vec<u8>, limits: &Limits) -> Result<View, Error> {
    let mut reader = Reader { uses_python: false, journals: Vec::new() };
    reader.view(&mut Budget::new(limits), name, bytes, None)
}

/// Reads the file at `path`. `pinned` is the format that a check demands, and `named` is the task's program for the file.
pub(crate) fn view_file(
    state: &State,
    path: &str,
    pinned: Option<Format>,
    named: Option<&NamedReader>,
    limits: &Limits,
) -> Result<View, Error> {
    let bytes = read_within_limit(state, path, limits)?;
    let mut budget = Budget::new(limits);
    if let Some(named) = named
        && matches!(pinned, None | Some(Format::Named))
    {
        let request = DocumentRequest { kind: "named", name: path, command: &named.command };
        return Ok(request.read(&budget, &bytes)?.expect("a reader has a view"));
    }
    let journals = if bytes.starts_with(sqlite::MAGIC) { read_journals(state, path, limits)? } else { Vec::new() };
    Reader { uses_python: true, journals }.view(&mut budget, path, bytes, pinned)
}

fn read_within_limit(state: &State, path: &str, limits: &Limits) -> Result<Vec<u8>, Error> {
    if matches!(state.entries().get(path), Some(Entry::File { size, .. }) if *size > limits.view_bytes) {
        return Err(past_limit("view-bytes", limits.view_bytes));
    }
    state.read(path).map_err(|error| error.with_kind(ErrorKind::Unreadable))
}

fn read_journals(state: &State, database: &str, limits: &Limits) -> Result<Vec<Journal>, Error> {
    let mut journals = Vec::new();
    for suffix in JOURNALS {
        let path = format!("{database}{suffix}");
        if let Some(Entry::File { .. }) = state.entries().get(&path) {
            journals.push(Journal { suffix, bytes: read_within_limit(state, &path, limits)? });
        }
    }
    Ok(journals)
}

/// Reads one file, and all that is packed inside it.
struct Reader {
    /// Whether the Python worker may be asked to read office files, PDF and the other document formats.
    uses_python: bool,
    /// The `-wal` and `-journal` files beside the file, if it is a SQLite database.
    journals: Vec<Journal>,
}

impl Reader {
    fn view(&mut self, budget: &mut Budget, name: &str, bytes: Vec<u8>, pinned: Option<Format>) -> Result<View, Error> {
        if let Some((codec, stream)) = compression::open(&bytes) {
            return budget.in_archive(|budget| {
                let unpacked = budget.unpack(codec, stream)?;
                self.view(budget, compression::inner_name(name), unpacked, pinned)
            });
        }
        let Detected { format, is_sure } = match pinned {
            Some(format) => Detected::sure(format),
            None => detect(name, &bytes),
        };
        if self.uses_python
            && let Some(document) = document_format(budget, name, &bytes, format, pinned.is_some())
        {
            let request = DocumentRequest { kind: &document.name, name, command: &[] };
            let view = if document.is_text {
                request.read(budget, decode_text(&bytes, format)?.as_bytes())?
            } else {
                request.read(budget, &bytes)?
            };
            return Ok(view.expect("only an archive can be of another kind"));
        }
        if pinned != Some(Format::Other) && is_encrypted_office_file(name, &bytes) {
            let reason = "it is encrypted, or in the old binary format; save it with no password";
            return Err(malformed("office document")(reason));
        }
        let view = match self.parse(budget, &bytes, format) {
            Ok(view) if self.uses_python && view.format == Format::Zip && pinned != Some(Format::Zip) => {
                with_document_fields(budget, name, &bytes, view)?
            }
            Err(error) if error.is(ErrorKind::Malformed) && !is_sure => self.parse(budget, &bytes, Format::Text)?,
            // Some apps give JSON Lines the extension `.json`.
            Err(error) if error.is(ErrorKind::Malformed) && pinned.is_none() && format == Format::Json => {
                self.parse(budget, &bytes, Format::Jsonl).ok().filter(has_several_records).ok_or(error)?
            }
            other => other?,
        };
        if pinned.is_some_and(|pinned| pinned != view.format) {
            return Err(malformed(format.name())("it is an archive of another kind"));
        }
        if matches!(view.format, Format::Ini | Format::Dconf | Format::Sqlite | Format::Json | Format::Toml) {
            return Ok(View { format: view.format, value: nested::add_views(budget, &view.value)? });
        }
        Ok(view)
    }

    fn parse(&mut self, budget: &mut Budget, bytes: &[u8], format: Format) -> Result<View, Error> {
        let text = || decode_text(bytes, format);
        let view_entry = |budget: &mut Budget, name: &str, content: Vec<u8>| self.view(budget, name, content, None);
        let value = match format {
            Format::Xml => xml::view(budget, bytes)?,
            Format::Zip | Format::Xlsx | Format::Ods | Format::Docx | Format::Odt | Format::Pptx | Format::Odp => {
                let value = budget.in_archive(|budget| archive::zip(budget, bytes, view_entry))?;
                return Ok(View { format: Format::Zip, value });
            }
            Format::Tar => budget.in_archive(|budget| archive::tar(budget, bytes, view_entry))?,
            Format::Json => json::view(budget, &text()?)?,
            Format::Jsonl => json::lines_view(budget, &text()?)?,
            Format::Toml => toml::view(budget, &text()?)?,
            Format::Ini => ini::view(&text()?),
            Format::Dconf => dconf::view(budget, bytes)?,
            Format::Sqlite => sqlite::view(budget, bytes, &std::mem::take(&mut self.journals))?,
            Format::Text | Format::Csv => Value::map([("lines", text::lines(&text()?).collect())]),
            Format::Image => image::view(budget, bytes)?,
            Format::Named => return Err(malformed("named")("the task names no reader for it")),
            Format::Other | Format::Pdf | Format::Media | Format::Yaml | Format::Dxf | Format::Ical | Format::Po => {
                opaque::view(bytes)
            }
        };
        Ok(View { format, value })
    }
}

fn decode_text(bytes: &[u8], format: Format) -> Result<Cow<'_, str>, Error> {
    text::decode(bytes).ok_or_else(|| malformed(format.name())("it is not text"))
}

fn has_several_records(json_lines: &View) -> bool {
    json_lines.value.members_of("records").len() > 1
}

/// Whether a file with an OOXML extension is an OLE container, which is how Office saves a file with a password.
fn is_encrypted_office_file(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0") && ["xlsx", "docx", "pptx"].contains(&extension(name).as_str())
}

/// Returns the file's format if it is one that the Python worker reads.
fn document_format(
    budget: &Budget,
    name: &str,
    bytes: &[u8],
    format: Format,
    is_pinned: bool,
) -> Option<&'static DocumentFormat> {
    if let Some(document) = documents::by_format(format) {
        return Some(document);
    }
    let is_generic = matches!(format, Format::Text | Format::Other | Format::Ini | Format::Json);
    if is_pinned || !is_generic || bytes.is_empty() {
        return None;
    }
    let document = documents::by_content_or_name(name, bytes)?;
    // An archive may have many entries, so no outside program is started for an entry.
    if budget.is_in_archive() && !document.packages.is_empty() { None } else { Some(document) }
}

/// If a zip archive is an office document, adds the document's fields to the archive's view.
fn with_document_fields(budget: &Budget, name: &str, bytes: &[u8], archive: View) -> Result<View, Error> {
    let Some(format) = documents::by_entries(&archive.value) else { return Ok(archive) };
    let request = DocumentRequest { kind: &format.name, name, command: &[] };
    let Some(document) = request.read(budget, bytes)? else { return Ok(archive) };
    let fields = archive.value.fields().iter().chain(document.value.fields());
    Ok(View { format: document.format, value: Value::map(fields.cloned()) })
}
