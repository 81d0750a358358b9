//! What a prompt gives. Every stage may use this.

pub(crate) mod dates;
pub(crate) mod prompt;
