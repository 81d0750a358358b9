//! Templates of tasks, their values, and the checks of each instance. Nothing here starts an app.

mod checks;
mod draws;
mod family;
mod folder;
mod param;
mod patch;
mod prepare;
mod propose;
mod random;
mod render;
mod spellings;
mod values;

pub use checks::{Model, untold};
pub use draws::Draw;
pub use family::{Family, Filled};
pub use folder::{Dropped, Folder, Instance, OwnSeed};
pub use patch::Patch;
pub use propose::propose;

pub use values::Values;
