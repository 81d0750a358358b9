//! Paths inside a home, held as text whatever their bytes.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use crate::Error;

/// A byte that is not UTF-8 is spelled as this code point plus the byte, at the end of the last private-use plane.
const RAW_BYTE: u32 = 0x10_FF00;

/// Spells a file name as text, reversibly.
pub fn os_to_name(name: &OsStr) -> String {
    let raw = |byte: u8| char::from_u32(RAW_BYTE + u32::from(byte)).expect("below char::MAX");
    let mut text = String::with_capacity(name.len());
    for chunk in name.as_bytes().utf8_chunks() {
        for letter in chunk.valid().chars() {
            if u32::from(letter) >= RAW_BYTE {
                text.extend(letter.to_string().bytes().map(raw));
            } else {
                text.push(letter);
            }
        }
        text.extend(chunk.invalid().iter().copied().map(raw));
    }
    text
}

/// The inverse of [`os_to_name`].
pub fn name_to_os(name: &str) -> OsString {
    let mut bytes = Vec::with_capacity(name.len());
    for letter in name.chars() {
        match u32::from(letter).checked_sub(RAW_BYTE) {
            Some(byte) => bytes.push(byte as u8),
            None => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    OsString::from_vec(bytes)
}

/// Normalises a path that a person wrote, and refuses one that would leave the home.
pub fn relative_path(written: &str) -> Result<String, Error> {
    let path = written.strip_prefix("~/").unwrap_or(written);
    let bytes = name_to_os(path);
    let is_absolute = bytes.as_bytes().starts_with(b"/");
    let parts = bytes.as_bytes().split(|byte| *byte == b'/');
    let parts: Vec<&[u8]> = parts.filter(|part| !matches!(*part, b"" | b".")).collect();
    if is_absolute || parts.is_empty() || parts.iter().any(|part| *part == b".." || part.contains(&0)) {
        return Err(Error::input(format!("`{written}` must be a path inside the home, such as Documents/notes.txt")));
    }
    Ok(os_to_name(OsStr::from_bytes(&parts.join(&b'/'))))
}

/// Normalises a path that a person typed into a file. Refuses a path that leaves the home, or that starts with a
/// variable such as `$HOME`, which no shell will expand.
pub fn typed_path(written: &str) -> Result<String, Error> {
    let (first, rest) = written.split_once('/').unwrap_or_default();
    let name = first.strip_prefix('$').map(|name| name.trim_matches(['{', '}'])).unwrap_or_default();
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_') {
        let meant = if name == "HOME" { rest } else { "Documents/notes.txt" };
        return Err(Error::input(format!(
            "`{written}` starts with the variable {first}, which rea does not expand: paths start in the home, as in {meant}"
        )));
    }
    relative_path(written)
}

/// Whether `path` is `folder` or lies below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether any part of the path starts with a dot. Apps keep their settings and caches in such paths, and not documents.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.'))
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Refuses a name that could not also be a folder, a URL segment and a skill name.
pub fn check_name(what: &str, name: &str) -> Result<(), Error> {
    let word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    if name.len() <= 64 && name.split('-').all(word) {
        return Ok(());
    }
    Err(Error::input(format!(
        "`{name}` cannot name {what}: use up to 64 lower-case letters, digits and single hyphens, as in add-milk"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_survive_as_a_name() {
        for bytes in [&b"plain"[..], b"caf\xe9\n\"", "é\u{10FF2F}".as_bytes(), b"\xff\xfe"] {
            assert_eq!(name_to_os(&os_to_name(OsStr::from_bytes(bytes))).as_bytes(), bytes);
        }
    }

    #[test]
    fn paths_stay_inside_the_home() {
        assert_eq!(relative_path("~/./Documents//a.txt").unwrap(), "Documents/a.txt");
        for bad in ["/etc/passwd", "a/../../b", "", ".", "\u{10FF2F}etc", "\u{10FF2E}\u{10FF2E}/x"] {
            assert!(relative_path(bad).is_err(), "{bad:?}");
        }
    }
}
