//! The card, a JSON document that describes the computer to agentenv, and the routes of the extensions that it lists.

use std::sync::Arc;

use axum::{Json, Router};
use rea_core::Error;
use rea_tools::desktop::{DisplayInfo, MOST_CHARACTERS, MOST_CLICKS, MOST_POINTS};
use serde_json::{Map, Value, json};

use crate::exec;
use crate::route::{GET, POST, read_body, route};
use crate::served::Served;

/// Builds the card's entry for one extension. Each of `methods` is a method's name and its HTTP verb.
fn extension(name: &str, methods: &[(&str, &str)], mut params: Value) -> Value {
    for &(method, verb) in methods {
        params["methods"][method] = json!({"method": verb, "endpoint": format!("/agentenv/ext/{name}/{method}")});
    }
    json!({"uri": format!("urn:agentenv:{name}/v1"), "params": params})
}

/// Builds the document that is served at `/.well-known/agent-env.json`.
pub(crate) fn card(served: &Served) -> Value {
    let name = &served.bundle().facts().name;
    let get_and_set = [("get", "GET"), ("set", "POST")];
    let features = json!({
        "os": "linux",
        "buttons": ["left", "right", "middle", "back", "forward"],
        "max_click_count": MOST_CLICKS,
        "max_drag_points": MOST_POINTS,
        "max_text_length": MOST_CHARACTERS,
    });
    let mut extensions = vec![
        extension("computer", &[], features),
        extension("computer-ready", &[("status", "GET")], json!({})),
        extension("computer-display", &[("get", "GET")], json!({})),
        extension("computer-spaces", &get_and_set, json!({})),
        extension("computer-pointer", &[], json!({})),
        extension("computer-keyboard", &get_and_set, json!({})),
        extension("intake", &[], json!({"add": [{"part": "file", "format": "file-tree", "load": "additive"}]})),
    ];
    if served.commands.is_some() {
        let params = json!({"max_output_bytes": exec::MOST_OUTPUT_BYTES});
        extensions.push(extension("computer-exec", &[("run", "POST")], params));
    }
    json!({
        "name": "computer",
        "description": format!("The {name} bundle, on rea's own computer."),
        "url": "/agentenv",
        "version": env!("CARGO_PKG_VERSION"),
        "capabilities": {"extensions": extensions},
        "children_environments": [{"name": name, "url": format!("/svc/{name}/agentenv"), "tells_last_input": true}],
    })
}

pub(crate) fn routes() -> Router<Arc<Served>> {
    let routes = Router::new()
        .route("/computer-ready/status", route(GET, ready))
        .route("/computer-display/get", route(GET, display))
        .route("/computer-spaces/get", route(GET, |served, _| Ok(Json(served.desktop.spaces()))))
        .route("/computer-spaces/set", route(POST, set_spaces))
        .route("/computer-keyboard/get", route(GET, |_, _| Ok(Json(keyboard()))))
        .route("/computer-keyboard/set", route(POST, set_keyboard))
        .route("/computer-exec/run", route(POST, exec::run));
    Router::new().nest("/agentenv/ext", routes)
}

fn ready(served: &Served, _: &[u8]) -> Result<Json<Value>, Error> {
    let problems = served.hosted().problems().unwrap_or_else(|error| vec![error.with_hints()]);
    let check = json!({"name": served.bundle().facts().name, "ok": problems.is_empty(), "detail": problems.join("; ")});
    Ok(Json(json!({"ready": problems.is_empty(), "checks": [check]})))
}

fn display(served: &Served, _: &[u8]) -> Result<Json<DisplayInfo>, Error> {
    Ok(Json(DisplayInfo::of(served.hosted().computer().screen().size().sides())))
}

fn set_spaces(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let mut spaces = json!(served.desktop.spaces());
    for (key, value) in read_body::<Map<_, _>>(body)? {
        spaces[key] = value;
    }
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
