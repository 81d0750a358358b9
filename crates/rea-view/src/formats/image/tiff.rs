//! The pages of a TIFF, with the kinds of pixel that the image crate does not read: indexed, and grey with alpha.

use std::collections::HashSet;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};
use rea_core::Error;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::decode::{decode_upright, rgba_size};
use crate::budget::Budget;
use crate::error::malformed;

/// The TIFF tag PhotometricInterpretation, which says what a pixel's numbers mean.
const PHOTOMETRIC_TAG: usize = 262;
/// The PhotometricInterpretation of a page whose pixels are indexes into a palette.
const INDEXED: usize = 3;
/// The PhotometricInterpretation of a page whose pixels are shades of grey.
const GREY: u8 = 1;
/// The size in bytes of one tag in a page's directory.
const TAG_SIZE: usize = 12;

/// Reads the unsigned integer of `size` bytes at `at`, in the file's byte order.
fn number(file: &[u8], at: usize, size: usize) -> Result<usize, Error> {
    let mut bytes = file.get(at..at + size).ok_or_else(|| malformed("image")("it ends too soon"))?.to_vec();
    if file[0] == b'I' {
        bytes.reverse();
    }
    Ok(bytes.into_iter().fold(0, |sum, byte| sum << 8 | usize::from(byte)))
}

/// Decodes every page of a TIFF, each rotated or flipped as its orientation tag says.
pub(super) fn pages(budget: &mut Budget, bytes: &[u8]) -> Result<Vec<DynamicImage>, Error> {
    let mut file = bytes.to_vec();
    let mut seen = HashSet::new();
    let mut pages = Vec::new();
    loop {
        let start = number(&file, 4, 4)?;
        if (!pages.is_empty() && start == 0) || !seen.insert(start) {
            return Ok(pages);
        }
        let end = start + 2 + TAG_SIZE * number(&file, start, 2)?;
        let says_indexed = |tag: &usize| {
            number(&file, *tag, 2).ok() == Some(PHOTOMETRIC_TAG) && number(&file, tag + 8, 2).ok() == Some(INDEXED)
        };
        let indexed_tag = (start + 2..end).step_by(TAG_SIZE).find(says_indexed);
        if let Some(tag) = indexed_tag {
            // The decoder returns palette indexes only if the page claims to be grey, so the tag is overwritten.
            let is_big_endian = bytes[0] == b'M';
            file[tag + 8 + usize::from(is_big_endian)] = GREY;
        }
        pages.push(first_page(budget, &file, indexed_tag.is_some())?);
        // Copy the next page's offset into the header, so that the decoder takes that page for the first.
        number(&file, end, 4)?;
        file.copy_within(end..end + 4, 4);
    }
}

fn first_page(budget: &mut Budget, file: &[u8], is_indexed: bool) -> Result<DynamicImage, Error> {
    let bad = malformed::<tiff::TiffError>("image");
    let mut decoder = Decoder::new(Cursor::new(file)).map_err(&bad)?.with_limits(Limits::unlimited());
    let orientation = decoder.find_tag_unsigned(Tag::Orientation).map_err(&bad)?.and_then(Orientation::from_exif);
    let (bits, samples) = match decoder.colortype().map_err(&bad)? {
        ColorType::Gray(bits @ (1 | 2 | 4 | 8)) if is_indexed => (usize::from(bits), 1),
        ColorType::GrayA(8) | ColorType::Multiband { bit_depth: 8, num_samples: 2 } => (8, 2),
        _ => return decode_upright(budget, file),
    };
    let (width, height) = decoder.dimensions().map_err(&bad)?;
    budget.spend(rgba_size(width, height))?;
    let palette = if is_indexed { decoder.get_tag_u16_vec(Tag::ColorMap).map_err(&bad)? } else { Vec::new() };
    let DecodingResult::U8(data) = decoder.read_image().map_err(&bad)? else {
        return Err(malformed("image")("its indexes are not whole numbers"));
    };
    let row_bits = (width as usize * bits * samples).next_multiple_of(8);
    let sample = |bit: usize| data.get(bit / 8).map_or(0, |byte| byte << (bit % 8) >> (8 - bits));
    let pixels = RgbaImage::from_fn(width, height, |x, y| {
        let bit = y as usize * row_bits + x as usize * bits * samples;
        let level = |channel: usize| {
            palette.get((channel << bits) + usize::from(sample(bit))).map_or(sample(bit), |level| (level >> 8) as u8)
        };
        let alpha = if samples == 2 { sample(bit + 8) } else { 255 };
        [level(0), level(1), level(2), alpha].into()
    });
    let mut image = DynamicImage::from(pixels);
    if let Some(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}
