//! Params along a chain. Each link has those of the tasks before it, and a chain's template is joined from its links'.

use rea_check::{GoalFile, Task};
use rea_core::Error;
use rea_evidence::{Capture, Expected, Role, Step, joined_prompts};

use crate::blanks::Blanks;
use crate::family::Family;
use crate::render::{EXPRESSION, Renderer};
use crate::table::Column;
use crate::values::{Values, strings_in};

impl Family {
    /// Returns a template that has the params of the `earlier` task too, fixed at the values that its seed holds.
    pub fn after(mut self, earlier: &Self) -> Result<Self, Error> {
        for (own, known) in [(&self.params, &earlier.params), (&self.recorded, &earlier.recorded)] {
            if let Some((name, _)) = own.iter().find(|(name, value)| known.get(*name).is_some_and(|it| it != *value)) {
                return Err(Error::input(format!(
                    "the param `{name}` is that of an earlier task, and differs from it"
                ))
                .hint("leave it out here to share it, or give this one another name"));
            }
        }
        self.params = earlier.params.clone().into_iter().chain(self.params).collect();
        self.recorded = earlier.recorded.clone().into_iter().chain(self.recorded).collect();
        self.fixed = earlier.params.keys().cloned().collect();
        Ok(self)
    }

    /// Whether there are other instances than the recording, as there are not if earlier tasks have fixed every param.
    pub fn can_vary(&self) -> bool {
        let params = self.read_params().unwrap_or_default();
        params.iter().any(|(name, param)| param.size() > 1 && !self.fixed.contains(name))
    }

    /// The recorded values of the params that earlier tasks have fixed.
    pub(crate) fn fixed_values(&self) -> Values {
        let mut values = self.recorded.clone();
        values.retain(|name, _| self.fixed.contains(name));
        values
    }

    /// Fills the blanks of a text with the recorded values.
    pub fn fill_text(&self, template: &str) -> Result<String, Error> {
        Renderer::new(&self.read_params()?, &mut self.recorded.clone())?.text(template)
    }

    /// Returns the part of a chain's template that is its link `task`, which was recorded with `steps`. `earlier` are
    /// the params that the links before it use.
    pub fn for_link(&self, task: &Task, steps: &[Step], earlier: &[String]) -> Self {
        let blanks = Blanks::recorded_in(self);
        let mut link = Self {
            prompt: blanks.in_text(&task.prompt),
            steps: steps.iter().map(|step| blanks.in_step(step)).collect(),
            fixed: earlier.to_vec(),
            ..Self::default()
        };
        if task.expected().is_some() {
            link.answer = self.answer.clone();
        }
        let templates = link.templates();
        let texts = strings_in(&templates);
        let used = Vec::from_iter(texts.iter().flat_map(|text| EXPRESSION.find_iter(text)).map(|it| it.as_str()));
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let is_used = |name: &String| used.iter().any(|blank| blank.split(|it| !is_word(it)).any(|word| word == name));
        (link.params, link.recorded) = (self.params.clone(), self.recorded.clone());
        for values in [&mut link.params, &mut link.recorded] {
            values.retain(|name, _| earlier.contains(name) || is_used(name));
        }
        link
    }

    /// Adds the params of the chain's next link, and the files that it makes from them.
    fn take_params(&mut self, link: &Self, name: &str) -> Result<(), Error> {
        for (param, written) in &link.params {
            let value = link.recorded.get(param);
            if !self.params.contains_key(param) {
                self.params.insert(param.clone(), written.clone());
                self.recorded.extend(value.map(|value| (param.clone(), value.clone())));
                self.fixed.extend(link.fixed.iter().filter(|fixed| *fixed == param).cloned());
            } else if !link.fixed.contains(param) || self.recorded.get(param) != value {
                return Err(Error::input(format!("the link {name} and one before it each have a param `{param}`"))
                    .hint("give one of them another name, in its template and its goals"));
            }
        }
        self.files.extend(link.files.clone());
        self.make.extend(link.make.clone());
        Ok(())
    }
}

/// Returns the template of the chain `name`, or `None` if none of its links has one. `families` are theirs, in order.
pub(crate) fn joined(capture: &Capture, name: &str, families: &[Option<Family>]) -> Result<Option<Family>, Error> {
    if families.iter().all(Option::is_none) {
        return Ok(None);
    }
    let manifest = capture.manifest();
    let chain = &manifest.chains[name];
    let taken = capture.takes(name, Role::Right).next().map_or(&[][..], |take| &take.activity.steps);
    // A chain has no task file until its links have been drafted.
    let goals = GoalFile::load(&capture.tasks_dir().join(format!("{name}.yaml"))).unwrap_or_default();
    let plain = Blanks::of(Vec::new());
    let as_text = |steps: &[Step]| Vec::from_iter(steps.iter().filter(|it| it.is_input()).map(|it| plain.in_step(it)));
    let mut family = Family::default();
    let mut wordings = Vec::new();
    for (at, (link, own)) in chain.of.iter().zip(families).enumerate() {
        // The input between two links is listed too, so that no key of a link's is taken for one of those.
        let (before, steps) = chain.steps_of(at, taken);
        family.steps.extend(as_text(before));
        let Some(own) = own else {
            let recorded = manifest.tasks.iter().find(|task| task.name == *link).map_or("", |task| &task.prompt);
            wordings.push(vec![plain.in_text(goals.links.get(at).map_or(recorded, |link| &link.prompt))]);
            family.steps.extend(as_text(steps));
            if let Some(Expected::Answer(answer)) = manifest.expected.get(link) {
                family.answer = answer.clone();
            }
            continue;
        };
        family.take_params(own, link)?;
        wordings.push(own.all_wordings().cloned().collect());
        family.steps.extend(own.steps.clone());
        if !own.answer.is_empty() {
            family.answer = own.answer.clone();
        }
        if at == 0 && own.varies_seed() {
            (family.setup, family.dconf) = (own.setup.clone(), own.dconf.clone());
        }
    }
    let most = wordings.iter().map(Vec::len).max().unwrap_or(1);
    let wording = |nth: usize| joined_prompts(wordings.iter().map(|own| own[nth % own.len()].as_str()));
    if goals.has_own_prompt() {
        family.prompt = goals.prompt;
    } else {
        (family.prompt, family.wordings) = (wording(0), (1..most).map(wording).collect());
    }
    family.as_recorded().map_err(|error| error.prefixed(format!("in the chain {name}, ")))?;
    Ok(Some(family))
}
