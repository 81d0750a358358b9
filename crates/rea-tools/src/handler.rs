//! The adapter between a [`Toolbox`] and the MCP library: it runs calls on blocking threads and encodes their results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, ErrorKind};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tokio::sync::mpsc;
use tracing::field::debug;

use crate::refusal::Refusal;
use crate::toolbox::{Call, Image, ToolReply, Toolbox};

/// Serves a [`Toolbox`] as an MCP server.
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
        if !self.0.structures_images() {
            // MCP requires `structuredContent` from a tool with an output schema, and a reply with an image has none.
            for tool in tools.iter_mut().filter(|tool| tool.name.starts_with("computer_")) {
                tool.output_schema = None;
            }
        }
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let toolbox = self.0.clone();
        let cancelled = Arc::new(AtomicBool::new(false));
        let (stages, mut reported_stages) = mpsc::unbounded_channel();
        let arguments = request.arguments.unwrap_or_default();
        let call = Call { tool: request.name.into(), arguments, cancelled: cancelled.clone(), stages };
        let mut work = tokio::task::spawn_blocking(move || run_call(&*toolbox, &call));
        let mut count = 0.0;
        loop {
            tokio::select! {
                biased;
                Some(stage) = reported_stages.recv() => {
                    count += 1.0;
                    if let Some(token) = context.meta.get_progress_token() {
                        let notification = ProgressNotificationParam::new(token, count).with_message(stage);
                        let _ = context.peer.notify_progress(notification).await;
                    }
                }
                () = context.ct.cancelled(), if !cancelled.load(Ordering::SeqCst) => {
                    cancelled.store(true, Ordering::SeqCst);
                    self.0.cancel(&cancelled);
                }
                done = &mut work => {
                    let result = match done {
                        Ok(result) => result?,
                        Err(panic) => {
                            let error = Error::new(ErrorKind::Internal, panic).hint("this is a fault in rea; try again");
                            encode_result(Err(error), true)
                        }
                    };
                    return Ok(result.into());
                }
            }
        }
    }
}

/// Runs and logs one call. Only an unknown tool is an error of the protocol; any other failure is a tool's result.
fn run_call(toolbox: &impl Toolbox, call: &Call) -> Result<CallToolResult, ErrorData> {
    let began = Instant::now();
    let outcome = toolbox.call(call);
    if outcome.is_err() && toolbox.tools().iter().all(|tool| tool.name != call.tool) {
        return Err(ErrorData::invalid_params(call.unknown().with_hints(), None));
    }
    // Arguments and error messages may hold typed text, so only the error's kind is logged.
    let failed = outcome.as_ref().err().map(|error| debug(error.kind()));
    tracing::info!(tool = call.tool, failed, ms = began.elapsed().as_millis() as u64, "tool call");
    Ok(encode_result(outcome, toolbox.structures_images()))
}

/// Encodes a reply or an error for MCP. With an image, `structuredContent` is sent only if `structures_images` is set.
fn encode_result(outcome: Result<ToolReply, Error>, structures_images: bool) -> CallToolResult {
    let (mut result, data) = match outcome {
        Ok(ToolReply { data, image }) => (CallToolResult::success(content_blocks(data.to_string(), image)), data),
        Err(error) => {
            let refusal = json!(Refusal::of(&error));
            let image = error.screenshot().map(|png| (png.to_vec(), "image/png"));
            let text = if image.is_some() && !structures_images { refusal.to_string() } else { error.with_hints() };
            (CallToolResult::error(content_blocks(text, image)), refusal)
        }
    };
    if structures_images || result.content.len() == 1 {
        result.structured_content = Some(data);
    }
    result
}

fn content_blocks(text: String, image: Option<Image>) -> Vec<ContentBlock> {
    let mut blocks = vec![ContentBlock::text(text)];
    if let Some((bytes, media_type)) = image {
        blocks.push(ContentBlock::image(BASE64_STANDARD.encode(bytes), media_type));
    }
    blocks
}
