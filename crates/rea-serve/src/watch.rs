//! The page on which an author watches an attempt, grades it and resets.

use std::sync::Arc;

use axum::http::header;
use axum::response::IntoResponse;
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use rea_bundle::ReplyBy;
use rea_core::Error;
use rea_evidence::Reply;
use rea_host::read_tags;
use serde_json::{Value, json};

use crate::replying;
use crate::route::{GET, POST, read_body, route};
use crate::served::{Judged, Served};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../web/watch");

/// Serves the watch page's files. They hold no data of the bundle; the page's script fetches that with the token.
pub(crate) fn page() -> Router<Arc<Served>> {
    rea_http::page("/watch", "watch", &PAGE)
}

pub(crate) fn routes() -> Router<Arc<Served>> {
    Router::new()
        .route("/watch/screen", route(GET, screen))
        .route("/watch/tasks", route(GET, tasks))
        .route("/watch/grade", route(POST, grade))
        .route("/watch/reset", route(POST, reset))
}

fn reset(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let body = serde_json::from_slice::<Value>(body).unwrap_or_default();
    let tags = read_tags(&body)?;
    served.journal.check(&tags)?;
    match body["task"].as_str() {
        Some(task) => served.episode.reset_to(task)?,
        None => served.episode.reset()?,
    }
    Ok(Json(json!({"episode_id": served.journal.tag(served.episode.number(), tags)})))
}

fn screen(served: &Served, _: &[u8]) -> Result<impl IntoResponse + use<>, Error> {
    let png = served.episode.observe()?.png();
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")], png))
}

fn tasks(served: &Served, _: &[u8]) -> Result<Json<Value>, Error> {
    let bundle = served.bundle();
    let facts = bundle.facts();
    let mut tasks = Vec::new();
    for name in &facts.tasks {
        tasks.push(json!({
            "name": name,
            "prompt": bundle.prompt(name)?,
            "instruction": bundle.instruction(name, None, ReplyBy::Tool)?,
        }));
    }
    Ok(Json(json!({"name": facts.name, "tasks": tasks, "has_own_starts": !facts.own_starts.is_empty()})))
}

fn grade(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let reply = read_body::<Reply>(body)?;
    if !reply.is_none() {
        replying::say(&served.episode, reply)?;
    }
    let task = read_body::<Value>(body)?["task"].as_str().unwrap_or_default().to_owned();
    let Judged { grade, episode_id, not_kept } = served.judge(&task)?;
    Ok(Json(json!({
        "passed": rea_check::all_pass(&grade.checks),
        "score": rea_check::score(&grade.checks),
        "checks": grade.checks,
        "flag": grade.flag,
        "episode_id": episode_id,
        "grader": rea_episodes::grader_digest(served.bundle(), &task)?,
        "not_kept": not_kept.as_ref().map(Error::with_hints),
    })))
}
