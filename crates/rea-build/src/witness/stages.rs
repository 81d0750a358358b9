//! The four stages of one task's witness.

use std::sync::Arc;

use rea_bundle::{Bundle, GradedState, Outcome, ReportedChange, Solution, Stage, Still, Witnessed};
use rea_capture::Player;
use rea_check::Verdict;
use rea_computer::{Film, System};
use rea_core::{Error, ErrorKind, Limits, Progress, is_hidden};
use rea_draft::{documents, explain};
use rea_evidence::{Reply, Step};
use rea_host::{Episode, Hosted};
use serde_json::json;

use super::home::{HomeCopy, Inventory};
use crate::evidence::of_task;
use crate::parallel::in_parallel;

/// The stages in order, each with the outcome that the verifier should give.
const STAGES: [(&str, Outcome); 4] = [
    ("seed", Outcome::Fails),
    ("after_edit", Outcome::Passes),
    ("near_miss", Outcome::Fails),
    ("after_reset", Outcome::Fails),
];
/// The most screenshots that the report shows of a task's steps.
const MOST_STILLS: usize = 12;
/// The most changes to the home that the report lists for one state.
const MOST_CHANGES: usize = 60;

/// PNG files, by their path in the bundle.
type Media = Vec<(String, Vec<u8>)>;

/// Whether `error` is a failure of the bundle or its app, which a witness reports. Any other error ends the witness.
fn is_finding(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Bundle | ErrorKind::App | ErrorKind::BadGesture)
}

/// Returns `error` as the text of a stage's problem. The app's output is left out, since the report has a screenshot.
fn in_words(error: &Error) -> String {
    if error.is(ErrorKind::App) { error.briefly() } else { error.to_string() }
}

/// Describes each input of `steps` that `other` lacks, with `word` before it.
fn inputs_not_in(steps: &[Step], other: &[Step], word: &str) -> Vec<String> {
    let other = Vec::from_iter(other.iter().map(Step::bare));
    let inputs = steps.iter().map(Step::bare).filter(|step| step.is_input() && !other.contains(step));
    inputs.map(|step| format!("{word} {step}")).collect()
}

/// One state that a witness graded, and its screenshot as a PNG file.
struct ShownState {
    graded: GradedState,
    screenshot: Option<Vec<u8>>,
}

/// How booting a computer for a witness went.
enum Booted {
    Running(Episode),
    /// The bundle failed to boot. The state says why.
    Broken(ShownState),
}

/// The verdicts and the home once the app has started on the seed. Later states are compared with these.
struct SeedAsRun {
    verdicts: Vec<Verdict>,
    home: HomeCopy,
}

/// The witness of one task.
pub(super) struct TaskWitness<'a> {
    pub(super) system: &'a System,
    pub(super) bundle: &'a Bundle,
    pub(super) task: &'a str,
    pub(super) solution: &'a Solution,
    pub(super) limits: Limits,
}

impl TaskWitness<'_> {
    /// Runs the four stages and records them in `witnessed`. Returns the screenshots that the record refers to.
    pub(super) fn run(&self, witnessed: &mut Witnessed, film: &Film, progress: &dyn Progress) -> Result<Media, Error> {
        let mut media = Media::new();
        witnessed.about = self.solution.about.clone();
        let mut reached = self.run_stages(witnessed, &mut media, film, progress)?.into_iter();
        for (name, expected) in STAGES {
            let states = reached.next().map(|shown| self.keep_screenshots(shown, &mut media));
            witnessed.stages.push(Stage::new(name, expected, states));
        }
        witnessed.passed = witnessed.stages.iter().all(|stage| stage.ok);
        Ok(media)
    }

    /// Moves the screenshots of `shown` into `media`, and returns the states with the paths of their screenshots.
    fn keep_screenshots(&self, shown: Vec<ShownState>, media: &mut Media) -> Vec<GradedState> {
        let is_unsafe = |letter: char| letter != '.' && letter != '_' && !letter.is_ascii_alphanumeric();
        let mut states = Vec::new();
        for ShownState { mut graded, screenshot } in shown {
            if let Some(png) = screenshot {
                let path = format!("media/{}/{}.png", self.task, graded.name.replace(is_unsafe, "-"));
                graded.screenshot = Some(path.clone());
                media.push((path, png));
            }
            states.push(graded);
        }
        states
    }

    /// Returns the graded states of each stage that was reached, in the order of [`STAGES`].
    fn run_stages(
        &self,
        witnessed: &mut Witnessed,
        media: &mut Media,
        film: &Film,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<ShownState>>, Error> {
        let stage = |name: &str| progress.stage(&format!("witnessing {}: {name}", self.task));
        stage("seed");
        let episode = match self.boot("seed")? {
            Booted::Running(episode) => episode,
            Booted::Broken(state) => return Ok(vec![vec![state]]),
        };
        film.follow(episode.hosted().computer());
        let pristine = Inventory::of(episode.hosted(), &self.limits)?;
        // The waits before the task's first input describe the started app, so the seed must satisfy them too.
        let opening = self.solution.steps.iter().take_while(|step| step.is_wait()).count();
        let seed = self.attempt(&episode, "seed", || {
            episode.hosted().start_app()?;
            self.replay(&episode, &self.solution.steps[..opening], &mut |_| {})
        })?;
        if seed.graded.problem.is_some() {
            return Ok(vec![vec![seed]]);
        }
        let start =
            SeedAsRun { verdicts: seed.graded.checks.clone(), home: HomeCopy::of(episode.hosted(), self.limits)? };

        witnessed.documents = documents(&start.home.subject, &witnessed.prompt)?;
        stage("after_edit");
        let edit = self.attempt(&episode, "after_edit", || {
            film.highlight(true);
            self.solve(&episode, witnessed, media)?;
            episode.say(self.solution.reply.clone());
            // Under rea a verifier fetches only the files that it checks. agentenv fetches all, so that is tested too.
            episode.hosted().call("data/get", json!({}))?;
            Ok(())
        })?;
        film.highlight(false);
        witnessed.changes = self.changes(&start, &episode, &witnessed.prompt)?;

        let mut misses = Vec::new();
        if edit.graded.problem.is_none() {
            for (name, reply) in &self.solution.wrong_replies {
                misses.push(self.wrong_reply(&episode, name, reply)?);
            }
        }
        let mut leak = self.reset(&episode, &pristine)?;
        if leak.is_none() && !self.solution.near_misses.is_empty() {
            stage("near_miss");
            misses.extend(self.near_misses(&episode, &start, progress)?);
            leak = self.reset(&episode, &pristine)?;
        }

        stage("after_reset");
        let mut reset = self.attempt(&episode, "after_reset", || episode.hosted().start_app())?;
        let differs = reset.graded.checks.iter().zip(&start.verdicts).find(|(now, then)| now.passed != then.passed);
        let differs =
            differs.map(|(now, _)| format!("the check {} is not as on the seed: it found {}", now.id, now.found));
        reset.graded.problem = leak.or(reset.graded.problem).or(differs);
        Ok(vec![vec![seed], vec![edit], misses, vec![reset]])
    }

    /// Boots a computer from the task's seed, without launching the app. `name` names the state if the boot fails.
    fn boot(&self, name: &str) -> Result<Booted, Error> {
        match Hosted::boot_for(self.system, self.bundle, self.task, self.limits, true) {
            Ok(hosted) => Ok(Booted::Running(Episode::new(Arc::new(hosted)))),
            Err(error) if is_finding(&error) => {
                Ok(Booted::Broken(ShownState { graded: GradedState::broken(name, in_words(&error)), screenshot: None }))
            }
            Err(error) => Err(error),
        }
    }

    /// Does `work`, then grades the computer with the bundle's own verifier and takes a screenshot.
    fn attempt(
        &self,
        episode: &Episode,
        name: &str,
        work: impl FnOnce() -> Result<(), Error>,
    ) -> Result<ShownState, Error> {
        let graded = match work().and_then(|()| episode.grade(self.task)) {
            Ok(verdicts) => GradedState::new(name, verdicts),
            Err(error) if is_finding(&error) => GradedState::broken(name, in_words(&error)),
            Err(error) => return Err(error),
        };
        Ok(ShownState { graded, screenshot: Some(episode.observe()?.png()) })
    }

    fn replay(&self, episode: &Episode, steps: &[Step], done: &mut dyn FnMut(usize)) -> Result<(), Error> {
        episode.act(|turn| Player::new(turn.computer().clone(), self.limits)?.replay(steps, done))
    }

    /// Replays the task's steps, and takes screenshots at even intervals for the report.
    fn solve(&self, episode: &Episode, witnessed: &mut Witnessed, media: &mut Media) -> Result<(), Error> {
        let steps = &self.solution.steps;
        let every = steps.iter().filter(|step| !step.is_wait()).count().div_ceil(MOST_STILLS).max(1);
        self.replay(episode, steps, &mut |done| {
            let inputs = steps[..done].iter().filter(|step| !step.is_wait()).count();
            let is_due = inputs > 0 && inputs % every == 0;
            if is_due && let Ok(picture) = episode.observe() {
                let screenshot = format!("media/{}/step-{done}.png", self.task);
                media.push((screenshot.clone(), picture.png()));
                witnessed.stills.push(Still { after_step: done, screenshot });
            }
        })
    }

    /// Grades a wrong `reply`, in an episode in which the task's steps have been done.
    fn wrong_reply(&self, episode: &Episode, name: &str, reply: &Reply) -> Result<ShownState, Error> {
        episode.say(reply.clone());
        let mut graded = self.attempt(episode, &format!("near_miss {name}"), || Ok(()))?.graded;
        graded.did = vec![if let Reply::Answer(text) = reply { format!("said {text:?}") } else { "declined".into() }];
        Ok(ShownState { graded, screenshot: None })
    }

    /// Replays the near misses in parallel. The first runs in `episode`, which is being filmed, and each of the others
    /// in a computer of its own.
    fn near_misses(
        &self,
        episode: &Episode,
        start: &SeedAsRun,
        progress: &dyn Progress,
    ) -> Result<Vec<ShownState>, Error> {
        let numbered: Vec<_> = self.solution.near_misses.iter().enumerate().collect();
        let states = in_parallel(self.system, &numbered, progress, |(at, (name, steps))| {
            let name = format!("near_miss {name}");
            if *at == 0 {
                return self.near_miss(episode, &name, steps, start);
            }
            match self.boot(&name)? {
                Booted::Running(separate) => self.near_miss(&separate, &name, steps, start),
                Booted::Broken(state) => Ok(Some(state)),
            }
        });
        states.into_iter().filter_map(Result::transpose).collect()
    }

    /// Replays and grades one near miss. Returns `None` if it ends just like the seed, which has been graded already.
    fn near_miss(
        &self,
        episode: &Episode,
        name: &str,
        steps: &[Step],
        start: &SeedAsRun,
    ) -> Result<Option<ShownState>, Error> {
        let mut state = self.attempt(episode, name, || {
            episode.hosted().start_app()?;
            episode.say(self.solution.reply.clone());
            self.replay(episode, steps, &mut |_| {})
        })?;
        let mut changes = self.changes(start, episode, &self.bundle.prompt(self.task)?)?;
        let mut verdict_pairs = state.graded.checks.iter().zip(&start.verdicts);
        let differs_from_seed = state.graded.problem.is_some()
            || verdict_pairs.any(|(now, then)| now.passed != then.passed || now.found != then.found)
            || changes.iter().any(|change| !is_hidden(&change.file));
        if !differs_from_seed {
            return Ok(None);
        }
        changes.retain(|change| change.task || !is_hidden(&change.file));
        state.graded.changes = changes;
        state.graded.did = inputs_not_in(&self.solution.steps, steps, "without");
        state.graded.did.extend(inputs_not_in(steps, &self.solution.steps, "with"));
        Ok(Some(state))
    }

    /// Returns what has changed in the home since the app started on the seed.
    fn changes(&self, start: &SeedAsRun, episode: &Episode, prompt: &str) -> Result<Vec<ReportedChange>, Error> {
        let now = HomeCopy::of(episode.hosted(), self.limits)?;
        let explained =
            explain(&start.home.subject, &now.subject, prompt, false).map_err(|error| of_task(self.task, error))?;
        let changes = explained.changes.into_iter().take(MOST_CHANGES);
        Ok(changes.map(|change| ReportedChange { file: change.file, what: change.what, task: change.task }).collect())
    }

    /// Resets the bundle's data, and compares the home with the seed before the app starts again and writes in it.
    /// Returns what is wrong, if the reset failed or left a difference.
    fn reset(&self, episode: &Episode, pristine: &Inventory) -> Result<Option<String>, Error> {
        match episode.reset_data(|hosted| hosted.call("data/reset", json!({}))) {
            Ok(_) => Ok(Inventory::of(episode.hosted(), &self.limits)?.leak(pristine)),
            Err(error) if is_finding(&error) => Ok(Some(in_words(&error))),
            Err(error) => Err(error),
        }
    }
}
