//! zip and tar: a list of entries, each with its own view.

use std::io::Cursor;

use rea_core::text::decode_name;
use rea_core::{Error, ErrorKind};
use rea_evidence::sha256_hex;

use crate::Value;
use crate::error::{malformed, past_limit};
use crate::reader::Reader;

fn entry(name: &str, (size, sha256): (usize, String), format: &str, view: Value) -> Value {
    let facts = [("name", name.into()), ("size", size.into()), ("sha256", sha256.into())];
    Value::map(facts.into_iter().chain([("format", format.into()), ("view", view)]))
}

fn empty() -> (usize, String) {
    (0, sha256_hex(b""))
}

/// An entry that is not valid in its own format has the format `malformed` and no view. The archive still has one.
fn file(reader: &mut Reader<'_>, name: &str, bytes: Vec<u8>) -> Result<Value, Error> {
    let facts = (bytes.len(), sha256_hex(&bytes));
    match reader.view(name, bytes, None) {
        Ok(view) => Ok(entry(name, facts, view.format.name(), view.value)),
        Err(error) if error.is(ErrorKind::Malformed) => Ok(entry(name, facts, "malformed", Value::Null)),
        Err(other) => Err(other),
    }
}

fn check_count(reader: &Reader<'_>, count: usize) -> Result<(), Error> {
    if count as u64 > reader.limits.archive_entries {
        return Err(past_limit("archive-entries", reader.limits.archive_entries));
    }
    Ok(())
}

/// The name after a header of `size` bytes at `start`, in which the name's length is at `field`.
fn name_after(zip: &[u8], start: u64, size: usize, field: usize) -> Option<&[u8]> {
    let (header, rest) = zip.get(usize::try_from(start).ok()?..)?.split_at_checked(size)?;
    rest.get(..usize::from(u16::from_le_bytes([header[field], header[field + 1]])))
}

pub(crate) fn zip(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Value, Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(malformed("zip"))?;
    check_count(reader, archive.len())?;
    let entries = (0..archive.len()).map(|at| {
        let member = archive.by_index(at).map_err(malformed("zip"))?;
        let name = name_after(bytes, member.central_header_start(), 46, 28)
            .filter(|listed| name_after(bytes, member.header_start(), 30, 26) == Some(listed))
            .ok_or("an entry has one name in the directory and another in its header");
        let name = decode_name(name.map_err(malformed("zip"))?);
        if name.ends_with('/') {
            return Ok(entry(&name, empty(), "folder", Value::Null));
        }
        let content = reader.unpack("zip", member)?;
        file(reader, &name, content)
    });
    Ok(Value::map([("entries", entries.collect::<Result<_, Error>>()?)]))
}

pub(crate) fn tar(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Value, Error> {
    let mut entries = Vec::new();
    for member in tar::Archive::new(bytes).entries().map_err(malformed("tar"))? {
        let member = member.map_err(malformed("tar"))?;
        let (name, kind) = (decode_name(&member.path_bytes()), member.header().entry_type());
        if kind.is_pax_global_extensions() {
            continue;
        }
        check_count(reader, entries.len() + 1)?;
        entries.push(if kind.is_dir() {
            entry(&format!("{}/", name.trim_end_matches('/')), empty(), "folder", Value::Null)
        } else if kind.is_symlink() || kind.is_hard_link() {
            let target = decode_name(&member.link_name_bytes().unwrap_or_default());
            entry(&name, empty(), "link", Value::map([("target", target.into())]))
        } else {
            let size = member.size();
            let content = reader.unpack("tar", member)?;
            if (content.len() as u64) < size {
                return Err(malformed("tar")("it ends in the middle of an entry"));
            }
            file(reader, &name, content)?
        });
    }
    Ok(Value::map([("entries", entries.into_iter().collect())]))
}
