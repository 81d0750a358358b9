//! From an XML file's bytes to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use rea_core::{Error, text};

use super::syntax::bad_xml;

/// The encodings that an XML declaration may name. The list is limited to what Python can decode too.
const ENCODINGS: &str = "
utf-8 utf8 utf-16 utf-16le utf-16be iso-8859-1 iso8859-1 latin1 l1 ascii us-ascii windows-1252 cp1252
iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-9 iso-8859-10 iso-8859-13
iso-8859-14 iso-8859-15 iso-8859-16 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256
windows-1257 windows-1258 koi8-r koi8-u macintosh shift_jis euc-jp euc-kr gbk gb2312 gb18030 big5";

/// Decodes XML by its byte-order mark, or else by its declaration, or else as any other text.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let Some(label) = declared_encoding(bytes) else {
        return text::decode(bytes).ok_or_else(|| bad_xml("it is not text"));
    };
    let is_allowed = ENCODINGS.split_whitespace().any(|allowed| allowed.eq_ignore_ascii_case(label));
    let encoding = match Encoding::for_label(label.as_bytes()) {
        Some(encoding) if is_allowed => encoding,
        _ => return Err(bad_xml(format!("the encoding {label} is unknown"))),
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = if encoding.is_ascii_compatible() { encoding } else { UTF_8 };
    encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or_else(|| bad_xml(format!("its bytes are not in {label}, as it declares")))
}

fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
    let (_, after_name) = std::str::from_utf8(declaration).ok()?.split_once("encoding")?;
    after_name.split(['"', '\'']).nth(1)
}
