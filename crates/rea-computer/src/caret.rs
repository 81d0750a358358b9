//! Telling a blinking caret, which never stops, from drawing that shows an app at work.

use std::time::{Duration, Instant};

use rea_core::Error;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, Rectangle};

use crate::error::display_failed;
use crate::windows::Display;

/// A caret is no larger than this, either way round.
const CARET: [usize; 2] = [4, 40];
/// No caret blinks faster.
const SHORTEST_BLINK: Duration = Duration::from_millis(150);
const PIXEL_BYTES: usize = 4;

/// The latest drawing that was larger than a caret, with its pixels if it repeated the one before.
#[derive(Default)]
pub(crate) struct Blinks(Option<(Rectangle, Instant, Option<Vec<u8>>)>);

impl Blinks {
    /// Whether a drawing in `area` changed no more than a caret. Some toolkits redraw a whole field for each blink.
    pub(crate) fn is_blink(&mut self, display: &Display, area: Rectangle) -> Result<bool, Error> {
        let Rectangle { x, y, width, height } = area;
        if is_caret_sized(width.into(), height.into()) {
            return Ok(true);
        }
        let place = |it: &Rectangle| (it.x, it.y, it.width, it.height);
        let repeated =
            self.0.take().filter(|(last, at, _)| place(last) == place(&area) && at.elapsed() >= SHORTEST_BLINK);
        let Some((.., before)) = repeated else {
            self.0 = Some((area, Instant::now(), None));
            return Ok(false);
        };
        let now = display
            .x
            .get_image(ImageFormat::Z_PIXMAP, display.root, x, y, width, height, !0)
            .map_err(display_failed)?
            .reply()
            .ok();
        let now = now.map(|image| image.data);
        let is_blink =
            before.zip(now.as_ref()).is_some_and(|(before, now)| differ_by_caret(&before, now, width.into()));
        self.0 = Some((area, Instant::now(), now));
        Ok(is_blink)
    }
}

fn is_caret_sized(width: usize, height: usize) -> bool {
    width.min(height) <= CARET[0] && width.max(height) <= CARET[1]
}

fn differ_by_caret(before: &[u8], now: &[u8], width: usize) -> bool {
    let pixels = before.chunks(PIXEL_BYTES).zip(now.chunks(PIXEL_BYTES)).enumerate();
    let mut changed = pixels.filter(|(_, (before, now))| before != now).map(|(at, _)| (at % width, at / width));
    let Some((first, top)) = changed.next() else { return true };
    let (mut left, mut right) = (first, first);
    changed.all(|(x, y)| {
        (left, right) = (left.min(x), right.max(x));
        is_caret_sized(right - left + 1, y - top + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_thin_short_change_is_a_caret() {
        let differs_by_caret = |points: &[(usize, usize)]| {
            let mut now = vec![0; 100 * 100 * PIXEL_BYTES];
            points.iter().for_each(|(x, y)| now[(y * 100 + x) * PIXEL_BYTES] = 1);
            differ_by_caret(&vec![0; now.len()], &now, 100)
        };
        assert!(differs_by_caret(&[]));
        assert!(differs_by_caret(&[(13, 5), (10, 44)]));
        assert!(differs_by_caret(&[(10, 5), (49, 8)]));
        assert!(!differs_by_caret(&[(14, 5), (10, 20)]));
        assert!(!differs_by_caret(&[(10, 5), (10, 45)]));
    }
}
