//! The four stages of one task's witness.

use std::sync::Arc;

use rea_bundle::{Bundle, GradedState, Outcome, ReportedChange, Solution, Stage, Still, Witnessed};
use rea_capture::Player;
use rea_check::Verdict;
use rea_computer::{Film, System};
use rea_core::{Error, ErrorKind, Limits, Progress, is_hidden};
use rea_draft::explain;
use rea_evidence::{Reply, Step};
use rea_host::{Episode, Hosted};
use serde_json::json;

use super::home::{HomeCopy, Inventory};
use crate::drafting::of_task;
use crate::parallel::in_parallel;

/// The report shows the screen after this many of the steps at most.
const MOST_STILLS: usize = 12;
const MOST_CHANGES: usize = 60;

/// PNG files, by their path in the bundle.
type Media = Vec<(String, Vec<u8>)>;

/// Whether the bundle or its app failed, which is the witness's finding. Any other error is this machine's.
fn is_finding(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Bundle | ErrorKind::App | ErrorKind::BadGesture)
}

/// A finding as a stage's problem. The report has the screen, so the app's output is left out.
fn in_words(error: &Error) -> String {
    if error.is(ErrorKind::App) { error.briefly() } else { error.to_string() }
}

/// One state that was tried, how it was graded, and the screen then.
struct Attempt {
    graded: GradedState,
    screenshot: Option<Vec<u8>>,
}

/// The seed as the running app had it.
struct SeedAsRun {
    checks: Vec<Verdict>,
    home: HomeCopy,
}

pub(super) struct TaskWitness<'a> {
    pub(super) system: &'a System,
    pub(super) bundle: &'a Bundle,
    pub(super) task: &'a str,
    pub(super) solution: &'a Solution,
    pub(super) limits: Limits,
}

impl TaskWitness<'_> {
    /// Fills in `witnessed`, and returns the screenshots that it names.
    pub(super) fn run(&self, witnessed: &mut Witnessed, film: &Film, progress: &dyn Progress) -> Result<Media, Error> {
        let mut media = Media::new();
        witnessed.about = self.solution.about.clone();
        let mut attempts = self.attempts(witnessed, &mut media, film, progress)?.into_iter();
        for (name, expected) in [
            ("seed", Outcome::Fails),
            ("after_edit", Outcome::Passes),
            ("near_miss", Outcome::Fails),
            ("after_reset", Outcome::Fails),
        ] {
            let keep = |Attempt { mut graded, screenshot }| {
                let file = format!(
                    "media/{}/{}.png",
                    self.task,
                    graded.name.replace(|it: char| it != '.' && it != '_' && !it.is_ascii_alphanumeric(), "-")
                );
                graded.screenshot = screenshot.as_ref().map(|_| file.clone());
                media.extend(screenshot.map(|png| (file, png)));
                graded
            };
            let states = attempts.next().map(|stage| stage.into_iter().map(keep).collect());
            witnessed.stages.push(Stage::new(name, expected, states));
        }
        witnessed.passed = witnessed.stages.iter().all(|stage| stage.ok);
        Ok(media)
    }

    /// The states of each stage that was reached.
    fn attempts(
        &self,
        witnessed: &mut Witnessed,
        media: &mut Media,
        film: &Film,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<Attempt>>, Error> {
        let stage = |name: &str| progress.stage(&format!("witnessing {}: {name}", self.task));
        stage("seed");
        let episode = match self.boot("seed")? {
            Ok(episode) => episode,
            Err(failed) => return Ok(vec![vec![failed]]),
        };
        film.follow(episode.hosted().computer());
        let pristine = Inventory::of(episode.hosted(), &self.limits)?;
        // The waits before the first input say what a start looks like.
        let opening = self.solution.steps.iter().take_while(|step| step.is_wait()).count();
        let seed = self.attempt(&episode, "seed", || {
            episode.hosted().start_app()?;
            self.replay(&episode, &self.solution.steps[..opening], &mut |_| {})
        })?;
        if seed.graded.problem.is_some() {
            return Ok(vec![vec![seed]]);
        }
        let start =
            SeedAsRun { checks: seed.graded.checks.clone(), home: HomeCopy::of(episode.hosted(), self.limits)? };

        stage("after_edit");
        let edit = self.attempt(&episode, "after_edit", || {
            film.highlight(true);
            self.solve(&episode, witnessed, media)?;
            episode.say(self.solution.reply.clone());
            // Here the verifier fetches only what it checks. In agentenv it gets all, so that has to work too.
            episode.hosted().call("data/get", json!({})).map(drop)
        })?;
        film.highlight(false);
        witnessed.changes = self.changes(&start, &episode, &witnessed.prompt)?;

        let said = self.solution.wrong_replies.iter().filter(|_| edit.graded.problem.is_none());
        let mut misses = said.map(|(name, reply)| self.missay(&episode, name, reply)).collect::<Result<Vec<_>, _>>()?;
        let mut leak = self.reset(&episode, &pristine)?;
        if leak.is_none() && !self.solution.near_misses.is_empty() {
            stage("near_miss");
            // The first is made in the computer that is being filmed and reset, and each other in one of its own.
            let all: Vec<_> = self.solution.near_misses.iter().enumerate().collect();
            let made = in_parallel(self.system, &all, progress, |(at, (name, steps))| {
                let name = format!("near_miss {name}");
                match (*at > 0).then(|| self.boot(&name)).transpose()? {
                    Some(Err(failed)) => Ok(Some(failed)),
                    Some(Ok(own)) => self.miss(&own, &name, steps, &start),
                    None => self.miss(&episode, &name, steps, &start),
                }
            });
            misses.extend(made.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?);
            leak = self.reset(&episode, &pristine)?;
        }

        stage("after_reset");
        let mut reset = self.attempt(&episode, "after_reset", || episode.hosted().start_app())?;
        let differs = reset.graded.checks.iter().zip(&start.checks).find(|(now, then)| now.passed != then.passed);
        let differs =
            differs.map(|(now, _)| format!("the check {} is not as on the seed: it found {}", now.id, now.found));
        reset.graded.problem = leak.or(reset.graded.problem).or(differs);
        Ok(vec![vec![seed], vec![edit], misses, vec![reset]])
    }

    fn boot(&self, name: &str) -> Result<Result<Episode, Attempt>, Error> {
        match Hosted::boot_for(self.system, self.bundle, self.task, self.limits, true) {
            Ok(booted) => Ok(Ok(Episode::new(Arc::new(booted)))),
            Err(error) if is_finding(&error) => {
                Ok(Err(Attempt { graded: GradedState::broken(name, in_words(&error)), screenshot: None }))
            }
            Err(error) => Err(error),
        }
    }

    /// Does `work`, then grades with the bundle's own verifier.
    fn attempt(
        &self,
        episode: &Episode,
        name: &str,
        work: impl FnOnce() -> Result<(), Error>,
    ) -> Result<Attempt, Error> {
        let graded = match work().and_then(|()| episode.grade(self.task)) {
            Ok(checks) => GradedState::new(name, checks),
            Err(error) if is_finding(&error) => GradedState::broken(name, in_words(&error)),
            Err(error) => return Err(error),
        };
        Ok(Attempt { graded, screenshot: Some(episode.observe()?.png()) })
    }

    fn replay(&self, episode: &Episode, steps: &[Step], done: &mut dyn FnMut(usize)) -> Result<(), Error> {
        episode.act(|turn| Player::new(turn.computer().clone(), self.limits)?.replay(steps, done))
    }

    fn solve(&self, episode: &Episode, witnessed: &mut Witnessed, media: &mut Media) -> Result<(), Error> {
        let steps = &self.solution.steps;
        let every = steps.iter().filter(|step| !step.is_wait()).count().div_ceil(MOST_STILLS).max(1);
        self.replay(episode, steps, &mut |done| {
            let inputs = steps[..done].iter().filter(|step| !step.is_wait()).count();
            if let Some(picture) = (inputs > 0 && inputs % every == 0).then(|| episode.observe().ok()).flatten() {
                let screenshot = format!("media/{}/step-{done}.png", self.task);
                media.push((screenshot.clone(), picture.png()));
                witnessed.stills.push(Still { after_step: done, screenshot });
            }
        })
    }

    /// The task's steps have been done, and the wrong thing is said.
    fn missay(&self, episode: &Episode, name: &str, reply: &Reply) -> Result<Attempt, Error> {
        episode.say(reply.clone());
        let mut graded = self.attempt(episode, &format!("near_miss {name}"), || Ok(()))?.graded;
        graded.did = vec![if let Reply::Answer(text) = reply { format!("said {text:?}") } else { "declined".into() }];
        Ok(Attempt { graded, screenshot: None })
    }

    /// `None` if the steps left the state as the seed has it, which shows nothing that the first stage did not.
    fn miss(&self, episode: &Episode, name: &str, steps: &[Step], start: &SeedAsRun) -> Result<Option<Attempt>, Error> {
        let mut attempt = self.attempt(episode, name, || {
            episode.hosted().start_app()?;
            episode.say(self.solution.reply.clone());
            self.replay(episode, steps, &mut |_| {})
        })?;
        let mut pairs = attempt.graded.checks.iter().zip(&start.checks);
        let mut changes = self.changes(start, episode, &self.bundle.prompt(self.task)?)?;
        let differs = attempt.graded.problem.is_some()
            || pairs.any(|(now, then)| (now.passed, &now.found) != (then.passed, &then.found))
            || changes.iter().any(|change| !is_hidden(&change.file));
        changes.retain(|change| change.task || !is_hidden(&change.file));
        let only = |own: &[Step], other: &[Step], word: &str| {
            Vec::from_iter(
                own.iter().filter(|step| step.is_input() && !other.contains(step)).map(|step| format!("{word} {step}")),
            )
        };
        attempt.graded.did =
            [only(&self.solution.steps, steps, "without"), only(steps, &self.solution.steps, "with")].concat();
        attempt.graded.changes = changes;
        Ok(differs.then_some(attempt))
    }

    fn changes(&self, start: &SeedAsRun, episode: &Episode, prompt: &str) -> Result<Vec<ReportedChange>, Error> {
        let now = HomeCopy::of(episode.hosted(), self.limits)?;
        let explained = explain(&start.home.subject, &now.subject, prompt, false);
        let changes = explained.map_err(|cause| of_task(self.task, cause))?.changes.into_iter();
        Ok(changes
            .take(MOST_CHANGES)
            .map(|it| ReportedChange { file: it.file, what: it.what, task: it.task })
            .collect())
    }

    /// Resets, and compares the home with the seed before the app starts again and writes in it.
    fn reset(&self, episode: &Episode, pristine: &Inventory) -> Result<Option<String>, Error> {
        match episode.reset_data(|hosted| hosted.call("data/reset", json!({}))) {
            Ok(_) => Ok(Inventory::of(episode.hosted(), &self.limits)?.leak(pristine)),
            Err(error) if is_finding(&error) => Ok(Some(in_words(&error))),
            Err(error) => Err(error),
        }
    }
}
