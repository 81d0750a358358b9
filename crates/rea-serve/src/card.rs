//! The computer's card, and the routes of the extensions that it declares.

use std::sync::Arc;

use axum::routing::MethodFilter;
use axum::{Json, Router};
use rea_core::Error;
use rea_tools::desktop::{DISPLAY, MOST_CHARACTERS, MOST_CLICKS, MOST_POINTS};
use serde_json::{Map, Value, json};

use crate::exec;
use crate::server::{Served, read_body, route};

const GET: MethodFilter = MethodFilter::GET;
const POST: MethodFilter = MethodFilter::POST;

/// `methods` are named with their HTTP verbs.
fn extension(name: &str, methods: &[(&str, &str)], mut params: Value) -> Value {
    let declare = |(method, verb): &(&str, &str)| {
        (method.to_string(), json!({"method": verb, "endpoint": format!("/agentenv/ext/{name}/{method}")}))
    };
    if !methods.is_empty() {
        params["methods"] = methods.iter().map(declare).collect::<Map<_, _>>().into();
    }
    json!({"uri": format!("urn:agentenv:{name}/v1"), "params": params})
}

pub(crate) fn card(served: &Served) -> Value {
    let (name, settings) = (&served.hosted().bundle().facts().name, [("get", "GET"), ("set", "POST")]);
    let features = json!({
        "os": "linux", "buttons": ["left", "right", "middle", "back", "forward"], "max_click_count": MOST_CLICKS,
        "max_drag_points": MOST_POINTS, "max_text_length": MOST_CHARACTERS,
    });
    let mut extensions = vec![
        extension("computer", &[], features),
        extension("computer-ready", &[("status", "GET")], json!({})),
        extension("computer-display", &[("get", "GET")], json!({})),
        extension("computer-spaces", &settings, json!({})),
        extension("computer-pointer", &[], json!({})),
        extension("computer-keyboard", &settings, json!({})),
        extension("intake", &[], json!({"add": [{"part": "file", "format": "file-tree", "load": "additive"}]})),
    ];
    let exec = extension("computer-exec", &[("run", "POST")], json!({"max_output_bytes": exec::MOST_OUTPUT_BYTES}));
    extensions.extend(served.commands.as_ref().map(|_| exec));
    json!({
        "name": "computer", "description": format!("The {name} bundle, on rea's own computer."), "url": "/agentenv",
        "version": env!("CARGO_PKG_VERSION"), "capabilities": {"extensions": extensions},
        "children_environments": [{"name": name, "url": format!("/svc/{name}/agentenv"), "tells_last_input": true}],
    })
}

pub(crate) fn routes() -> Router<Arc<Served>> {
    let routes = Router::new()
        .route("/computer-ready/status", route(GET, ready))
        .route("/computer-display/get", route(GET, |_, _| Ok(Json(DISPLAY))))
        .route("/computer-spaces/get", route(GET, |served, _| Ok(Json(served.desktop.spaces()))))
        .route("/computer-spaces/set", route(POST, set_spaces))
        .route("/computer-keyboard/get", route(GET, |_, _| Ok(Json(keyboard()))))
        .route("/computer-keyboard/set", route(POST, set_keyboard))
        .route("/computer-exec/run", route(POST, exec::run));
    Router::new().nest("/agentenv/ext", routes)
}

fn ready(served: &Served, _: &[u8]) -> Result<Json<Value>, Error> {
    let problems = served.hosted().problems().unwrap_or_else(|error| vec![error.to_string()]);
    let check = json!({"name": served.hosted().bundle().facts().name, "ok": problems.is_empty(), "detail": problems.join("; ")});
    Ok(Json(json!({"ready": problems.is_empty(), "checks": [check]})))
}

fn set_spaces(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let mut spaces = json!(served.desktop.spaces());
    read_body::<Map<_, _>>(body)?.into_iter().for_each(|(key, value)| spaces[key] = value);
    served.desktop.set_spaces(serde_json::from_value(spaces).map_err(Error::input)?)?;
    Ok(Json(json!(served.desktop.spaces())))
}

fn keyboard() -> Value {
    json!({"layout": "us", "tap_hold_ms": 0, "type_delay_ms": 0, "max_hold_ms": 10_000})
}

fn set_keyboard(_: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    match read_body::<Map<_, _>>(body)?.into_iter().find(|(key, value)| keyboard()[key] != *value) {
        Some((key, _)) => Err(Error::input(format!("`{key}` cannot be changed: this keyboard has one setting"))),
        None => Ok(Json(keyboard())),
    }
}
