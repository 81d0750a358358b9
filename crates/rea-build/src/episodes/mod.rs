//! The work on kept episodes that needs a reviewer or a task file.

mod label;
mod opinions;

pub use self::label::{Label, Labelled};
pub use self::opinions::gather_opinions;
