//! The limits on the numbers in a tool's arguments.

use std::ops::RangeInclusive;

use rea_core::Error;

/// The highest click count, which is a triple click.
pub const MOST_CLICKS: u32 = 3;
/// The most points that the path of a drag may have.
pub const MOST_POINTS: u32 = 50;
/// The most characters that one call may type.
pub const MOST_CHARACTERS: u32 = 10_000;

/// Returns `number` if it is in `range`, and otherwise an error that calls it `name`.
pub(super) fn within(name: &str, number: u32, range: RangeInclusive<u32>) -> Result<u32, Error> {
    if range.contains(&number) {
        return Ok(number);
    }
    let hint = format!("it goes from {} to {}", range.start(), range.end());
    Err(Error::input(format!("{name} cannot be {number}")).hint(hint))
}
