//! The MCP server on standard input and output. It runs one call at a time, and handles cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits};
use rea_tools::desktop::Desktop;
use rea_tools::{Call, Handler, ToolReply, Toolbox};
use rmcp::ServiceExt;
use rmcp::model::Tool;
use rmcp::service::ServerInitializeError;

use crate::arguments;
use crate::folders::Folders;
use crate::work::Work;

const INSTRUCTIONS: &str = "Builds an environment for computer-use agents from a real desktop app. The order is \
    find_app, start_computer, set up the starting state, take_seed, then for each task start_take, do it and end_take, \
    then draft, review, export and witness. Every action in a take is recorded and replayed.";

/// Serves the build tools on standard input and output, until the client goes away or `system.cancel` is set.
pub fn serve_build_tools(system: &System, folders: Folders, limits: Limits) -> Result<(), Error> {
    // The tools get a cancel flag of their own, so that cancelling one call does not end the server.
    let cancel = Arc::new(AtomicBool::new(false));
    let mut tools_system = system.clone();
    tools_system.cancel = cancel.clone();
    let work = Mutex::new(Work::new(tools_system, folders, limits));
    let workshop = Arc::new(Workshop { work, cancel, owner: Mutex::new(CancelOwner::Nobody) });
    let runtime = rea_tools::runtime()?;
    let handler = Handler(workshop.clone());
    let serve = async {
        match handler.serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(bad_client),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(bad_client(cause)),
        }
    };
    let ended = async {
        while !system.cancel.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let outcome = runtime.block_on(async {
        tokio::select! { outcome = serve => outcome, () = ended => Ok(()) }
    });
    workshop.close();
    // The runtime is not waited for, because its thread that reads standard input cannot be cancelled.
    runtime.shutdown_background();
    outcome
}

fn bad_client(cause: impl ToString) -> Error {
    Error::input("the MCP client did not begin properly")
        .because(cause.to_string())
        .cli_hint("`rea mcp` is for an MCP client to start; `rea skill install` prints how")
}

/// Which call the shared cancel flag belongs to, so that a late cancellation does not stop the next call.
enum CancelOwner {
    Nobody,
    /// The latest call, identified by its own `cancelled` flag.
    Call(Arc<AtomicBool>),
    /// The server is shutting down, and starts no more calls.
    Closed,
}

/// The build tools as a [`Toolbox`]. The lock on `work` makes calls run one at a time.
struct Workshop {
    work: Mutex<Work>,
    cancel: Arc<AtomicBool>,
    owner: Mutex<CancelOwner>,
}

impl Workshop {
    fn close(&self) {
        let mut owner = self.owner.lock();
        *owner = CancelOwner::Closed;
        self.cancel.store(true, Ordering::SeqCst);
        drop(owner);
        // An error is ignored: every finished take is already on disk, and the client has gone.
        let _ = self.work.lock().stop_computer();
    }
}

impl Toolbox for Workshop {
    fn instructions(&self) -> String {
        INSTRUCTIONS.into()
    }

    fn tools(&self) -> Vec<Tool> {
        [arguments::tools(), Desktop::default().tools()].concat()
    }

    fn call(&self, call: &Call) -> Result<ToolReply, Error> {
        let mut work = self.work.lock();
        let mut owner = self.owner.lock();
        if matches!(*owner, CancelOwner::Closed) || call.cancelled.load(Ordering::SeqCst) {
            return Err(Error::new(ErrorKind::Interrupted, "the call was cancelled before it began"));
        }
        *owner = CancelOwner::Call(call.cancelled.clone());
        self.cancel.store(false, Ordering::SeqCst);
        drop(owner);
        work.call(call)
    }

    fn cancel(&self, flag: &Arc<AtomicBool>) {
        if matches!(&*self.owner.lock(), CancelOwner::Call(current) if Arc::ptr_eq(current, flag)) {
            self.cancel.store(true, Ordering::SeqCst);
        }
    }
}
