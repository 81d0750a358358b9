//! One connection's side of OpenEnv: a message in, a message out.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rea_core::Error;
use rea_host::Trajectory;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::Ending;
use crate::catalog::{Offer, Wish};
use crate::messages::{MOST_ACTIONS, MOST_MESSAGE_BYTES, StepRequest, StepResult};
use crate::play::Play;
use crate::shared::Shared;

/// The size of the largest valid action, which types the longest text with every character escaped.
const MOST_ACTION_BYTES: usize = 64 << 10;

/// Builds OpenEnv's error message. The protocol has no field for hints, so they are appended to the text.
pub(crate) fn error_message(code: &str, error: &Error) -> String {
    tracing::warn!(code, "sent an error");
    json!({"type": "error", "data": {"message": error.with_hints(), "code": code}}).to_string()
}

fn observation(outcome: &StepResult) -> String {
    json!({"type": "observation", "data": outcome}).to_string()
}

/// Returns an action for the trajectory and the status page. One too long to be valid is cut to its first 200 bytes.
fn shortened(action: &Value) -> Value {
    let text = action.to_string();
    if text.len() <= MOST_ACTION_BYTES {
        action.clone()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(200)]).into()
    }
}

/// The state of one connection, which plays one episode at a time.
pub(crate) struct Client {
    shared: Arc<Shared>,
    /// The number of this client's seat on the board.
    seat: u64,
    /// Becomes true when the connection closes, which stops a step in progress.
    pub(crate) gone: Arc<AtomicBool>,
    play: Option<Play>,
    trajectory: Option<Trajectory>,
    /// The id of the current episode, or of the last one if it has ended.
    episode_id: Option<String>,
    /// The number of steps in the episode that `episode_id` names.
    step_count: usize,
    /// The result of an episode that ran out of time between messages, kept as the reply to the client's next step.
    timed_out_result: Option<StepResult>,
}

impl Client {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self {
            seat: shared.board.sit(),
            shared,
            gone: Arc::default(),
            play: None,
            trajectory: None,
            episode_id: None,
            step_count: 0,
            timed_out_result: None,
        }
    }

    /// Returns when the current episode runs out of time, or `None` between episodes.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.play.as_ref().map(|play| play.deadline)
    }

    /// Ends and grades an episode whose deadline has passed, by taking an empty step.
    pub(crate) fn run_out_of_time(&mut self) {
        self.timed_out_result = self.step(&json!({"actions": []}));
    }

    /// Handles one message and returns the reply, or `None` if the client asks to close the connection.
    pub(crate) fn answer(&mut self, message: &[u8]) -> Option<String> {
        if message.len() > MOST_MESSAGE_BYTES {
            let problem = format!("the message has {} bytes, and may have {MOST_MESSAGE_BYTES}", message.len());
            return Some(error_message("VALIDATION_ERROR", &Error::input(problem)));
        }
        let message = match serde_json::from_slice::<Value>(message) {
            Ok(message) => message,
            Err(cause) => {
                return Some(error_message("INVALID_JSON", &Error::input("the message is not JSON").because(cause)));
            }
        };
        let data = &message["data"];
        let reply = match message["type"].as_str() {
            Some("reset") => match self.choose(data) {
                Ok(offer) => self.reset(&offer).unwrap_or_else(|error| error_message("FACTORY_ERROR", &error)),
                Err(error) => error_message("VALIDATION_ERROR", &error),
            },
            Some("step") => match self.timed_out_result.take().or_else(|| self.step(data)) {
                Some(outcome) => observation(&outcome),
                None => error_message("SESSION_ERROR", &Error::input("no episode is going on").hint("send a reset")),
            },
            Some("state") => {
                let state = json!({"episode_id": self.episode_id, "step_count": self.step_count});
                json!({"type": "state", "data": state}).to_string()
            }
            Some("close") => return None,
            _ => error_message("UNKNOWN_TYPE", &Error::input("a message's `type` is reset, step, state or close")),
        };
        Some(reply)
    }

    /// Returns the instance that the `data` of a reset asks for.
    fn choose(&self, data: &Value) -> Result<Offer, Error> {
        let wish: Option<Wish> =
            serde_path_to_error::deserialize(data).map_err(|cause| Error::input(cause).prefixed("in the reset, "))?;
        self.shared.catalog.pick(&wish.unwrap_or_default()).cloned()
    }

    /// Abandons any current episode, begins one of `offer` in a fresh computer, and returns the first observation.
    fn reset(&mut self, offer: &Offer) -> Result<String, Error> {
        let shared = self.shared.clone();
        let began = Instant::now();
        self.end(Ending::Abandoned, &Value::Null);
        self.timed_out_result = None;
        let (episode, png) = shared.computers.take(offer).map_err(|error| {
            tracing::error!(task = offer.task, kind = ?error.kind(), "no computer started");
            shared.board.complain(format!("No computer started for {}: {}", offer.task, error.with_hints()));
            error.prefixed("no computer started: ")
        })?;
        let id = format!("{}-{:012x}", chrono::Utc::now().format("%Y%m%dT%H%M%S"), fastrand::u64(..1 << 48));
        let (play, outcome) = Play::begin(episode, png, offer.clone(), &shared.terms);
        let png = &outcome.observation.screenshot;
        if let Some(dir) = &shared.terms.trajectories {
            self.trajectory = Some(Trajectory::new(dir.join(&id), false, &offer.instruction, png));
        }
        shared.board.begin(self.seat, offer, png);
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(episode = id, task = offer.task, index = offer.index, ms, "episode began");
        self.play = Some(play);
        self.episode_id = Some(id);
        self.step_count = 0;
        Ok(observation(&outcome))
    }

    /// Takes a step and records it. Returns `None` if no episode is going on.
    fn step(&mut self, data: &Value) -> Option<StepResult> {
        let play = self.play.as_mut()?;
        let request = StepRequest::deserialize(data)
            .map_err(|cause| Error::input("a step needs a list `actions`").because(cause));
        let actions = request.as_ref().map(|request| &request.actions[..]).map_err(Error::clone);
        let outcome = play.step(actions.clone(), &self.gone);
        let seen = &outcome.observation;
        self.step_count = play.steps;
        let actions = &Vec::from_iter(actions.unwrap_or_default().iter().take(MOST_ACTIONS).map(shortened));
        tracing::debug!(
            episode = self.episode_id,
            step = play.steps,
            actions = actions.len(),
            refused = seen.error.is_some(),
            "step"
        );
        self.shared.board.step(self.seat, actions, &seen.screenshot);
        if let Some(trajectory) = &mut self.trajectory {
            trajectory.add(actions, seen.error.as_deref(), &seen.zooms, &seen.screenshot);
        }
        if outcome.done {
            let result = json!({
                "reward": outcome.reward,
                "passed": seen.passed,
                "truncated": seen.truncated,
                "error": seen.error,
                "flag": seen.flag,
            });
            if seen.flag.is_some() {
                self.shared.board.count_flagged();
            }
            if let Some(problem) = &seen.error {
                self.shared.board.complain(format!("In {}, rea {problem}", play.offer.task));
            }
            self.end(outcome.reward.map_or(Ending::Ungraded, Ending::Graded), &result);
        }
        Some(outcome)
    }

    /// Ends the current episode, if any: gives its computer back, and writes its trajectory with the fields of `result`.
    fn end(&mut self, ending: Ending, result: &Value) {
        let Some(Play { episode, offer, .. }) = self.play.take() else { return };
        self.shared.computers.give_back(episode, &offer);
        self.shared.board.end(self.seat, ending);
        tracing::info!(
            episode = self.episode_id,
            task = offer.task,
            index = offer.index,
            steps = self.step_count,
            ended = ending.name(),
            reward = result["reward"].as_f64(),
            flagged = result["flag"].is_string(),
            "episode ended"
        );
        let mut about = json!({"task": offer.task, "index": offer.index, "ended": ending.name(), "reward": null});
        for (key, value) in result.as_object().into_iter().flatten() {
            about[key] = value.clone();
        }
        let Some(trajectory) = self.trajectory.take() else { return };
        if let Err(error) = trajectory.finish(about) {
            self.shared.board.complain(format!("A trajectory is lost: {}", error.with_hints()));
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.end(Ending::Abandoned, &Value::Null);
        self.shared.board.leave(self.seat);
    }
}
