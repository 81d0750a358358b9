//! `rea mcp`: the tools with which a coding agent builds an environment.
//!
//! `workshop` runs the server, and `dispatch` routes each call to `setup`, `acting`, `takes`, `looking`, `drafting`,
//! `reviewing` or `exporting`. Those implement the tools as methods on the state in `work`.

mod acting;
mod arguments;
mod chaining;
mod checks;
mod dispatch;
mod drafting;
mod episodes;
mod exporting;
mod folders;
mod looking;
mod reply;
mod reviewing;
mod setup;
mod takes;
mod work;
mod workshop;

pub use folders::Folders;
pub use workshop::serve_build_tools;
