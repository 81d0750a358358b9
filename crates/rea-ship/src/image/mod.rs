//! A capture as an OCI image.

mod archive;
mod contents;
mod docker;
mod layer;
mod overwrite;
mod write;

pub use self::docker::{check_docker, load_image};
pub use self::overwrite::check_image_file;
pub use self::write::Imaged;
