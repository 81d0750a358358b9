//! Proposing params for a recording that has none, from values that are in its prompt, its typing and its goals.

use chrono::{Datelike, NaiveDate};
use rea_check::{GoalFile, Task};
use rea_evidence::{Action, Answer, Expected, Step};
use serde_json::{Value, json};

use crate::Family;
use crate::blanks::Blanks;
use crate::dependence::wants;
use crate::values::{number, numeral};

/// The formats in which a typed field is recognised as a date.
const TYPED_DATES: [&str; 7] = ["%m/%d/%Y", "%d/%m/%Y", "%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%-m/%-d/%Y", "%-d/%-m/%Y"];
/// More date formats, which a prompt may use for a date that is typed another way.
const SAID_DATES: [&str; 6] =
    ["%A, %B %-d, %Y", "%B %-d, %Y", "%-d %B %Y", "%b %-d, %Y", "%-d %b %Y", "%Y年%-m月%-d日"];

/// A candidate param for one typed field.
struct Idea {
    /// `day`, `number` or `text`. The param is named after it.
    kind: &'static str,
    /// The param's definition, as written under `params`.
    param: Value,
    /// The value that the recording typed.
    recorded: Value,
    /// Each spelling of the value, with the Tera filter that gives it.
    spelt: Vec<(String, String)>,
}

/// Returns the ways to vary a typed field: as a date if it is one, else as a number, else as made-up text.
fn ideas(field: &str, seed_text: &str) -> Vec<Idea> {
    let dates: Vec<Idea> = TYPED_DATES.iter().filter_map(|format| date_idea(field, format)).collect();
    if !dates.is_empty() {
        return dates;
    }
    let spelt = vec![(field.to_owned(), String::new())];
    let decimals = field.split_once('.').map_or(0, |(_, rest)| rest.len());
    if let Some(amount) = numeral(field)
        && amount >= 0.0
        && format!("{amount:.decimals$}") == field
    {
        let min = number((amount / 2.0).ceil());
        let max = number((amount * 2.0).ceil().max(9.0));
        let param = json!({"min": min, "max": max, "decimals": decimals});
        return vec![Idea { kind: "number", param, recorded: number(amount), spelt }];
    }
    // Words that the seed has already, such as an account's name, select something there and cannot be made up.
    let mut words = field.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    if words.all(|word| seed_text.contains(word)) || field.chars().count() < 3 {
        return Vec::new();
    }
    vec![Idea { kind: "text", param: json!({"like": field}), recorded: field.into(), spelt }]
}

/// If `field` is a date in exactly `typed_format`, returns a param that ranges over that date's year.
fn date_idea(field: &str, typed_format: &str) -> Option<Idea> {
    let day = NaiveDate::parse_from_str(field, typed_format).ok()?;
    if day.format(typed_format).to_string() != field {
        return None;
    }
    let formats = [typed_format].into_iter().chain(SAID_DATES).chain(TYPED_DATES);
    let spelt =
        formats.map(|format| (day.format(format).to_string(), format!(" | date(format=\"{format}\")"))).collect();
    let year = day.year();
    let param = json!({"from": format!("{year:04}-01-01"), "to": format!("{year:04}-12-31")});
    Some(Idea { kind: "day", param, recorded: day.to_string().into(), spelt })
}

/// Builds a template from a recording, with a blank in place of each spelling of each idea's value.
fn family_of(task: &Task, steps: &[Step], ideas: &[&Idea]) -> Family {
    let mut family = Family::default();
    let mut blanks = Vec::new();
    for (at, idea) in ideas.iter().enumerate() {
        let name = match ideas[..at].iter().filter(|earlier| earlier.kind == idea.kind).count() {
            0 => idea.kind.to_owned(),
            earlier => format!("{}{}", idea.kind, earlier + 1),
        };
        blanks.extend(idea.spelt.iter().map(|(text, filter)| (text.clone(), format!("{{{{ {name}{filter} }}}}"))));
        family.params.insert(name.clone(), idea.param.clone());
        family.recorded.insert(name, idea.recorded.clone());
    }
    let blanks = Blanks::of(blanks);
    Family {
        prompt: blanks.in_text(&task.prompt),
        steps: steps.iter().map(|step| blanks.in_step(&step.bare())).collect(),
        answer: match task.expected() {
            Some(Expected::Answer(answer)) => {
                Vec::from_iter(answer.accept.iter().map(|text| blanks.in_text(text))).into()
            }
            _ => Answer::default(),
        },
        ..family
    }
}

/// Proposes a template for `task`, which has `goals`, from its recorded `steps`. Returns `None` if no value can vary. `seed_text` is the
/// text of the task's checked files in the seed.
pub fn propose(task: &Task, goals: &GoalFile, steps: &[Step], seed_text: &str) -> Option<Family> {
    let typed = steps.iter().filter_map(|step| if let Action::Type(text) = &step.action { Some(text) } else { None });
    let plain = family_of(task, steps, &[]);
    let is_shared = |idea: &Idea| {
        let family = family_of(task, steps, &[idea]);
        let draws = family.draws(3, 0).unwrap_or_default();
        let goals = family.with_blanks(goals);
        let recorded = wants(&family, &goals, &family.recorded);
        family.prompt != plain.prompt && draws.iter().any(|draw| wants(&family, &goals, &draw.values) != recorded)
    };
    let shared_idea = |text: &str| ideas(text, seed_text).into_iter().find(is_shared);
    let mut chosen = Vec::<Idea>::new();
    for field in typed.flat_map(|text| text.split(['\t', '\n'])).map(str::trim) {
        // If the whole field cannot vary, one of its words may still be a value from the prompt.
        let found = match shared_idea(field) {
            Some(idea) => vec![idea],
            None => field.split(' ').filter_map(shared_idea).collect(),
        };
        for idea in found {
            if chosen.iter().all(|earlier| earlier.recorded != idea.recorded) {
                chosen.push(idea);
            }
        }
    }
    if chosen.is_empty() {
        return None;
    }
    Some(family_of(task, steps, &Vec::from_iter(&chosen)))
}
