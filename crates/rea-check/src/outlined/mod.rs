//! The checks that read a file's outline: that it has some records, and that it is otherwise as it was.
//!
//! The drafter tries thousands of such checks on outlines that it has in memory, so they can be evaluated here. Verdicts
//! always come from the bundle's Python, and `tests/test_parity.py` tests that the two implementations agree.

mod evaluate;
mod find;
mod neighbours;
mod rest;
mod shape;
mod want;

pub use self::evaluate::holds;
pub use self::find::{Finder, fits};
pub use self::neighbours::looser_place;
pub use self::rest::{Rest, is_roughly};
pub use self::shape::{Fields, Found, Shape};
pub(crate) use self::want::lines_pattern;
pub use self::want::{Wants, levels_apart, parts_of};
