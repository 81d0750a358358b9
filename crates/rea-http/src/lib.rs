//! What `rea serve` and `rea pool` share: listening, checking who asks, and answering with an error.

pub mod guard;
mod listening;
mod response;

pub use listening::{Listening, claim_port};
pub use response::{ErrorResponse, page};
