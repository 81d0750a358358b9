//! One episode, from its first screenshot to its reward.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_check::Verdict;
use rea_core::{Error, ErrorKind};
use rea_evidence::{Point, Reply};
use rea_host::{Episode, Grade, MOST_ANSWER_BYTES};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::actions::{AgentAction, Answer, Readings};
use crate::catalog::Offer;
use crate::pool::Terms;

pub(crate) const MOST_ACTIONS: usize = 100;

/// The `data` of a step.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct StepRequest {
    /// Done in order, up to the first that is bad. `done` or `decline` comes last.
    #[schemars(with = "Vec<AgentAction>")]
    pub(crate) actions: Vec<Value>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Observation {
    /// What to do. Only a reset has this, and the `task` and `index` that it chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) instruction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) task: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) index: Option<usize>,
    /// A PNG file in base64. If the computer has died, it is the last that there was.
    #[serde(serialize_with = "in_base64")]
    #[schemars(with = "String")]
    pub(crate) screenshot: Vec<u8>,
    /// The last of `zooms`.
    #[serde(skip_serializing_if = "Option::is_none")]
    zoom: Option<String>,
    /// A PNG file in base64 for each `zoom` of the step.
    #[serde(serialize_with = "each_in_base64", skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Option<Vec<String>>")]
    pub(crate) zooms: Vec<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor_position: Option<Point>,
    /// What was wrong with an action or, with `done`, why there is no reward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    /// Whether every check holds. This and the rest come only at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) passed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<serde_json::Map<String, Value>>>")]
    checks: Option<Vec<Verdict>>,
    /// Why the episode was graded as it stood, such as that the app crashed. The reward counts all the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flag: Option<String>,
    /// Whether the limit on steps or on time ended the episode.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(with = "Option<bool>")]
    pub(crate) truncated: bool,
}

fn in_base64<S: serde::Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn each_in_base64<S: serde::Serializer>(files: &[Vec<u8>], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(files.iter().map(|bytes| BASE64_STANDARD.encode(bytes)))
}

/// The `data` of a reply.
#[derive(Debug, Default, Serialize)]
pub(crate) struct StepResult {
    pub(crate) observation: Observation,
    pub(crate) reward: Option<f64>,
    pub(crate) done: bool,
}

pub(crate) struct Play {
    pub(crate) episode: Episode,
    pub(crate) entry: Offer,
    pub(crate) steps: usize,
    pub(crate) deadline: Instant,
    max_steps: usize,
    /// The last screenshot.
    png: Vec<u8>,
}

impl Play {
    pub(crate) fn begin(episode: Episode, png: Vec<u8>, entry: Offer, terms: &Terms) -> (Self, StepResult) {
        let Offer { task, index, instruction, .. } = entry.clone();
        let (instruction, task, index) = (Some(instruction), Some(task), Some(index));
        let observation = Observation { instruction, task, index, screenshot: png.clone(), ..Observation::default() };
        let (deadline, max_steps) = (Instant::now() + terms.max_time, terms.max_steps);
        (
            Self { episode, entry, steps: 0, deadline, max_steps, png },
            StepResult { observation, ..StepResult::default() },
        )
    }

    /// Takes a step, or says what is wrong with its `actions`. It stops short once the client is `gone`.
    pub(crate) fn step(&mut self, actions: Result<&[Value], Error>, gone: &AtomicBool) -> StepResult {
        self.steps += 1;
        let mut outcome = StepResult::default();
        if let Err(error) = self.try_step(actions, gone, &mut outcome) {
            let observation = Observation {
                error: Some(format!("could not grade: {}", error.with_hints())),
                ..Observation::default()
            };
            outcome = StepResult { observation, reward: None, done: true };
        }
        outcome.observation.screenshot = self.png.clone();
        outcome
    }

    fn try_step(
        &mut self,
        actions: Result<&[Value], Error>,
        gone: &AtomicBool,
        outcome: &mut StepResult,
    ) -> Result<(), Error> {
        let (deadline, mut told, observation) = (self.deadline, Readings::default(), &mut outcome.observation);
        let is_over = || gone.load(Ordering::SeqCst) || Instant::now() >= deadline;
        let mut is_broken = false;
        let acted = match actions {
            Ok(all) if all.len() > MOST_ACTIONS => {
                Err(Error::input(format!("a step has at most {MOST_ACTIONS} actions")))
            }
            // The input itself may have brought the desktop down, so what it left is graded.
            Ok(all) => self.act(all, &is_over, &mut told).unwrap_or_else(|_| {
                is_broken = true;
                Ok(None)
            }),
            Err(problem) => Err(problem),
        };
        observation.zoom = told.zooms.last().map(|png| BASE64_STANDARD.encode(png));
        (observation.cursor_position, observation.zooms) = (told.cursor_position, told.zooms);
        let said = acted.clone().ok().flatten();
        observation.truncated = said.is_none() && (self.steps >= self.max_steps || Instant::now() >= deadline);
        observation.error = acted.err().map(|error| error.with_hints());
        let is_end = is_broken || said.is_some() || observation.truncated;
        let hosted = self.episode.hosted();
        if !is_end && hosted.computer().wait_for_rest(&is_over).is_ok() && hosted.check_alive().is_ok() && self.look() {
            return Ok(());
        }
        self.episode.say(said.unwrap_or_default());
        let Grade { checks, flag } = self.episode.judge(&self.entry.name, None)?;
        if flag.is_none() {
            self.look();
        }
        (outcome.done, outcome.reward, observation.flag) = (true, Some(rea_check::score(&checks)), flag);
        // An `error` beside `done` means "not graded", so a bad action is not reported in the last step.
        (observation.passed, observation.error) = (Some(rea_check::all_pass(&checks)), None);
        observation.checks = Some(checks);
        Ok(())
    }

    /// Takes a screenshot, and says whether there was a screen to take it of.
    fn look(&mut self) -> bool {
        self.episode.observe().map(|picture| self.png = picture.png()).is_ok()
    }

    /// Gives the agent's last word if it has said one, or else what was wrong with an action.
    fn act(
        &self,
        all: &[Value],
        is_over: &(dyn Fn() -> bool + Sync),
        told: &mut Readings,
    ) -> Result<Result<Option<Reply>, Error>, Error> {
        let is_ending = |action: &Value| action["action"] == "done" || action["action"] == "decline";
        for (at, written) in all.iter().enumerate().take_while(|_| !is_over()) {
            let bad = |error: Error| Ok(Err(error.prefixed(format!("action {} of {}: ", at + 1, all.len()))));
            let action = match AgentAction::read(written) {
                Err(problem) => return bad(Error::input(problem)),
                Ok(_) if is_ending(written) && at + 1 < all.len() => {
                    return bad(Error::input("`done` and `decline` come last"));
                }
                Ok(AgentAction::Done { answer: Some(Answer::Text(text)) }) if text.len() > MOST_ANSWER_BYTES => {
                    return bad(Error::input(format!("the answer is longer than {MOST_ANSWER_BYTES} bytes")));
                }
                Ok(AgentAction::Done { answer }) => return Ok(Ok(Some(Reply::of(answer.map(Into::into), false)))),
                Ok(AgentAction::Decline {}) => return Ok(Ok(Some(Reply::Declined))),
                Ok(action) => action,
            };
            let performed = self.episode.act(|turn| action.perform(turn.computer(), is_over, told));
            match performed {
                Err(error) if error.is(ErrorKind::BadGesture) => return bad(error),
                Err(error) if error.is(ErrorKind::Interrupted) && is_over() => break,
                other => other?,
            }
        }
        Ok(Ok(None))
    }
}
