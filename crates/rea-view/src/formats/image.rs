//! Images, as a grid of mean colours that can be compared within a tolerance.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::error::malformed;
use crate::meaning::hex_color;
use crate::reader::Reader;
use crate::{Error, Value};

/// Cells along each side, or fewer in an image with fewer pixels.
const CELLS: usize = 16;

pub(crate) fn view(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Value, Error> {
    if bytes.strip_prefix(b"\xff\xd8").is_some_and(is_cut_jpeg) {
        return Err(malformed("image")("it ends too soon"));
    }
    let mut input = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(malformed("image"))?;
    input.no_limits();
    let decoder = input.into_decoder().map_err(malformed("image"))?;
    let (width, height) = decoder.dimensions();
    reader.spend((u64::from(width) * u64::from(height)).saturating_mul(4))?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(malformed("image"))?.into_rgba8().into_raw();
    let (width, height) = (width as usize, height as usize);
    let spans = |size: usize| {
        (0..CELLS.min(size)).map(move |at| at * size / CELLS.min(size)..(at + 1) * size / CELLS.min(size))
    };
    let grid = spans(height).map(|rows| {
        let cells = spans(width).map(|columns| {
            let line = |y: usize| &pixels[(y * width + columns.start) * 4..(y * width + columns.end) * 4];
            mean(rows.clone().map(line), (rows.len() * columns.len()) as u64)
        });
        cells.collect::<Vec<_>>().join(" ")
    });
    Ok(Value::map([("width", width.into()), ("height", height.into()), ("grid", grid.collect())]))
}

/// Whether no end marker follows the first scan. The decoder would make up the missing pixels.
fn is_cut_jpeg(mut segments: &[u8]) -> bool {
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

/// `rrggbbaa`, with colours weighted by alpha so that what cannot be seen does not count.
fn mean<'a>(lines: impl Iterator<Item = &'a [u8]>, count: u64) -> String {
    let mut sums = [0_u64; 4];
    for line in lines {
        for &[red, green, blue, alpha] in line.as_chunks().0 {
            let alpha = alpha as u64;
            sums[0] += (red as u64 * alpha + 127) / 255;
            sums[1] += (green as u64 * alpha + 127) / 255;
            sums[2] += (blue as u64 * alpha + 127) / 255;
            sums[3] += alpha;
        }
    }
    sums.iter().map(|sum| format!("{:02x}", (sum + count / 2) / count)).collect()
}

/// The largest difference, in levels of 255, between the cells of two image views. `None` unless both are images of
/// one size.
pub fn image_distance(a: &Value, b: &Value) -> Option<u8> {
    let levels = |image: &Value| -> Option<Vec<[u8; 4]>> {
        let rows = image.get("grid")?.members().iter().map(Value::as_str).collect::<Option<Vec<_>>>()?;
        rows.iter().flat_map(|row| row.split(' ')).map(|cell| hex_color(cell).filter(|_| cell.len() == 8)).collect()
    };
    if a.get("width")? != b.get("width")? || a.get("height")? != b.get("height")? {
        return None;
    }
    let (a, b) = (levels(a)?, levels(b)?);
    let gaps = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    gaps.max().filter(|_| a.len() == b.len())
}
