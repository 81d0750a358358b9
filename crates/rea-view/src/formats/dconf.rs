//! dconf's database, a GVDB file, in the spelling of `dconf dump`.

use std::collections::BTreeMap;

use rea_core::{Error, Limits};

use super::gvariant;
use crate::Value;
use crate::budget::Budget;
use crate::error::malformed;

/// The size in bytes of one item in a GVDB hash table.
const ITEM_SIZE: usize = 24;
/// The most items that one key's path may be made of. The bound stops a loop of parents in a damaged file.
const MOST_PATH_PARTS: usize = 256;
const NO_PARENT: usize = u32::MAX as usize;

pub(crate) fn view(budget: &mut Budget, bytes: &[u8]) -> Result<Value, Error> {
    let mut groups: BTreeMap<String, Vec<(String, Value)>> = BTreeMap::new();
    for (path, value) in items(bytes).ok_or_else(|| malformed("dconf")("its table is damaged"))? {
        let text = gvariant::print(budget, value)?;
        let (group, key) = path.rsplit_once('/').unwrap_or(("", &path));
        let group = if group.is_empty() { "/" } else { group.strip_prefix('/').unwrap_or(group) };
        groups.entry(group.to_owned()).or_default().push((key.to_owned(), text.into()));
    }
    let groups = groups.into_iter().map(|(name, keys)| (name, Value::map_of_last(keys)));
    Ok(Value::map([("groups", Value::map(groups))]))
}

/// Each key's full path, and its value as a serialised variant.
fn items(bytes: &[u8]) -> Option<BTreeMap<String, &[u8]>> {
    let word = |from: &[u8], at: usize| Some(u32::from_le_bytes(*from.get(at..)?.first_chunk()?) as usize);
    let table = bytes.strip_prefix(b"GVariant").and(bytes.get(word(bytes, 16)?..word(bytes, 20)?))?;
    let header = 8 + 4 * (word(table, 0)? & ((1 << 27) - 1)) + 4 * word(table, 4)?;
    let items = table.get(header..)?.as_chunks::<ITEM_SIZE>().0;
    let mut values = BTreeMap::new();
    for item in items.iter().filter(|item| item[14] == b'v') {
        let mut parts = Vec::new();
        let mut next = Some(item);
        while let Some(item) = next {
            if parts.len() >= MOST_PATH_PARTS {
                return None;
            }
            let start = word(item, 8)?;
            let length = word(item, 12)? & 0xffff;
            parts.push(bytes.get(start..start + length)?);
            next = match word(item, 4)? {
                NO_PARENT => None,
                parent => Some(items.get(parent)?),
            };
        }
        parts.reverse();
        let path = String::from_utf8(parts.concat()).ok()?;
        values.insert(path, bytes.get(word(item, 16)?..word(item, 20)?)?);
    }
    Some(values)
}

/// The values in a dconf database, by full key path.
pub fn dconf_keys(bytes: &[u8], limits: &Limits) -> Result<BTreeMap<String, String>, Error> {
    let view = view(&mut Budget::new(limits), bytes)?;
    let mut by_path = BTreeMap::new();
    for (group, keys) in view.fields_of("groups") {
        for (key, value) in keys.fields() {
            by_path.insert(format!("/{group}/{key}").replace("///", "/"), value.plain());
        }
    }
    Ok(by_path)
}

/// The key file that `dconf load` and `dconf compile` take, from values by full key path.
pub fn dconf_keyfile(keys: &BTreeMap<String, String>) -> String {
    let mut groups: BTreeMap<&str, String> = BTreeMap::new();
    for (path, value) in keys {
        let path = path.trim_start_matches('/');
        let (group, key) = path.rsplit_once('/').unwrap_or(("/", path));
        groups.entry(group).or_default().push_str(&format!("{key}={value}\n"));
    }
    groups.iter().map(|(group, keys)| format!("[{group}]\n{keys}")).collect::<Vec<_>>().join("\n")
}
