//! The interface of a set of blocking tools: a call goes in, and a reply comes out.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rea_core::{Error, Progress};
use rmcp::model::{JsonObject, Tool};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc;

/// A set of tools that an MCP server offers.
pub trait Toolbox: Send + Sync + 'static {
    /// Returns the text that tells a newly connected client how to use the tools.
    fn instructions(&self) -> String;

    /// Lists the tools with their schemas.
    fn tools(&self) -> Vec<Tool>;

    /// Runs one tool, and blocks until it has finished.
    fn call(&self, call: &Call) -> Result<ToolReply, Error>;

    /// Whether a result with an image also has `structuredContent`, as agentenv's driver sends it. Some clients then
    /// show their model only the structured content, and no image.
    fn structures_images(&self) -> bool {
        false
    }

    /// Called from another thread, with the call's `cancelled` flag, once the client has cancelled a call.
    fn cancel(&self, _: &Arc<AtomicBool>) {}
}

/// One call of a tool.
pub struct Call {
    /// The tool's name.
    pub tool: String,
    /// Becomes true when the client cancels the call.
    pub cancelled: Arc<AtomicBool>,
    pub(crate) arguments: JsonObject,
    /// Carries progress messages to the client.
    pub(crate) stages: mpsc::UnboundedSender<String>,
}

impl Call {
    /// Parses the call's arguments. The error names the argument that is wrong.
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_path_to_error::deserialize(Value::Object(self.arguments.clone())).map_err(|cause| {
            let path = cause.path().to_string();
            let place = if path == "." { String::new() } else { format!("in `{path}`, ") };
            Error::input(format!("{place}{}", cause.inner()))
                .hint(format!("call {} again with the arguments that its schema gives", self.tool))
        })
    }

    /// Returns the error for a call that names no known tool.
    pub fn unknown(&self) -> Error {
        Error::input(format!("there is no tool `{}`", self.tool)).hint("list the tools to see their names")
    }
}

impl Progress for Call {
    fn stage(&self, what: &str) {
        // Sending fails only if the client has disconnected, and then nobody needs the progress.
        let _ = self.stages.send(what.to_owned());
    }

    fn advance(&self, done: usize, of: usize) {
        self.stage(&format!("{done} of {of} done"));
    }
}

/// An image file and its media type.
pub type Image = (Vec<u8>, &'static str);

/// What a tool answers.
pub struct ToolReply {
    /// The result as JSON.
    pub data: Value,
    /// An image to send beside the JSON, usually a screenshot.
    pub image: Option<Image>,
}

impl ToolReply {
    /// Makes a reply by serializing `data`.
    pub fn new(data: impl Serialize, image: Option<Image>) -> Self {
        Self { data: json!(data), image }
    }
}
