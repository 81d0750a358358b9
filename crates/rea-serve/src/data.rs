//! agentenv's JSON-RPC routes for data. The bundle answers the app's route, and this file answers the computer's.

use std::sync::Arc;

use axum::http::header;
use axum::response::IntoResponse;
use axum::{Json, Router};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, ErrorKind, Limits, file_name, is_within, relative_path};
use rea_evidence::State;
use rea_host::{Hosted, method_of};
use serde_json::{Value, json};

use crate::route::{GET, POST, route};
use crate::served::Served;

/// The key in a file part's `metadata` under which the file's path is given.
const OBJECTS: &str = "urn:agentenv:data-objects/v1";
/// The folders that `data/get` returns if the call names none.
const USUAL_PATHS: [&str; 3] = ["Desktop", "Documents", "Downloads"];

// The error codes that JSON-RPC 2.0 defines.
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const SERVER_ERROR: i32 = -32000;

pub(crate) fn routes(served: &Served) -> Router<Arc<Served>> {
    let app = format!("/svc/{}/agentenv", served.bundle().facts().name);
    let ready = route(GET, |served, _| ask_app(served, "/ext/computer-app/ready", None));
    let launch = route(POST, |served, body| ask_app(served, "/ext/computer-app/launch", Some(body)));
    Router::new()
        .route("/agentenv", route(POST, |served, body| Ok(Json(answer(served, body)))))
        .route(&app, route(POST, |served, body| ask_app(served, "", Some(body))))
        .route(&format!("{app}/ext/computer-app/ready"), ready)
        .route(&format!("{app}/ext/computer-app/launch"), launch)
}

/// Forwards a request to the bundle's own server inside the computer, and returns its reply.
fn ask_app(served: &Served, route: &str, body: Option<&[u8]>) -> Result<impl IntoResponse + use<>, Error> {
    let ask = |hosted: &Hosted| hosted.request(route, body);
    let is_reset = route.is_empty() && body.and_then(method_of).as_deref() == Some("data/reset");
    let reply = if is_reset { served.episode.reset_data(ask) } else { served.episode.act(|_| ask(served.hosted())) };
    Ok(([(header::CONTENT_TYPE, "application/json")], reply?))
}

/// Answers one JSON-RPC call to the computer, with a result or an error object.
fn answer(served: &Served, body: &[u8]) -> Value {
    let Ok(call) = serde_json::from_slice::<Value>(body) else {
        return error_response(&Value::Null, PARSE_ERROR, "the body is not JSON");
    };
    let id = &call["id"];
    let Some(method) = call["method"].as_str() else {
        return error_response(id, INVALID_REQUEST, "the body is not one JSON-RPC 2.0 call");
    };
    let outcome = match method {
        "data/get" => get(served, &call["params"]),
        "data/add" => add(served, &call["params"]),
        _ => Err(Error::new(ErrorKind::NotFound, format!("the computer does not serve {method}; its app may"))),
    };
    match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(error) => error_response(id, code_of(error.kind()), &error.with_hints()),
    }
}

fn code_of(kind: ErrorKind) -> i32 {
    match kind {
        ErrorKind::NotFound => METHOD_NOT_FOUND,
        ErrorKind::Input => INVALID_PARAMS,
        _ => SERVER_ERROR,
    }
}

fn error_response(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

/// Marks a failure to read or write the home as the server's fault, so that it is not reported as bad parameters.
fn server_fault(error: Error) -> Error {
    error.with_kind(ErrorKind::Io)
}

/// Parses a parameter as a path inside the home.
fn parse_path(written: &Value) -> Result<String, Error> {
    relative_path(written.as_str().ok_or_else(|| Error::input("a path is missing"))?)
}

/// Runs `data/get`: returns the files below the given paths. As in agentenv, the files that the app owns are left out.
fn get(served: &Served, params: &Value) -> Result<Value, Error> {
    let wanted = match params["paths"].as_array() {
        Some(paths) => paths.iter().map(parse_path).collect::<Result<Vec<_>, _>>()?,
        None => USUAL_PATHS.map(String::from).to_vec(),
    };
    let home = State::of_folder(&served.hosted().computer().home(), &Limits::default()).map_err(server_fault)?;
    let is_below = |file: &str, roots: &[String]| roots.iter().any(|root| is_within(file, root));
    let mut parts = Vec::new();
    for file in home.files() {
        if is_below(file, &wanted) && !is_below(file, &served.bundle().facts().owned) {
            let bytes = BASE64_STANDARD.encode(home.read(file).map_err(server_fault)?);
            parts.push(json!({
                "kind": "file",
                "file": {"bytes": bytes, "name": file_name(file)},
                "metadata": {OBJECTS: {"path": file}},
            }));
        }
    }
    Ok(json!({"parts": parts}))
}

/// Runs `data/add`: writes the given files into the home.
fn add(served: &Served, params: &Value) -> Result<Value, Error> {
    let mut files = Vec::new();
    for part in params["parts"].as_array().into_iter().flatten() {
        let path = parse_path(&part["metadata"][OBJECTS]["path"])?;
        let bytes = part["file"]["bytes"].as_str().and_then(|bytes| BASE64_STANDARD.decode(bytes).ok());
        files.push((path, bytes.ok_or_else(|| Error::input("a part needs base64 `bytes`"))?));
    }
    if files.is_empty() {
        return Err(Error::input("data/add needs a list of file parts"));
    }
    let computer = served.hosted().computer();
    // The app is paused meanwhile, so that it cannot swap a folder for a link between the check and the write.
    computer.frozen(|_| computer.add(&State::of_files(files))).flatten().map_err(server_fault)?;
    Ok(json!({}))
}
