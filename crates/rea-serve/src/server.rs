//! Starting the server, and putting each route behind its guard.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::{Json, Router, middleware};
use rea_core::Error;
use rea_host::{Episode, Hosted};
use rea_http::{Listening, claim_port, guard};
use rea_tools::desktop::Desktop;

use crate::command_cache::CommandCache;
use crate::journal::Journal;
use crate::route::{GET, route};
use crate::served::{Judged, Served};
use crate::{card, data, tools, watch};

/// The default port, which agentenv's own driver also uses.
const USUAL_PORT: u16 = 18765;
/// The limit on a request's body. It is large because `data/add` carries whole files in base64.
const MOST_BODY_BYTES: usize = 1 << 30;

/// A port on loopback that has been claimed. A client that connects waits until it is served.
#[derive(Debug)]
pub struct Port(TcpListener);

impl Port {
    /// Binds `port`, where 0 means any free port. If none is given, tries 18765 first.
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

/// A running server for one bundle, which stops when it is dropped.
pub struct Server {
    listening: Listening,
    served: Arc<Served>,
}

impl Server {
    /// Serves a booted bundle on a port. Each episode that is graded is kept in the folder `episodes`.
    pub fn start(hosted: Arc<Hosted>, port: Port, access: Access, episodes: Option<&Path>) -> Result<Self, Error> {
        Self::with_routes(hosted, port.0, access, episodes, full_router)
    }

    /// Serves the agent's tools and nothing else, to whoever can reach `listener`.
    pub fn start_for_agent(hosted: Arc<Hosted>, listener: TcpListener, episodes: &Path) -> Result<Self, Error> {
        let access = Access { no_token: true, allow_exec: false, images_alone: true };
        Self::with_routes(hosted, listener, access, Some(episodes), agent_router)
    }

    fn with_routes(
        hosted: Arc<Hosted>,
        listener: TcpListener,
        access: Access,
        episodes: Option<&Path>,
        router: fn(Arc<Served>) -> Router,
    ) -> Result<Self, Error> {
        let new_token = || if access.no_token { Ok(None) } else { rea_computer::secret().map(Some) };
        let served = Arc::new(Served {
            episode: Episode::new(hosted),
            desktop: Desktop::default(),
            journal: Journal::new(episodes)?,
            token: new_token()?,
            agent_token: new_token()?,
            images_alone: access.images_alone,
            commands: access.allow_exec.then(CommandCache::default),
        });
        let listening = Listening::start(listener, router(served.clone()), Duration::from_secs(3))?;
        Ok(Self { listening, served })
    }

    /// Returns the server's base URL.
    pub fn url(&self) -> &str {
        self.listening.url()
    }

    /// Returns the URL for an agent's MCP client. The URL includes the agent's token, for a client that sends no header.
    pub fn mcp_url(&self) -> String {
        match self.agent_token() {
            Some(token) => format!("{}/mcp?token={token}", self.url()),
            None => format!("{}/mcp", self.url()),
        }
    }

    /// Returns the token that opens `/mcp` and no other route.
    pub fn agent_token(&self) -> Option<&str> {
        self.served.agent_token.as_deref()
    }

    /// Returns the URL of the page on which an author watches, grades and resets. The token follows `#`, which a
    /// browser never sends to a server.
    pub fn watch_url(&self) -> String {
        match self.token() {
            Some(token) => format!("{}/watch#{token}", self.url()),
            None => format!("{}/watch", self.url()),
        }
    }

    /// Returns the token that the control routes need, as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> Option<&str> {
        self.served.token.as_deref()
    }

    /// Restores the whole computer to its state at boot, and waits until the app is ready.
    pub fn reset(&self) -> Result<(), Error> {
        self.served.episode.reset()
    }

    /// Grades the episode so far as one of `task`, and keeps it if the server keeps episodes.
    pub fn judge(&self, task: &str) -> Result<Judged, Error> {
        self.served.judge(task)
    }

    /// Returns the episode that the server's clients act in.
    pub fn episode(&self) -> &Episode {
        &self.served.episode
    }
}

/// Returns only the agent's tools, with no token, for any `Host`.
fn agent_router(served: Arc<Served>) -> Router {
    tools::routes(served).layer(middleware::from_fn_with_state(false, guard::refuse_foreigners))
}

/// Returns every route, for loopback only. The card and the watch page's HTML need no token.
fn full_router(served: Arc<Served>) -> Router {
    let tokens = guard::Tokens { agent: served.agent_token.clone(), control: served.token.clone() };
    let agent =
        tools::routes(served.clone()).route_layer(middleware::from_fn_with_state(tokens, guard::need_agent_token));
    let control = card::routes()
        .merge(data::routes(&served))
        .merge(watch::routes())
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .route_layer(middleware::from_fn_with_state(served.token.clone(), guard::need_token));
    control
        .route("/.well-known/agent-env.json", route(GET, |served, _| Ok(Json(card::card(served)))))
        .merge(watch::page())
        .merge(agent)
        .layer(middleware::from_fn_with_state(true, guard::refuse_foreigners))
        .with_state(served)
}
