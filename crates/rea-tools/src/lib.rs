//! Serving plain, blocking tools over MCP, and the `computer_*` tools that both of rea's MCP servers have.

pub mod desktop;
mod refusal;
mod runtime;
mod toolbox;

pub use refusal::Refusal;
pub use runtime::runtime;
pub use toolbox::{Call, Handler, Image, ToolReply, Toolbox, schema};
