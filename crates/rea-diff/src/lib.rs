//! How two states differ, and the words for that. It knows no prompt, and judges nothing.
//!
//! Files are compared as outlines, which is how checks see them. So `rea diff` shows what a check can see.

mod census;
mod compared;
mod files;
pub mod labels;
mod links;
mod pairing;
pub mod profile;
mod reading;
pub mod telling;
pub mod text;
pub mod wording;

pub use census::Census;
pub use compared::{Change, Compared, IMAGE_NOISE, Node, Source, What, levels_apart};
pub use files::{Changes, FileChange, Happened, States, extension, is_same};
pub use pairing::hash_of;
pub use reading::outline;
