//! The pixels of every page of an image file.

use image::{DynamicImage, RgbaImage};
use rea_core::Error;

use super::decode::decode_upright;
use super::tiff;
use crate::budget::Budget;

/// Decodes every page of an image. There is at least one, and only a TIFF can have more.
pub(super) fn decode_pages(budget: &mut Budget, bytes: &[u8]) -> Result<Vec<RgbaImage>, Error> {
    let is_tiff = bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*");
    let pages = if is_tiff { tiff::pages(budget, bytes)? } else { vec![decode_upright(budget, bytes)?] };
    Ok(pages.into_iter().map(DynamicImage::into_rgba8).collect())
}
