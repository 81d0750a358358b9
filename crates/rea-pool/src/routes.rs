//! The pool's routes. Those that tell nothing of its tasks need no token, so that probes and validators can ask them.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Json, Router, middleware};
use rea_core::{Error, ErrorKind};
use rea_http::{ErrorResponse, guard};
use rea_tools::schema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::catalog::SPLITS;
use crate::client::MOST_BYTES;
use crate::play::{Observation, StepRequest};
use crate::pool::Shared;
use crate::socket;

/// The name of the one environment that a pool is.
const NAME: &str = "rea";
const ONLY_ON_A_SOCKET: &str = "an episode needs a lease, which is a WebSocket";

type Pool = State<Arc<Shared>>;

pub(crate) fn router(shared: Arc<Shared>) -> Router {
    let fixed = |value: Value| get(|| async { Json(value) });
    let elsewhere = || async { ErrorResponse(Error::input(ONLY_ON_A_SOCKET).hint("connect to /ws")) };
    let paths = ["/reset", "/step", "/state"]
        .map(|path| (path, json!({"description": format!("Refused: {ONLY_ON_A_SOCKET} at /ws.")})));
    let state = json!({"type": "object", "properties": {"episode_id": {"type": ["string", "null"]}, "step_count": {"type": "integer"}}});
    let no_tools = json!({"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "a pool has no tools; `rea serve` has"}});
    Router::new()
        .route("/ws", any(lease))
        .route("/status", get(status))
        .route("/screens/{seat}", get(screen))
        .route("/list_environments", fixed(json!([NAME])))
        .route(&format!("/{NAME}/splits"), get(splits))
        .route(&format!("/{NAME}/{{question}}"), post(tasks))
        .route_layer(middleware::from_fn_with_state(shared.terms.token.clone(), guard::need_token))
        .route("/", get(|| async { rea_http::page(include_str!("page.html")) }))
        .route("/health", get(probe))
        .route("/metadata", fixed(json!({"name": NAME, "description": "Tasks in real desktop apps, graded by what is saved.", "version": env!("CARGO_PKG_VERSION")})))
        .route("/schema", fixed(json!({"action": *schema::<StepRequest>(), "observation": *schema::<Observation>(), "state": state})))
        .route("/openapi.json", fixed(json!({"openapi": "3.1.0", "info": {"title": "rea pool", "version": "1.0.0"}, "paths": Value::from_iter(paths)})))
        .route("/mcp", post(|| async { Json(no_tools) }))
        .route("/reset", any(elsewhere))
        .route("/step", any(elsewhere))
        .route("/state", any(elsewhere))
        .layer(middleware::from_fn_with_state(shared.terms.listen.is_loopback(), guard::refuse_foreigners))
        .with_state(shared)
}

async fn lease(State(shared): Pool, upgrade: WebSocketUpgrade) -> Response {
    // A message that is too long is refused in words. Only one far beyond that costs its connection.
    let most = 64 * MOST_BYTES;
    upgrade.max_message_size(most).max_frame_size(most).on_upgrade(|socket| socket::serve(socket, shared))
}

fn health(shared: &Shared) -> Value {
    let (size, [templates, instances]) = (shared.terms.size, shared.catalog.counts(None));
    json!({
        "status": if shared.computers.can_boot() { "healthy" } else { "unhealthy" }, "size": size, "leased": size - shared.leases.available_permits(), "spares_ready": shared.computers.ready(),
        "templates": templates, "instances": instances, "episodes": shared.board.episodes(), "flagged": shared.board.flagged(),
    })
}

async fn probe(State(shared): Pool) -> impl IntoResponse {
    (if shared.computers.can_boot() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE }, Json(health(&shared)))
}

async fn status(State(shared): Pool) -> Json<Value> {
    let mut all = shared.board.describe();
    all["health"] = health(&shared);
    Json(all)
}

async fn screen(State(shared): Pool, Path(seat): Path<u64>) -> Result<impl IntoResponse, ErrorResponse> {
    let png = shared.board.screen(seat).ok_or_else(|| Error::new(ErrorKind::NotFound, "that lease has ended"))?;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")], png))
}

async fn splits(State(shared): Pool) -> Json<Value> {
    let describe = |name| {
        let [templates, instances] = shared.catalog.counts(Some(name));
        json!({"name": name, "type": name, "templates": templates, "instances": instances})
    };
    Json(Value::from_iter(SPLITS.map(describe)))
}

/// OpenEnv's four questions about a split.
async fn tasks(State(shared): Pool, Path(question): Path<String>, body: Bytes) -> Result<Json<Value>, ErrorResponse> {
    #[derive(Deserialize)]
    struct Asked {
        split: String,
        index: Option<usize>,
        start: Option<isize>,
        stop: Option<isize>,
    }
    let asked: Asked =
        serde_json::from_slice(&body).map_err(|why| Error::input(format!("the body is not as it should be: {why}")))?;
    let (all, [templates, count]) = (shared.catalog.split(&asked.split)?, shared.catalog.counts(Some(&asked.split)));
    // As in a slice of Python's.
    let place = |end: isize| if end < 0 { count.saturating_add_signed(end) } else { count.min(end.unsigned_abs()) };
    Ok(Json(match question.as_str() {
        "num_tasks" => json!({"num_tasks": count, "num_templates": templates}),
        "tasks" => json!({"tasks": all, "env_name": NAME}),
        "task_range" => {
            json!({"tasks": all.get(asked.start.map_or(0, place)..asked.stop.map_or(count, place)).unwrap_or_default()})
        }
        "task" => {
            let none = || Error::input(format!("`index` must be below {count}"));
            json!({"task": asked.index.and_then(|at| all.get(at)).ok_or_else(none)?})
        }
        _ => return Err(Error::new(ErrorKind::NotFound, "there is no such route").into()),
    }))
}
