//! Finding the values, names and dates that a prompt gives. Every stage may use this module.

pub(crate) mod dates;
pub(crate) mod prompt;
