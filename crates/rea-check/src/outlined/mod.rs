//! The checks of format 2 that read a file's outline: that it has some records, and that it is otherwise as it was.
//!
//! Only their fields are here. Outlines are made and judged by the bundle's Python, in `rea_checks/outlined.py`.

mod reading;
mod rest;
mod shape;
mod want;

pub use self::reading::{Link, Reading};
pub use self::rest::Rest;
pub use self::shape::{Fields, Found, Shape};
pub(crate) use self::want::lines_pattern;
