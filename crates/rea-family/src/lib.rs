//! Templates of tasks, their values, and the goals of each instance. Nothing here starts an app.

mod blanks;
mod dependence;
mod draws;
mod family;
mod folder;
mod goals;
mod old_checks;
mod param;
mod patch;
mod prepare;
mod propose;
mod random;
mod render;
mod template;
mod values;

pub use draws::Draw;
pub use family::{Family, Filled};
pub use folder::{Difference, Dropped, Folder, Instance};
pub use old_checks::needs_goals;
pub use patch::Patch;
pub use propose::propose;
pub use template::{Borrowed, Fault, Template};
pub use values::Values;
