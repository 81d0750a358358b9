//! A running bundle, speaking agentenv's protocol on loopback.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, MethodRouter, get, on};
use axum::{Json, Router, middleware};
use rea_core::{Error, ErrorKind};
use rea_host::{Episode, Hosted};
use rea_http::{ErrorResponse, Listening, claim_port, guard};
use rea_tools::desktop::Desktop;
use rea_tools::{Call, Handler, ToolReply, Toolbox};
use rmcp::model::Tool;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde::de::DeserializeOwned;

use crate::{card, data, exec, replying, watch};

/// The port of agentenv's own driver.
const USUAL_PORT: u16 = 18765;
/// `data/add` carries files, in base64.
const MOST_BODY_BYTES: usize = 1 << 30;

/// A port on loopback that has been claimed. A client that connects waits until it is served.
#[derive(Debug)]
pub struct Port(TcpListener);

impl Port {
    /// Claims `port`, or with none the usual one if that is free. Port 0 is any.
    pub fn claim(port: Option<u16>) -> Result<Self, Error> {
        claim_port(Ipv4Addr::LOCALHOST.into(), port, USUAL_PORT).map(Self)
    }
}

/// What a server lets its clients do.
#[derive(Debug, Clone, Copy, Default)]
pub struct Access {
    /// Whether every route is open to a request with no token.
    pub no_token: bool,
    /// Whether a control route runs commands in the computer.
    pub allow_exec: bool,
    /// Whether a tool's result that has an image is sent without `structuredContent`.
    pub images_alone: bool,
}

/// What the routes share.
pub(crate) struct Served {
    pub(crate) episode: Episode,
    pub(crate) desktop: Desktop,
    pub(crate) token: Option<String>,
    /// It opens `/mcp` and nothing else.
    pub(crate) agent_token: Option<String>,
    pub(crate) images_alone: bool,
    /// `None` if running commands is off.
    pub(crate) commands: Option<exec::Commands>,
}

impl Toolbox for Served {
    fn instructions(&self) -> String {
        "A Linux desktop with an app open. Take a screenshot first: points refer to a frame.".into()
    }

    fn tools(&self) -> Vec<Tool> {
        let replying = if self.takes_replies() { replying::tools() } else { Vec::new() };
        [self.desktop.tools(), self.desktop.held_tools(), replying].concat()
    }

    fn structures_images(&self) -> bool {
        !self.images_alone
    }

    fn call(&self, call: &Call) -> Result<ToolReply, Error> {
        if let Some(noted) = self.takes_replies().then(|| replying::call(&self.episode, call)).flatten() {
            return noted;
        }
        self.episode.act(|turn| {
            let (desktop, computer) = (&self.desktop, turn.computer());
            let is_over = || turn.is_over() || call.cancelled.load(Ordering::SeqCst);
            desktop.enter_episode(turn.number, computer)?;
            match desktop.gesture(computer, call)? {
                Some((gesture, screenshot)) => {
                    computer.perform(&gesture, &is_over).map_err(Error::midway)?;
                    desktop.acted(computer, &gesture.motion, screenshot)
                }
                None if call.tool == "computer_screenshot" => desktop.screenshot(computer, call),
                None => desktop.call_held(computer, &is_over, call),
            }
        })
    }
}

impl Served {
    pub(crate) fn takes_replies(&self) -> bool {
        self.hosted().bundle().facts().takes_replies
    }

    pub(crate) fn hosted(&self) -> &Hosted {
        self.episode.hosted()
    }
}

/// A server that is running. Dropping it stops it.
pub struct Server {
    listening: Listening,
    served: Arc<Served>,
}

impl Server {
    /// Serves a booted bundle on a port.
    pub fn start(hosted: Arc<Hosted>, Port(listener): Port, access: Access) -> Result<Self, Error> {
        Self::with_routes(hosted, listener, access, router)
    }

    /// Serves the agent's tools and nothing else, to whoever can reach `listener`.
    pub fn start_for_agent(hosted: Arc<Hosted>, listener: TcpListener) -> Result<Self, Error> {
        Self::with_routes(
            hosted,
            listener,
            Access { no_token: true, allow_exec: false, images_alone: true },
            |served| tools(served).layer(middleware::from_fn_with_state(false, guard::refuse_foreigners)),
        )
    }

    fn with_routes(
        hosted: Arc<Hosted>,
        listener: TcpListener,
        access: Access,
        router: fn(Arc<Served>) -> Router,
    ) -> Result<Self, Error> {
        let new_token = || (!access.no_token).then(rea_computer::secret).transpose();
        let served = Arc::new(Served {
            episode: Episode::new(hosted),
            desktop: Desktop::default(),
            token: new_token()?,
            agent_token: new_token()?,
            images_alone: access.images_alone,
            commands: access.allow_exec.then(exec::Commands::default),
        });
        let listening = Listening::start(listener, router(served.clone()), Duration::from_secs(3))?;
        Ok(Self { listening, served })
    }

    /// The computer's address.
    pub fn url(&self) -> &str {
        self.listening.url()
    }

    /// Where an agent's MCP client connects. It has the agent's token in it, for a client that sends no header.
    pub fn mcp_url(&self) -> String {
        format!("{}/mcp{}", self.url(), self.agent_token().map(|token| format!("?token={token}")).unwrap_or_default())
    }

    /// What `/mcp` needs. It opens no other route.
    pub fn agent_token(&self) -> Option<&str> {
        self.served.agent_token.as_deref()
    }

    /// The page on which an author watches, grades and resets. A browser keeps what follows `#` to itself.
    pub fn watch_url(&self) -> String {
        format!("{}/watch{}", self.url(), self.token().map(|token| format!("#{token}")).unwrap_or_default())
    }

    /// What the control routes need, as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> Option<&str> {
        self.served.token.as_deref()
    }

    /// Gives the whole computer back as it was at its boot, and waits until the app is ready.
    pub fn reset(&self) -> Result<(), Error> {
        self.served.episode.reset()
    }

    /// The episode that its clients are in.
    pub fn episode(&self) -> &Episode {
        &self.served.episode
    }
}

/// The agent's route. Whoever serves it puts the guard on `Host` and `Origin` in front.
fn tools<S: Clone + Send + Sync + 'static>(served: Arc<Served>) -> Router<S> {
    let config = StreamableHttpServerConfig::default().with_legacy_session_mode(false).with_json_response(true);
    let (handler, sessions) = (move || Ok(Handler(served.clone())), Arc::new(NeverSessionManager::default()));
    Router::new().route_service("/mcp", StreamableHttpService::new(handler, sessions, config.disable_allowed_hosts()))
}

fn router(served: Arc<Served>) -> Router {
    let tokens = [served.agent_token.clone(), served.token.clone()];
    let control = card::routes().merge(data::routes(&served)).merge(watch::routes());
    control
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .route_layer(middleware::from_fn_with_state(served.token.clone(), guard::need_token))
        .route("/.well-known/agent-env.json", route(MethodFilter::GET, |served, _| Ok(Json(card::card(served)))))
        .route("/watch", get(watch::page))
        .merge(tools(served.clone()).route_layer(middleware::from_fn_with_state(tokens, guard::need_agent_token)))
        .layer(middleware::from_fn_with_state(true, guard::refuse_foreigners))
        .with_state(served)
}

/// A route whose work blocks. It is given the request's body.
pub(crate) fn route<R: IntoResponse + Send + 'static>(
    method: MethodFilter,
    work: fn(&Served, &[u8]) -> Result<R, Error>,
) -> MethodRouter<Arc<Served>> {
    on(method, move |State(served): State<Arc<Served>>, body: Bytes| async move {
        let done = tokio::task::spawn_blocking(move || work(&served, &body)).await;
        done.unwrap_or_else(|cause| Err(Error::new(ErrorKind::Internal, cause))).map_err(ErrorResponse)
    })
}

pub(crate) fn read_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body).map_err(|cause| Error::input(format!("the body is not as it should be: {cause}")))
}
