//! Review: the step that makes a task ready. Every decision is saved at once, so a review can be left and resumed.

mod asked;
mod checks;
mod goals;
mod mending;
mod request;
mod reviewer;
mod revision;
mod sheet;
mod undoing;

pub use self::asked::{Asked, AskedOption};
pub use self::checks::{Card, CheckReview, StateVerdict};
pub use self::goals::Review;
pub use self::mending::Requirable;
pub use self::request::MANUAL;
pub(crate) use self::reviewer::data_in;
pub use self::reviewer::{Reviewed, Reviewer};
pub use self::revision::Revision;
pub use self::sheet::Sheet;
