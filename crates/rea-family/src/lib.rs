//! Templates of tasks, their values, and the checks of each instance. Nothing here starts an app.
#![doc(hidden)]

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

/// Why a family could not be read or filled in.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
    #[error(transparent)]
    File(#[from] rea_view::yaml::Error),
}
