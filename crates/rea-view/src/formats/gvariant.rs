//! Serialised GVariant values as text, spelled as GLib spells them.

use rea_core::Error;

use crate::budget::Budget;
use crate::error::malformed;

/// GLib's own bound on nesting.
const DEEPEST: usize = 128;

/// Control characters, format characters and non-characters, which GLib writes as escapes.
const UNPRINTABLE: &[(u32, u32)] = &[
    (0x0, 0x1f),
    (0x7f, 0x9f),
    (0xad, 0xad),
    (0x600, 0x605),
    (0x61c, 0x61c),
    (0x6dd, 0x6dd),
    (0x70f, 0x70f),
    (0x890, 0x891),
    (0x8e2, 0x8e2),
    (0x180e, 0x180e),
    (0x200b, 0x200f),
    (0x202a, 0x202e),
    (0x2060, 0x206f),
    (0xfdd0, 0xfdef),
    (0xfeff, 0xfeff),
    (0xfff0, 0xfffb),
    (0xfffe, 0xffff),
    (0x110bd, 0x110bd),
    (0x110cd, 0x110cd),
    (0x13430, 0x1343f),
    (0x1bca0, 0x1bca3),
    (0x1d173, 0x1d17a),
    (0xe0000, 0xe00ff),
];

struct VariantType<'a> {
    signature: &'a str,
    /// The first byte of the signature.
    code: u8,
    members: Vec<VariantType<'a>>,
    align: usize,
    /// The size in bytes, if every value of the type has the same size.
    size: Option<usize>,
}

impl<'a> VariantType<'a> {
    /// Parses the type signature at the start of `text`.
    fn parse(text: &'a str, depth: usize) -> Option<Self> {
        if depth >= DEEPEST {
            return None;
        }
        let code = *text.as_bytes().first()?;
        let mut members = Vec::new();
        let mut length = 1;
        let (align, size) = match code {
            b'b' | b'y' => (1, Some(1)),
            b'n' | b'q' => (2, Some(2)),
            b'i' | b'u' | b'h' => (4, Some(4)),
            b'x' | b't' | b'd' => (8, Some(8)),
            b's' | b'o' | b'g' => (1, None),
            b'v' => (8, None),
            b'a' | b'm' => {
                members.push(Self::parse(&text[1..], depth + 1)?);
                length += members[0].signature.len();
                (members[0].align, None)
            }
            b'(' | b'{' => {
                let close = if code == b'(' { ')' } else { '}' };
                while !text[length..].starts_with(close) {
                    members.push(Self::parse(&text[length..], depth + 1)?);
                    length += members.last()?.signature.len();
                }
                length += 1;
                let align = members.iter().map(|member| member.align).max().unwrap_or(1);
                let end = members
                    .iter()
                    .try_fold(0_usize, |end, member| Some(end.next_multiple_of(member.align) + member.size?));
                (align, end.map(|end| end.next_multiple_of(align).max(1)))
            }
            _ => return None,
        };
        if code == b'{' && members.len() != 2 {
            return None;
        }
        Some(Self { signature: &text[..length], code, members, align, size })
    }

    /// The bytes of each item of an array, or each member of a tuple.
    fn split<'b>(&self, bytes: &'b [u8]) -> Option<Vec<&'b [u8]>> {
        let width = [1, 2, 4].into_iter().find(|width| (bytes.len() as u64) < 1 << (8 * width))?;
        let offset = |at: usize| Some(bytes.get(at..at + width)?.iter().rfold(0, |sum, b| sum << 8 | usize::from(*b)));
        let mut parts = Vec::new();
        let mut end = 0_usize;
        if self.code == b'a' {
            let item = &self.members[0];
            if bytes.is_empty() {
                return Some(parts);
            }
            if let Some(size) = item.size {
                return bytes.len().is_multiple_of(size).then(|| bytes.chunks(size).collect());
            }
            for at in (offset(bytes.len() - width)?..bytes.len()).step_by(width) {
                parts.push(bytes.get(end.next_multiple_of(item.align)..offset(at)?)?);
                end = offset(at)?;
            }
            return Some(parts);
        }
        let mut frame = bytes.len();
        for (at, member) in self.members.iter().enumerate() {
            let start = end.next_multiple_of(member.align);
            end = match member.size {
                Some(size) => start + size,
                None if at + 1 == self.members.len() => frame,
                None => {
                    frame = frame.checked_sub(width)?;
                    offset(frame)?
                }
            };
            parts.push(bytes.get(start..end)?);
        }
        Some(parts)
    }

    /// Returns a value as text. With `typed`, adds the type annotations that are needed to read the text back.
    fn print(&self, bytes: &[u8], typed: bool, depth: usize) -> Option<String> {
        if depth >= DEEPEST || self.size.is_some_and(|size| size != bytes.len()) {
            return None;
        }
        let note = |name: &str, text: String| if typed { format!("{name} {text}") } else { text };
        let annotated = |text: &str| note(&format!("@{}", self.signature), text.to_owned());
        let unsigned = || bytes.iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte));
        let signed = || (unsigned() as i64) << (64 - 8 * bytes.len()) >> (64 - 8 * bytes.len());
        let string = || Some(quote(std::str::from_utf8(bytes.strip_suffix(&[0])?).ok()?));
        Some(match self.code {
            b'b' => (bytes[0] != 0).to_string(),
            b'y' => note("byte", format!("0x{:02x}", bytes[0])),
            b'n' => note("int16", signed().to_string()),
            b'q' => note("uint16", unsigned().to_string()),
            b'i' => signed().to_string(),
            b'u' => note("uint32", unsigned().to_string()),
            b'h' => note("handle", signed().to_string()),
            b'x' => note("int64", signed().to_string()),
            b't' => note("uint64", unsigned().to_string()),
            b'd' => double(f64::from_bits(unsigned())),
            b's' => string()?,
            b'o' => note("objectpath", string()?),
            b'g' => note("signature", string()?),
            b'v' => format!("<{}>", unbox(bytes, depth + 1)?),
            b'm' if bytes.is_empty() => annotated("nothing"),
            b'm' => {
                let inner = &self.members[0];
                let text = inner.print(&bytes[..bytes.len() - usize::from(inner.size.is_none())], false, depth + 1)?;
                annotated(&if text.ends_with("nothing") { format!("just {text}") } else { text })
            }
            b'a' if self.signature == "ay" && is_c_string(bytes) => byte_string(&bytes[..bytes.len() - 1]),
            b'a' => {
                let items = self.print_items(bytes, typed, depth)?;
                let (open, close) = if self.members[0].code == b'{' { ('{', '}') } else { ('[', ']') };
                let text = format!("{open}{}{close}", items.join(", "));
                if items.is_empty() { annotated(&text) } else { text }
            }
            b'{' => format!("{{{}}}", self.print_members(bytes, typed, depth)?.join(", ")),
            _ => {
                let comma = if self.members.len() == 1 { "," } else { "" };
                format!("({}{comma})", self.print_members(bytes, typed, depth)?.join(", "))
            }
        })
    }

    /// Returns the text of each item of an array. Only the first item needs type annotations.
    fn print_items(&self, bytes: &[u8], typed: bool, depth: usize) -> Option<Vec<String>> {
        let item = &self.members[0];
        let mut texts = Vec::new();
        for (at, part) in self.split(bytes)?.into_iter().enumerate() {
            let typed = typed && at == 0;
            texts.push(match item.code {
                b'{' => item.print_members(part, typed, depth + 1)?.join(": "),
                _ => item.print(part, typed, depth + 1)?,
            });
        }
        Some(texts)
    }

    fn print_members(&self, bytes: &[u8], typed: bool, depth: usize) -> Option<Vec<String>> {
        self.members.iter().zip(self.split(bytes)?).map(|(member, part)| member.print(part, typed, depth + 1)).collect()
    }
}

/// The text of a serialised variant: a value, a zero byte, and the value's type.
pub(super) fn print(budget: &mut Budget, variant: &[u8]) -> Result<String, Error> {
    budget.spend(variant.len() as u64)?;
    unbox(variant, 0).ok_or_else(|| malformed("dconf")("a value is damaged"))
}

/// Whether `bytes` end with a zero byte, and have no other.
fn is_c_string(bytes: &[u8]) -> bool {
    bytes.strip_suffix(&[0]).is_some_and(|text| !text.contains(&0))
}

fn unbox(bytes: &[u8], depth: usize) -> Option<String> {
    let split = bytes.iter().rposition(|byte| *byte == 0)?;
    let signature = std::str::from_utf8(&bytes[split + 1..]).ok()?;
    VariantType::parse(signature, 0).filter(|kind| kind.signature == signature)?.print(&bytes[..split], true, depth)
}

/// Formats a number as C's `%.17g` does, with `.0` after what would look like an integer.
fn double(number: f64) -> String {
    let scientific = format!("{number:.16e}");
    // Infinity and NaN have no exponent.
    let Some((digits, exponent)) = scientific.split_once('e') else { return scientific.to_lowercase() };
    let exponent: i32 = exponent.parse().expect("Rust writes an exponent as an integer");
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    if !(-4..17).contains(&exponent) {
        return format!("{}e{exponent:+03}", trim(digits));
    }
    let plain = trim(&format!("{number:.*}", (16 - exponent) as usize));
    if plain.contains('.') { plain } else { plain + ".0" }
}

fn quote(text: &str) -> String {
    let quote = if text.contains('\'') { '"' } else { '\'' };
    let escape = |letter: char| match u32::from(letter) {
        _ if letter == quote || letter == '\\' => format!("\\{letter}"),
        code @ 7..=13 => format!("\\{}", char::from(b"abtnvfr"[code as usize - 7])),
        code if !UNPRINTABLE.iter().any(|(low, high)| (*low..=*high).contains(&code)) => letter.to_string(),
        code @ ..=0xffff => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    };
    format!("{quote}{}{quote}", text.chars().map(escape).collect::<String>())
}

fn byte_string(bytes: &[u8]) -> String {
    let quote = if bytes.contains(&b'\'') { '"' } else { '\'' };
    let escape = |byte: &u8| match *byte {
        b'"' | b'\\' => format!("\\{}", char::from(*byte)),
        8..=13 => format!("\\{}", char::from(b"btnvfr"[usize::from(*byte) - 8])),
        b' '..=b'~' => char::from(*byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("b{quote}{}{quote}", bytes.iter().map(escape).collect::<String>())
}
