//! One episode, from its first screenshot to its reward.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::{Run, RunOutcome};
use rea_computer::IsOver;
use rea_core::{Error, ErrorKind};
use rea_evidence::Reply;
use rea_host::{Ending, Episode, Grade, MOST_ANSWER_BYTES};
use serde_json::Value;

use crate::actions::{AgentAction, Answer, Readings};
use crate::catalog::Offer;
use crate::messages::{MOST_ACTIONS, Observation, StepResult};
use crate::terms::Terms;

/// How long the apps are given to describe what they show.
const TREE_LIMIT: Duration = Duration::from_secs(10);

/// An episode in progress, with the task that it is for and its limits.
pub(crate) struct Play {
    pub(crate) episode: Episode,
    pub(crate) offer: Offer,
    pub(crate) steps: usize,
    pub(crate) deadline: Instant,
    pub(crate) began: Instant,
    /// The grade, once the episode has ended with one.
    pub(crate) grade: Option<Grade>,
    /// Whether the grade is to have the end state.
    keeps_state: bool,
    max_steps: usize,
    /// The latest screenshot, as a PNG file.
    png: Vec<u8>,
}

/// How performing the actions of one step ended.
enum Performed {
    /// Every action was done, or the episode's time ran out, or the client left.
    Continues,
    /// The agent ended the episode with `done` or `decline`.
    Ended(Reply),
    /// An action was invalid, so it and the actions after it were not done.
    Refused(Error),
    /// The computer failed during an action.
    Broke,
}

impl Play {
    /// Starts the episode's clock, and returns its first observation, which has the instruction.
    pub(crate) fn begin(episode: Episode, png: Vec<u8>, offer: Offer, terms: &Terms) -> (Self, StepResult) {
        let observation = Observation {
            instruction: Some(offer.instruction.clone()),
            task: Some(offer.task.clone()),
            index: Some(offer.index),
            screenshot: png.clone(),
            ..Observation::default()
        };
        let began = Instant::now();
        let play = Self {
            episode,
            offer,
            steps: 0,
            deadline: began + terms.max_time,
            began,
            grade: None,
            keeps_state: terms.trajectories.is_some(),
            max_steps: terms.max_steps,
            png,
        };
        (play, StepResult { observation, reward: None, done: false })
    }

    /// Performs one step, and stops early if `gone` is set because the client has left. If `actions` is an error, the
    /// step still counts, and its observation reports the error.
    pub(crate) fn step(&mut self, actions: Result<&[Value], Error>, gone: &AtomicBool) -> StepResult {
        self.steps += 1;
        let mut result = self.try_step(actions, gone).unwrap_or_else(|error| {
            let error = Some(format!("could not grade: {}", error.with_hints()));
            StepResult { observation: Observation { error, ..Observation::default() }, reward: None, done: true }
        });
        result.observation.screenshot = self.png.clone();
        result
    }

    /// Performs a step's actions, and grades the episode if that ends it. Fails only if grading does.
    fn try_step(&mut self, actions: Result<&[Value], Error>, gone: &AtomicBool) -> Result<StepResult, Error> {
        let deadline = self.deadline;
        let is_over = || gone.load(Ordering::SeqCst) || Instant::now() >= deadline;
        let mut readings = Readings::default();
        let performed = match actions {
            Ok(actions) => self.perform(actions, &is_over, &mut readings),
            Err(error) => Performed::Refused(error),
        };
        let has_agent_ended = matches!(performed, Performed::Ended(_));
        let mut observation = Observation {
            zoom: readings.zooms.last().map(|png| BASE64_STANDARD.encode(png)),
            zooms: readings.zooms,
            cursor_position: readings.cursor_position,
            truncated: !has_agent_ended && (self.steps >= self.max_steps || Instant::now() >= deadline),
            ..Observation::default()
        };
        // The agent's own input may have crashed the desktop, so an episode whose computer broke is graded too.
        let is_end = has_agent_ended || observation.truncated || matches!(performed, Performed::Broke);
        if !is_end && self.look_at_rest(&is_over) {
            // An `error` beside `done` means "not graded", so a bad action is reported only if the episode goes on.
            if let Performed::Refused(error) = performed {
                observation.error = Some(error.with_hints());
            }
            return Ok(StepResult { observation, reward: None, done: false });
        }
        let reply = if let Performed::Ended(reply) = performed { reply } else { Reply::default() };
        self.grade(reply, observation)
    }

    /// Grades the episode with the agent's `reply`, and adds the verdicts to its last `observation`.
    fn grade(&mut self, reply: Reply, observation: Observation) -> Result<StepResult, Error> {
        self.episode.say(reply);
        let grade = self.episode.judge(&self.offer.name, self.keeps_state)?;
        if grade.flag.is_none() {
            self.look();
        }
        let reward = Some(rea_check::score(&grade.checks));
        let observation = Observation {
            passed: Some(rea_check::all_pass(&grade.checks)),
            checks: Some(grade.checks.clone()),
            grader: Some(self.offer.grader.clone()),
            flag: grade.flag.clone(),
            ..observation
        };
        self.grade = Some(grade);
        Ok(StepResult { observation, reward, done: true })
    }

    /// Adds what is in view in the accessibility trees to an observation.
    pub(crate) fn add_tree(&self, observation: &mut Observation) {
        let sight = self.episode.hosted().computer().look_around(TREE_LIMIT).ok();
        observation.tree_is_partial = !sight.as_ref().is_some_and(|sight| sight.is_complete());
        observation.tree = Some(sight.map(|sight| sight.listed()).unwrap_or_default());
    }

    /// Describes the ended episode as `rea measure` records it.
    pub(crate) fn as_run(&self, id: &str, ending: Ending<'_>) -> Run {
        let mut run = Run {
            task: self.offer.task.clone(),
            seconds: Some((self.began.elapsed().as_secs_f64() * 10.0).round() / 10.0),
            instance: Some(id.to_owned()),
            tool_calls: Some(self.steps as u64),
            ..Run::default()
        };
        match ending {
            Ending::Graded { grade, .. } => {
                let passed = rea_check::all_pass(&grade.checks);
                run.outcome = if passed { RunOutcome::Solved } else { RunOutcome::NotSolved };
                let word = if passed { "passed" } else { "scored below 1" };
                run.summary = format!("{word} (reward {:.2} on {})", rea_check::score(&grade.checks), self.offer.name);
                run.checks = grade.checks.clone();
            }
            Ending::Ungraded(why) => run.summary = format!("failed: {why}"),
            Ending::Abandoned => run.summary = "failed: the episode was abandoned".into(),
        }
        run
    }

    /// Waits until the app is at rest, and takes a screenshot. Returns false if the wait fails or the app has died.
    fn look_at_rest(&mut self, is_over: IsOver<'_>) -> bool {
        let hosted = self.episode.hosted();
        hosted.computer().wait_for_rest(is_over).is_ok() && hosted.check_alive().is_ok() && self.look()
    }

    /// Takes a new screenshot. Returns false, and keeps the previous one, if the screen cannot be read.
    fn look(&mut self) -> bool {
        let Ok(picture) = self.episode.observe() else { return false };
        self.png = picture.png();
        true
    }

    /// Performs `actions` in order, until one is invalid, fails, or ends the episode.
    fn perform(&self, actions: &[Value], is_over: IsOver<'_>, readings: &mut Readings) -> Performed {
        if actions.len() > MOST_ACTIONS {
            return Performed::Refused(Error::input(format!("a step has at most {MOST_ACTIONS} actions")));
        }
        for (at, written) in actions.iter().enumerate() {
            if is_over() {
                break;
            }
            let refused =
                |error: Error| Performed::Refused(error.prefixed(format!("action {} of {}: ", at + 1, actions.len())));
            let is_ending = written["action"] == "done" || written["action"] == "decline";
            let action = match AgentAction::read(written) {
                Err(error) => return refused(error),
                Ok(_) if is_ending && at + 1 < actions.len() => {
                    return refused(Error::input("`done` and `decline` come last"));
                }
                Ok(AgentAction::Done { answer: Some(Answer::Text(text)) }) if text.len() > MOST_ANSWER_BYTES => {
                    return refused(Error::input(format!("the answer is longer than {MOST_ANSWER_BYTES} bytes")));
                }
                Ok(AgentAction::Done { answer }) => return Performed::Ended(Reply::of(answer.map(Into::into), false)),
                Ok(AgentAction::Decline {}) => return Performed::Ended(Reply::Declined),
                Ok(action) => action,
            };
            match self.episode.act(|turn| action.perform(turn.computer(), is_over, readings)) {
                Ok(()) => {}
                Err(error) if error.is(ErrorKind::BadGesture) => return refused(error),
                Err(error) if error.is(ErrorKind::Interrupted) && is_over() => break,
                Err(_) => return Performed::Broke,
            }
        }
        Performed::Continues
    }
}
