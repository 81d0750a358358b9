//! How two states differ, and the words for that. This crate knows no prompt, and judges nothing.
//!
//! Files are compared as outlines, which is how checks see them. So `rea diff` shows what a check can see.

mod census;
mod compared;
mod encoding;
mod files;
pub mod labels;
mod links;
mod pairing;
mod paths;
pub mod profile;
mod reading;
mod records;
mod states;
pub mod telling;
pub mod text;
mod twins;
pub mod wording;

pub use census::Census;
pub use compared::{Change, Compared, IMAGE_NOISE, Node, Source, What, levels_apart};
pub use encoding::StoredText;
pub use files::Changes;
pub use pairing::hash_of;
pub use paths::{FileChange, Happened, extension, is_same};
pub use reading::outline;
pub use states::States;
