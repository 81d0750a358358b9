//! Errors as HTTP responses.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rea_core::{Error, ErrorKind};
use rea_tools::Refusal;
use serde_json::json;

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
