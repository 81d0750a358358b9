//! Helpers for writing a route as a plain, blocking function.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, MethodRouter, on};
use rea_core::{Error, ErrorKind};
use rea_http::ErrorResponse;
use serde::de::DeserializeOwned;

use crate::served::Served;

pub(crate) const GET: MethodFilter = MethodFilter::GET;
pub(crate) const POST: MethodFilter = MethodFilter::POST;

/// Makes a route that calls `work` with the request's body, on a thread that may block.
pub(crate) fn route<R: IntoResponse + Send + 'static>(
    method: MethodFilter,
    work: fn(&Served, &[u8]) -> Result<R, Error>,
) -> MethodRouter<Arc<Served>> {
    on(method, move |State(served): State<Arc<Served>>, body: Bytes| async move {
        let done = tokio::task::spawn_blocking(move || work(&served, &body)).await;
        done.unwrap_or_else(|panic| Err(Error::new(ErrorKind::Internal, panic))).map_err(ErrorResponse)
    })
}

/// Parses a request's body as JSON.
pub(crate) fn read_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body).map_err(|cause| Error::input("the body is not as it should be").because(cause))
}
