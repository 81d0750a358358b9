//! Filling in templates so that a person's text stays text, in Python, shell, JSON, Markdown and HTML.

pub mod quote;
mod templates;

pub use templates::Templates;
