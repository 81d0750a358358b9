//! Images, viewed as a grid of mean colours that can be compared within a tolerance.

mod decode;
mod distance;
mod grid;
mod pages;
mod tiff;

pub use self::distance::image_distance;
pub(crate) use self::grid::view;
pub use self::pages::same_pixels;
