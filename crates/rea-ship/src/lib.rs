//! Writing a capture as an OCI image, as Harbor tasks, or as trajectories. Each is made from the capture's bundle, so
//! all three start and are graded exactly as in the bundle's witness.

mod actions;
mod container;
mod fine_tuning;
mod folder;
mod harbor;
mod image;
mod openai;
mod replay;
mod shipment;
mod trajectories;

pub use container::{BUNDLE, CONTROL, EPISODES, PORT, STATE};
pub use fine_tuning::{FineTuning, Words, WrittenDataset};
pub use image::{Imaged, check_docker, check_image_file, load_image};
pub use shipment::{Shipment, Shipped};
