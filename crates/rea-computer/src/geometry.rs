//! The size of the screen, and points on it.

use rea_core::Error;
use rea_evidence::Point;

/// The width and height of every computer's screen, in pixels. A bundle's base has a screen of this size too.
pub const SCREEN: [u16; 2] = [1280, 800];

/// Refuses a point that is not on the screen.
pub fn check_point(point: Point) -> Result<(), Error> {
    let [x, y] = point;
    let [width, height] = SCREEN.map(i32::from);
    if (0..width).contains(&x) && (0..height).contains(&y) {
        return Ok(());
    }
    Err(Error::input(format!("the point {point:?} is off the {width}x{height} screen")))
}

/// Whether clicks at two points are close enough to count as one double click.
pub fn is_near(a: Point, b: Point) -> bool {
    a[0].abs_diff(b[0]) <= 4 && a[1].abs_diff(b[1]) <= 4
}
