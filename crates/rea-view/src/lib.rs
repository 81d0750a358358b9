//! Bytes to views, a file per format; pointers into views.
//!
//! A bundle's Python (`templates/runtime/rea_views`) mirrors this crate, and the two must agree. The formats in
//! `templates/runtime/rea_documents` are written once, and both call them.

mod documents;
mod error;
mod formats;
mod lens;
mod meaning;
mod office;
#[doc(hidden)]
pub mod outline;
mod pattern;
mod pointer;
mod reader;
mod value;
pub mod yaml;

#[doc(hidden)]
pub use documents::reader_packages;
pub use error::Error;
pub use formats::Format;
pub use formats::dconf::{dconf_keyfile, dconf_keys};
pub use formats::image::image_distance;
#[doc(hidden)]
pub use formats::{image::same_pixels, text::decode as decode_text, text::is_western};
#[doc(hidden)]
pub use lens::Lens;
pub use meaning::{color, numeral, same_text};
pub use pattern::Pattern;
pub use pointer::{Pointer, Selector, escape};
pub use reader::{View, lines_of, view_bytes, view_file};
pub use value::Value;
