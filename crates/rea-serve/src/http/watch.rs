//! The page on which an author watches an attempt, grades it and resets.

use std::sync::Arc;

use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::MethodFilter;
use axum::{Json, Router};
use rea_evidence::ReplyBy;
use rea_export::Verdict;
use rea_host::Judged;
use serde_json::{Value, json};

use super::{Served, read_body, route};
use crate::refusal::Refusal;

pub(crate) const POLICY: &str = "default-src 'none'; connect-src 'self'; img-src blob:; script-src 'unsafe-inline'; \
                      style-src 'unsafe-inline'; frame-ancestors 'none'";

/// It holds nothing of the bundle's, which it asks for with the token.
pub(super) async fn page() -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(include_str!("watch.html")))
}

pub(super) fn routes() -> Router<Arc<Served>> {
    Router::new()
        .route("/watch/screen", route(MethodFilter::GET, screen))
        .route("/watch/tasks", route(MethodFilter::GET, tasks))
        .route("/watch/grade", route(MethodFilter::POST, grade))
        .route("/watch/reset", route(MethodFilter::POST, reset))
}

fn reset(served: &Served, body: &[u8]) -> Result<Json<Value>, Refusal> {
    match serde_json::from_slice::<Value>(body).unwrap_or_default()["task"].as_str() {
        Some(task) => served.episode.reset_to(task)?,
        None => served.episode.reset()?,
    }
    Ok(Json(json!({})))
}

fn screen(served: &Served, _: &[u8]) -> Result<impl IntoResponse + use<>, Refusal> {
    let png = served.episode.observe()?.png();
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")], png))
}

fn tasks(served: &Served, _: &[u8]) -> Result<Json<Value>, Refusal> {
    let bundle = served.hosted().bundle();
    let tasks = bundle.facts().tasks.iter().map(|name| Ok(json!({"name": name, "prompt": bundle.prompt(name)?, "instruction": bundle.instruction(name, None, ReplyBy::Tool)?})));
    let (tasks, has_starts) = (tasks.collect::<Result<Vec<_>, Refusal>>()?, !bundle.facts().own_starts.is_empty());
    Ok(Json(json!({"name": bundle.facts().name, "tasks": tasks, "has_own_starts": has_starts})))
}

fn grade(served: &Served, body: &[u8]) -> Result<Json<Value>, Refusal> {
    let said = read_body::<rea_evidence::Reply>(body)?;
    if !said.is_none() {
        super::replying::say(&served.episode, said)?;
    }
    let task = read_body::<Value>(body)?["task"].as_str().unwrap_or_default().to_owned();
    let Judged { checks, flag } = served.episode.judge(&task, None)?;
    Ok(Json(
        json!({"passed": Verdict::all_pass(&checks), "score": Verdict::share(&checks), "checks": checks, "flag": flag}),
    ))
}
