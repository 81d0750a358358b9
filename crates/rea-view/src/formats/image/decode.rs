//! Decoding one image with the image crate.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use rea_core::Error;

use crate::budget::Budget;
use crate::error::malformed;

/// Decodes an image, and rotates or flips it as its orientation tag says.
pub(super) fn decode_upright(budget: &mut Budget, bytes: &[u8]) -> Result<DynamicImage, Error> {
    if bytes.strip_prefix(b"\xff\xd8").is_some_and(is_truncated_jpeg) {
        return Err(malformed("image")("it ends too soon"));
    }
    let mut input = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(malformed("image"))?;
    input.no_limits();
    let mut decoder = input.into_decoder().map_err(malformed("image"))?;
    let (width, height) = decoder.dimensions();
    let orientation = decoder.orientation();
    budget.spend(rgba_size(width, height))?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(malformed("image"))?;
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

/// The bytes that an image takes once it is decoded.
pub(super) fn rgba_size(width: u32, height: u32) -> u64 {
    (u64::from(width) * u64::from(height)).saturating_mul(4)
}

/// Whether a JPEG has no end marker after its first scan. The decoder would make up the missing pixels, and not fail.
fn is_truncated_jpeg(mut segments: &[u8]) -> bool {
    while let [0xff, kind, high, low, ..] = *segments {
        let length = match kind {
            0xda => break,
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        segments = segments.get(length..).unwrap_or_default();
    }
    !segments.windows(2).any(|pair| pair == b"\xff\xd9")
}
