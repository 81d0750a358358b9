//! The MCP and HTTP fronts. All async lives here, and none of it shows in the interface.

mod desktop;
mod guard;
mod http;
mod pool;
mod refusal;
mod toolbox;
mod workshop;

pub use http::{Access, Port, Server};
#[doc(hidden)]
pub use pool::{Pool, Terms};
pub use workshop::{Folders, serve_build_tools};

/// An answer reaches the verifier as an argument, which cannot be of any length.
const MOST_ANSWER_BYTES: usize = 10_000;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot listen on port {port}: {cause}\nhint: choose another with --port, or pass --port 0 for any")]
    Port { port: u16, cause: std::io::Error },
    #[error("the server could not start: {0}")]
    Start(#[from] std::io::Error),
    #[error(
        "the MCP client did not begin properly: {0}\nhint: `rea mcp` is for an MCP client to start; `rea skill install` prints how"
    )]
    Client(String),
    #[doc(hidden)]
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Files(#[from] rea_evidence::Error),
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
}

/// Tools run on its blocking threads, which need the stack that views do.
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).thread_stack_size(rea_build::STACK_BYTES).enable_all().build()
}
