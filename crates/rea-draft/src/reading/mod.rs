//! Reading meaning out of text: the words of a key, the dates in a value, and what a prompt asks for.

pub(crate) mod dates;
pub(crate) mod prompt;
pub(crate) mod vocabulary;
pub(crate) mod words;
