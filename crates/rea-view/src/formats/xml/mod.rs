//! XML, with names as spelled. quick-xml splits the text; the checks that it leaves out are made here.

mod document;
mod encoding;
mod prolog;
mod recent;
mod syntax;
mod tree;

pub(crate) use self::document::view;
