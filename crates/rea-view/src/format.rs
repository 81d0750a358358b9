//! The formats that a file can be read as.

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
    pub(crate) fn named(name: &str) -> Option<Self> {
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
