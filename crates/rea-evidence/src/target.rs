//! Where a pointer step points: at a pixel, or at what the accessibility tree has under a name.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::pointer::{Direction, Point};

/// What a step points at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// A pixel.
    Point(Point),
    /// Something that is looked up in the accessibility tree.
    Named(Target),
}

impl Place {
    /// Returns the pixel. A named target has none until it has been found.
    pub fn point(&self) -> Option<Point> {
        match self {
            Self::Point(point) => Some(*point),
            Self::Named(target) => target.at,
        }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

// An untagged enum would hide which field of a target is wrong.
impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlaceVisitor)
    }
}

struct PlaceVisitor;

impl<'de> Visitor<'de> for PlaceVisitor {
    type Value = Place;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a point such as [120, 260], or a target such as {{text: Save, role: push button}}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Place, A::Error> {
        let numbers = Vec::<i32>::deserialize(SeqAccessDeserializer::new(numbers))?;
        let point = Point::try_from(numbers).map_err(|numbers| de::Error::invalid_length(numbers.len(), &self))?;
        Ok(Place::Point(point))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Place, A::Error> {
        let target = Target::deserialize(MapAccessDeserializer::new(fields))?;
        if target.text.is_none() && target.role.is_none() {
            return Err(de::Error::custom("a target is named by `text`, by `role` or by both"));
        }
        if target.text.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err(de::Error::custom("a target's `text` is empty"));
        }
        if target.nth == Some(0) {
            return Err(de::Error::custom("`nth` counts from 1"));
        }
        Ok(Place::Named(target))
    }
}

/// Something on the screen, as the accessibility tree names it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// The target's name or content, or some whole words of a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The target's AT-SPI role, such as `table cell`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    /// Which of several matches is meant, counted from 1 in the tree's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<usize>,
    /// How far from the target's middle to point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<Point>,
    /// The pixel that a recording found for the target. It serves where the app has no tree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// The turns of the wheel that brought the target to `at`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scrolled: Vec<Scrolled>,
}

impl Target {
    /// Returns the target without what a recording found out about it.
    pub fn unplaced(&self) -> Self {
        Self { at: None, scrolled: Vec::new(), ..self.clone() }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.role, &self.text) {
            (Some(role), Some(text)) => write!(out, "{role} {text:?}"),
            (Some(role), None) => write!(out, "{role}"),
            (None, text) => write!(out, "{:?}", text.as_deref().unwrap_or_default()),
        }
    }
}

/// A turn of the wheel on the way to a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Scrolled {
    pub at: Point,
    pub direction: Direction,
    pub amount: u32,
}

/// What was under a step's pixel when it was recorded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// Its name or, in a text, the start of the line.
    pub text: String,
    /// Its AT-SPI role.
    pub role: String,
}

impl Hit {
    /// Returns the target that names what was hit.
    pub fn target(&self) -> Target {
        Target { text: Some(self.text.clone()), role: Some(self.role.clone()), ..Target::default() }
    }
}
