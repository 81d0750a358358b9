//! Telling a blinking caret, which never stops, from drawing that shows an app at work.

use std::time::{Duration, Instant};

use rea_core::Error;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, Rectangle};

use crate::display::Display;
use crate::error::display_failed;

/// The most pixels that a text caret has on its short side. The caret may be upright or lying.
const CARET_THICKNESS: usize = 4;
/// The most pixels that a text caret has on its long side.
const CARET_LENGTH: usize = 40;
/// The shortest time between two blinks of a caret. Anything that redraws faster is not a caret.
const SHORTEST_BLINK: Duration = Duration::from_millis(150);
const PIXEL_BYTES: usize = 4;

/// A redrawn area of the screen that was larger than a caret.
struct Drawing {
    area: Rectangle,
    time: Instant,
    /// The area's pixels. They are fetched only if the drawing before this one covered the same area.
    pixels: Option<Vec<u8>>,
}

/// Recognises the blinks of a caret, by comparing each drawing with the one before.
#[derive(Default)]
pub(crate) struct Blinks {
    last: Option<Drawing>,
}

impl Blinks {
    /// Whether a drawing in `area` changed no more than a caret. Some toolkits redraw a whole field for each blink.
    pub(crate) fn is_blink(&mut self, display: &Display, area: Rectangle) -> Result<bool, Error> {
        let Rectangle { x, y, width, height } = area;
        if is_caret_sized(width.into(), height.into()) {
            return Ok(true);
        }
        let is_same_area = |other: &Rectangle| (other.x, other.y, other.width, other.height) == (x, y, width, height);
        let repeated =
            self.last.take().filter(|last| is_same_area(&last.area) && last.time.elapsed() >= SHORTEST_BLINK);
        let Some(last) = repeated else {
            self.last = Some(Drawing { area, time: Instant::now(), pixels: None });
            return Ok(false);
        };
        let request = display.x.get_image(ImageFormat::Z_PIXMAP, display.root, x, y, width, height, !0);
        let pixels = request.map_err(display_failed)?.reply().ok().map(|image| image.data);
        let is_blink = match (&last.pixels, &pixels) {
            (Some(before), Some(now)) => differ_by_caret(before, now, width.into()),
            _ => false,
        };
        self.last = Some(Drawing { area, time: Instant::now(), pixels });
        Ok(is_blink)
    }
}

fn is_caret_sized(width: usize, height: usize) -> bool {
    width.min(height) <= CARET_THICKNESS && width.max(height) <= CARET_LENGTH
}

/// Whether all the pixels that differ between two images, each `width` pixels wide, fit in a box the size of a caret.
fn differ_by_caret(before: &[u8], now: &[u8], width: usize) -> bool {
    let pixels = before.chunks(PIXEL_BYTES).zip(now.chunks(PIXEL_BYTES)).enumerate();
    let mut changed = pixels.filter(|(_, (old, new))| old != new).map(|(index, _)| (index % width, index / width));
    let Some((mut left, top)) = changed.next() else { return true };
    let mut right = left;
    for (x, y) in changed {
        left = left.min(x);
        right = right.max(x);
        if !is_caret_sized(right - left + 1, y - top + 1) {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_thin_short_change_is_a_caret() {
        let differs_by_caret = |points: &[(usize, usize)]| {
            let mut now = vec![0; 100 * 100 * PIXEL_BYTES];
            for (x, y) in points {
                now[(y * 100 + x) * PIXEL_BYTES] = 1;
            }
            differ_by_caret(&vec![0; now.len()], &now, 100)
        };
        assert!(differs_by_caret(&[]));
        assert!(differs_by_caret(&[(13, 5), (10, 44)]));
        assert!(differs_by_caret(&[(10, 5), (49, 8)]));
        assert!(!differs_by_caret(&[(14, 5), (10, 20)]));
        assert!(!differs_by_caret(&[(10, 5), (10, 45)]));
    }
}
