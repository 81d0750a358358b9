//! Which of the files in a bundle's folder rea wrote, and whether they are still as it wrote them.

use std::collections::BTreeMap;

use rea_evidence::sha256_hex;
use serde_json::Value;

use crate::layout::{FACTS, Files, README};

/// rea's files, each with its [`digest`] as it was written.
pub type FileDigests = BTreeMap<String, String>;

/// Stands for the digest of a file whose edits need no copy, since they are carried over into the next one.
pub const ANY: &str = "any";
/// Stands for a digest that was never noted.
pub const UNKNOWN: &str = "unknown";

/// The README's lines that enclose what is written again. No quoted text can hold them.
const MARKS: [&str; 2] = ["<!-- results -->\n", "<!-- end of results -->\n"];

/// The digest of a file, without the parts that rea itself changes later.
pub fn digest(path: &str, bytes: &[u8]) -> String {
    match path {
        README => sha256_hex(with_section(&String::from_utf8_lossy(bytes), "").as_bytes()),
        FACTS => {
            let mut facts: Value = serde_json::from_slice(bytes).unwrap_or_default();
            facts.get_mut("files").and_then(Value::as_object_mut).and_then(|files| files.shift_remove(FACTS));
            sha256_hex(facts.to_string().as_bytes())
        }
        _ => sha256_hex(bytes),
    }
}

/// The [`digest`] of each file.
pub fn digests(files: &Files) -> FileDigests {
    files.iter().map(|(path, bytes)| (path.clone(), digest(path, bytes))).collect()
}

pub(crate) fn is_as_written(written: &FileDigests, path: &str, bytes: &[u8]) -> bool {
    written.get(path).is_some_and(|noted| noted == ANY || *noted == digest(path, bytes))
}

/// A README with `section` between its marks, which are added at its end if someone has removed them.
pub fn with_section(readme: &str, section: &str) -> String {
    let [open, close] = MARKS;
    let unix = readme.replace("\r\n", "\n");
    let around = unix.split_once(open).and_then(|(before, rest)| Some((before.to_owned(), rest.split_once(close)?.1)));
    let (before, after) = around.unwrap_or_else(|| (format!("{unix}\n"), ""));
    format!("{before}{open}{}\n{close}{after}", section.trim())
}
