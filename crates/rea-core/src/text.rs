//! Text, whatever its encoding and line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The white space of XML, JSON and INI.
pub const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];

/// Detects an encoding from a byte-order mark, or from the zero bytes of UTF-16. Also returns the mark's length in bytes.
pub fn marked(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    if let Some(found) = Encoding::for_bom(bytes) {
        return Some(found);
    }
    if bytes.len() < 4 || !bytes.len().is_multiple_of(2) {
        return None;
    }
    let head = &bytes[..bytes.len().min(256)];
    let zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 4 >= head.len() => Some((UTF_16LE, 0)),
        (even, 0) if even * 4 >= head.len() => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// Decodes UTF-8, UTF-16 or else Windows-1252, which covers Latin-1. `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let text = match (marked(bytes), std::str::from_utf8(bytes)) {
        (Some((encoding, mark)), _) => encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?,
        (None, Ok(text)) => Cow::Borrowed(text),
        (None, Err(_)) if bytes.iter().any(|byte| matches!(byte, 0..=7 | 0x0e..=0x19 | 0x1c..=0x1f)) => return None,
        (None, Err(_)) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    // Extra byte-order marks are dropped. A program that mistakes a mark for text saves it again after a new mark.
    let text = if text.starts_with('\u{feff}') { text.trim_start_matches('\u{feff}').to_owned().into() } else { text };
    if text.contains('\0') { None } else { Some(text) }
}

/// Decodes bytes and splits them into lines, whatever the encoding or line ends. `None` if the bytes are not text.
pub fn lines_of(bytes: &[u8]) -> Option<Vec<String>> {
    Some(lines(&decode(bytes)?).map(str::to_owned).collect())
}

/// Decodes the name of an archive's entry as UTF-8, or else as Windows-1252.
pub fn decode_name(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(name) => name.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into(),
    }
}

/// Splits at LF, CRLF and CR. A final line end does not begin another line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}
