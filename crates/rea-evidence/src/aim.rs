//! A step's places, and what a recording adds to them: the pixels of its named targets, and the names of its pixels.

use crate::pointer::{Button, Point};
use crate::step::{Action, Step};
use crate::target::{Place, Scrolled, Target};

impl Action {
    /// Returns `count` clicks at a pixel.
    pub fn click(at: Point, button: Button, count: u8) -> Self {
        Self::Click { at: at.into(), button, count }
    }
}

impl From<Scrolled> for Action {
    fn from(Scrolled { at, direction, amount }: Scrolled) -> Self {
        Self::Scroll { at: at.into(), direction, amount }
    }
}

impl Step {
    /// The places that the step points at, in order. The steps under an `if_window` have their own.
    pub fn places(&self) -> &[Place] {
        match &self.action {
            Action::Click { at, .. } | Action::Scroll { at, .. } | Action::Move(at) => std::slice::from_ref(at),
            Action::Drag { path, .. } => path,
            _ => &[],
        }
    }

    /// The places that the step points at, for changing them.
    pub fn places_mut(&mut self) -> &mut [Place] {
        match &mut self.action {
            Action::Click { at, .. } | Action::Scroll { at, .. } | Action::Move(at) => std::slice::from_mut(at),
            Action::Drag { path, .. } => path,
            _ => &mut [],
        }
    }

    /// The step's named targets.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.places().iter().filter_map(|place| if let Place::Named(target) = place { Some(target) } else { None })
    }

    /// Returns the step after `edit` has changed it, and each step under it.
    fn edited(&self, edit: &dyn Fn(&mut Self)) -> Self {
        let mut step = self.clone();
        edit(&mut step);
        if let Action::IfWindow { then, .. } = &mut step.action {
            *then = then.iter().map(|inner| inner.edited(edit)).collect();
        }
        step
    }

    /// Returns the step without `hits`, for a run in which other things may rightly be under its pixels.
    pub fn without_hits(&self) -> Self {
        self.edited(&|step| step.hits = None)
    }

    /// Returns the step without the pixels of its named targets, which then have to be found in the tree.
    pub fn unplaced(&self) -> Self {
        self.edited(&|step| {
            for place in step.places_mut() {
                if let Place::Named(target) = place {
                    *target = target.unplaced();
                }
            }
        })
    }

    /// Returns the step without anything that a recording adds to it.
    pub fn bare(&self) -> Self {
        self.without_hits().unplaced()
    }

    /// Returns the inputs that do this step by pixels alone: any scrolling to its target, and then the step itself.
    /// Returns `None` if a target has not been found yet.
    pub fn in_pixels(&self) -> Option<Vec<Self>> {
        let mut inputs = Vec::new();
        for turn in self.targets().flat_map(|target| &target.scrolled) {
            inputs.push(Self { within: self.within.clone(), ..Action::from(*turn).into() });
        }
        let mut step = self.without_hits();
        for place in step.places_mut() {
            *place = place.point()?.into();
        }
        inputs.push(step);
        Some(inputs)
    }
}

/// Returns `steps` with the pixels that were found for their targets in `taken`, which is a recording of them.
pub fn placed_as_in(steps: &[Step], taken: &[Step]) -> Vec<Step> {
    // A recording adds only waits.
    let mut taken = taken.iter().filter(|step| !step.is_wait());
    let mut placed = Vec::new();
    for step in steps {
        let recorded = if step.is_wait() { None } else { taken.next() };
        placed.push(recorded.unwrap_or(step).clone());
    }
    placed
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn step(written: serde_json::Value) -> Step {
        serde_json::from_value(written).unwrap()
    }

    #[test]
    fn a_found_target_is_its_scrolling_and_then_its_pixel() {
        let turn = json!({"at": [5, 6], "direction": "down", "amount": 9});
        let found = step(json!({"click": {"text": "Ann", "at": [1, 2], "scrolled": [turn]}, "hold": "Shift"}));
        assert_eq!(json!(found.in_pixels()), json!([{"scroll": turn}, {"click": [1, 2], "hold": "Shift"}]));
        assert_eq!(json!(found.bare()), json!({"click": {"text": "Ann"}, "hold": "Shift"}));
        assert_eq!(found.bare().in_pixels(), None);
    }

    #[test]
    fn a_replay_gives_its_pixels_and_none_of_its_waits() {
        let steps = [step(json!({"key": "F2"})), step(json!({"click": {"text": "Ann"}}))];
        let found = step(json!({"click": {"text": "Ann", "at": [1, 2]}}));
        let taken = [steps[0].clone(), step(json!({"wait_focus": {"title": "Name"}})), found.clone()];
        assert_eq!(placed_as_in(&steps, &taken), [steps[0].clone(), found]);
    }
}
