//! zip and tar: a list of entries, each with its own view.

use std::io::Cursor;

use rea_core::text::decode_name;
use rea_core::{Error, ErrorKind};
use rea_evidence::sha256_hex;

use crate::budget::Budget;
use crate::error::malformed;
use crate::{Value, View};

/// Returns the view of a zip archive. `view_entry` reads each file in it, given the file's name and bytes.
pub(crate) fn zip(
    budget: &mut Budget,
    bytes: &[u8],
    mut view_entry: impl FnMut(&mut Budget, &str, Vec<u8>) -> Result<View, Error>,
) -> Result<Value, Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(malformed("zip"))?;
    budget.check_entry_count(archive.len())?;
    let mut entries = Vec::new();
    for at in 0..archive.len() {
        let member = archive.by_index(at).map_err(malformed("zip"))?;
        let in_directory = name_after_header(bytes, member.central_header_start(), 46, 28);
        let in_header = name_after_header(bytes, member.header_start(), 30, 26);
        let name = match in_directory {
            Some(name) if in_directory == in_header => decode_name(name),
            _ => return Err(malformed("zip")("an entry has one name in the directory and another in its header")),
        };
        if name.ends_with('/') {
            entries.push(entry_without_content(&name, "folder", Value::Null));
        } else {
            let content = budget.unpack("zip", member)?;
            entries.push(file_entry(&name, content, |content| view_entry(budget, &name, content))?);
        }
    }
    Ok(Value::map([("entries", Value::from_iter(entries))]))
}

/// Returns the file name that follows the zip header at `start`. The name's length is `length_at` bytes into the header.
fn name_after_header(zip: &[u8], start: u64, header_size: usize, length_at: usize) -> Option<&[u8]> {
    let (header, rest) = zip.get(usize::try_from(start).ok()?..)?.split_at_checked(header_size)?;
    let length = u16::from_le_bytes([header[length_at], header[length_at + 1]]);
    rest.get(..usize::from(length))
}

/// Returns the view of a tar archive. `view_entry` reads each file in it, given the file's name and bytes.
pub(crate) fn tar(
    budget: &mut Budget,
    bytes: &[u8],
    mut view_entry: impl FnMut(&mut Budget, &str, Vec<u8>) -> Result<View, Error>,
) -> Result<Value, Error> {
    let mut entries = Vec::new();
    for member in tar::Archive::new(bytes).entries().map_err(malformed("tar"))? {
        let member = member.map_err(malformed("tar"))?;
        let name = decode_name(&member.path_bytes());
        let kind = member.header().entry_type();
        if kind.is_pax_global_extensions() {
            continue;
        }
        budget.check_entry_count(entries.len() + 1)?;
        if kind.is_dir() {
            let name = format!("{}/", name.trim_end_matches('/'));
            entries.push(entry_without_content(&name, "folder", Value::Null));
        } else if kind.is_symlink() || kind.is_hard_link() {
            let target = decode_name(&member.link_name_bytes().unwrap_or_default());
            entries.push(entry_without_content(&name, "link", Value::map([("target", target.into())])));
        } else {
            let size = member.size();
            let content = budget.unpack("tar", member)?;
            if (content.len() as u64) < size {
                return Err(malformed("tar")("it ends in the middle of an entry"));
            }
            entries.push(file_entry(&name, content, |content| view_entry(budget, &name, content))?);
        }
    }
    Ok(Value::map([("entries", Value::from_iter(entries))]))
}

/// Describes a file in an archive. A damaged file gets the format `malformed` and no view, and the archive is still read.
fn file_entry(name: &str, content: Vec<u8>, read: impl FnOnce(Vec<u8>) -> Result<View, Error>) -> Result<Value, Error> {
    let size = content.len();
    let sha256 = sha256_hex(&content);
    match read(content) {
        Ok(view) => Ok(entry(name, size, sha256, view.format.name(), view.value)),
        Err(error) if error.is(ErrorKind::Malformed) => Ok(entry(name, size, sha256, "malformed", Value::Null)),
        Err(error) => Err(error),
    }
}

fn entry_without_content(name: &str, format: &str, view: Value) -> Value {
    entry(name, 0, sha256_hex(b""), format, view)
}

fn entry(name: &str, size: usize, sha256: String, format: &str, view: Value) -> Value {
    Value::map([
        ("name", name.into()),
        ("size", size.into()),
        ("sha256", sha256.into()),
        ("format", format.into()),
        ("view", view),
    ])
}
