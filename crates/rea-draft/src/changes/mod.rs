//! Stage 1: how two states differ. It knows no prompt, and judges nothing.

mod census;
mod compared;
mod files;
pub(crate) mod labels;
mod links;
pub(crate) mod pairing;
mod reading;
pub(crate) mod telling;

pub(crate) use self::compared::{Change, Compared, IMAGE_NOISE, Node, What, levels_apart};
pub(crate) use self::files::{Changes, FileChange, Happened, States, extension, is_same};
pub use self::reading::outline;
