//! Telling which format a file is in, from its content and its name.

use rea_core::text;

use super::{ini, sqlite};
use crate::format::{Format, extension};

/// The format that a file seems to be in.
pub(crate) struct Detected {
    pub(crate) format: Format,
    /// If false, the file is read as text when it fails to parse as `format`.
    pub(crate) is_sure: bool,
}

impl Detected {
    pub(crate) fn sure(format: Format) -> Self {
        Self { format, is_sure: true }
    }
}

/// Detects the format of a file that is not compressed.
pub(crate) fn detect(name: &str, bytes: &[u8]) -> Detected {
    if let Some(format) = by_magic_number(bytes) {
        return Detected::sure(format);
    }
    let Some(text) = text::decode(bytes) else { return Detected::sure(Format::Other) };
    let start = text.trim_start_matches(text::BLANK);
    let extension = extension(name);
    let is_named_xml = matches!(extension.as_str(), "xml" | "svg");
    match extension.as_str() {
        "csv" | "tsv" => Detected::sure(Format::Csv),
        _ if start.starts_with('<') => {
            Detected { format: Format::Xml, is_sure: is_named_xml || start.starts_with("<?xml") }
        }
        "json" | "jsonc" => Detected::sure(Format::Json),
        "toml" => Detected::sure(Format::Toml),
        "jsonl" | "ndjson" => Detected::sure(Format::Jsonl),
        _ if ini::looks_like(&text, &extension) => Detected::sure(Format::Ini),
        _ if start.starts_with(['{', '[']) => Detected { format: Format::Json, is_sure: false },
        _ if is_named_xml => Detected::sure(Format::Xml),
        _ => Detected::sure(Format::Text),
    }
}

fn by_magic_number(bytes: &[u8]) -> Option<Format> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let candidates = [
        (Format::Zip, has(0, b"PK\x03\x04") || has(0, b"PK\x05\x06")),
        (Format::Sqlite, has(0, sqlite::MAGIC)),
        (Format::Dconf, has(0, b"GVariant\0\0\0\0")),
        (Format::Tar, has(257, b"ustar\0") || has(257, b"ustar  \0")),
        (Format::Image, has(0, b"\x89PNG\r\n")),
        (Format::Image, has(0, b"\xff\xd8\xff")),
        (Format::Image, has(0, b"II*\0") || has(0, b"MM\0*")),
        (Format::Image, has(0, b"GIF87a") || has(0, b"GIF89a")),
        (Format::Image, has(0, b"RIFF") && has(8, b"WEBP")),
        (Format::Image, has(0, b"BM") && has(6, b"\0\0\0\0")),
        (Format::Xml, has(0, b"<?xml")),
    ];
    let (format, _) = candidates.into_iter().find(|(_, has_magic)| *has_magic)?;
    Some(format)
}
