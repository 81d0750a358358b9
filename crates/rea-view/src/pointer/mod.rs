//! RFC 6901 pointers, in which a segment on an array may be a selector.

mod path;
mod selector;
mod spelling;

pub use self::path::{Pointer, Segment};
pub use self::selector::Selector;
pub use self::spelling::escape;
