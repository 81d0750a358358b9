//! Bytes to views, a file per format, and pointers into views.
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
mod pointer;
mod reader;
mod value;
mod view;

pub use documents::reader_packages;
pub use error::{malformed, unless_damaged};
pub use format::Format;
pub use formats::dconf::{dconf_keyfile, dconf_keys};
pub use lens::Lens;
pub use pointer::{Pointer, Segment, Selector, escape};
pub use reader::view_without_documents;
pub use value::Value;
pub use view::View;
