//! The proof, in fresh computers booted from a bundle alone, that its tasks can be done and are graded rightly.

mod home;
mod stages;
mod testimony;

pub use self::testimony::{Testimony, witness};
