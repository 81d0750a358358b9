//! The agent's MCP tools, and the route that serves them.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::Router;
use rea_computer::Computer;
use rea_core::Error;
use rea_host::{Turn, actions_of};
use rea_tools::{Call, Handler, ToolReply, Toolbox};
use rmcp::model::Tool;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::{Value, json};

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
            if !self.journal.is_keeping() {
                return self.use_desktop(turn, call);
            }
            self.journal.open(&self.episode, turn.number);
            self.desktop.enter_episode(turn.number, turn.computer())?;
            // The call's points refer to a frame that its own screenshot may replace, so they are read first.
            let gesture = self.desktop.gesture(turn.computer(), call).ok().flatten();
            let outcome = self.use_desktop(turn, call);
            let actions = gesture.and_then(|(gesture, _)| actions_of(gesture));
            let actions = actions.unwrap_or_else(|| vec![other_action(turn.computer(), call, outcome.is_ok())]);
            let error = outcome.as_ref().err().map(Error::with_hints);
            self.journal.add(&self.episode, turn.number, &actions, error.as_deref());
            outcome
        })
    }
}

impl Served {
    fn use_desktop(&self, turn: &Turn<'_>, call: &Call) -> Result<ToolReply, Error> {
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
    }
}

/// Says in the pool's words a call that has just ended. One that failed, or has no such word, stays as it came.
fn other_action(computer: &Computer, call: &Call, has_worked: bool) -> Value {
    let mut given: Value = call.arguments().unwrap_or_default();
    let is_left = given["button"].as_str().is_none_or(|button| button == "left");
    let at_pointer = |action| json!({"action": action, "coordinate": computer.screen().pointer().ok()});
    match call.tool.as_str() {
        "computer_screenshot" if has_worked => json!({"action": "screenshot"}),
        "computer_pointer_position" if has_worked => json!({"action": "cursor_position"}),
        "computer_pointer_move" if has_worked => at_pointer("mouse_move"),
        "computer_pointer_down" if has_worked && is_left => at_pointer("left_mouse_down"),
        "computer_pointer_up" if has_worked && is_left => at_pointer("left_mouse_up"),
        tool => {
            given["action"] = tool.into();
            given
        }
    }
}
