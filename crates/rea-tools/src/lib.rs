//! Serving plain, blocking tools over MCP, and the `computer_*` tools that both of rea's MCP servers have.

pub mod desktop;
mod handler;
mod refusal;
mod runtime;
mod schema;
mod toolbox;

pub use handler::Handler;
pub use refusal::Refusal;
pub use runtime::runtime;
pub use schema::schema;
pub use toolbox::{Call, Image, ToolReply, Toolbox};
