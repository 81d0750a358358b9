//! Who may ask. Loopback is open to every program on this machine, and to any page that its browser shows.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rea_core::{Error, ErrorKind};
use rea_evidence::sha256_hex;

use crate::response::ErrorResponse;

/// Any port will do in `Host`, since a tunnel may have another at its far end.
pub async fn refuse_foreigners(State(is_local): State<bool>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_loopback = |host: Authority| {
        let address = host.host().trim_matches(['[', ']']).parse::<std::net::IpAddr>();
        address.is_ok_and(|it| it.is_loopback()) || host.host().eq_ignore_ascii_case("localhost")
    };
    let problem = if is_local && !host.parse().is_ok_and(is_loopback) {
        format!("the Host {host:?} is not this machine's loopback")
    } else if let Some(origin) =
        request.headers().get_all(header::ORIGIN).iter().find(|it| **it != format!("http://{host}"))
    {
        format!("the Origin {origin:?} is not this server's own")
    } else {
        return next.run(request).await;
    };
    tracing::warn!("refused a request from another host or origin");
    ErrorResponse(Error::new(ErrorKind::Denied, problem).hint("use the address that rea printed")).into_response()
}

fn bearer(request: &Request) -> Option<&str> {
    let (scheme, token) = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("Bearer").then_some(token)
}

/// With no `token`, all is open. Digests are compared, so that the time taken tells nothing of the token.
fn opens(token: &Option<String>, given: Option<&str>) -> bool {
    let digest = |text: &str| sha256_hex(text.as_bytes());
    token.as_deref().is_none_or(|token| given.is_some_and(|given| digest(given) == digest(token)))
}

fn unauthorized(which: &str) -> Response {
    let refusal = Error::new(ErrorKind::Denied, format!("this route needs the {which} token")).hint(
        "send `Authorization: Bearer TOKEN` with the token that rea printed; for a client that sends none, \
         serve with --no-token",
    );
    tracing::warn!(which, "refused a request without its token");
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], ErrorResponse(refusal)).into_response()
}

pub async fn need_token(State(token): State<Option<String>>, request: Request, next: Next) -> Response {
    if opens(&token, bearer(&request)) { next.run(request).await } else { unauthorized("control") }
}

/// The agent's own token may be in the address too. The control token opens every route, and so this one.
pub async fn need_agent_token(
    State([agent, control]): State<[Option<String>; 2]>,
    request: Request,
    next: Next,
) -> Response {
    let in_address = request.uri().query().and_then(|query| query.strip_prefix("token="));
    let is_open = opens(&agent, bearer(&request)) || opens(&agent, in_address) || opens(&control, bearer(&request));
    if is_open { next.run(request).await } else { unauthorized("agent's") }
}
