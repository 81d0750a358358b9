//! The page on which an author watches an attempt, grades it and resets.

use std::sync::Arc;

use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::MethodFilter;
use axum::{Json, Router};
use rea_bundle::ReplyBy;
use rea_core::Error;
use rea_host::Grade;
use serde_json::{Value, json};

use crate::server::{Served, read_body, route};

/// It holds nothing of the bundle's, which it asks for with the token.
pub(crate) async fn page() -> impl IntoResponse {
    rea_http::page(include_str!("watch.html"))
}

pub(crate) fn routes() -> Router<Arc<Served>> {
    Router::new()
        .route("/watch/screen", route(MethodFilter::GET, screen))
        .route("/watch/tasks", route(MethodFilter::GET, tasks))
        .route("/watch/grade", route(MethodFilter::POST, grade))
        .route("/watch/reset", route(MethodFilter::POST, reset))
}

fn reset(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    match serde_json::from_slice::<Value>(body).unwrap_or_default()["task"].as_str() {
        Some(task) => served.episode.reset_to(task)?,
        None => served.episode.reset()?,
    }
    Ok(Json(json!({})))
}

fn screen(served: &Served, _: &[u8]) -> Result<impl IntoResponse + use<>, Error> {
    let png = served.episode.observe()?.png();
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")], png))
}

fn tasks(served: &Served, _: &[u8]) -> Result<Json<Value>, Error> {
    let bundle = served.hosted().bundle();
    let tasks = bundle.facts().tasks.iter().map(|name| Ok(json!({"name": name, "prompt": bundle.prompt(name)?, "instruction": bundle.instruction(name, None, ReplyBy::Tool)?})));
    let (tasks, has_starts) = (tasks.collect::<Result<Vec<_>, Error>>()?, !bundle.facts().own_starts.is_empty());
    Ok(Json(json!({"name": bundle.facts().name, "tasks": tasks, "has_own_starts": has_starts})))
}

fn grade(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let said = read_body::<rea_evidence::Reply>(body)?;
    if !said.is_none() {
        crate::replying::say(&served.episode, said)?;
    }
    let task = read_body::<Value>(body)?["task"].as_str().unwrap_or_default().to_owned();
    let Grade { checks, flag } = served.episode.judge(&task, None)?;
    Ok(Json(
        json!({"passed": rea_check::all_pass(&checks), "score": rea_check::score(&checks), "checks": checks, "flag": flag}),
    ))
}
