//! How far apart two image views are.

use crate::Value;
use crate::meaning::hex_color;

/// How many levels lossy compression alone can move a cell's darkest or lightest pixel.
const RINGING: u8 = 64;

/// The largest difference, in levels of 255, between the cells of two image views. `None` unless both are images of
/// one size.
pub fn image_distance(one: &Value, other: &Value) -> Option<u8> {
    if one.get("width")? != other.get("width")? || one.get("height")? != other.get("height")? {
        return None;
    }
    let of_means = largest_difference(one, other, "grid")?;
    let of_extremes = largest_difference(one, other, "extremes").unwrap_or(0).saturating_sub(RINGING);
    let mut distance = of_means.max(of_extremes);

    let pages = one.members_of("more_pages");
    let other_pages = other.members_of("more_pages");
    // A view in task format 1 has no `extremes` and only the first page, so its page count means nothing.
    if pages.len() != other_pages.len() && one.get("extremes").is_some() {
        return None;
    }
    for (page, other_page) in pages.iter().zip(other_pages) {
        distance = distance.max(image_distance(page, other_page)?);
    }
    Some(distance)
}

/// The largest difference in any channel between the colours that two image views have under `key`.
fn largest_difference(one: &Value, other: &Value, key: &str) -> Option<u8> {
    let these = colors(one.get(key)?)?;
    let those = colors(other.get(key)?)?;
    if these.len() != those.len() {
        return None;
    }
    these.as_flattened().iter().zip(those.as_flattened()).map(|(this, that)| this.abs_diff(*that)).max()
}

/// Parses rows of text in which `rrggbbaa` colours are separated by spaces.
fn colors(rows: &Value) -> Option<Vec<[u8; 4]>> {
    let mut colors = Vec::new();
    for row in rows.members() {
        for cell in row.as_str()?.split(' ') {
            if cell.len() != 8 {
                return None;
            }
            colors.push(hex_color(cell)?);
        }
    }
    Some(colors)
}
