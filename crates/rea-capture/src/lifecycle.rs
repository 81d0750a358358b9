//! Telling when an app has started, and quitting it gently.

use std::time::Duration;

use rea_computer::{Computer, Shown, Status};
use rea_core::{Error, Limits};
use rea_evidence::Window;

use crate::error::in_app;

/// How long the screen must be calm before a start that rea has not seen before counts as over.
const FIRST_CALM: Duration = Duration::from_millis(700);
/// The same when there are only dialogs, which may be a splash that is waiting on a timer.
const DIALOG_CALM: Duration = Duration::from_secs(3);
/// The same once the expected main window is there.
const KNOWN_CALM: Duration = Duration::from_millis(250);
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

/// Waits until a service that has just been started has nothing to do, which it has not once it listens.
pub(crate) fn wait_for_service(computer: &Computer) -> Result<(), Error> {
    computer.settle(KNOWN_CALM, CALM_LIMIT)?;
    check_services(computer, &computer.status()?)
}

/// Fails if a service has ended.
pub(crate) fn check_services(computer: &Computer, status: &Status) -> Result<(), Error> {
    let hint = "a service has to stay in the foreground for as long as the apps run; its output may say why it did not";
    status.lost.clone().map_or(Ok(()), |problem| Err(in_app(computer, problem, hint)))
}

/// Waits until the app is ready for input, and returns its windows, which are all but `others`. The `title` of
/// `expected` is a part of a title.
pub(crate) fn wait_until_ready(
    computer: &Computer,
    expected: Option<&Window>,
    others: &[Shown],
    limits: &Limits,
) -> Result<Vec<Shown>, Error> {
    let own = || {
        let all = computer.screen().windows()?;
        Ok::<_, Error>(Vec::from_iter(all.into_iter().filter(|it| others.iter().all(|other| other.id != it.id))))
    };
    let ready = computer.system().wait_for(limits.wait() * 2, || {
        let status = computer.status()?;
        check_services(computer, &status)?;
        if !status.running || !others.is_empty() && status.exit_code.is_some_and(|code| code != 0) {
            let problem =
                format!("the app exited with status {} before it was ready", status.exit_code.unwrap_or_default());
            return Err(in_app(
                computer,
                problem,
                "check the command; it runs in the computer's home, with no network",
            ));
        }
        let windows = own()?;
        let is_it = |wanted: &Window, Shown { window, .. }: &Shown| {
            window.class == wanted.class && window.kind == wanted.kind && window.title.contains(&wanted.title)
        };
        let calm = match (expected, main_window(&windows)) {
            (Some(wanted), _) if windows.iter().any(|shown| is_it(wanted, shown)) => KNOWN_CALM,
            (Some(_), _) | (None, None) => return Ok(None),
            (None, Some(main)) if main.window.kind == "normal" => FIRST_CALM,
            (None, Some(_)) => DIALOG_CALM,
        };
        let ids = |windows: &[Shown]| windows.iter().map(|shown| shown.id).collect::<Vec<_>>();
        // In short turns, so that a splash which gives way to the main window does not cost its longer wait.
        let mut waited = Duration::ZERO;
        while waited < calm && ids(&own()?) == ids(&windows) {
            let turn = calm.min(FIRST_CALM);
            waited += if computer.settle(turn, CALM_LIMIT)? { turn } else { calm };
        }
        Ok(Some(own()?).filter(|now| ids(now) == ids(&windows)))
    })?;
    ready.ok_or_else(|| {
        let what = expected
            .map_or("no window".into(), |window| format!("no main window with {:?} in its title", window.title));
        let hint = "the command must open an X11 window. For a slow app, pass --limit wait-seconds=N";
        in_app(computer, format!("the app showed {what} within {} s", limits.wait_seconds * 2), hint)
    })
}

/// Fails if the app has ended with a status that tells of trouble.
pub(crate) fn check_crash(computer: &Computer) -> Result<(), Error> {
    let status = computer.status()?;
    check_services(computer, &status)?;
    status.exit_code.filter(|code| *code != 0 && !status.running).map_or(Ok(()), |code| {
        Err(in_app(computer, format!("the app crashed with status {code}"), "record the take again"))
    })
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
    let (system, screen) = (computer.system(), computer.screen());
    let own = screen.windows()?;
    let is_own = |shown: &Shown| own.iter().any(|known| known.id == shown.id);
    let ended = || computer.status().map(|status| (!status.running).then_some(()));
    let trouble = loop {
        let windows = screen.windows()?;
        let question = windows.iter().rfind(|shown| !is_own(shown));
        let dialog = windows.iter().rfind(|shown| shown.window.kind == "dialog");
        let Some(window) = question.or(dialog).or(main_window(&windows)) else { break None };
        let is_gone = || screen.windows().map(|now| now.iter().all(|shown| shown.id != window.id));
        if question.is_some() {
            // It may only be showing its progress.
            computer.settle(FIRST_CALM, CALM_LIMIT)?;
            let asked = format!("asked {:?} as it was closed", window.window.title);
            let goes = |limit| system.wait_for(limit, || is_gone().map(|it| it.then_some(()))).map(|it| it.is_some());
            match (!is_gone()?).then(|| ask(&window.window.title)) {
                None => {}
                Some(OnQuestion::Wait) if goes(ANSWER_LIMIT)? => {}
                Some(OnQuestion::GiveUp) => {
                    let error = in_app(computer, format!("the app {asked}"), "save the work, or quit the app yourself");
                    screen.close(window)?;
                    return goes(QUIT_LIMIT).and(Err(error));
                }
                Some(_) => break Some(asked),
            }
            computer.settle(FIRST_CALM, CALM_LIMIT)?;
            continue;
        }
        screen.close(window)?;
        let changed = || Ok::<_, Error>((is_gone()? || !screen.windows()?.iter().all(is_own)).then_some(()));
        if system.wait_for(QUIT_LIMIT, changed)?.is_none() {
            break Some(format!("did not close its window {:?}", window.window.title));
        }
    };
    if trouble.is_none() && system.wait_for(QUIT_LIMIT, ended)?.is_some() {
        // Only services are left.
        return computer.terminate().map(|()| None);
    }
    computer.terminate()?;
    system.wait_for(QUIT_LIMIT, ended)?;
    Ok(Some(format!(
        "The app {}, so it was terminated before the seed was taken. What it had not saved is not in the seed.",
        trouble.unwrap_or("went on running with no window".into())
    )))
}
