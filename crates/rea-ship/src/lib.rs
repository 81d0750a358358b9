//! Images, Harbor's tasks and trajectories. Each is made from the bundle that the same capture exports, so all three
//! start and grade as its witness did.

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
