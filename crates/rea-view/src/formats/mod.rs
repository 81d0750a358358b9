//! The formats that are parsed in Rust, a module for each.

pub(crate) mod archive;
pub(crate) mod compression;
pub(crate) mod dconf;
pub(crate) mod detect;
mod gvariant;
pub(crate) mod image;
pub(crate) mod ini;
pub(crate) mod json;
mod jsonc;
pub(crate) mod nested;
pub(crate) mod opaque;
pub(crate) mod sqlite;
pub(crate) mod toml;
pub(crate) mod xml;
