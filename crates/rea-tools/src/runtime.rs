//! The async runtime of rea's servers.

use rea_core::{Error, IoContext, STACK_BYTES};
use tokio::runtime::{Builder, Runtime};

/// One thread moves the messages. The work runs on blocking threads, which need the stack that views do.
pub fn runtime() -> Result<Runtime, Error> {
    Builder::new_multi_thread()
        .worker_threads(1)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()
        .cannot("start the server")
}
