//! The async runtime of rea's servers.

use rea_core::{Error, IoContext, STACK_BYTES};
use tokio::runtime::{Builder, Runtime};

/// Builds a runtime with one thread for network traffic. Tools run on its blocking threads, which get a stack large
/// enough to parse deeply nested files.
pub fn runtime() -> Result<Runtime, Error> {
    Builder::new_multi_thread()
        .worker_threads(1)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()
        .cannot("start the server")
}
