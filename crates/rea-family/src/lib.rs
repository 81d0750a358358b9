//! Templates of tasks, their values, and the goals of each instance. Nothing here starts an app.

mod ambiguity;
mod blanks;
mod chain;
mod dependence;
mod derive;
mod draws;
mod escaping;
mod family;
mod folder;
mod goals;
mod idle;
mod made_up;
mod old_checks;
mod param;
mod patch;
mod prepare;
mod propose;
mod random;
mod recipe;
mod render;
mod row_filters;
mod steps;
mod suiting;
mod table;
mod template;
mod values;

pub use draws::{Draw, Drawing};
pub use family::{Family, Filled};
pub use folder::{Difference, Dropped, Folder, Instance};
pub use old_checks::needs_goals;
pub use patch::Patch;
pub use propose::propose;
pub use recipe::{Making, Recipe, TEMPLATE_ENDING};
pub use suiting::AtStart;
pub use template::{Borrowed, Fault, IdleSave, Template};
pub use values::Values;
