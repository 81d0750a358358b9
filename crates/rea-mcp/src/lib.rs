//! `rea mcp`: the tools with which a coding agent builds an environment.

mod acting;
mod arguments;
mod finishing;
mod folders;
mod looking;
mod setup;
mod takes;
mod workshop;

pub use folders::Folders;
pub use workshop::serve_build_tools;
