//! Which of the files in a bundle's folder rea wrote, and whether they are still as it wrote them.

use std::collections::BTreeMap;

use rea_evidence::sha256_hex;
use serde_json::Value;

use crate::layout::{FACTS, Files, README};

/// The files that rea wrote in a bundle, by path, each with the [`digest`] that it had then.
pub type FileDigests = BTreeMap<String, String>;

/// A digest that matches any contents. It marks a file whose edits are carried into its replacement, so need no copy.
pub const ANY: &str = "any";
/// A digest that matches no contents. It marks a file whose real digest was never noted.
pub const UNKNOWN: &str = "unknown";

/// The lines around the README's results section, which rea rewrites. Quoted text can never contain them.
const MARKS: [&str; 2] = ["<!-- results -->\n", "<!-- end of results -->\n"];

/// The SHA-256 of a bundle's file, leaving out the README's results section and `rea.json`'s digest of itself.
pub fn digest(path: &str, bytes: &[u8]) -> String {
    match path {
        README => sha256_hex(with_section(&String::from_utf8_lossy(bytes), "").as_bytes()),
        FACTS => {
            let mut facts: Value = serde_json::from_slice(bytes).unwrap_or_default();
            if let Some(files) = facts.get_mut("files").and_then(Value::as_object_mut) {
                files.shift_remove(FACTS);
            }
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

/// Returns `readme` with `section` as its results section. If someone has removed that section, it is added at the end.
pub fn with_section(readme: &str, section: &str) -> String {
    let [open, close] = MARKS;
    let readme = readme.replace("\r\n", "\n");
    let marked = format!("{open}{}\n{close}", section.trim());
    if let Some((before, rest)) = readme.split_once(open)
        && let Some((_, after)) = rest.split_once(close)
    {
        return format!("{before}{marked}{after}");
    }
    format!("{readme}\n{marked}")
}
