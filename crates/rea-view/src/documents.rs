//! The formats that only a bundle's Python parses, such as office files and PDF. rea has its Python worker read them.

use std::sync::LazyLock;

use rea_core::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::json;

use crate::budget::Budget;
use crate::error::{malformed, past_limit};
use crate::format::{Format, extension};
use crate::{Value, View};

/// A row of `rea_documents/formats.json`: a format that Python reads, and how to recognise a file in it.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DocumentFormat {
    pub(crate) name: String,
    starts: Vec<String>,
    extensions: Vec<String>,
    /// A zip archive that has an entry with any of these names may be in the format.
    entries: Vec<String>,
    /// Whether the file is converted to UTF-8 before Python gets it.
    pub(crate) is_text: bool,
    /// The system packages that are needed to read the format.
    pub(crate) packages: Vec<String>,
}

static FORMATS: LazyLock<Vec<DocumentFormat>> = LazyLock::new(|| {
    serde_json::from_str(rea_python::source("rea_documents/formats.json")).expect("formats.json is well formed")
});

/// The system packages that are needed to read `format`.
pub fn reader_packages(format: Format) -> &'static [String] {
    by_format(format).map_or(&[], |document| &document.packages)
}

pub(crate) fn by_format(format: Format) -> Option<&'static DocumentFormat> {
    FORMATS.iter().find(|document| document.name == format.name())
}

pub(crate) fn by_content_or_name(name: &str, bytes: &[u8]) -> Option<&'static DocumentFormat> {
    let is_start = |start: &String| bytes.starts_with(start.as_bytes());
    let by_content = FORMATS.iter().find(|document| document.starts.iter().any(is_start));
    by_content.or_else(|| FORMATS.iter().find(|document| document.extensions.contains(&extension(name))))
}

pub(crate) fn by_entries(archive: &Value) -> Option<&'static DocumentFormat> {
    let names = archive.members_of("entries").iter().filter_map(|entry| entry.get("name")?.as_str());
    // Some writers spell an entry's name in another case, or with backslashes.
    let names: Vec<String> = names.map(|name| name.to_lowercase().replace('\\', "/")).collect();
    FORMATS.iter().find(|document| names.iter().any(|name| document.entries.contains(name)))
}

/// A request for the Python worker to read one file.
pub(crate) struct DocumentRequest<'a> {
    /// The module of `rea_documents` that reads the file.
    pub(crate) kind: &'a str,
    /// The file's name.
    pub(crate) name: &'a str,
    /// The task's own program for reading the file. Empty unless `kind` is `named`.
    pub(crate) command: &'a [String],
}

#[derive(Deserialize)]
struct DocumentReply {
    format: Option<Format>,
    #[serde(default)]
    view: Value,
    damaged: Option<String>,
    too_large: Option<bool>,
    unable: Option<String>,
}

impl DocumentRequest<'_> {
    /// Returns the view of `bytes`, or `None` if they turn out not to be of the requested kind.
    pub(crate) fn read(&self, budget: &Budget, bytes: &[u8]) -> Result<Option<View>, Error> {
        let job = json!({
            "job": "document",
            "kind": self.kind,
            "source": {"name": self.name, "command": self.command, "room": budget.bytes_left()},
        });
        let reply: DocumentReply = rea_python::ask(&job, |_| Ok(bytes.to_vec()))?;
        if let Some(reason) = reply.unable {
            return Err(Error::new(ErrorKind::Unreadable, reason));
        }
        if let Some(reason) = reply.damaged {
            let format = Format::named(self.kind).map_or("office document", Format::name);
            return Err(malformed(format)(reason));
        }
        if reply.too_large.is_some() {
            return Err(past_limit("view-bytes", budget.byte_limit()));
        }
        Ok(reply.format.map(|format| View { format, value: reply.view }))
    }
}
