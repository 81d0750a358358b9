//! Images, as a grid of mean colours that can be compared within a tolerance.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use rea_core::{Error, Limits};

use crate::Value;
use crate::error::malformed;
use crate::meaning::hex_color;
use crate::reader::Reader;

/// Cells along each side, or fewer in an image with fewer pixels.
const CELLS: usize = 16;
/// How far compression alone moves a cell's darkest or lightest level.
const RINGING: u8 = 64;

pub(super) fn decode(reader: &mut Reader<'_>, bytes: &[u8], is_turned: bool) -> Result<DynamicImage, Error> {
    if bytes.strip_prefix(b"\xff\xd8").is_some_and(is_cut_jpeg) {
        return Err(malformed("image")("it ends too soon"));
    }
    let mut input = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(malformed("image"))?;
    input.no_limits();
    let mut decoder = input.into_decoder().map_err(malformed("image"))?;
    let ((width, height), turn) = (decoder.dimensions(), decoder.orientation().ok().filter(|_| is_turned));
    reader.spend((u64::from(width) * u64::from(height)).saturating_mul(4))?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(malformed("image"))?;
    turn.into_iter().for_each(|turn| image.apply_orientation(turn));
    Ok(image)
}

fn pages(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Vec<RgbaImage>, Error> {
    let pages = if bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*") {
        super::tiff::pages(reader, bytes)?
    } else {
        vec![decode(reader, bytes, true)?]
    };
    Ok(pages.into_iter().map(DynamicImage::into_rgba8).collect())
}

pub(crate) fn view(reader: &mut Reader<'_>, bytes: &[u8]) -> Result<Value, Error> {
    let mut views: Vec<_> = pages(reader, bytes)?.iter().map(page_view).collect();
    let first = views.remove(0);
    let more = (!views.is_empty()).then(|| ("more_pages".into(), views.into_iter().collect()));
    Ok(Value::map(first.fields().iter().cloned().chain(more)))
}

/// Whether two files are images with the very same pixels, on every page.
pub fn same_pixels(one: &[u8], other: &[u8], limits: &Limits) -> bool {
    let [one, other] = [one, other].map(|bytes| pages(&mut Reader::new(limits), bytes).ok());
    one.is_some() && one == other
}

fn page_view(page: &RgbaImage) -> Value {
    let (width, height, pixels) = (page.width() as usize, page.height() as usize, page.as_raw());
    let spans = |size: usize| {
        (0..CELLS.min(size)).map(move |at| at * size / CELLS.min(size)..(at + 1) * size / CELLS.min(size))
    };
    let grid = |of_cell: fn(&[&[u8]]) -> String| {
        let rows = spans(height).map(|rows| {
            let cells = spans(width).map(|columns| {
                let line = |y: usize| &pixels[(y * width + columns.start) * 4..(y * width + columns.end) * 4];
                of_cell(&Vec::from_iter(rows.clone().map(line)))
            });
            cells.collect::<Vec<_>>().join(" ")
        });
        rows.collect::<Value>()
    };
    Value::map([("width", width.into()), ("height", height.into()), ("grid", grid(mean)), ("extremes", grid(extremes))])
}

/// The least and then the most of each channel, as `rrggbbaa` twice. A mark too small to move the mean moves these.
fn extremes(lines: &[&[u8]]) -> String {
    let (mut least, mut most) = ([u8::MAX; 4], [0; 4]);
    for &[red, green, blue, alpha] in lines.iter().flat_map(|line| line.as_chunks().0) {
        let seen = |level: u8| ((u32::from(level) * u32::from(alpha) + 127) / 255) as u8;
        for (at, level) in [seen(red), seen(green), seen(blue), alpha].into_iter().enumerate() {
            (least[at], most[at]) = (least[at].min(level), most[at].max(level));
        }
    }
    format!("{:08x} {:08x}", u32::from_be_bytes(least), u32::from_be_bytes(most))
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
fn mean(lines: &[&[u8]]) -> String {
    let (mut sums, count) = ([0_u64; 4], lines.iter().map(|line| line.len() as u64 / 4).sum::<u64>());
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
    let levels = |image: &Value, part: &str| -> Option<Vec<[u8; 4]>> {
        let rows = image.get(part)?.members().iter().map(Value::as_str).collect::<Option<Vec<_>>>()?;
        rows.iter().flat_map(|row| row.split(' ')).map(|cell| hex_color(cell).filter(|_| cell.len() == 8)).collect()
    };
    let widest_gap = |part: &str| {
        let (a, b) = (levels(a, part)?, levels(b, part)?);
        let gaps = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b));
        gaps.max().filter(|_| a.len() == b.len())
    };
    if a.get("width")? != b.get("width")? || a.get("height")? != b.get("height")? {
        return None;
    }
    let own = widest_gap("grid")?.max(widest_gap("extremes").unwrap_or(0).saturating_sub(RINGING));
    let [more, others] = [a, b].map(|image| image.get("more_pages").map_or(&[][..], Value::members));
    let is_alike = more.len() == others.len() || a.get("extremes").is_none();
    more.iter().zip(others).try_fold(own, |most, (a, b)| Some(most.max(image_distance(a, b)?))).filter(|_| is_alike)
}
