//! `rea serve`: one running bundle as an agent's desktop, speaking agentenv's protocol.

mod card;
mod data;
mod exec;
mod replying;
mod server;
mod watch;

pub use server::{Access, Port, Server};
