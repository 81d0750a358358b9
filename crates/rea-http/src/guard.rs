//! Middleware that decides who may make a request. Listening on loopback is not enough, since every program on this
//! machine, and every page in its browser, can reach loopback.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rea_core::{Error, ErrorKind};
use rea_evidence::sha256_hex;

use crate::response::ErrorResponse;

/// The two tokens that open the agent's route. If either is `None`, the route is open to all.
#[derive(Clone)]
pub struct Tokens {
    /// The token that opens only the agent's route.
    pub agent: Option<String>,
    /// The token that opens every route.
    pub control: Option<String>,
}

/// Refuses a request whose `Origin` is another site. With `is_local`, also refuses one whose `Host` is not loopback.
pub async fn refuse_foreigners(State(is_local): State<bool>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if is_local && !is_loopback(host) {
        return forbidden(format!("the Host {host:?} is not this machine's loopback"));
    }
    let server_origin = format!("http://{host}");
    if let Some(origin) = request.headers().get_all(header::ORIGIN).iter().find(|origin| **origin != server_origin) {
        return forbidden(format!("the Origin {origin:?} is not this server's own"));
    }
    next.run(request).await
}

/// Refuses a request that does not have the control token in its `Authorization` header.
pub async fn need_token(State(token): State<Option<String>>, request: Request, next: Next) -> Response {
    if accepts(&token, bearer(&request)) { next.run(request).await } else { unauthorized("control") }
}

/// Refuses a request unless it has the agent's token, in its header or as `?token=`, or the control token in its header.
pub async fn need_agent_token(State(tokens): State<Tokens>, request: Request, next: Next) -> Response {
    let in_header = bearer(&request);
    let in_address = request.uri().query().and_then(|query| query.strip_prefix("token="));
    if accepts(&tokens.agent, in_header) || accepts(&tokens.agent, in_address) || accepts(&tokens.control, in_header) {
        next.run(request).await
    } else {
        unauthorized("agent's")
    }
}

/// Whether a `Host` header names loopback. The port is ignored, since a tunnel may use another at its far end.
fn is_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
    address.is_ok_and(|address| address.is_loopback()) || authority.host().eq_ignore_ascii_case("localhost")
}

fn bearer(request: &Request) -> Option<&str> {
    let (scheme, token) = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("Bearer").then_some(token)
}

/// Whether `given` is the `required` token, or none is required.
fn accepts(required: &Option<String>, given: Option<&str>) -> bool {
    let Some(required) = required else { return true };
    // Digests are compared, so that the time taken reveals nothing about the token.
    given.is_some_and(|given| sha256_hex(given.as_bytes()) == sha256_hex(required.as_bytes()))
}

fn forbidden(problem: String) -> Response {
    tracing::warn!("refused a request from another host or origin");
    ErrorResponse(Error::new(ErrorKind::Denied, problem).hint("use the address that rea printed")).into_response()
}

fn unauthorized(which: &str) -> Response {
    let error = Error::new(ErrorKind::Denied, format!("this route needs the {which} token")).cli_hint(
        "send `Authorization: Bearer TOKEN` with the token that rea printed; for a client that sends none, \
         serve with --no-token",
    );
    tracing::warn!(which, "refused a request without its token");
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], ErrorResponse(error)).into_response()
}
