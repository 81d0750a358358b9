//! The pages of a TIFF, with the kinds of pixel that the image crate does not read: indexed, and grey with alpha.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};
use rea_core::Error;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use crate::error::malformed;
use crate::reader::Reader;

/// The tag that says what a pixel's numbers mean, and two of its values.
const MEANING: usize = 262;
const INDEXED: usize = 3;
const GREY: u8 = 1;

/// The number of `size` bytes at `at`, in the file's byte order.
fn number(file: &[u8], at: usize, size: usize) -> Result<usize, Error> {
    let mut bytes = file.get(at..at + size).ok_or("it ends too soon").map_err(malformed("image"))?.to_vec();
    if file[0] == b'I' {
        bytes.reverse();
    }
    Ok(bytes.into_iter().fold(0, |sum, byte| sum << 8 | usize::from(byte)))
}

/// Every page, turned as its tag says.
pub(super) fn pages(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Vec<DynamicImage>, Error> {
    let (mut file, mut seen, mut pages) = (bytes.to_vec(), std::collections::HashSet::new(), Vec::new());
    loop {
        let start = number(&file, 4, 4)?;
        if !pages.is_empty() && start == 0 || !seen.insert(start) {
            return Ok(pages);
        }
        let end = start + 2 + 12 * number(&file, start, 2)?;
        let is_indexed =
            |at: &usize| number(&file, *at, 2).ok() == Some(MEANING) && number(&file, at + 8, 2).ok() == Some(INDEXED);
        let indexed = (start + 2..end).step_by(12).find(is_indexed);
        // The decoder gives the indexes only if it takes them for greys.
        indexed.into_iter().for_each(|at| file[at + 8 + usize::from(bytes[0] == b'M')] = GREY);
        pages.push(first_page(reader, &file, indexed.is_some())?);
        // The header is made to point at the next page, which is then the first.
        number(&file, end, 4)?;
        file.copy_within(end..end + 4, 4);
    }
}

fn first_page(reader: &mut Reader<'_>, file: &[u8], is_indexed: bool) -> Result<DynamicImage, Error> {
    let bad = malformed::<tiff::TiffError>("image");
    let mut decoder = Decoder::new(Cursor::new(file)).map_err(&bad)?.with_limits(Limits::unlimited());
    let turn = decoder.find_tag_unsigned(Tag::Orientation).map_err(&bad)?.and_then(Orientation::from_exif);
    let (bits, samples) = match decoder.colortype().map_err(&bad)? {
        ColorType::Gray(bits @ (1 | 2 | 4 | 8)) if is_indexed => (usize::from(bits), 1),
        ColorType::GrayA(8) | ColorType::Multiband { bit_depth: 8, num_samples: 2 } => (8, 2),
        _ => return super::image::decode(reader, file, true),
    };
    let (width, height) = decoder.dimensions().map_err(&bad)?;
    reader.spend((u64::from(width) * u64::from(height)).saturating_mul(4))?;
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
        [level(0), level(1), level(2), if samples == 2 { sample(bit + 8) } else { 255 }].into()
    });
    let mut image = DynamicImage::from(pixels);
    turn.into_iter().for_each(|turn| image.apply_orientation(turn));
    Ok(image)
}
