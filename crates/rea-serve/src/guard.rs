//! Who may ask. Loopback is open to every program on this machine, and to any page that its browser shows.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rea_evidence::sha256_hex;

use crate::refusal::{Code, Refusal};

/// Any port will do in `Host`, since a tunnel may have another at its far end.
pub(crate) async fn refuse_foreigners(State(is_local): State<bool>, request: Request, next: Next) -> Response {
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
    Refusal::new(Code::PermissionDenied, problem).hint("use the address that rea printed").into_response()
}

pub(crate) async fn need_token(State(token): State<Option<String>>, request: Request, next: Next) -> Response {
    let given = request.headers().get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
    let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer")).map_or("", |(_, token)| token);
    // Digests are compared, so that the time taken tells nothing of the token.
    if token.as_ref().is_none_or(|token| sha256_hex(token.as_bytes()) == sha256_hex(given.as_bytes())) {
        return next.run(request).await;
    }
    let refusal = Refusal::new(Code::PermissionDenied, "this route needs the control token").hint(
        "send `Authorization: Bearer TOKEN` with the token that rea printed; for a client that sends none, \
         serve with --no-token",
    );
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], refusal).into_response()
}
