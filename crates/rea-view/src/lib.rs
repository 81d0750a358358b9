//! Bytes to views, a file per format; pointers into views; outlines.
//!
//! A bundle's Python (`templates/runtime/rea_views`) mirrors this crate, and the two must agree. The formats in
//! `templates/runtime/rea_documents` exist only in Python, and this crate calls that code.

mod budget;
mod documents;
mod error;
mod format;
mod formats;
mod lens;
mod meaning;
pub mod outline;
mod pointer;
mod reader;
mod value;
mod view;

pub use documents::reader_packages;
pub use error::{malformed, unless_damaged};
pub use format::Format;
pub use formats::compression::is_compressed;
pub use formats::dconf::{dconf_keyfile, dconf_keys};
pub use formats::image::{image_distance, same_pixels};
pub use lens::Lens;
pub use meaning::{color, numeral, same_text};
pub use pointer::{Pointer, Segment, Selector, escape};
pub use reader::view_without_documents;
pub use value::Value;
pub use view::View;
