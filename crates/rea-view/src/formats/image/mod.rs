//! Images, viewed as a grid of mean colours that can be compared within a tolerance.

mod decode;
mod grid;
mod pages;
mod tiff;

pub(crate) use self::grid::view;
