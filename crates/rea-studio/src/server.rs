//! Starting and stopping the server, and putting its calls behind the token.

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{self, DefaultBodyLimit, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use rea_build::Reviewer;
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits};
use rea_http::{ErrorResponse, Listening, claim_port, guard};

use crate::calls::{Answer, Studio};
use crate::folder::Folder;
use crate::jobs::Jobs;
use crate::shared::Shared;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../web/studio");

const USUAL_PORT: u16 = 18700;
/// The limit on a request's body. It is large because starting files come whole, in base64.
const MOST_BODY_BYTES: usize = 1 << 30;

/// A running studio.
pub struct Server {
    listening: Listening,
    studio: Arc<Studio>,
    token: String,
}

impl Server {
    /// Serves the studio of `folder`, which is made if need be, on loopback. A `port` of 0 is any free one.
    pub fn start(
        system: &System,
        folder: &Path,
        port: Option<u16>,
        reviewer: Option<Reviewer>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let listener = claim_port(Ipv4Addr::LOCALHOST.into(), port, USUAL_PORT)?;
        let folder = Folder::open(folder)?;
        let studio =
            Arc::new(Studio::new(Shared { folder, jobs: Jobs::default(), system: system.clone(), reviewer, limits }));
        let token = rea_computer::secret()?;
        let router = Router::new()
            .route("/api/{name}", post(call))
            .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
            .route_layer(middleware::from_fn_with_state(Some(token.clone()), guard::need_token))
            .merge(rea_http::page("/", "studio", &PAGE))
            .layer(middleware::from_fn_with_state(true, guard::refuse_foreigners))
            .with_state(studio.clone());
        Ok(Self { listening: Listening::start(listener, router, Duration::from_secs(3))?, studio, token })
    }

    /// The server's base URL.
    pub fn url(&self) -> &str {
        self.listening.url()
    }

    /// The token that every call needs, as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// The address to open. The token follows `#`, which a browser never sends to a server.
    pub fn page_url(&self) -> String {
        format!("{}/#{}", self.url(), self.token)
    }

    /// Stops all work and every computer. A recording keeps its finished takes.
    pub fn stop(self) -> Result<(), Error> {
        drop(self.listening);
        self.studio.close()
    }
}

async fn call(
    State(studio): State<Arc<Studio>>,
    extract::Path(name): extract::Path<String>,
    body: Bytes,
) -> Result<Response, ErrorResponse> {
    let answered = tokio::task::spawn_blocking(move || studio.call(&name, &body)).await;
    let answer = answered.map_err(|cause| Error::new(ErrorKind::Internal, "the call failed").because(cause))??;
    Ok(match answer {
        Answer::Json(value) => Json(value).into_response(),
        Answer::Bytes(bytes) => ([(header::CONTENT_TYPE, "application/octet-stream")], bytes).into_response(),
    })
}
