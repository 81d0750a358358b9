//! Having a program review a task. Its reply is data: it can only answer questions and give goals.

use std::collections::BTreeMap;
use std::io::{Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Progress, Stored};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Review;
use super::request::request;

/// How often a reviewer is asked before rea gives up.
const ROUNDS: usize = 3;
/// The most bytes of a reply that are read.
const LONGEST_REPLY: u64 = 1 << 20;

/// What a reviewer says of a task: a program in its reply, or a coding agent through MCP.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a reply with `fair`, and `answers` or `goals`")]
pub struct Revision {
    /// Whether the prompt can be graded fairly.
    pub fair: Option<bool>,
    /// Why it cannot, or any other remark.
    pub why: Option<String>,
    /// By the id of a question, the options that hold.
    pub answers: Option<BTreeMap<String, Value>>,
    /// These replace the task's own. New goals settle all its questions.
    pub goals: Option<Vec<Value>>,
    #[allow(missing_docs)]
    pub file: Option<String>,
    #[allow(missing_docs)]
    pub may_change: Option<Vec<Value>>,
    #[allow(missing_docs)]
    pub defaults: Option<Map<String, Value>>,
    #[allow(missing_docs)]
    pub context: Option<Vec<String>>,
    /// Examples to add to the task's own.
    pub examples: Option<Vec<Value>>,
}

/// An answer as the task's questions take it. A reply may give a list of numbers, one number, or true or false.
fn choice_of(answer: &Value) -> String {
    match answer {
        Value::String(text) => text.clone(),
        Value::Bool(holds) => if *holds { "yes" } else { "no" }.to_owned(),
        Value::Array(numbers) => Vec::from_iter(numbers.iter().map(choice_of)).join(","),
        other => other.to_string(),
    }
}

impl Review {
    /// Returns the review as `revision` would leave it, unsigned. Nothing is saved.
    pub fn revised(&self, revision: &Revision) -> Result<Self, Error> {
        let mut answers =
            BTreeMap::from_iter(revision.answers.iter().flatten().map(|(id, it)| (id.clone(), choice_of(it))));
        if revision.goals.is_some() {
            answers.clear();
        }
        if let Some(is_fair) = revision.fair.filter(|_| self.goals().questions.iter().any(|it| it.id == "fair")) {
            answers.insert("fair".into(), choice_of(&is_fair.into()));
        }
        let mut goals = self.answered(&answers)?;
        if let Some(new) = &revision.goals {
            goals.goals = new.clone();
            goals.questions.retain(|question| question.id == "fair");
        }
        goals.file = revision.file.clone().or(goals.file);
        goals.may_change = revision.may_change.clone().unwrap_or(goals.may_change);
        goals.defaults = revision.defaults.clone().unwrap_or(goals.defaults);
        goals.context = revision.context.clone().unwrap_or(goals.context);
        for example in revision.examples.iter().flatten() {
            if example.get("state").is_some() {
                return Err(Error::input("a reviewer's example cannot name a `state` on this machine")
                    .hint("say what to `set` or `remove` in the demonstration"));
            }
            if !goals.examples.contains(example) {
                goals.examples.push(example.clone());
            }
        }
        match revision.fair {
            Some(false) => goals.unfair = revision.why.clone().or(goals.unfair).or(Some("the reviewer says so".into())),
            Some(true) => goals.unfair = None,
            None => {}
        }
        goals.signed = false;
        self.with(goals)
    }
}

/// A shell command that reads a request on its standard input, and prints a reply.
#[derive(Debug, Clone)]
pub struct Reviewer {
    /// The command.
    pub command: String,
    /// How long one reply may take.
    pub timeout: Duration,
}

/// What came of handing a task to a reviewer.
#[derive(Debug, Clone, Serialize)]
pub struct Reviewed {
    /// How many replies the reviewer gave.
    pub rounds: usize,
    /// Why its last reply was not taken. The task file is then as it was.
    pub problem: Option<String>,
}

/// The YAML or JSON in a reply: its last fenced block, or else all of it.
fn data_in(reply: &str) -> String {
    let lines = Vec::from_iter(rea_core::text::lines(reply));
    let fences = Vec::from_iter((0..lines.len()).filter(|at| lines[*at].starts_with("```")));
    match fences.as_chunks().0.last() {
        Some([start, end]) => lines[start + 1..*end].join("\n"),
        None => reply.to_owned(),
    }
}

impl Reviewer {
    /// Asks until a reply makes the task ready or calls its prompt unfair, and saves only such a reply.
    pub fn review(&self, system: &System, review: &mut Review, progress: &dyn Progress) -> Result<Reviewed, Error> {
        let mut earlier: Option<(String, String)> = None;
        for round in 1..=ROUNDS {
            progress.stage(&format!("asking the reviewer about {}, round {round}", review.goals().name));
            let asked = request(review, earlier.as_ref().map(|(reply, problem)| (reply.as_str(), problem.as_str())))?;
            let reply = self.run(system, &asked)?;
            match try_reply(review, &reply) {
                Ok(revised) => {
                    let is_fair = revised.goals().unfair.is_none();
                    review.become_saved(revised)?;
                    if is_fair {
                        review.sign()?;
                    }
                    return Ok(Reviewed { rounds: round, problem: None });
                }
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Unsound) => {
                    earlier = Some((reply, error.with_hints()));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Reviewed { rounds: ROUNDS, problem: earlier.map(|(_, problem)| problem) })
    }

    /// Runs the command. Its streams are files, since it may neither read its input nor stop writing.
    fn run(&self, system: &System, request: &str) -> Result<String, Error> {
        let scratch = || tempfile::tempfile().cannot("make a temporary file");
        let (mut input, mut output, mut errors) = (scratch()?, scratch()?, scratch()?);
        input.write_all(request.as_bytes()).and_then(|()| input.rewind()).cannot("write the request")?;
        let mut command = Command::new("sh");
        command.args(["-c", &self.command]).process_group(0).stdin(input);
        command.stdout(output.try_clone().cannot("run the reviewer")?);
        command.stderr(errors.try_clone().cannot("run the reviewer")?);
        let mut child = command.spawn().cannot("run the reviewer")?;
        let is_endless = |file: &std::fs::File| file.metadata().is_ok_and(|it| it.len() > 64 * LONGEST_REPLY);
        let ended = system.wait_for(self.timeout, || {
            if is_endless(&output) || is_endless(&errors) {
                return Err(self.failure("does not stop writing"));
            }
            child.try_wait().cannot("wait for the reviewer")
        });
        if !matches!(ended, Ok(Some(_))) {
            let _ = killpg(Pid::from_raw(child.id().cast_signed()), Signal::SIGKILL);
            let _ = child.wait();
        }
        let seconds = self.timeout.as_secs();
        let late =
            || self.failure(&format!("gave no reply within {seconds} s")).cli_hint("--reviewer-timeout allows longer");
        let status = ended?.ok_or_else(late)?;
        let text_of = |file: &mut std::fs::File| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.take(LONGEST_REPLY).read_to_end(&mut bytes)).cannot("read the reply")?;
            Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
        };
        if !status.success() {
            let said = text_of(&mut errors)?.lines().last().unwrap_or("it printed no reason").to_owned();
            return Err(self.failure(&format!("failed with {status}: {said}")));
        }
        text_of(&mut output)
    }

    fn failure(&self, what: &str) -> Error {
        Error::new(ErrorKind::Unsound, format!("the reviewer `{}` {what}", self.command))
            .hint("the task is unchanged; try the command by itself, with some text on its standard input")
    }
}

/// Returns the review as a reply would leave it, if nothing but a signature or an unfair prompt then keeps it open.
fn try_reply(review: &Review, reply: &str) -> Result<Review, Error> {
    let (revision, _) = rea_yaml::parse_stored::<Revision>(&data_in(reply), Stored::Task)
        .map_err(|error| error.prefixed("the reply cannot be read: "))?;
    let Some(is_fair) = revision.fair else {
        return Err(Error::input("the reply does not say whether the prompt is `fair`"));
    };
    let revised = review.revised(&revision)?;
    if is_fair && !revised.standing().problems.is_empty() {
        let error = Error::new(ErrorKind::Unsound, "with this reply the task is still open:");
        return Err(revised.standing().problems.iter().fold(error, Error::detail));
    }
    Ok(revised)
}
