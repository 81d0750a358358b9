//! Having a program review a task. Its reply is data: it can only answer questions and give goals.

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Progress, Stored};
use serde::Serialize;

use super::request::request;
use super::{Review, Revision};

/// How often a reviewer is asked before rea gives up.
const ROUNDS: usize = 3;
/// The most bytes of a reply that are read.
const LONGEST_REPLY: u64 = 1 << 20;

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
pub(crate) fn data_in(reply: &str) -> String {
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
        let mut has_seen_audit = false;
        for round in 1..=ROUNDS {
            progress.stage(&format!("asking the reviewer about {}, round {round}", review.goals().name));
            let asked = request(review, earlier.as_ref().map(|(reply, problem)| (reply.as_str(), problem.as_str())))?;
            let reply = self.run(system, &asked, &[])?;
            let may_ask_again = round < ROUNDS && !has_seen_audit;
            let problem = match try_reply(review, &reply) {
                Ok((revised, has_own_goals)) => {
                    let doubts = if has_own_goals && may_ask_again { new_doubts(review, &revised)? } else { None };
                    let Some(doubts) = doubts else {
                        review.become_saved(if revised.goals().unfair.is_none() {
                            revised.signed()?
                        } else {
                            revised
                        })?;
                        return Ok(Reviewed { rounds: round, problem: None });
                    };
                    has_seen_audit = true;
                    doubts
                }
                Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::Machine) => return Err(error),
                Err(error) => error.with_hints(),
            };
            earlier = Some((reply, problem));
        }
        Ok(Reviewed { rounds: ROUNDS, problem: earlier.map(|(_, problem)| problem) })
    }

    /// Runs the command with further `variables`. Its streams are files, since it may neither read its input nor stop
    /// writing.
    pub(crate) fn run(&self, system: &System, request: &str, variables: &[(&str, &OsStr)]) -> Result<String, Error> {
        let scratch = || tempfile::tempfile().cannot("make a temporary file");
        let (mut input, mut output, mut errors) = (scratch()?, scratch()?, scratch()?);
        input.write_all(request.as_bytes()).and_then(|()| input.rewind()).cannot("write the request")?;
        let mut command = Command::new("sh");
        command.args(["-c", &self.command]).envs(variables.iter().copied()).process_group(0).stdin(input);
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
        if output.metadata().cannot("read the reply")?.len() > LONGEST_REPLY {
            return Err(self.failure("wrote more than 1 MB"));
        }
        text_of(&mut output)
    }

    fn failure(&self, what: &str) -> Error {
        Error::new(ErrorKind::Unsound, format!("the reviewer `{}` {what}", self.command))
            .hint("the task is unchanged; try the command by itself, with some text on its standard input")
    }
}

/// Returns the review as a reply would leave it, if nothing but a signature or an unfair prompt then keeps it open, and
/// whether the reply has goals or a `may_change` of its own.
fn try_reply(review: &Review, reply: &str) -> Result<(Review, bool), Error> {
    let (revision, doubts) = rea_yaml::parse_stored::<Revision>(&data_in(reply), Stored::Task)
        .map_err(|error| error.prefixed("the reply cannot be read: "))?;
    let Some(is_fair) = revision.fair else {
        return Err(Error::input("the reply does not say whether the prompt is `fair`"));
    };
    let has_own_goals = revision.goals.is_some() || revision.may_change.is_some();
    // A doubt is about a `#` that may have cut a value short.
    if let Some(doubt) = doubts.first().filter(|_| has_own_goals) {
        return Err(Error::input(doubt));
    }
    let revised = review.revised(&revision)?;
    if is_fair && !revised.standing().problems.is_empty() {
        let error = Error::new(ErrorKind::Unsound, "with this reply the task is still open:");
        return Err(revised.standing().problems.iter().fold(error, Error::detail));
    }
    Ok((revised, is_fair && has_own_goals))
}

/// What the audit finds against a reviewer's own goals, unless the reviewer has been shown all of that already.
fn new_doubts(review: &Review, revised: &Review) -> Result<Option<String>, Error> {
    let (shown, sheet) = (review.findings()?, revised.sheet()?);
    let was_shown = |state: &str| shown.iter().any(|old| old.trial.state == state && !old.trial.agrees());
    if sheet.audit.iter().all(|finding| finding.trial.agrees() || was_shown(&finding.trial.state)) {
        return Ok(None);
    }
    let findings = sheet.audit_lines().join("\n");
    Ok(Some(format!("{findings}\nMend what is wrong, or send the same reply again to confirm it.")))
}
