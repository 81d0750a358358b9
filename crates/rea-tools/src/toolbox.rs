//! Plain, blocking tools behind an MCP server.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, ErrorKind, Progress};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tracing::field::debug;

use crate::refusal::Refusal;

/// A set of tools.
pub trait Toolbox: Send + Sync + 'static {
    fn instructions(&self) -> String;
    fn tools(&self) -> Vec<Tool>;
    fn call(&self, call: &Call) -> Result<ToolReply, Error>;

    /// Whether a result with an image has `structuredContent` too, as agentenv's driver gives it. Some clients then
    /// show their model that and no image.
    fn structures_images(&self) -> bool {
        false
    }

    /// Called, from another thread, when a call's `cancelled` has been set.
    fn cancel(&self, _: &Arc<AtomicBool>) {}
}

/// One call of a tool.
pub struct Call {
    pub tool: String,
    arguments: JsonObject,
    pub cancelled: Arc<AtomicBool>,
    stages: mpsc::UnboundedSender<String>,
}

impl Call {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_path_to_error::deserialize(Value::Object(self.arguments.clone())).map_err(|error| {
            let place = Some(error.path().to_string()).filter(|path| path != ".");
            let place = place.map(|path| format!("in `{path}`, ")).unwrap_or_default();
            Error::input(format!("{place}{}", error.inner()))
                .hint(format!("call {} again with the arguments that its schema gives", self.tool))
        })
    }

    pub fn unknown(&self) -> Error {
        Error::input(format!("there is no tool `{}`", self.tool)).hint("list the tools to see their names")
    }
}

impl Progress for Call {
    fn stage(&self, what: &str) {
        // A client that has gone needs no news.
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
    pub data: Value,
    pub image: Option<Image>,
}

impl ToolReply {
    pub fn new(data: impl Serialize, image: Option<Image>) -> Self {
        Self { data: json!(data), image }
    }
}

/// A schema with no references, which not every client follows.
pub fn schema<T: JsonSchema>() -> Arc<JsonObject> {
    let settings = SchemaSettings::draft2020_12().with(|it| (it.inline_subschemas, it.meta_schema) = (true, None));
    // Clients warn of formats such as `uint16`, which JSON Schema does not have.
    let settings = settings.with_transform(RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format"))));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    ["title", "description"].into_iter().for_each(|key| drop(schema.remove(key)));
    schema.ensure_object().entry("properties").or_insert(json!({}));
    Arc::new(schema.ensure_object().clone())
}

fn result(outcome: Result<ToolReply, Error>, structures_images: bool) -> CallToolResult {
    let blocks = |text: String, image: Option<Image>| {
        let image = image.map(|(bytes, kind)| ContentBlock::image(BASE64_STANDARD.encode(bytes), kind));
        [ContentBlock::text(text)].into_iter().chain(image).collect()
    };
    let (mut result, data) = match outcome {
        Ok(ToolReply { data, image }) => (CallToolResult::success(blocks(data.to_string(), image)), data),
        Err(error) => {
            let refusal = json!(Refusal::of(&error));
            let image = error.screenshot().map(|png| (png.to_vec(), "image/png"));
            let text = if image.is_some() && !structures_images { refusal.to_string() } else { error.with_hints() };
            (CallToolResult::error(blocks(text, image)), refusal)
        }
    };
    if structures_images || result.content.len() == 1 {
        result.structured_content = Some(data);
    }
    result
}

pub struct Handler<T>(pub Arc<T>);

impl<T: Toolbox> ServerHandler for Handler<T> {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("rea", env!("CARGO_PKG_VERSION")))
            .with_instructions(self.0.instructions())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let mut tools = self.0.tools();
        // A tool with an output schema must always give `structuredContent`.
        for tool in tools.iter_mut().filter(|tool| tool.name.starts_with("computer_") && !self.0.structures_images()) {
            tool.output_schema = None;
        }
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (toolbox, cancelled, (stages, mut heard)) = (self.0.clone(), Arc::default(), mpsc::unbounded_channel());
        let arguments = request.arguments.unwrap_or_default();
        let call = Call { tool: request.name.into(), arguments, cancelled: Arc::clone(&cancelled), stages };
        let mut work = tokio::task::spawn_blocking(move || {
            let began = Instant::now();
            let outcome = toolbox.call(&call);
            if outcome.is_err() && toolbox.tools().iter().all(|tool| tool.name != call.tool) {
                return Err(ErrorData::invalid_params(call.unknown().with_hints(), None));
            }
            // Arguments and messages may hold typed text, so neither is logged.
            let failed = outcome.as_ref().err().map(|error| debug(error.kind()));
            tracing::info!(tool = call.tool, failed, ms = began.elapsed().as_millis() as u64, "tool call");
            Ok(result(outcome, toolbox.structures_images()))
        });
        let mut count = 0.0;
        loop {
            tokio::select! {
                biased;
                Some(stage) = heard.recv() => {
                    count += 1.0;
                    if let Some(token) = context.meta.get_progress_token() {
                        let news = ProgressNotificationParam::new(token, count).with_message(stage);
                        let _ = context.peer.notify_progress(news).await;
                    }
                }
                () = context.ct.cancelled(), if !cancelled.load(Ordering::SeqCst) => {
                    cancelled.store(true, Ordering::SeqCst);
                    self.0.cancel(&cancelled);
                }
                done = &mut work => {
                    let fault = |cause| Error::new(ErrorKind::Internal, cause).hint("this is a fault in rea; try again");
                    return Ok(done.unwrap_or_else(|cause| Ok(result(Err(fault(cause)), true)))?.into());
                }
            }
        }
    }
}
