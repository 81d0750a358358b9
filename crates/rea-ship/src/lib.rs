//! Images, Harbor's tasks and trajectories. Each is made from the bundle that the same capture exports, so all three
//! start and grade as its witness did.
//!
//! All of this is for rea's fronts, and carries no promise.
#![doc(hidden)]

mod actions;
mod folder;
mod harbor;
mod image;
mod replay;
mod shipment;
mod trajectories;

pub use image::{Imaged, check_docker, check_image_file, load_image};
pub use shipment::{Shipment, Shipped};

/// The port on which a container serves. A task's own services share its network, and often take 8000.
pub const PORT: u16 = 18765;
/// The bundle in an image.
pub const BUNDLE: &str = "/var/lib/rea/bundle";
/// The socket of a container that serves an agent. It is there once the app is ready, and only root can reach it.
pub const CONTROL: &str = "/var/lib/rea/control.sock";
/// Where such a container leaves the state that is to be graded.
pub const STATE: &str = "/var/lib/rea/state.json";

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("{problem}\nhint: {hint}")]
    Refused { problem: String, hint: String },
    /// A task's own steps did not earn its reward.
    #[error("{problem}\nhint: {hint}")]
    Unproven { problem: String, hint: String, screenshot: Option<Vec<u8>> },
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
    #[error(transparent)]
    Base(#[from] rea_base::Error),
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
    #[error(transparent)]
    Capture(#[from] rea_capture::Error),
    #[error(transparent)]
    Export(#[from] rea_export::Error),
    #[error(transparent)]
    Host(#[from] rea_host::Error),
}

fn refused(problem: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::Refused { problem: problem.into(), hint: hint.into() }
}
