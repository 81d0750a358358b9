//! `computer-exec`: running a command in the computer.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use parking_lot::Mutex;
use rea_computer::Program;
use rea_core::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::server::{Served, read_body};

pub(crate) const MOST_OUTPUT_BYTES: usize = 1 << 20;
const REMEMBERED: usize = 64;
const LONGEST_S: f64 = 3600.0;

/// Locked while its command runs, so that a repeat waits for the first answer.
type Answer = Arc<Mutex<Option<Value>>>;

/// The latest commands, by their request ids.
#[derive(Default)]
pub(crate) struct Commands(Mutex<VecDeque<(String, Answer)>>);

impl Commands {
    fn answer_to(&self, request_id: String) -> Answer {
        let mut known = self.0.lock();
        known.iter().find(|(id, _)| *id == request_id).map(|(_, answer)| answer.clone()).unwrap_or_else(|| {
            known.truncate(REMEMBERED - 1);
            known.push_front((request_id, Answer::default()));
            known[0].1.clone()
        })
    }
}

#[derive(Deserialize)]
struct Request {
    argv: Vec<String>,
    request_id: Option<String>,
    cwd: Option<PathBuf>,
    env: Option<BTreeMap<String, String>>,
    timeout_s: Option<f64>,
}

pub(crate) fn run(served: &Served, body: &[u8]) -> Result<Json<Value>, Error> {
    let off = || Error::new(ErrorKind::Denied, "running commands is off").hint("serve with --allow-exec");
    let (commands, request): (_, Request) = (served.commands.as_ref().ok_or_else(off)?, read_body(body)?);
    let seconds = request.timeout_s.unwrap_or(60.0);
    if request.argv.is_empty() || seconds <= 0.0 || seconds > LONGEST_S {
        return Err(Error::input(format!(
            "`argv` needs a program, and `timeout_s` is above 0 and at most {LONGEST_S}"
        )));
    }
    served.episode.act(|turn| {
        // An id that comes again in a later episode is another command.
        let answer = request.request_id.map(|id| commands.answer_to(format!("{} {id}", turn.number))).unwrap_or_default();
        let mut answer = answer.lock();
        if let Some(first) = &*answer {
            return Ok(Json(first.clone()));
        }
        let mut program = Program::new(request.argv);
        (program.cwd, program.env) = (request.cwd, request.env.into_iter().flatten().collect());
        let output = turn.computer().run_in(turn.number, program, Duration::from_secs_f64(seconds))?;
        // It may have typed, or have set something going.
        turn.computer().screen().note_input();
        let cut = |text: &str| text[..text.floor_char_boundary(MOST_OUTPUT_BYTES)].to_owned();
        let outcome = json!({
            "exit_code": output.code, "stdout": cut(&output.stdout), "stderr": cut(&output.stderr), "timed_out": output.timed_out,
            "truncated": output.stdout.len().max(output.stderr.len()) > MOST_OUTPUT_BYTES,
        });
        Ok(Json(answer.insert(outcome).clone()))
    })
}
