//! The formats that are written once, in a bundle's Python. rea has its worker read them.

use std::sync::LazyLock;

use rea_core::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::json;

use crate::error::{malformed, past_limit};
use crate::formats::extension;
use crate::{Format, Value, View};

/// A row of `formats.json`: how one of these formats is told.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Signature {
    pub(crate) name: String,
    starts: Vec<String>,
    extensions: Vec<String>,
    /// An archive that has any of these may be in the format.
    entries: Vec<String>,
    /// Whether it is given its file in UTF-8, whatever the encoding.
    pub(crate) is_text: bool,
    /// Those that bring its reader.
    pub(crate) packages: Vec<String>,
}

static FORMATS: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    serde_json::from_str(rea_python::source("rea_documents/formats.json")).expect("formats.json is well formed")
});

/// The packages that bring the reader of a format.
pub fn reader_packages(format: Format) -> &'static [String] {
    told_as(format).map_or(&[], |told| &told.packages)
}

pub(crate) fn told_as(format: Format) -> Option<&'static Signature> {
    FORMATS.iter().find(|told| told.name == format.name())
}

pub(crate) fn told_by(name: &str, bytes: &[u8]) -> Option<&'static Signature> {
    let by_content = FORMATS.iter().find(|told| told.starts.iter().any(|start| bytes.starts_with(start.as_bytes())));
    by_content.or_else(|| FORMATS.iter().find(|told| told.extensions.contains(&extension(name))))
}

pub(crate) fn told_by_entries(archive: &Value) -> Option<&'static Signature> {
    let names =
        || archive.get("entries").map_or(&[][..], Value::members).iter().filter_map(|it| it.get("name")?.as_str());
    // Some writers spell a part's name in another case, or with backslashes.
    FORMATS.iter().find(|told| names().any(|name| told.entries.contains(&name.to_lowercase().replace('\\', "/"))))
}

/// A file to be read.
pub(crate) struct DocumentRequest<'a> {
    /// The module that reads it.
    pub(crate) kind: &'a str,
    pub(crate) name: &'a str,
    pub(crate) command: &'a [String],
    /// What is left of the limit on its size, and that limit.
    pub(crate) room: u64,
    pub(crate) limit: u64,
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
    /// `None` if the file turns out to be of another kind.
    pub(crate) fn read(&self, bytes: &[u8], format: &'static str) -> Result<Option<View>, Error> {
        let Self { kind, name, command, room, limit } = self;
        let job = json!({"job": "document", "kind": kind, "source": {"name": name, "command": command, "room": room}});
        match rea_python::ask(&job, |_| Ok(bytes.to_vec()))? {
            DocumentReply { unable: Some(why), .. } => Err(Error::new(ErrorKind::Unreadable, why)),
            DocumentReply { damaged: Some(reason), .. } => Err(malformed(format)(reason)),
            DocumentReply { too_large: Some(_), .. } => Err(past_limit("view-bytes", *limit)),
            DocumentReply { format, view, .. } => Ok(format.map(|format| View { format, value: view })),
        }
    }
}
