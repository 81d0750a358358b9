//! Points on the screen.

use rea_evidence::Point;

/// Whether clicks at two points are close enough to count as one double click.
pub fn is_near(a: Point, b: Point) -> bool {
    a[0].abs_diff(b[0]) <= 4 && a[1].abs_diff(b[1]) <= 4
}
