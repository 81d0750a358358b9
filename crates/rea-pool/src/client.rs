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
use crate::play::{MOST_ACTIONS, Play, StepRequest, StepResult};
use crate::pool::Shared;

pub(crate) const MOST_BYTES: usize = 1 << 20;
/// The longest text to type, were each of its characters written as an escape.
const MOST_ACTION_BYTES: usize = 64 << 10;

/// OpenEnv's message for an error. It has only text, so the hints are in that.
pub(crate) fn error_message(code: &str, error: &Error) -> String {
    tracing::warn!(code, "sent an error");
    json!({"type": "error", "data": {"message": error.with_hints(), "code": code}}).to_string()
}

fn observation(outcome: &StepResult) -> String {
    json!({"type": "observation", "data": outcome}).to_string()
}

/// An action as a trajectory keeps it. Of one that is longer than any that the pool takes, that is only the start.
fn worth_keeping(action: &Value) -> Value {
    let text = action.to_string();
    if text.len() <= MOST_ACTION_BYTES {
        action.clone()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(200)]).into()
    }
}

pub(crate) struct Client {
    shared: Arc<Shared>,
    /// Its place on the board.
    seat: u64,
    pub(crate) gone: Arc<AtomicBool>,
    play: Option<Play>,
    trajectory: Option<Trajectory>,
    /// The id of its last episode, and the steps in that.
    state: (Option<String>, usize),
    /// How an episode ended that ran out of time between messages. The next step is told.
    untold: Option<StepResult>,
}

impl Client {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        let (seat, (gone, play, trajectory, state, untold)) = (shared.board.sit(), Default::default());
        Self { shared, seat, gone, play, trajectory, state, untold }
    }

    /// When its episode runs out of time, if it is in one.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.play.as_ref().map(|play| play.deadline)
    }

    pub(crate) fn run_out_of_time(&mut self) {
        self.untold = self.step(&json!({"actions": []}));
    }

    /// `None` if the client is done.
    pub(crate) fn answer(&mut self, message: &[u8]) -> Option<String> {
        if message.len() > MOST_BYTES {
            return Some(error_message(
                "VALIDATION_ERROR",
                &Error::input(format!("the message has {} bytes, and may have {MOST_BYTES}", message.len())),
            ));
        }
        let message = match serde_json::from_slice::<Value>(message) {
            Ok(message) => message,
            Err(cause) => {
                return Some(error_message("INVALID_JSON", &Error::input(format!("the message is not JSON: {cause}"))));
            }
        };
        Some(match (message["type"].as_str(), &message["data"]) {
            (Some("reset"), data) => match self.choose(data) {
                Ok(offer) => self.reset(&offer).unwrap_or_else(|error| error_message("FACTORY_ERROR", &error)),
                Err(error) => error_message("VALIDATION_ERROR", &error),
            },
            (Some("step"), data) => match self.untold.take().or_else(|| self.step(data)) {
                Some(outcome) => observation(&outcome),
                None => error_message("SESSION_ERROR", &Error::input("no episode is going on").hint("send a reset")),
            },
            (Some("state"), _) => {
                json!({"type": "state", "data": {"episode_id": self.state.0, "step_count": self.state.1}}).to_string()
            }
            (Some("close"), _) => return None,
            _ => error_message("UNKNOWN_TYPE", &Error::input("a message's `type` is reset, step, state or close")),
        })
    }

    /// The task that a reset asks for.
    fn choose(&self, data: &Value) -> Result<Offer, Error> {
        let wish: Option<Wish> =
            serde_path_to_error::deserialize(data).map_err(|why| Error::input(format!("in the reset, {why}")))?;
        self.shared.catalog.pick(&wish.unwrap_or_default()).cloned()
    }

    fn reset(&mut self, entry: &Offer) -> Result<String, Error> {
        let (shared, began) = (self.shared.clone(), Instant::now());
        self.end(Ending::Left, &Value::Null);
        self.untold = None;
        let (episode, png) = shared.computers.take(entry).map_err(|error| {
            tracing::error!(task = entry.task, kind = ?error.kind(), "no computer started");
            shared.board.complain(format!("No computer started for {}: {}", entry.task, error.with_hints()));
            error.prefixed("no computer started: ")
        })?;
        let id = format!("{}-{:012x}", chrono::Utc::now().format("%Y%m%dT%H%M%S"), fastrand::u64(..1 << 48));
        let (play, outcome) = Play::begin(episode, png, entry.clone(), &shared.terms);
        let png = &outcome.observation.screenshot;
        self.trajectory = shared
            .terms
            .trajectories
            .as_ref()
            .map(|dir| Trajectory::new(dir.join(&id), false, &entry.instruction, png));
        shared.board.begin(self.seat, entry, png);
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(episode = id, task = entry.task, index = entry.index, ms, "episode began");
        (self.play, self.state) = (Some(play), (Some(id), 0));
        Ok(observation(&outcome))
    }

    fn step(&mut self, data: &Value) -> Option<StepResult> {
        let (play, step) = (self.play.as_mut()?, StepRequest::deserialize(data));
        let actions = step
            .as_ref()
            .map(|it| &it.actions[..])
            .map_err(|why| Error::input(format!("a step needs a list `actions`: {why}")));
        let outcome = play.step(actions.clone(), &self.gone);
        let (seen, actions) = (&outcome.observation, actions.unwrap_or_default());
        self.state.1 = play.steps;
        let actions = &Vec::from_iter(actions.iter().take(MOST_ACTIONS).map(worth_keeping));
        tracing::debug!(
            episode = self.state.0,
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
            let how = json!({"reward": outcome.reward, "passed": seen.passed, "truncated": seen.truncated, "error": seen.error, "flag": seen.flag});
            if seen.flag.is_some() {
                self.shared.board.count_flagged();
            }
            seen.error.iter().for_each(|why| self.shared.board.complain(format!("In {}, rea {why}", play.entry.task)));
            self.end(outcome.reward.map_or(Ending::Ungraded, Ending::GradedState), &how);
        }
        Some(outcome)
    }

    /// Gives the computer back, and writes the trajectory.
    fn end(&mut self, ending: Ending, how: &Value) {
        let Some(Play { episode, entry, .. }) = self.play.take() else { return };
        self.shared.computers.give_back(episode, &entry);
        self.shared.board.end(self.seat, ending);
        tracing::info!(
            episode = self.state.0,
            task = entry.task,
            index = entry.index,
            steps = self.state.1,
            ended = ending.name(),
            reward = how["reward"].as_f64(),
            flagged = how["flag"].is_string(),
            "episode ended"
        );
        let mut about = json!({"task": entry.task, "index": entry.index, "ended": ending.name(), "reward": null});
        how.as_object().into_iter().flatten().for_each(|(key, value)| about[key] = value.clone());
        if let Some(Err(why)) = self.trajectory.take().map(|it| it.finish(about)) {
            self.shared.board.complain(format!("A trajectory is lost: {why}"));
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.end(Ending::Left, &Value::Null);
        self.shared.board.leave(self.seat);
    }
}
