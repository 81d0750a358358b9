//! Errors and pages as HTTP responses.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use rea_core::{Error, ErrorKind};
use rea_tools::Refusal;
use serde_json::json;

const PAGE_POLICY: &str = "default-src 'none'; connect-src 'self'; img-src blob:; script-src 'unsafe-inline'; \
    style-src 'unsafe-inline'; frame-ancestors 'none'";

/// Serves an HTML page with a content security policy that forbids loading anything from another origin.
pub fn page(html: &'static str) -> Response {
    ([(header::CONTENT_SECURITY_POLICY, PAGE_POLICY)], Html(html)).into_response()
}

/// The response to a request that ended in an [`Error`].
pub struct ErrorResponse(pub Error);

impl From<Error> for ErrorResponse {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for ErrorResponse {
    fn into_response(self) -> Response {
        use ErrorKind::*;
        let status = match self.0.kind() {
            Input | BadGesture | Malformed | Limit | OutOfBounds => StatusCode::BAD_REQUEST,
            Denied => StatusCode::FORBIDDEN,
            NotFound => StatusCode::NOT_FOUND,
            Bundle | Unreadable | Machine | Stopped | Interrupted | Reset => StatusCode::SERVICE_UNAVAILABLE,
            StaleFrame | OutOfOrder | Unsound | App | Io | Internal => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(json!({"ok": false, "error": Refusal::of(&self.0)}))).into_response()
    }
}
