//! Bytes to views, a file per format; pointers into views.
//!
//! A bundle's Python (`templates/runtime/rea_views`) mirrors this crate, and the two must agree.

mod error;
mod formats;
mod meaning;
mod office;
mod pattern;
mod pointer;
mod reader;
mod value;
pub mod yaml;

pub use error::Error;
pub use formats::Format;
pub use formats::dconf::{dconf_keyfile, dconf_keys};
pub use formats::image::image_distance;
pub use meaning::{color, numeral, same_text};
pub use pattern::Pattern;
pub use pointer::{Lookups, Miss, Pointer, Selector, escape};
pub use reader::{View, lines_of, view_bytes, view_file};
pub use value::Value;
