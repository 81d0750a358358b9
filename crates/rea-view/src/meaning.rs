//! What a string means as a number or as a colour.

/// The named colours of CSS, as `name=rrggbb`.
const COLOR_NAMES: &str = include_str!("colors.txt");

/// Parses a plain, finite decimal such as `-1.5e3`.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    let plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    text.parse().ok().filter(|number: &f64| plain && number.is_finite())
}

/// The red, green, blue and alpha of a CSS name, `#rgb` with 3, 4, 6, 8 or 12 digits, `rgb()` or `rgba()`.
fn color(text: &str) -> Option<[u8; 4]> {
    let name = text.to_ascii_lowercase();
    let named = || COLOR_NAMES.split_whitespace().find_map(|entry| entry.strip_prefix(&name)?.strip_prefix('='));
    coded_color(text).or_else(|| hex_color(named()?))
}

/// Parses a colour that is written as `#…`, `rgb(…)` or `rgba(…)`, and not as a name.
fn coded_color(text: &str) -> Option<[u8; 4]> {
    if let Some(digits) = text.strip_prefix('#') {
        return hex_color(digits);
    }
    let (start, rest) = text.split_at_checked(3)?;
    if !start.eq_ignore_ascii_case("rgb") {
        return None;
    }
    let inside = rest.strip_prefix(['a', 'A']).unwrap_or(rest).strip_prefix('(')?.strip_suffix(')')?;
    let parts: Vec<_> = inside.split([',', ' ', '/']).filter(|part| !part.is_empty()).collect();
    if !matches!(parts.len(), 3 | 4) {
        return None;
    }
    let mut color = [255; 4];
    for (at, part) in parts.iter().enumerate() {
        let is_alpha = at == 3;
        let level = match part.strip_suffix('%') {
            Some(percent) => decimal(percent)? * 255.0 / 100.0,
            None if is_alpha => decimal(part)? * 255.0,
            None => decimal(part)?,
        };
        color[at] = (level.clamp(0.0, 255.0) + 0.5) as u8;
    }
    Some(color)
}

/// Parses 3, 4, 6, 8 or 12 hexadecimal digits as red, green, blue and alpha.
fn hex_color(digits: &str) -> Option<[u8; 4]> {
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        12 => 4,
        _ => return None,
    };
    let mut color = [255; 4];
    for (level, start) in color.iter_mut().zip((0..digits.len()).step_by(width)) {
        let written = u8::from_str_radix(&digits[start..start + width.min(2)], 16).ok()?;
        *level = if width == 1 { written * 0x11 } else { written };
    }
    Some(color)
}

/// Whether two strings are equal, or spell one colour. Two colour names are compared as text: `Red` is not `red`.
pub(crate) fn same_text(one: &str, other: &str) -> bool {
    if one == other {
        return true;
    }
    match coded_color(one) {
        Some(rgba) => color(other) == Some(rgba),
        None => coded_color(other).is_some_and(|rgba| color(one) == Some(rgba)),
    }
}
