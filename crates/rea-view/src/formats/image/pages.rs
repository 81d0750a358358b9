//! The pixels of every page of an image file.

use image::{DynamicImage, RgbaImage};
use rea_core::{Error, Limits};

use super::decode::decode_upright;
use super::tiff;
use crate::budget::Budget;

/// Decodes every page of an image. There is at least one, and only a TIFF can have more.
pub(super) fn decode_pages(budget: &mut Budget, bytes: &[u8]) -> Result<Vec<RgbaImage>, Error> {
    let is_tiff = bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*");
    let pages = if is_tiff { tiff::pages(budget, bytes)? } else { vec![decode_upright(budget, bytes)?] };
    Ok(pages.into_iter().map(DynamicImage::into_rgba8).collect())
}

/// Whether two files are images with exactly the same pixels, on every page.
pub fn same_pixels(one: &[u8], other: &[u8], limits: &Limits) -> bool {
    let pixels = |bytes| decode_pages(&mut Budget::new(limits), bytes).ok();
    let first = pixels(one);
    first.is_some() && first == pixels(other)
}
