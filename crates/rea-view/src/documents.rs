//! The formats that are written once, in a bundle's Python. rea runs that same source, in a process for each file.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::json;

use crate::formats::extension;
use crate::{Error, Format, Value, View};

static PACKAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../templates/runtime/rea_documents");
const LOADER: &str = include_str!("../../../templates/runtime/rea_views/embedded.py");
const START: &str = "asked = json.loads(sys.stdin.buffer.readline())\nembedded(asked.pop('sources')).serve(asked)";

/// A row of `formats.json`: how one of these formats is told.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Told {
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

static FORMATS: LazyLock<Vec<Told>> =
    LazyLock::new(|| serde_json::from_str(document_sources()["formats.json"]).expect("formats.json is well formed"));

/// The files of the Python package, by name.
#[doc(hidden)]
pub fn document_sources() -> BTreeMap<&'static str, &'static str> {
    PACKAGE.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?))).collect()
}

/// The packages that bring the reader of a format.
#[doc(hidden)]
pub fn reader_packages(format: Format) -> &'static [String] {
    told_as(format).map_or(&[], |told| &told.packages)
}

pub(crate) fn told_as(format: Format) -> Option<&'static Told> {
    FORMATS.iter().find(|told| told.name == format.name())
}

pub(crate) fn told_by(name: &str, bytes: &[u8]) -> Option<&'static Told> {
    let by_content = FORMATS.iter().find(|told| told.starts.iter().any(|start| bytes.starts_with(start.as_bytes())));
    by_content.or_else(|| FORMATS.iter().find(|told| told.extensions.contains(&extension(name))))
}

pub(crate) fn told_by_entries(archive: &Value) -> Option<&'static Told> {
    let names =
        || archive.get("entries").map_or(&[][..], Value::members).iter().filter_map(|it| it.get("name")?.as_str());
    FORMATS.iter().find(|told| names().any(|name| told.entries.iter().any(|entry| entry == name)))
}

/// A file to be read.
pub(crate) struct Request<'a> {
    /// The module that reads it.
    pub(crate) kind: &'a str,
    pub(crate) name: &'a str,
    pub(crate) command: &'a [String],
    /// What is left of the limit on its size, and that limit.
    pub(crate) room: u64,
    pub(crate) limit: u64,
}

#[derive(Deserialize)]
struct Answer {
    format: Option<Format>,
    #[serde(default)]
    view: Value,
    damaged: Option<String>,
    too_large: Option<bool>,
    unable: Option<String>,
}

impl Request<'_> {
    /// `None` if the file turns out to be of another kind.
    pub(crate) fn read(&self, bytes: &[u8], format: &'static str) -> Result<Option<View>, Error> {
        let Self { kind, name, command, room, limit } = self;
        let asked =
            json!({"sources": document_sources(), "kind": kind, "name": name, "command": command, "room": room});
        let mut python = Command::new("python3");
        python.args(["-I", "-S", "-c", &format!("import json\n{LOADER}\n{START}")]);
        let started = python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let ended = started.and_then(|mut child| {
            // If it ends before it has read all, what it printed says why.
            let _ =
                child.stdin.take().map(|mut input| writeln!(input, "{asked}").and_then(|()| input.write_all(bytes)));
            child.wait_with_output()
        });
        let no_python =
            |why: String| Error::NoReader(format!("reading it takes python3, 3.11 or later, which failed: {why}"));
        let output = ended.map_err(|why| no_python(why.to_string()))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(no_python(said.lines().last().map_or(output.status.to_string(), str::to_owned)));
        }
        match serde_json::from_slice(&output.stdout).map_err(crate::error::malformed(format))? {
            Answer { unable: Some(why), .. } => Err(Error::NoReader(why)),
            Answer { damaged: Some(reason), .. } => Err(Error::Malformed { format, reason }),
            Answer { too_large: Some(_), .. } => Err(Error::Limit { name: "view-bytes", limit: *limit }),
            Answer { format, view, .. } => Ok(format.map(|format| View { format, value: view })),
        }
    }
}
