//! The pool's routes. A route that reveals nothing about the tasks needs no token, so health checks can use it.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use rea_core::{Error, ErrorKind};
use rea_http::{ErrorResponse, guard};
use rea_tools::schema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::catalog::{Catalog, SPLITS};
use crate::messages::{MOST_MESSAGE_BYTES, Observation, StepRequest};
use crate::shared::Shared;
use crate::socket;

/// The environment's name in OpenEnv's routes. A pool presents all its bundles as one environment.
const NAME: &str = "rea";
const ONLY_ON_A_SOCKET: &str = "an episode needs a lease, which is a WebSocket";

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../web/pool");

type PoolState = State<Arc<Shared>>;

pub(crate) fn router(shared: Arc<Shared>) -> Router {
    let fixed = |value: Value| get(|| async { Json(value) });
    let elsewhere = || async { ErrorResponse(Error::input(ONLY_ON_A_SOCKET).hint("connect to /ws")) };
    let no_tools = json!({
        "jsonrpc": "2.0",
        "id": null,
        "error": {"code": -32601, "message": "a pool has no tools; `rea serve` has"},
    });
    Router::new()
        .route("/ws", any(lease))
        .route("/status", get(status))
        .route("/screens/{seat}", get(screen))
        .route("/list_environments", fixed(json!([NAME])))
        .route(&format!("/{NAME}/splits"), get(splits))
        .route(&format!("/{NAME}/{{question}}"), post(tasks))
        .route_layer(middleware::from_fn_with_state(shared.terms.token.clone(), guard::need_token))
        .merge(rea_http::page("/", "pool", &PAGE))
        .route("/health", get(probe))
        .route("/metadata", fixed(metadata()))
        .route("/schema", fixed(schemas()))
        .route("/openapi.json", fixed(openapi()))
        .route("/mcp", post(|| async { Json(no_tools) }))
        .route("/reset", any(elsewhere))
        .route("/step", any(elsewhere))
        .route("/state", any(elsewhere))
        .layer(middleware::from_fn_with_state(shared.terms.listen.is_loopback(), guard::refuse_foreigners))
        .with_state(shared)
}

fn metadata() -> Value {
    json!({
        "name": NAME,
        "description": "Tasks in real desktop apps, graded by what is saved.",
        "version": env!("CARGO_PKG_VERSION"),
    })
}

fn schemas() -> Value {
    json!({
        "action": *schema::<StepRequest>(),
        "observation": *schema::<Observation>(),
        "state": {
            "type": "object",
            "properties": {"episode_id": {"type": ["string", "null"]}, "step_count": {"type": "integer"}},
        },
    })
}

fn openapi() -> Value {
    let refused = json!({"description": format!("Refused: {ONLY_ON_A_SOCKET} at /ws.")});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "rea pool", "version": "1.0.0"},
        "paths": {"/reset": refused, "/step": refused, "/state": refused},
    })
}

async fn lease(State(shared): PoolState, upgrade: WebSocketUpgrade) -> Response {
    // The socket's limit is far above the protocol's, so that an oversized message gets an error reply, and only a
    // huge one closes the connection.
    let most = 64 * MOST_MESSAGE_BYTES;
    upgrade.max_message_size(most).max_frame_size(most).on_upgrade(|socket| socket::serve(socket, shared))
}

fn health(shared: &Shared) -> Value {
    let size = shared.terms.size;
    let [templates, instances] = shared.exports.catalog().counts(None);
    json!({
        "status": if shared.computers.can_boot() { "healthy" } else { "unhealthy" },
        "size": size,
        "leased": size - shared.leases.available_permits(),
        "spares_ready": shared.computers.ready(),
        "templates": templates,
        "instances": instances,
        "episodes": shared.board.episodes(),
        "flagged": shared.board.flagged(),
    })
}

async fn probe(State(shared): PoolState) -> impl IntoResponse {
    let status = if shared.computers.can_boot() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, Json(health(&shared)))
}

async fn status(State(shared): PoolState) -> Json<Value> {
    let mut all = shared.board.describe();
    all["health"] = health(&shared);
    Json(all)
}

async fn screen(State(shared): PoolState, Path(seat): Path<u64>) -> Result<impl IntoResponse, ErrorResponse> {
    let png = shared.board.screen(seat).ok_or_else(|| Error::new(ErrorKind::NotFound, "that lease has ended"))?;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")], png))
}

async fn latest_catalog(shared: Arc<Shared>) -> Arc<Catalog> {
    let earlier = shared.exports.catalog();
    tokio::task::spawn_blocking(move || shared.latest_catalog()).await.unwrap_or(earlier)
}

async fn splits(State(shared): PoolState) -> Json<Value> {
    let catalog = latest_catalog(shared).await;
    let describe = |name| {
        let [templates, instances] = catalog.counts(Some(name));
        json!({"name": name, "type": name, "templates": templates, "instances": instances})
    };
    Json(Value::from_iter(SPLITS.map(describe)))
}

/// Answers OpenEnv's four queries about the tasks of a split: `num_tasks`, `tasks`, `task_range` and `task`.
async fn tasks(
    State(shared): PoolState,
    Path(question): Path<String>,
    body: Bytes,
) -> Result<Json<Value>, ErrorResponse> {
    #[derive(Deserialize)]
    struct Asked {
        split: String,
        index: Option<usize>,
        start: Option<isize>,
        stop: Option<isize>,
    }
    let asked: Asked = serde_json::from_slice(&body)
        .map_err(|cause| Error::input("the body is not as it should be").because(cause))?;
    let catalog = latest_catalog(shared).await;
    let all = catalog.split(&asked.split)?;
    let [templates, count] = catalog.counts(Some(&asked.split));
    // As in a Python slice, a negative bound counts from the end, and a bound past the end is clamped.
    let place = |end: isize| if end < 0 { count.saturating_add_signed(end) } else { count.min(end.unsigned_abs()) };
    Ok(Json(match question.as_str() {
        "num_tasks" => json!({"num_tasks": count, "num_templates": templates}),
        "tasks" => json!({"tasks": all, "env_name": NAME}),
        "task_range" => {
            let range = asked.start.map_or(0, place)..asked.stop.map_or(count, place);
            json!({"tasks": all.get(range).unwrap_or_default()})
        }
        "task" => {
            let none = || Error::input(format!("`index` must be below {count}"));
            json!({"task": asked.index.and_then(|at| all.get(at)).ok_or_else(none)?})
        }
        _ => return Err(Error::new(ErrorKind::NotFound, "there is no such route").into()),
    }))
}
