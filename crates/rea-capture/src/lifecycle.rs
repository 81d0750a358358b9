//! Telling when an app has started, and quitting it gently.

use std::time::Duration;

use rea_computer::{Computer, Shown, Status};
use rea_core::{Error, Limits};
use rea_evidence::Window;

use crate::error::{in_app, timed_out};

/// How long the screen must be calm before an app counts as started, when its main window is not known in advance.
const FIRST_CALM: Duration = Duration::from_millis(700);
/// How long the screen must be calm when an app shows only dialogs, since one may be a splash screen on a timer.
const DIALOG_CALM: Duration = Duration::from_secs(3);
/// How long the screen must be calm once the app's expected main window has appeared.
const KNOWN_CALM: Duration = Duration::from_millis(250);
/// The longest that one wait for a calm screen may take.
const CALM_LIMIT: Duration = Duration::from_secs(10);
/// How long an app may take to close a window, or to end once it has none.
const QUIT_LIMIT: Duration = Duration::from_secs(10);
/// How long a person may take to answer a question that the app asks as it quits.
const ANSWER_LIMIT: Duration = Duration::from_secs(600);

/// The largest normal window, or else the largest dialog.
pub(crate) fn main_window(windows: &[Shown]) -> Option<&Shown> {
    let candidates = windows.iter().filter(|shown| shown.window.kind != "splash");
    candidates.max_by_key(|shown| (shown.window.kind == "normal", u32::from(shown.size[0]) * u32::from(shown.size[1])))
}

/// Waits until a newly started service is idle, which is taken to mean that it is listening. Fails if it has ended.
pub(crate) fn wait_for_service(computer: &Computer) -> Result<(), Error> {
    computer.settle(KNOWN_CALM, CALM_LIMIT)?;
    check_services(computer, &computer.status()?)
}

/// Fails if a service has ended.
pub(crate) fn check_services(computer: &Computer, status: &Status) -> Result<(), Error> {
    let hint = "a service has to stay in the foreground for as long as the apps run; its output may say why it did not";
    match &status.lost {
        Some(problem) => Err(in_app(computer, problem.clone(), hint)),
        None => Ok(()),
    }
}

/// Waits until an app is ready for input, and returns its windows: every open window except `others`. If `expected` is
/// given, a window must have its class and kind, and a title that contains its title.
pub(crate) fn wait_until_ready(
    computer: &Computer,
    expected: Option<&Window>,
    others: &[Shown],
    limits: &Limits,
) -> Result<Vec<Shown>, Error> {
    let app_windows = || -> Result<Vec<Shown>, Error> {
        let mut windows = computer.screen().windows()?;
        windows.retain(|shown| others.iter().all(|other| other.id != shown.id));
        Ok(windows)
    };
    let ready = computer.system().wait_for(limits.wait() * 2, || {
        let status = computer.status()?;
        check_services(computer, &status)?;
        if !status.running || !others.is_empty() && status.exit_code.is_some_and(|code| code != 0) {
            let problem =
                format!("the app exited with status {} before it was ready", status.exit_code.unwrap_or_default());
            let hint = "check the command; it runs in the computer's home, with no network";
            return Err(in_app(computer, problem, hint));
        }
        let windows = app_windows()?;
        let is_expected = |wanted: &Window, Shown { window, .. }: &Shown| {
            window.class == wanted.class && window.kind == wanted.kind && window.title.contains(&wanted.title)
        };
        let calm = match (expected, main_window(&windows)) {
            (Some(wanted), _) if windows.iter().any(|shown| is_expected(wanted, shown)) => KNOWN_CALM,
            (Some(_), _) | (None, None) => return Ok(None),
            (None, Some(main)) if main.window.kind == "normal" => FIRST_CALM,
            (None, Some(_)) => DIALOG_CALM,
        };
        let ids = |windows: &[Shown]| windows.iter().map(|shown| shown.id).collect::<Vec<_>>();
        // Wait in short turns, to stop early if a splash screen gives way to the main window.
        let mut waited = Duration::ZERO;
        while waited < calm && ids(&app_windows()?) == ids(&windows) {
            let turn = calm.min(FIRST_CALM);
            waited += if computer.settle(turn, CALM_LIMIT)? { turn } else { calm };
        }
        let now = app_windows()?;
        Ok((ids(&now) == ids(&windows)).then_some(now))
    })?;
    ready.ok_or_else(|| {
        let what = expected
            .map_or("no window".into(), |window| format!("no main window with {:?} in its title", window.title));
        let problem = format!("the app showed {what} within {} s", limits.wait_seconds * 2);
        timed_out(computer, problem, "the command must open an X11 window")
    })
}

/// Fails if the app has exited with a non-zero status, or if a service has ended.
pub(crate) fn check_crash(computer: &Computer) -> Result<(), Error> {
    let status = computer.status()?;
    check_services(computer, &status)?;
    match status.exit_code {
        Some(code) if code != 0 && !status.running => {
            Err(in_app(computer, format!("the app crashed with status {code}"), "record the take again"))
        }
        _ => Ok(()),
    }
}

/// What to do about a question that an app asks as it quits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnQuestion {
    /// Wait, since a person will answer it in the window.
    Wait,
    /// End the app without an answer.
    Terminate,
    /// Close the question, leave the app running, and fail.
    GiveUp,
}

/// Closes the app's windows as a person would, so that it saves its settings and removes its locks. `ask` is given
/// the title of any question. Returns a note if the app had to be terminated.
pub(crate) fn quit(computer: &Computer, ask: &mut dyn FnMut(&str) -> OnQuestion) -> Result<Option<String>, Error> {
    let trouble = close_windows(computer, ask)?;
    if trouble.is_none() && wait_for_exit(computer, QUIT_LIMIT)? {
        // The apps have exited by themselves, so this stops only the services.
        computer.terminate()?;
        return Ok(None);
    }
    computer.terminate()?;
    wait_for_exit(computer, QUIT_LIMIT)?;
    let trouble = trouble.unwrap_or("went on running with no window".into());
    Ok(Some(format!(
        "The app {trouble}, so it was terminated before the seed was taken. What it had not saved is not in the seed."
    )))
}

/// Closes the app's windows one at a time. Returns `None` once all are closed, or else the words that complete "The app
/// …" to say why one stayed open.
fn close_windows(computer: &Computer, ask: &mut dyn FnMut(&str) -> OnQuestion) -> Result<Option<String>, Error> {
    let screen = computer.screen();
    let at_start = screen.windows()?;
    let is_new = |shown: &Shown| at_start.iter().all(|known| known.id != shown.id);
    loop {
        let windows = screen.windows()?;
        if let Some(question) = windows.iter().rfind(|shown| is_new(shown)) {
            if let Some(trouble) = handle_question(computer, question, ask)? {
                return Ok(Some(trouble));
            }
            continue;
        }
        let dialog = windows.iter().rfind(|shown| shown.window.kind == "dialog");
        let Some(window) = dialog.or(main_window(&windows)) else { return Ok(None) };
        screen.close(window)?;
        let has_reacted = || Ok(is_closed(computer, window)? || screen.windows()?.iter().any(is_new));
        if !wait_until(computer, QUIT_LIMIT, has_reacted)? {
            return Ok(Some(format!("did not close its window {:?}", window.window.title)));
        }
    }
}

/// Deals with a window that opened while the app was quitting. Returns `None` once it has gone, or else the words that
/// complete "The app …" to say what was asked.
fn handle_question(
    computer: &Computer,
    question: &Shown,
    ask: &mut dyn FnMut(&str) -> OnQuestion,
) -> Result<Option<String>, Error> {
    // The window may only be showing progress, so give it time to close by itself.
    computer.settle(FIRST_CALM, CALM_LIMIT)?;
    if !is_closed(computer, question)? {
        let asked = format!("asked {:?} as it was closed", question.window.title);
        let closes_within = |limit| wait_until(computer, limit, || is_closed(computer, question));
        match ask(&question.window.title) {
            OnQuestion::Wait if closes_within(ANSWER_LIMIT)? => {}
            OnQuestion::Wait | OnQuestion::Terminate => return Ok(Some(asked)),
            OnQuestion::GiveUp => {
                let error = in_app(computer, format!("the app {asked}"), "save the work, or quit the app yourself");
                computer.screen().close(question)?;
                closes_within(QUIT_LIMIT)?;
                return Err(error);
            }
        }
    }
    computer.settle(FIRST_CALM, CALM_LIMIT)?;
    Ok(None)
}

fn is_closed(computer: &Computer, window: &Shown) -> Result<bool, Error> {
    Ok(computer.screen().windows()?.iter().all(|shown| shown.id != window.id))
}

/// Waits at most `limit` for all apps to exit, and returns whether they did.
pub(crate) fn wait_for_exit(computer: &Computer, limit: Duration) -> Result<bool, Error> {
    wait_until(computer, limit, || Ok(!computer.status()?.running))
}

/// Polls `condition` for at most `limit`, and returns whether it became true.
pub(crate) fn wait_until(
    computer: &Computer,
    limit: Duration,
    mut condition: impl FnMut() -> Result<bool, Error>,
) -> Result<bool, Error> {
    let met = computer.system().wait_for(limit, || Ok(condition()?.then_some(())))?;
    Ok(met.is_some())
}
