//! `computer-exec`: running a command in the computer.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use axum::Json;
use rea_computer::Program;
use rea_core::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::command_cache::ResultSlot;
use crate::route::read_body;
use crate::served::Served;

/// The length at which a command's standard output and standard error are each cut off.
pub(crate) const MOST_OUTPUT_BYTES: usize = 1 << 20;
const MOST_SECONDS: f64 = 3600.0;

#[derive(Deserialize)]
struct Request {
    argv: Vec<String>,
    request_id: Option<String>,
    cwd: Option<PathBuf>,
    env: Option<BTreeMap<String, String>>,
    timeout_s: Option<f64>,
}

/// Runs the requested command and returns its output. A repeated `request_id` gets the first run's result.
pub(crate) fn run(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let Some(commands) = &served.commands else {
        return Err(Error::new(ErrorKind::Denied, "running commands is off").cli_hint("serve with --allow-exec"));
    };
    let request: Request = read_body(body)?;
    let seconds = request.timeout_s.unwrap_or(60.0);
    if request.argv.is_empty() || seconds <= 0.0 || seconds > MOST_SECONDS {
        let problem = format!("`argv` needs a program, and `timeout_s` is above 0 and at most {MOST_SECONDS}");
        return Err(Error::input(problem));
    }
    served.episode.act(|turn| {
        let slot = match request.request_id {
            // The key includes the episode's number, so an id that is reused after a reset runs its command again.
            Some(id) => commands.slot_for(format!("{} {id}", turn.number)),
            None => ResultSlot::default(),
        };
        let mut cached = slot.lock();
        if let Some(result) = &*cached {
            return Ok(Json(result.clone()));
        }
        let env = request.env.into_iter().flatten().collect();
        let program = Program { cwd: request.cwd, env, ..Program::new(request.argv) };
        let output = turn.computer().run_in(turn.number, program, Duration::from_secs_f64(seconds))?;
        // A command counts as input, since it may have typed keys or started work in the app.
        turn.computer().screen().note_input();
        let result = json!({
            "exit_code": output.code,
            "stdout": truncated(&output.stdout),
            "stderr": truncated(&output.stderr),
            "timed_out": output.timed_out,
            "truncated": output.stdout.len().max(output.stderr.len()) > MOST_OUTPUT_BYTES,
        });
        *cached = Some(result.clone());
        Ok(Json(result))
    })
}

fn truncated(output: &str) -> &str {
    &output[..output.floor_char_boundary(MOST_OUTPUT_BYTES)]
}
