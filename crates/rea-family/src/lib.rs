//! Templates of tasks, their values, and the checks of each instance. Nothing here starts an app.

mod checks;
mod draws;
mod family;
mod folder;
mod param;
mod patch;
mod propose;
mod render;
mod spellings;

pub use checks::{Model, untold};
pub use draws::Draw;
pub use family::{Family, Filled};
pub use folder::{Dropped, Folder, Instance, OwnSeed};
pub use patch::Patch;
pub use propose::propose;

/// A value for each param, by name.
pub type Values = serde_json::Map<String, serde_json::Value>;
