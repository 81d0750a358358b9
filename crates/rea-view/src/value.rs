//! The JSON-like value that every view is made of.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::sync::Arc;

use rea_evidence::Digester;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

/// A JSON value, compact and cheap to clone. A number with no fraction is always an `Int`.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    List(Arc<[Value]>),
    /// Keys are unique and in the file's order.
    Map(Arc<[(Arc<str>, Value)]>),
}

impl Value {
    /// Builds a map. The caller must make sure that no key is repeated.
    pub fn map<K: Into<Arc<str>>>(fields: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Map(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// Builds a map in which a repeated key keeps its first position and its last value.
    pub(crate) fn map_of_last<K: Into<Arc<str>>>(fields: impl IntoIterator<Item = (K, Value)>) -> Self {
        let mut places = HashMap::new();
        let mut kept: Vec<(Arc<str>, Value)> = Vec::new();
        for (key, value) in fields {
            let key = key.into();
            let place = *places.entry(key.clone()).or_insert(kept.len());
            if place == kept.len() {
                kept.push((key, value));
            } else {
                kept[place].1 = value;
            }
        }
        Self::Map(kept.into())
    }

    /// A map's value for `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.fields().iter().find(|(name, _)| &**name == key).map(|(_, value)| value)
    }

    /// A map's fields; none for anything else.
    pub fn fields(&self) -> &[(Arc<str>, Value)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    /// A map's fields by key, for many look-ups.
    pub fn index(&self) -> HashMap<&str, &Value> {
        self.fields().iter().map(|(key, value)| (&**key, value)).collect()
    }

    /// A list's members; none for anything else.
    pub fn members(&self) -> &[Value] {
        if let Self::List(members) = self { members } else { &[] }
    }

    /// The members of the list under `key`; none if there is no such list.
    pub fn members_of(&self, key: &str) -> &[Value] {
        self.get(key).map_or(&[], Self::members)
    }

    /// The fields of the map under `key`; none if there is no such map.
    pub fn fields_of(&self, key: &str) -> &[(Arc<str>, Value)] {
        self.get(key).map_or(&[], Self::fields)
    }

    /// A list's members or a map's values; none for a scalar.
    pub fn inner_values(&self) -> impl Iterator<Item = &Value> {
        self.members().iter().chain(self.fields().iter().map(|(_, value)| value))
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Whether this is neither a list nor a map.
    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Map(_))
    }

    /// The name, if this is an XML element.
    pub fn tag(&self) -> Option<&str> {
        match self.fields() {
            [(name, Self::Text(tag)), (attributes, Self::Map(_)), (children, Self::List(_)), ..]
                if (&**name, &**attributes, &**children) == ("name", "attributes", "children") =>
            {
                Some(tag)
            }
            _ => None,
        }
    }

    /// An element's children, text included; none for anything else.
    pub fn children(&self) -> &[Value] {
        if self.tag().is_some() { self.fields()[2].1.members() } else { &[] }
    }

    /// An element's attributes; none for anything else.
    pub fn attributes(&self) -> &[(Arc<str>, Value)] {
        if self.tag().is_some() { self.fields()[1].1.fields() } else { &[] }
    }

    /// A string, all the text inside an element, or the texts of a list with a line break between them.
    pub fn text(&self) -> Option<String> {
        fn gather(value: &Value, text: &mut String) {
            text.push_str(value.as_str().unwrap_or_default());
            for child in value.children() {
                gather(child, text);
            }
        }
        match self {
            Self::List(members) => Some(members.iter().map(Self::text).collect::<Option<Vec<_>>>()?.join("\n")),
            _ if self.as_str().is_some() || self.tag().is_some() => {
                let mut text = String::new();
                gather(self, &mut text);
                Some(text)
            }
            _ => None,
        }
    }

    /// Returns a string without quotes, and any other value as JSON. Selectors spell values this way.
    pub fn plain(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }

    /// The SHA-256 of the JSON with sorted keys and no spaces, spelled as Python's `json.dumps` spells it.
    pub fn sha256(&self) -> String {
        let mut out = Digester::default();
        self.write_json(&mut out, true).expect("hashing cannot fail");
        out.finish()
    }

    fn write_json(&self, out: &mut impl Write, sorted: bool) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) => write_float(out, *number),
            Self::Text(text) => write_string(out, text),
            Self::List(members) => {
                out.write_char('[')?;
                for (at, member) in members.iter().enumerate() {
                    out.write_str(if at == 0 { "" } else { "," })?;
                    member.write_json(out, sorted)?;
                }
                out.write_char(']')
            }
            // Nearly all of a large view is elements, whose keys need neither sorting nor escaping.
            Self::Map(fields) if sorted && fields.len() == 3 && self.tag().is_some() => {
                for (start, at) in [("{\"attributes\":", 1), (",\"children\":", 2), (",\"name\":", 0)] {
                    out.write_str(start)?;
                    fields[at].1.write_json(out, sorted)?;
                }
                out.write_char('}')
            }
            Self::Map(fields) if !sorted || fields.is_sorted_by_key(|(key, _)| key) => {
                write_fields(out, fields.iter(), sorted)
            }
            Self::Map(fields) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(key, _)| key);
                write_fields(out, fields.into_iter(), sorted)
            }
        }
    }
}

fn write_fields<'a>(
    out: &mut impl Write,
    fields: impl Iterator<Item = &'a (Arc<str>, Value)>,
    sorted: bool,
) -> fmt::Result {
    out.write_char('{')?;
    for (at, (key, value)) in fields.enumerate() {
        out.write_str(if at == 0 { "" } else { "," })?;
        write_string(out, key)?;
        out.write_char(':')?;
        value.write_json(out, sorted)?;
    }
    out.write_char('}')
}

fn write_string(out: &mut impl Write, text: &str) -> fmt::Result {
    // A fold with no early exit is vectorised, and nearly every string needs no escapes.
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (byte >= b' ') & (byte != b'"') & (byte != b'\\'));
    if is_plain {
        out.write_str("\"")?;
        out.write_str(text)?;
        return out.write_str("\"");
    }
    out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

fn write_float(out: &mut impl Write, number: f64) -> fmt::Result {
    let shortest = format!("{number:?}");
    match shortest.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) => write!(out, "{digits}e{exponent:+03}"),
        None => out.write_str(&shortest),
    }
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_json(out, false)
    }
}

/// Maps are equal whatever the order of their keys.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) if a.len() == b.len() => {
                if Arc::ptr_eq(a, b) {
                    return true;
                }
                let has_same_key_order = a.iter().zip(b.iter()).all(|((a, _), (b, _))| a == b);
                if has_same_key_order {
                    return a.iter().zip(b.iter()).all(|((_, a), (_, b))| a == b);
                }
                let index = other.index();
                a.iter().all(|(key, value)| index.get(&**key) == Some(&value))
            }
            _ => false,
        }
    }
}

impl From<f64> for Value {
    /// JSON has no infinities, so they become the strings `inf`, `-inf` and `nan`.
    fn from(number: f64) -> Self {
        if !number.is_finite() {
            number.to_string().to_lowercase().into()
        } else if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Int(number as i64)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self::List(members.into_iter().map(Into::into).collect())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Int(number) => out.serialize_i64(*number),
            Self::Float(number) => out.serialize_f64(*number),
            Self::Text(text) => out.serialize_str(text),
            Self::List(members) => out.collect_seq(members.iter()),
            Self::Map(fields) => out.collect_map(fields.iter().map(|(key, value)| (&**key, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or_else(|_| (number as f64).into(), Value::Int))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| input.next_element::<Value>().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let fields = std::iter::from_fn(|| input.next_entry::<String, Value>().transpose());
        Ok(Value::map_of_last(fields.collect::<Result<Vec<_>, _>>()?))
    }
}
