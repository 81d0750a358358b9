//! The formats, and telling which one a file is in.

pub(crate) mod archive;
pub(crate) mod compression;
pub(crate) mod dconf;
mod gvariant;
pub(crate) mod image;
pub(crate) mod ini;
pub(crate) mod json;
pub(crate) mod nested;
mod prolog;
mod recent;
pub(crate) mod sqlite;
mod tiff;
pub(crate) mod toml;
pub(crate) mod xml;

use rea_core::text;
use serde::{Deserialize, Serialize};

/// What a file is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Format {
    Xml,
    Zip,
    Tar,
    Json,
    Toml,
    Ini,
    Dconf,
    Sqlite,
    Csv,
    Text,
    Xlsx,
    Ods,
    Docx,
    Odt,
    Image,
    Other,
    Pptx,
    Odp,
    Pdf,
    Media,
    Yaml,
    Jsonl,
    Named,
    Dxf,
    Ical,
    Po,
}

impl Format {
    /// The format with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }

    /// The name that a check's `format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Xml => "xml",
            Self::Zip => "zip",
            Self::Tar => "tar",
            Self::Json => "json",
            Self::Toml => "toml",
            Self::Ini => "ini",
            Self::Dconf => "dconf",
            Self::Sqlite => "sqlite",
            Self::Csv => "csv",
            Self::Text => "text",
            Self::Xlsx => "xlsx",
            Self::Ods => "ods",
            Self::Docx => "docx",
            Self::Odt => "odt",
            Self::Image => "image",
            Self::Other => "other",
            Self::Pptx => "pptx",
            Self::Odp => "odp",
            Self::Pdf => "pdf",
            Self::Media => "media",
            Self::Yaml => "yaml",
            Self::Jsonl => "jsonl",
            Self::Named => "named",
            Self::Dxf => "dxf",
            Self::Ical => "ical",
            Self::Po => "po",
        }
    }
}

/// The part of a file's name after its last dot, in lower case.
pub(crate) fn extension(name: &str) -> String {
    rea_core::file_name(name).rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase())
}

/// The format of uncompressed bytes, and whether that is sure. A file that only looks like a format, and turns out
/// not to be in it, is text.
pub(crate) fn detect(name: &str, bytes: &[u8]) -> (Format, bool) {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let by_magic = [
        (Format::Zip, has(0, b"PK\x03\x04") || has(0, b"PK\x05\x06")),
        (Format::Sqlite, has(0, sqlite::MAGIC)),
        (Format::Dconf, has(0, b"GVariant\0\0\0\0")),
        (Format::Tar, has(257, b"ustar\0") || has(257, b"ustar  \0")),
        (Format::Image, [&b"\x89PNG\r\n"[..], b"\xff\xd8\xff", b"II*\0", b"MM\0*"].iter().any(|magic| has(0, magic))),
        (Format::Image, has(0, b"GIF87a") || has(0, b"GIF89a") || has(0, b"RIFF") && has(8, b"WEBP")),
        (Format::Image, has(0, b"BM") && has(6, b"\0\0\0\0")),
        (Format::Xml, has(0, b"<?xml")),
    ];
    if let Some((format, _)) = by_magic.into_iter().find(|(_, found)| *found) {
        return (format, true);
    }
    let Some(text) = text::decode(bytes) else { return (Format::Other, true) };
    let start = text.trim_start_matches(text::BLANK);
    let extension = extension(name);
    match extension.as_str() {
        _ if start.starts_with('<') && !matches!(extension.as_str(), "csv" | "tsv") => {
            (Format::Xml, start.starts_with("<?xml") || matches!(extension.as_str(), "xml" | "svg"))
        }
        "json" | "jsonc" => (Format::Json, true),
        "toml" => (Format::Toml, true),
        "csv" | "tsv" => (Format::Csv, true),
        "jsonl" | "ndjson" => (Format::Jsonl, true),
        _ if ini::looks_like(&text, &extension) => (Format::Ini, true),
        _ if start.starts_with(['{', '[']) => (Format::Json, false),
        "xml" | "svg" => (Format::Xml, true),
        _ => (Format::Text, true),
    }
}
