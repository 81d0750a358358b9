//! The view of an image: its size, and a summary of the colours in each cell of a grid.

use std::ops::Range;

use image::RgbaImage;
use rea_core::Error;

use super::pages::decode_pages;
use crate::Value;
use crate::budget::Budget;

/// The number of cells along each side of the grid. An image with fewer pixels has a cell for each pixel.
const CELLS: usize = 16;

pub(crate) fn view(budget: &mut Budget, bytes: &[u8]) -> Result<Value, Error> {
    let pages = decode_pages(budget, bytes)?;
    let mut fields = page_fields(&pages[0]);
    if pages.len() > 1 {
        let more_pages = pages[1..].iter().map(|page| Value::map(page_fields(page)));
        fields.push(("more_pages", more_pages.collect()));
    }
    Ok(Value::map(fields))
}

fn page_fields(page: &RgbaImage) -> Vec<(&'static str, Value)> {
    vec![
        ("width", Value::Int(page.width().into())),
        ("height", Value::Int(page.height().into())),
        ("grid", grid(page, mean)),
        ("extremes", grid(page, extremes)),
    ]
}

/// Returns a line of text for each row of the grid. `describe_cell` is given the RGBA bytes of each line of a cell.
fn grid(page: &RgbaImage, describe_cell: fn(&[&[u8]]) -> String) -> Value {
    let width = page.width() as usize;
    let pixels = page.as_raw();
    let mut rows = Vec::new();
    for lines in cell_ranges(page.height() as usize) {
        let mut cells = Vec::new();
        for columns in cell_ranges(width) {
            let line = |y: usize| &pixels[(y * width + columns.start) * 4..(y * width + columns.end) * 4];
            cells.push(describe_cell(&Vec::from_iter(lines.clone().map(line))));
        }
        rows.push(cells.join(" "));
    }
    Value::from_iter(rows)
}

/// Divides a side of `size` pixels among the cells of the grid.
fn cell_ranges(size: usize) -> impl Iterator<Item = Range<usize>> {
    let count = CELLS.min(size);
    (0..count).map(move |at| at * size / count..(at + 1) * size / count)
}

/// A cell's minimum and maximum in each channel, as two `rrggbbaa` colours. They reveal a mark too small to move the mean.
fn extremes(lines: &[&[u8]]) -> String {
    let mut least = [u8::MAX; 4];
    let mut most = [0; 4];
    for &[red, green, blue, alpha] in lines.iter().flat_map(|line| line.as_chunks().0) {
        let seen = |level: u8| ((u32::from(level) * u32::from(alpha) + 127) / 255) as u8;
        for (at, level) in [seen(red), seen(green), seen(blue), alpha].into_iter().enumerate() {
            least[at] = least[at].min(level);
            most[at] = most[at].max(level);
        }
    }
    format!("{:08x} {:08x}", u32::from_be_bytes(least), u32::from_be_bytes(most))
}

/// A cell's mean colour as `rrggbbaa`. Colours are weighted by alpha, so that transparent pixels do not count.
fn mean(lines: &[&[u8]]) -> String {
    let count: u64 = lines.iter().map(|line| line.len() as u64 / 4).sum();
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
