//! Finding a step's named targets on the screen, and checking that its pixels hit what they did in the recording.

use std::time::{Duration, Instant};

use rea_computer::{Away, Computer, Element, Shown, Sight};
use rea_core::{Error, Limits};
use rea_evidence::{Direction, Hit, Point, Scrolled, Target};

use crate::blocking::Lull;
use crate::error::{in_app, timed_out};
use crate::lifecycle::wait_until;

/// The most elements that an error lists.
const MOST_LISTED: usize = 6;
/// The most times that the wheel is turned on the way to one target, and the most notches in one turn.
const MOST_TURNS: usize = 32;
const MOST_NOTCHES: i32 = 100;
/// How many pixels a notch of the wheel is taken to scroll, until that has been measured.
const NOTCH: i32 = 70;
/// How far inside a scrolling area the wheel is turned. In its middle may be a field whose value the wheel changes.
const INSET: i32 = 10;

/// Gives a turn of the wheel to the app, and waits until the app is at rest.
pub(crate) type Wheel<'a> = &'a mut dyn FnMut(Scrolled) -> Result<(), Error>;

/// What one look for something gave.
enum Outcome<T> {
    Found(T),
    /// It is not there, though it may yet come.
    Missed(Sight),
}

/// Finds the points of one step.
pub(crate) struct Aim<'a> {
    pub(crate) computer: &'a Computer,
    pub(crate) limits: Limits,
    /// The window that the step names with `in`.
    pub(crate) window: Option<&'a Shown>,
}

impl Aim<'_> {
    /// The point of the screen that the step's points count from.
    pub(crate) fn corner(&self) -> Point {
        self.window.map_or([0, 0], |window| window.corner)
    }

    pub(crate) fn on_screen(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].saturating_add(self.corner()[axis]))
    }

    fn in_window(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] - self.corner()[axis])
    }

    /// Looks again whenever something has been drawn, until the look finds its object or the app has fallen idle.
    fn persist<T>(&self, mut look: impl FnMut() -> Result<Outcome<T>, Error>) -> Result<Outcome<T>, Error> {
        let deadline = Instant::now() + self.limits.wait();
        let patience = self.limits.wait().max(Limits::default().wait()) / 6;
        let mut is_idle = false;
        loop {
            let looked = Instant::now();
            let outcome = look()?;
            if matches!(outcome, Outcome::Found(_)) || is_idle || Instant::now() >= deadline {
                return Ok(outcome);
            }
            let mut lull = Lull::new();
            wait_until(self.computer, deadline.saturating_duration_since(Instant::now()), || {
                is_idle = lull.has_lasted(self.computer, patience)?;
                Ok(is_idle || self.computer.screen().last_change() > looked)
            })?;
            self.computer.wait_briefly()?;
        }
    }

    /// Returns `target` with its pixel, and with the turns of `wheel` that brought it into view. With no `wheel`, the
    /// target has to be in view already.
    pub(crate) fn find(&self, target: &Target, mut wheel: Option<Wheel<'_>>) -> Result<Target, Error> {
        let mut found = target.unplaced();
        let Some(mut element) = self.element_of(target)? else {
            if let Some(wheel) = wheel {
                target.scrolled.iter().copied().try_for_each(wheel)?;
            }
            return Ok(target.clone());
        };
        let mut notch = NOTCH;
        while let Some(away) = element.away
            && let Some(wheel) = &mut wheel
            && found.scrolled.len() < MOST_TURNS
        {
            let turn = self.turn_towards(away, notch);
            wheel(turn)?;
            found.scrolled.push(turn);
            element = self.element_of(&target.unplaced())?.unwrap_or_default();
            match element.away {
                Some(now) if now.by == away.by => break,
                Some(now) if (now.by[0] == 0) == (away.by[0] == 0) => {
                    notch = ((now.by[0] - away.by[0] + now.by[1] - away.by[1]).abs() / turn.amount as i32).max(1);
                }
                _ => notch = NOTCH,
            }
        }
        let point = element.point().ok_or_else(|| self.out_of_reach(target, &element, wheel.is_some()))?;
        let offset = target.offset.unwrap_or_default();
        found.at = Some(self.in_window([0, 1].map(|axis| point[axis].saturating_add(offset[axis]))));
        Ok(found)
    }

    fn turn_towards(&self, Away { view, by }: Away, notch: i32) -> Scrolled {
        let direction = match by {
            [0, y] if y < 0 => Direction::Up,
            [0, _] => Direction::Down,
            [x, _] if x < 0 => Direction::Left,
            _ => Direction::Right,
        };
        let amount = ((by[0] + by[1]).abs() / notch).clamp(1, MOST_NOTCHES) as u32;
        Scrolled { at: self.in_window([view.left + INSET, view.top + view.height / 2]), direction, amount }
    }

    fn look_for(&self, target: &Target) -> Result<Sight, Error> {
        let mut sight = self.computer.look_for(target, self.limits.wait())?;
        if let Some(window) = self.window {
            sight.keep_to(window.id, true);
        }
        Ok(sight)
    }

    /// Whether the window that the step is for has a tree.
    fn has_tree(&self, sight: &Sight) -> Result<bool, Error> {
        let focused = self.computer.screen().focused()?;
        Ok(self.window.or(focused.as_ref()).is_some_and(|window| sight.has_tree_in(window.id)))
    }

    /// Returns the one element that `target` means, or `None` if the app has no tree and the recorded pixel serves.
    fn element_of(&self, target: &Target) -> Result<Option<Element>, Error> {
        let outcome = self.persist(|| {
            let sight = self.look_for(target)?;
            let matches = sight.matches(target);
            if target.nth.is_none() && matches.len() > 1 {
                let problem = format!("{target} matches {} things", matches.len());
                let hint = "add `role`, `in` or more of the text, or choose one of these with `nth`, from 1";
                return Err(listing(in_app(self.computer, problem, hint), "they are", &matches));
            }
            if let Some(element) = matches.get(target.nth.unwrap_or(1) - 1) {
                return Ok(Outcome::Found(Some((*element).clone())));
            }
            let is_blind = |at| !sight.has_tree_at(self.on_screen(at)) && sight.is_complete();
            if target.at.is_some_and(is_blind) && !self.has_tree(&sight)? {
                return Ok(Outcome::Found(None));
            }
            Ok(Outcome::Missed(sight))
        })?;
        match outcome {
            Outcome::Found(element) => Ok(element),
            Outcome::Missed(sight) => Err(self.not_found(target, &sight)?),
        }
    }

    /// Returns the error for a target that the last look, `sight`, did not find.
    fn not_found(&self, target: &Target, sight: &Sight) -> Result<Error, Error> {
        let matches = sight.matches(target);
        if !sight.is_complete() {
            let problem = format!("the app did not say within {} s where {target} is", self.limits.wait_seconds);
            return Ok(timed_out(self.computer, problem, "it may hang, or have a very large table"));
        }
        if let Some(nth) = target.nth.filter(|_| !matches.is_empty()) {
            let problem = format!("`nth` is {nth}, and {target} matches only {}", matches.len());
            return Ok(listing(in_app(self.computer, problem, "choose one of these"), "they are", &matches));
        }
        if !self.has_tree(sight)? {
            let problem = format!("{target} cannot be found, because the window has no accessibility tree");
            let hint = "point at pixels; or the app may need a package with its GTK or Qt interface, or a flag that turns \
                        accessibility on";
            return Ok(in_app(self.computer, problem, hint));
        }
        let around = self.look_for(&Target::default())?;
        let mut problem = format!("there is no {target}");
        if let Some(dialog) = self.computer.screen().focused()?.filter(|shown| self.computer.screen().is_modal(shown)) {
            problem += &format!(" in the dialog {:?}, which blocks the rest of its app", dialog.window.title);
        }
        let hint = if around.has_blind_menu() {
            "the open menu is not in the accessibility tree, so choose from it with keys"
        } else {
            "name what the app shows, or point at pixels"
        };
        let error = in_app(self.computer, problem, hint);
        let nearest = around.nearest(target, MOST_LISTED);
        if nearest.is_empty() {
            return Ok(error);
        }
        Ok(error.detail(format!("the nearest names in view:\n    {}", nearest.join("\n    "))))
    }

    fn out_of_reach(&self, target: &Target, element: &Element, could_scroll: bool) -> Error {
        let (problem, hint) = match element.away {
            None => ("is in the text, but the app does not say where", "reach it with keys or the app's own search"),
            Some(_) if could_scroll => ("is out of view, and the wheel does not bring it in", "reach it with keys"),
            Some(_) => ("is out of view", "only the start of a drag is scrolled to; bring both ends into view first"),
        };
        in_app(self.computer, format!("{target} {problem}"), hint)
    }

    /// Fails if `point` is not on what the recording hit there. Other words in the same kind of element pass, unless the
    /// recorded words are elsewhere: a cell or a label may rightly say something else on another day.
    pub(crate) fn check(&self, hit: &Hit, point: Point) -> Result<(), Error> {
        let point = self.on_screen(point);
        let target = hit.target();
        let mut moved = Vec::new();
        let outcome = self.persist(|| {
            let under = self.computer.look_at(point, self.limits.wait())?;
            let is_bare = !under.has_window_at(point);
            if under.hit().as_ref() == Some(hit) || !under.is_complete() || !(is_bare || under.has_tree_at(point)) {
                return Ok(Outcome::Found(()));
            }
            let elsewhere = self.computer.look_for(&target, self.limits.wait())?;
            moved = elsewhere.matches(&target).into_iter().cloned().collect();
            moved.retain(|element| element.area.is_some() || element.away.is_some());
            let is_alike = under.elements().iter().any(|element| element.role == hit.role);
            let is_right = elsewhere.is_on(&target, point) || (is_alike && moved.is_empty());
            Ok(if is_right { Outcome::Found(()) } else { Outcome::Missed(under) })
        })?;
        let Outcome::Missed(under) = outcome else { return Ok(()) };
        let now = under.pointed_at().map_or("nothing with a name".into(), Element::words);
        let problem = format!("it would hit {now}, and the recording hit {target}");
        let hint = "the app may be at another size, zoom or place; put the step's `hits` in place of its pixel to \
                    follow the target, or remove `hits` if the pixel is right";
        Err(listing(in_app(self.computer, problem, hint), "that is now", &Vec::from_iter(&moved)))
    }
}

/// Returns what is under a point of the screen, for a recording to keep. An app that is slower than `limit` gives none.
pub(crate) fn hit_at(computer: &Computer, point: Point, limit: Duration) -> Result<Option<Hit>, Error> {
    Ok(computer.look_at(point, limit)?.hit())
}

/// Adds some elements to an error, under a heading.
fn listing(error: Error, heading: &str, elements: &[&Element]) -> Error {
    if elements.is_empty() {
        return error;
    }
    let mut lines = Vec::from_iter(elements.iter().take(MOST_LISTED).map(ToString::to_string));
    if elements.len() > MOST_LISTED {
        lines.push(format!("and {} more", elements.len() - MOST_LISTED));
    }
    error.detail(format!("{heading}:\n    {}", lines.join("\n    ")))
}
