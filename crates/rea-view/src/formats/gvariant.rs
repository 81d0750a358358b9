//! Serialised GVariant values as text, spelled as GLib spells them.

use rea_core::Error;

use crate::error::malformed;
use crate::reader::Reader;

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

struct Type<'a> {
    signature: &'a str,
    code: u8,
    members: Vec<Type<'a>>,
    align: usize,
    size: Option<usize>,
}

impl<'a> Type<'a> {
    /// The type at the start of `text`.
    fn parse(text: &'a str, depth: usize) -> Option<Self> {
        let code = *text.as_bytes().first().filter(|_| depth < DEEPEST)?;
        let (mut members, mut length) = (Vec::new(), 1);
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
                while !text[length..].starts_with(if code == b'(' { ')' } else { '}' }) {
                    members.push(Self::parse(&text[length..], depth + 1)?);
                    length += members.last()?.signature.len();
                }
                length += 1;
                let align = members.iter().map(|member| member.align).max().unwrap_or(1);
                let end = members.iter().try_fold(0_usize, |end, it| Some(end.next_multiple_of(it.align) + it.size?));
                (align, end.map(|end| end.next_multiple_of(align).max(1)))
            }
            _ => return None,
        };
        (code != b'{' || members.len() == 2).then(|| Self { signature: &text[..length], code, members, align, size })
    }

    /// The bytes of each item of an array, or each member of a tuple.
    fn split<'b>(&self, bytes: &'b [u8]) -> Option<Vec<&'b [u8]>> {
        let width = [1, 2, 4].into_iter().find(|width| (bytes.len() as u64) < 1 << (8 * width))?;
        let offset = |at: usize| Some(bytes.get(at..at + width)?.iter().rfold(0, |sum, b| sum << 8 | usize::from(*b)));
        let (mut parts, mut end) = (Vec::new(), 0_usize);
        if self.code == b'a' {
            let item = &self.members[0];
            if let Some(size) = item.size.or(bytes.is_empty().then_some(1)) {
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

    /// `typed` asks for the annotations without which the text would be read back as another type.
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
            b'a' => {
                let item = &self.members[0];
                let (open, close) = if item.code == b'{' { ('{', '}') } else { ('[', ']') };
                if item.code == b'y' && bytes.iter().position(|byte| *byte == 0).is_some_and(|at| at + 1 == bytes.len())
                {
                    return Some(byte_string(&bytes[..bytes.len() - 1]));
                }
                let print = |(at, part): (usize, &[u8])| match item.code {
                    b'{' => Some(item.print_members(part, typed && at == 0, depth + 1)?.join(": ")),
                    _ => item.print(part, typed && at == 0, depth + 1),
                };
                let items = self.split(bytes)?.into_iter().enumerate().map(print).collect::<Option<Vec<_>>>()?;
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

    fn print_members(&self, bytes: &[u8], typed: bool, depth: usize) -> Option<Vec<String>> {
        self.members.iter().zip(self.split(bytes)?).map(|(member, part)| member.print(part, typed, depth + 1)).collect()
    }
}

/// The text of a serialised variant: a value, a zero byte, and the value's type.
pub(super) fn print(reader: &mut Reader<'_>, variant: &[u8]) -> Result<String, Error> {
    reader.spend(variant.len() as u64)?;
    unbox(variant, 0).ok_or("a value is damaged").map_err(malformed("dconf"))
}

fn unbox(bytes: &[u8], depth: usize) -> Option<String> {
    let split = bytes.iter().rposition(|byte| *byte == 0)?;
    let signature = std::str::from_utf8(&bytes[split + 1..]).ok()?;
    Type::parse(signature, 0).filter(|kind| kind.signature == signature)?.print(&bytes[..split], true, depth)
}

/// C's `%.17g`, with `.0` after what would look like an integer.
fn double(number: f64) -> String {
    let scientific = format!("{number:.16e}");
    let Some((digits, exponent)) = scientific.split_once('e').and_then(|(d, e)| Some((d, e.parse::<i32>().ok()?)))
    else {
        return scientific.to_lowercase();
    };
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
