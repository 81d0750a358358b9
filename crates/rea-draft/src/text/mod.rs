//! Reading text: the words of a name, the shape of a value, and what a prompt gives. Every stage may use these.

pub(crate) mod dates;
pub(crate) mod prompt;
pub(crate) mod values;
pub(crate) mod vocabulary;
pub(crate) mod words;
