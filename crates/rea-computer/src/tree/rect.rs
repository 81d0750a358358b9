//! A rectangle on the screen.

use rea_evidence::Point;
use serde::{Deserialize, Serialize};

/// A rectangle on the screen, written as `[left, top, width, height]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 4]", into = "[i32; 4]")]
#[allow(missing_docs)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl From<[i32; 4]> for Rect {
    fn from([left, top, width, height]: [i32; 4]) -> Self {
        Self { left, top, width, height }
    }
}

impl From<Rect> for [i32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.left, rect.top, rect.width, rect.height]
    }
}

impl Rect {
    pub(crate) fn right(self) -> i32 {
        self.left + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.top + self.height
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub(crate) fn size(self) -> i64 {
        i64::from(self.width) * i64::from(self.height)
    }

    pub(crate) fn middle(self) -> Point {
        [self.left + self.width / 2, self.top + self.height / 2]
    }

    pub(crate) fn contains(self, [x, y]: Point) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    pub(crate) fn moved(self, [x, y]: Point) -> Self {
        Self { left: self.left + x, top: self.top + y, ..self }
    }

    /// Returns the part that is in both rectangles, if there is any.
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let left = self.left.max(other.left);
        let top = self.top.max(other.top);
        let width = self.right().min(other.right()) - left;
        let height = self.bottom().min(other.bottom()) - top;
        Some(Self { left, top, width, height }).filter(|part| !part.is_empty())
    }

    /// Returns how far the four edges are from those of `other`, in all.
    pub(crate) fn distance(self, other: Self) -> i32 {
        let sides = (self.left - other.left).abs() + (self.right() - other.right()).abs();
        sides + (self.top - other.top).abs() + (self.bottom() - other.bottom()).abs()
    }
}
