//! Reading text: the words of a name, and the shape of a value.

pub mod values;
pub mod vocabulary;
pub mod words;
