//! The agent's MCP tools, and the route that serves them.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::Router;
use rea_core::Error;
use rea_tools::{Call, Handler, ToolReply, Toolbox};
use rmcp::model::Tool;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};

use crate::replying;
use crate::served::Served;

/// Returns the `/mcp` route. It checks neither `Host` nor `Origin`, so the caller must add that guard.
pub(crate) fn routes<S: Clone + Send + Sync + 'static>(served: Arc<Served>) -> Router<S> {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts();
    let new_handler = move || Ok(Handler(served.clone()));
    let sessions = Arc::new(NeverSessionManager::default());
    Router::new().route_service("/mcp", StreamableHttpService::new(new_handler, sessions, config))
}

impl Toolbox for Served {
    fn instructions(&self) -> String {
        "A Linux desktop with an app open. Take a screenshot first: points refer to a frame.".into()
    }

    fn tools(&self) -> Vec<Tool> {
        let mut tools = self.desktop.tools();
        tools.extend(self.desktop.held_tools());
        if self.bundle().facts().takes_replies {
            tools.extend(replying::tools());
        }
        tools
    }

    fn structures_images(&self) -> bool {
        !self.images_alone
    }

    fn call(&self, call: &Call) -> Result<ToolReply, Error> {
        if self.bundle().facts().takes_replies
            && let Some(reply) = replying::call(&self.episode, call)?
        {
            return Ok(reply);
        }
        self.episode.act(|turn| {
            let computer = turn.computer();
            let is_over = || turn.is_over() || call.cancelled.load(Ordering::SeqCst);
            self.desktop.enter_episode(turn.number, computer)?;
            match self.desktop.gesture(computer, call)? {
                Some((gesture, screenshot)) => {
                    computer.perform(&gesture, &is_over).map_err(Error::midway)?;
                    self.desktop.acted(computer, &gesture.motion, screenshot)
                }
                None if call.tool == "computer_screenshot" => self.desktop.screenshot(computer, call),
                None => self.desktop.call_held(computer, &is_over, call),
            }
        })
    }
}
