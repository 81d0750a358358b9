//! The steps of an instance. How many there are may depend on its values.

use rea_core::Error;
use rea_evidence::{Action, Step};
use serde_json::json;

use crate::blanks::Blanks;
use crate::family::Family;
use crate::render::Renderer;
use crate::values::Values;

impl Renderer<'_> {
    /// Fills the blanks in one step. A `key` with blanks may come to no key, or to several with spaces between them.
    fn step(&self, template: &Step) -> Result<Vec<Step>, Error> {
        let step: Step = serde_json::from_value(self.all(&json!(template))?).map_err(Error::input)?;
        Ok(match &step.action {
            Action::Key(keys) if step != *template && keys != " " => {
                keys.split_whitespace().map(|key| Action::Key(key.into()).into()).collect()
            }
            _ => vec![step],
        })
    }

    /// Returns the steps that each of `templates` comes to.
    fn groups(&self, templates: &[Step]) -> Result<Vec<Vec<Step>>, Error> {
        templates.iter().map(|template| self.step(template)).collect()
    }

    pub(crate) fn steps(&self, templates: &[Step]) -> Result<Vec<Step>, Error> {
        Ok(self.groups(templates)?.concat())
    }
}

impl Family {
    /// Fills the blanks in other steps of the task, such as a near miss, with the recorded values.
    pub fn fill_steps(&self, steps: &[Step]) -> Result<Vec<Step>, Error> {
        Renderer::new(&self.read_params()?, &mut self.recorded.clone())?.steps(steps)
    }

    /// Returns the steps of the instance that has `values`. `taken` are the recording's steps, which are the template's
    /// plus the waits that the recorder added. Such a wait may name a window after a value. No step keeps its `hits`,
    /// since an instance may rightly have other words under the same pixels.
    pub fn steps_for(&self, taken: &[Step], values: &Values) -> Result<Vec<Step>, Error> {
        self.take_for(&self.steps, taken, values)
    }

    /// Does for any take what [`Self::steps_for`] does for the demonstration. `written` are its steps with blanks.
    pub fn take_for(&self, written: &[Step], taken: &[Step], values: &Values) -> Result<Vec<Step>, Error> {
        let params = self.read_params()?;
        let recorded = Renderer::new(&params, &mut self.recorded.clone())?.groups(written)?;
        let renderer = Renderer::new(&params, &mut values.clone())?;
        let own = renderer.groups(written)?;
        let blanks = Blanks::recorded_in(self);
        let numbered = recorded.iter().enumerate().flat_map(|(at, group)| group.iter().map(move |step| (at, step)));
        let mut expected = numbered.peekable();
        let mut steps = Vec::new();
        let mut groups_done = 0;
        for step in taken {
            let bare = step.bare();
            match expected.next_if(|(_, old)| old.bare() == bare) {
                // This also brings in the groups that came to no step in the recording.
                Some((at, _)) => {
                    for new in own[groups_done..=at].iter().flatten().map(Step::bare) {
                        // A target that is the recording's keeps its pixel, which serves if the app has no tree.
                        steps.push(if new == bare { step.without_hits() } else { new });
                    }
                    groups_done = at + 1;
                }
                None if step.is_input() => steps.push(step.without_hits()),
                None => steps.extend(renderer.step(&blanks.in_step(&bare))?),
            }
        }
        if let Some((_, old)) = expected.next() {
            let problem = format!("with the values in `recorded` it has the step `{old}`, which the recording has not");
            return Err(Error::input(problem));
        }
        steps.extend(own[groups_done..].concat());
        Ok(steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_repeats_as_often_as_the_instance_says_and_the_recorded_waits_stay() {
        let steps = json!([{"key": "{{ 'Tab' | times(n=n) }}"}, {"key": "Enter"}]);
        let wait = json!({"wait_file": "a.txt"});
        for (recorded, own) in [(0, 2), (3, 1), (2, 0)] {
            let family =
                json!({"params": {"n": [0, 1, 2, 3]}, "recorded": {"n": recorded}, "prompt": "", "steps": steps});
            let family: Family = serde_json::from_value(family).unwrap();
            let take = |tabs: usize| -> Vec<Step> {
                let all = [vec![json!({"key": "Tab"}); tabs], vec![json!({"key": "Enter"}), wait.clone()]].concat();
                serde_json::from_value(all.into()).unwrap()
            };
            assert_eq!(family.steps_for(&take(recorded), json!({"n": own}).as_object().unwrap()).unwrap(), take(own));
        }
    }
}
