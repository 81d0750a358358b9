//! `rea serve`: one running bundle as an agent's desktop, speaking agentenv's protocol.

mod card;
mod command_cache;
mod data;
mod exec;
mod journal;
mod replying;
mod route;
mod served;
mod server;
mod tools;
mod watch;

pub use served::Judged;
pub use server::{Access, Port, Server};
