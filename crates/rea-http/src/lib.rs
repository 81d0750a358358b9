//! What rea's HTTP servers share: listening, checking who asks, serving a page, and answering with an error.

pub mod guard;
mod listening;
mod response;
mod web;

pub use listening::{Listening, claim_port};
pub use response::ErrorResponse;
pub use web::page;
