//! Comparing what a check expects with what a view holds.

use std::io::Write;

use rea_view::{Value, image_distance, numeral, same_text};

/// Eighty bits: beyond chance, and short enough to read past.
const DIGEST_DIGITS: usize = 20;
/// How much of a value a message shows.
const MOST_LETTERS: usize = 160;

/// What stands for `value` in an `unchanged` check's `expect`.
pub fn digest(value: &Value) -> Value {
    short_digest(&value.sha256())
}

pub(crate) fn short_digest(sha256: &str) -> Value {
    format!("sha256:{}", &sha256[..DIGEST_DIGITS.min(sha256.len())]).into()
}

/// `value` with every list of records in one fixed order.
pub fn sorted(value: &Value) -> Value {
    match value {
        Value::Map(fields) => Value::map(fields.iter().map(|(key, field)| (key.clone(), sorted(field)))),
        Value::List(members) => {
            let mut members: Vec<_> = members.iter().map(sorted).collect();
            if !members.iter().any(Value::is_scalar) {
                members.sort_by_cached_key(Value::canonical);
            }
            members.into_iter().collect()
        }
        _ => value.clone(),
    }
}

/// A value in a few words, for a message.
pub fn brief(value: &Value) -> String {
    fn texts<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
        let is_id = |text: &str| text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        found.extend(value.as_str().filter(|text| !is_id(text)));
        for child in value.children() {
            if found.len() < 40 {
                texts(child, found);
            }
        }
    }
    let text = match value.tag() {
        Some(tag) => {
            let attributes: String = value.attributes().iter().map(|(key, value)| format!(" {key}={value}")).collect();
            let mut inside = Vec::new();
            texts(value, &mut inside);
            format!("<{tag}{attributes}> {}", inside.join(" ").replace(['\n', '\r'], " ")).trim_end().to_owned()
        }
        None => {
            // Writing fails once this is full, which spares spelling out the rest of a large value.
            let mut start = [0; 4 * (MOST_LETTERS + 2)];
            let mut room = &mut start[..];
            let _ = write!(room, "{value}");
            let unused = room.len();
            String::from_utf8_lossy(&start[..start.len() - unused]).into_owned()
        }
    };
    text.char_indices().nth(MOST_LETTERS).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// How loosely to compare.
#[derive(Clone, Copy, Default)]
pub(crate) struct Comparison {
    pub(crate) tolerance: Option<f64>,
    pub(crate) partial: bool,
    pub(crate) digests: bool,
}

/// The first place where two values part.
pub(crate) struct Mismatch {
    /// The steps down to it, innermost first.
    path: Vec<String>,
    what: String,
}

impl Mismatch {
    fn here(what: String) -> Option<Self> {
        Some(Self { path: Vec::new(), what })
    }

    fn under(mut self, step: impl ToString) -> Self {
        self.path.push(step.to_string());
        self
    }

    pub(crate) fn describe(mut self) -> String {
        self.path.reverse();
        if self.path.is_empty() { self.what } else { format!("at {}: {}", self.path.join("/"), self.what) }
    }
}

impl Comparison {
    pub(crate) fn differs(self, expected: &Value, found: &Value) -> Option<Mismatch> {
        match (expected, found) {
            (Value::Text(text), _) if self.digests && text.starts_with("sha256:") && expected != found => {
                let what = if found.as_str().is_some_and(|it| it.starts_with("sha256:")) {
                    "other content".into()
                } else {
                    brief(found)
                };
                (digest(found) != *expected).then(|| Mismatch { path: Vec::new(), what: format!("a change: {what}") })
            }
            (Value::Map(_), Value::Map(_)) => match self.tolerance.zip(image_distance(expected, found)) {
                Some((tolerance, distance)) if f64::from(distance) <= tolerance => None,
                Some((_, distance)) => Mismatch::here(format!("an image that is {distance} levels off")),
                None => self.maps_differ(expected, found),
            },
            (Value::List(wanted), Value::List(members)) => {
                let first = wanted.iter().zip(members.iter()).enumerate().find_map(|(at, (wanted, member))| {
                    let name = member.get("name").filter(|_| member.tag().is_none()).map(Value::plain);
                    Some(self.differs(wanted, member)?.under(name.unwrap_or(at.to_string())))
                });
                if wanted.len() == members.len() {
                    return first;
                }
                let first = first
                    .map(Mismatch::describe)
                    .or_else(|| Some(format!("also {}", brief(members.get(wanted.len())?))));
                let first = first.map(|first| format!("; {first}")).unwrap_or_default();
                Mismatch::here(format!("{} members, not {}{first}", members.len(), wanted.len()))
            }
            _ if self.scalars_agree(expected, found) => None,
            _ if expected.is_scalar() && expected.plain() == found.plain() => {
                let kind = |value: &Value| if value.as_str().is_some() { "text, in quotes" } else { "not text" };
                Mismatch::here(format!("{found} ({}), not {expected} ({})", kind(found), kind(expected)))
            }
            _ => Mismatch::here(format!("{}, not {}", brief(found), brief(expected))),
        }
    }

    fn maps_differ(self, expected: &Value, found: &Value) -> Option<Mismatch> {
        let fields = found.index();
        let wrong = expected.fields().iter().find_map(|(key, wanted)| {
            let missing = || Mismatch::here("no value".into());
            Some(fields.get(&**key).map_or_else(missing, |field| self.differs(wanted, field))?.under(key))
        });
        if wrong.is_some() || self.partial || fields.len() == expected.fields().len() {
            return wrong;
        }
        let wanted = expected.index();
        let (key, extra) = found.fields().iter().find(|(key, _)| !wanted.contains_key(&**key))?;
        Some(Mismatch::here(format!("something new: {}", brief(extra)))?.under(key))
    }

    fn scalars_agree(self, expected: &Value, found: &Value) -> bool {
        let number = |value: &Value| value.as_f64().or_else(|| numeral(value.as_str()?));
        if let (Some(tolerance), Some(a), Some(b)) = (self.tolerance, number(expected), number(found)) {
            // The last term forgives the rounding of the subtraction itself.
            return (a - b).abs() <= tolerance + 1e-15 * a.abs().max(b.abs());
        }
        expected.as_str().zip(found.as_str()).map_or(expected == found, |(a, b)| same_text(a, b))
    }
}
