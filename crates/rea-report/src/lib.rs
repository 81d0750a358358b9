//! Writing what has been run into a bundle: `results.json`, a section of its README, and `report.html`.

mod edition;
mod page;
mod publish;

pub use edition::{Edition, GIF, Published, VIDEO};
pub use publish::{amend, check_publishable};
