//! One connection's side of OpenEnv: a message in, a message out.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rea_core::Error;
use rea_episodes::Tags;
use rea_host::{AgentStep, Ending, Kept, Trajectory, read_tags};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::catalog::{Offer, Wish};
use crate::messages::{MOST_ACTIONS, MOST_MESSAGE_BYTES, Observation, StepRequest, StepResult};
use crate::play::Play;
use crate::shared::Shared;

/// The size of the largest valid action, which types the longest text with every character escaped.
const MOST_ACTION_BYTES: usize = 64 << 10;

/// Builds OpenEnv's error message. The protocol has no field for hints, so they are appended to the text.
pub(crate) fn error_message(code: &str, error: &Error, episode_id: Option<&str>) -> String {
    tracing::warn!(code, "sent an error");
    let data = json!({"message": error.with_hints(), "code": code, "episode_id": episode_id});
    json!({"type": "error", "data": data}).to_string()
}

fn as_text(thought: &Value) -> String {
    thought.as_str().map_or_else(|| thought.to_string(), str::to_owned)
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

/// What a client has said that its next reset will ask for, and the instance that was chosen for that.
struct Announced {
    wish: Wish,
    offer: Offer,
}

/// What a reset asks for.
struct Reset {
    offer: Offer,
    tags: Tags,
    next: Option<Announced>,
}

/// The state of one connection, which plays one episode at a time.
pub(crate) struct Client {
    shared: Arc<Shared>,
    /// The number of this client's seat on the board.
    seat: u64,
    /// Becomes true when the connection closes, which stops a step in progress.
    pub(crate) gone: Arc<AtomicBool>,
    play: Option<Play>,
    /// The record of the current episode, if the pool keeps them.
    kept: Option<Kept>,
    /// The id of the current episode, or of the last one if it has ended.
    episode_id: Option<String>,
    /// The number of steps in the episode that `episode_id` names.
    step_count: usize,
    /// The result of an episode that ran out of time between messages, kept as the reply to the client's next step.
    timed_out_result: Option<StepResult>,
    /// Whether the current episode's reset asked for the accessibility tree.
    wants_tree: bool,
    next: Option<Announced>,
}

impl Client {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self {
            seat: shared.board.sit(),
            shared,
            gone: Arc::default(),
            play: None,
            kept: None,
            episode_id: None,
            step_count: 0,
            timed_out_result: None,
            wants_tree: false,
            next: None,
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

    pub(crate) fn error(&self, code: &str, error: &Error) -> String {
        error_message(code, error, self.episode_id.as_deref())
    }

    fn observation(&self, mut outcome: StepResult) -> String {
        outcome.observation.episode_id = self.episode_id.clone().unwrap_or_default();
        if let Some(play) = self.play.as_ref().filter(|_| self.wants_tree) {
            play.add_tree(&mut outcome.observation);
        }
        json!({"type": "observation", "data": outcome}).to_string()
    }

    /// Handles one message and returns the reply, or `None` if the client asks to close the connection.
    pub(crate) fn answer(&mut self, message: &[u8]) -> Option<String> {
        if message.len() > MOST_MESSAGE_BYTES {
            let problem = format!("the message has {} bytes, and may have {MOST_MESSAGE_BYTES}", message.len());
            return Some(self.error("VALIDATION_ERROR", &Error::input(problem)));
        }
        let message = match serde_json::from_slice::<Value>(message) {
            Ok(message) => message,
            Err(cause) => {
                return Some(self.error("INVALID_JSON", &Error::input("the message is not JSON").because(cause)));
            }
        };
        let data = &message["data"];
        let reply = match message["type"].as_str() {
            Some("reset") => match self.choose(data) {
                Ok(reset) => match self.reset(reset) {
                    Ok(first) => {
                        self.wants_tree = data["tree"] == true;
                        self.observation(first)
                    }
                    Err(error) => self.error("FACTORY_ERROR", &error),
                },
                Err(error) => self.error("VALIDATION_ERROR", &error),
            },
            Some("step") => match self.timed_out_result.take().or_else(|| self.step(data)) {
                Some(outcome) => self.observation(outcome),
                None => self.error("SESSION_ERROR", &Error::input("no episode is going on").hint("send a reset")),
            },
            Some("state") => {
                let state = json!({"episode_id": self.episode_id, "step_count": self.step_count});
                json!({"type": "state", "data": state}).to_string()
            }
            Some("close") => return None,
            _ => self.error("UNKNOWN_TYPE", &Error::input("a message's `type` is reset, step, state or close")),
        };
        Some(reply)
    }

    /// Reads the `data` of a reset, and chooses its instance and that of the reset which it announces.
    fn choose(&self, data: &Value) -> Result<Reset, Error> {
        let read = |data: &Value| serde_path_to_error::deserialize::<_, Option<Wish>>(data).map_err(Error::input);
        let wish = read(data).map_err(|error| error.prefixed("in the reset, "))?.unwrap_or_default();
        if !data["tree"].is_null() && !data["tree"].is_boolean() {
            return Err(Error::input("in the reset, `tree` is true or false"));
        }
        let tags = read_tags(data)?;
        if let (Some(keeper), Some(id)) = (&self.shared.keeper, &tags.episode_id) {
            keeper.check_free(id)?;
        }
        let catalog = self.shared.latest_catalog();
        let pick = |wish: &Wish, group| self.shared.sampler.pick(&catalog, wish, group).cloned();
        let offer = match &self.next {
            Some(next) if next.wish == wish && !next.offer.loaded.is_withdrawn() => next.offer.clone(),
            _ => pick(&wish, tags.group.as_deref())?,
        };
        let announce = |wish: Wish| Ok(Announced { offer: pick(&wish, data["next"]["group"].as_str())?, wish });
        let next = read(&data["next"]).and_then(|wish| wish.map(announce).transpose());
        Ok(Reset { offer, tags, next: next.map_err(|error| error.prefixed("in the reset's `next`, "))? })
    }

    /// Abandons any current episode, begins another in a fresh computer, and returns the first observation.
    fn reset(&mut self, reset: Reset) -> Result<StepResult, Error> {
        let Reset { offer, tags, next } = reset;
        let (offer, shared) = (&offer, self.shared.clone());
        let began = Instant::now();
        self.end(None);
        self.timed_out_result = None;
        self.next = next;
        let next = self.next.as_ref().map(|next| &next.offer);
        let (episode, png) = shared.computers.take(self.seat, offer, next).map_err(|error| {
            tracing::error!(task = offer.task, kind = ?error.kind(), "no computer started");
            shared.board.tell(format!("No computer started for {}: {}", offer.task, error.with_hints()));
            error.prefixed("no computer started: ")
        })?;
        let id = tags.episode_id.clone().unwrap_or_else(rea_episodes::new_id);
        // The folder is made after the boot, so that a reset that fails can be sent again with the same id.
        if let Err(error) = self.begin_keeping(offer, Tags { episode_id: Some(id.clone()), ..tags }, &png) {
            shared.computers.give_back(episode, offer);
            shared.board.tell(format!("No episode began, since it could not be kept: {}", error.with_hints()));
            return Err(error);
        }
        shared.board.begin(self.seat, offer, &png);
        let (play, mut first) = Play::begin(episode, png, offer.clone(), &shared.terms);
        first.observation.pass_rate = shared.sampler.rate(offer);
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(episode = id, task = offer.task, index = offer.index, ms, "episode began");
        self.play = Some(play);
        self.episode_id = Some(id);
        self.step_count = 0;
        Ok(first)
    }

    fn begin_keeping(&mut self, offer: &Offer, tags: Tags, png: &[u8]) -> Result<(), Error> {
        let Some(keeper) = &self.shared.keeper else { return Ok(()) };
        let about = json!({"task": offer.task, "index": offer.index, "policy": tags.policy, "group": tags.group});
        let keeping = keeper.begin(&offer.loaded.bundle, &offer.name, tags)?;
        let trajectory = Trajectory::new(keeping.dir(), false, &offer.instruction, png);
        self.kept = Some(Kept { keeping, trajectory, about });
        Ok(())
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
        if let Some(kept) = &mut self.kept {
            let thought = request.ok().and_then(|request| request.thought).as_ref().map(as_text);
            kept.trajectory.add(AgentStep {
                actions,
                thought: thought.as_deref(),
                error: seen.error.as_deref(),
                zooms: &seen.zooms,
                png: &seen.screenshot,
            });
        }
        if outcome.done {
            if let Some(problem) = &seen.error {
                self.shared.board.tell(format!("In {}, rea {problem}", play.offer.task));
            }
            self.end(Some(seen));
        }
        Some(outcome)
    }

    /// Ends the current episode, if any, with its `last` observation. With none, it is abandoned. The episode is kept
    /// before the client gets its reward, so that a script can read it at once.
    fn end(&mut self, last: Option<&Observation>) {
        let Some(play) = self.play.take() else { return };
        let shared = &self.shared;
        let id = self.episode_id.as_deref().unwrap_or_default();
        let ending = match (last, &play.grade) {
            (Some(last), Some(grade)) => Ending::Graded { grade, truncated: last.truncated },
            (Some(last), None) => Ending::Ungraded(last.error.as_deref().unwrap_or_default()),
            (None, _) => Ending::Abandoned,
        };
        if let Some(kept) = self.kept.take()
            && let Err(error) = kept.finish(play.episode.hosted(), ending)
        {
            shared.board.tell(format!("The episode {id} is not wholly kept: {}", error.with_hints()));
        }
        if let Some(passed) = last.and_then(|last| last.passed) {
            shared.sampler.note(&shared.exports.catalog(), &play.offer, passed);
        }
        if last.is_some() {
            shared.board.add_run(play.as_run(id, ending));
        }
        shared.board.end(self.seat, ending);
        tracing::info!(
            episode = id,
            task = play.offer.task,
            index = play.offer.index,
            steps = self.step_count,
            ended = ending.name(),
            reward = ending.reward(),
            grader = play.offer.grader,
            flagged = last.is_some_and(|last| last.flag.is_some()),
            "episode ended"
        );
        shared.computers.give_back(play.episode, self.next.as_ref().map_or(&play.offer, |next| &next.offer));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.end(None);
        self.shared.computers.release(self.seat);
        self.shared.board.leave(self.seat);
    }
}
