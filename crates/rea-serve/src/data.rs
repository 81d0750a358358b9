//! The data planes: the app's, which its bundle answers, and the computer's own.

use std::sync::Arc;

use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::MethodFilter;
use axum::{Json, Router};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, Limits, file_name, is_within, relative_path};
use rea_evidence::State;
use rea_host::{Hosted, method_of};
use serde_json::{Value, json};

use crate::server::{Served, route};

/// The key of a file part's metadata that holds its path.
const OBJECTS: &str = "urn:agentenv:data-objects/v1";
const USUAL_PATHS: [&str; 3] = ["Desktop", "Documents", "Downloads"];

pub(crate) fn routes(served: &Served) -> Router<Arc<Served>> {
    let app = format!("/svc/{}/agentenv", served.hosted().bundle().facts().name);
    let (get, post) = (MethodFilter::GET, MethodFilter::POST);
    Router::new()
        .route("/agentenv", route(post, |served, body| Ok(Json(answer(served, body)))))
        .route(&app, route(post, |served, body| ask_app(served, "", Some(body))))
        .route(
            &format!("{app}/ext/computer-app/ready"),
            route(get, |it, _| ask_app(it, "/ext/computer-app/ready", None)),
        )
        .route(
            &format!("{app}/ext/computer-app/launch"),
            route(post, |served, body| ask_app(served, "/ext/computer-app/launch", Some(body))),
        )
}

fn ask_app(served: &Served, route: &str, body: Option<&[u8]>) -> Result<impl IntoResponse + use<>, Error> {
    let ask = |hosted: &Hosted| hosted.request(route, body);
    let is_reset = route.is_empty() && body.and_then(method_of).as_deref() == Some("data/reset");
    let reply = if is_reset { served.episode.reset_data(ask) } else { served.episode.act(|_| ask(served.hosted())) };
    Ok(([(header::CONTENT_TYPE, "application/json")], reply?))
}

/// A JSON-RPC error's code and message.
type RpcFault = (i32, String);

fn answer(served: &Served, body: &[u8]) -> Value {
    let call = serde_json::from_slice::<Value>(body).ok();
    let outcome = match call.as_ref().map(|call| (call["method"].as_str(), &call["params"])) {
        None => Err((-32700, "the body is not JSON".into())),
        Some((None, _)) => Err((-32600, "the body is not one JSON-RPC 2.0 call".into())),
        Some((Some("data/get"), params)) => get(served, params),
        Some((Some("data/add"), params)) => add(served, params),
        Some((Some(method), _)) => Err((-32601, format!("the computer does not serve {method}; its app may"))),
    };
    let id = call.as_ref().map(|call| &call["id"]);
    match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err((code, message)) => json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}}),
    }
}

fn path(written: &Value) -> Result<String, RpcFault> {
    let path = written.as_str().ok_or_else(|| Error::input("a path is missing"));
    path.and_then(relative_path).map_err(|why| (-32602, why.to_string()))
}

fn failed(error: impl ToString) -> RpcFault {
    (-32000, error.to_string())
}

/// As in agentenv, this leaves out what the app owns.
fn get(served: &Served, params: &Value) -> Result<Value, RpcFault> {
    let usual = USUAL_PATHS.map(Value::from).to_vec();
    let wanted = params["paths"].as_array().unwrap_or(&usual).iter().map(path).collect::<Result<Vec<_>, _>>()?;
    let home = State::of_folder(&served.hosted().computer().home(), &Limits::default()).map_err(failed)?;
    let among = |file: &str, roots: &[String]| roots.iter().any(|root| is_within(file, root));
    let files =
        home.files().filter(|file| among(file, &wanted) && !among(file, &served.hosted().bundle().facts().owned));
    let part = |file: &str| {
        let bytes = BASE64_STANDARD.encode(home.read(file).map_err(failed)?);
        Ok(
            json!({"kind": "file", "file": {"bytes": bytes, "name": file_name(file)}, "metadata": {OBJECTS: {"path": file}}}),
        )
    };
    Ok(json!({"parts": files.map(part).collect::<Result<Vec<_>, RpcFault>>()?}))
}

fn add(served: &Served, params: &Value) -> Result<Value, RpcFault> {
    let file = |part: &Value| {
        let bytes = part["file"]["bytes"].as_str().and_then(|bytes| BASE64_STANDARD.decode(bytes).ok());
        Ok((
            path(&part["metadata"][OBJECTS]["path"])?,
            bytes.ok_or((-32602, "a part needs base64 `bytes`".to_owned()))?,
        ))
    };
    let files = params["parts"].as_array().into_iter().flatten().map(file).collect::<Result<Vec<_>, RpcFault>>()?;
    if files.is_empty() {
        return Err((-32602, "data/add needs a list of file parts".into()));
    }
    // Stopped, the app cannot put a link where a folder was just seen.
    let computer = served.hosted().computer();
    computer.frozen(|_| computer.add(&State::of_files(files))).flatten().map(|()| json!({})).map_err(failed)
}
