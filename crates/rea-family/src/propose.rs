//! Params for a plain recording, from the values that its prompt, its typing and its goals share.

use chrono::{Datelike, NaiveDate};
use rea_check::Task;
use rea_evidence::{Action, Answer, Expected, Step};
use serde_json::{Value, json};

use crate::Family;
use crate::checks::{moves_a_goal, respells_the_seed};
use crate::param::number;
use crate::spellings::Spellings;

/// How dates are typed, and then how else a prompt says them.
const TYPED_DATES: [&str; 7] = ["%m/%d/%Y", "%d/%m/%Y", "%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%-m/%-d/%Y", "%-d/%-m/%Y"];
const SAID_DATES: [&str; 6] =
    ["%A, %B %-d, %Y", "%B %-d, %Y", "%-d %B %Y", "%b %-d, %Y", "%-d %b %Y", "%Y年%-m月%-d日"];

/// One way to vary a typed field.
struct Idea {
    kind: &'static str,
    param: Value,
    recorded: Value,
    /// Each spelling of the value, with the filter that gives it.
    spelt: Vec<(String, String)>,
}

fn ideas(field: &str, seed_text: &str) -> Vec<Idea> {
    let as_date = |typed: &&str| {
        let day = NaiveDate::parse_from_str(field, typed).ok().filter(|day| day.format(typed).to_string() == field)?;
        let formats = [*typed].into_iter().chain(SAID_DATES).chain(TYPED_DATES);
        let spelt = formats.map(|it| (day.format(it).to_string(), format!(" | date(format=\"{it}\")"))).collect();
        let param = json!({"from": format!("{:04}-01-01", day.year()), "to": format!("{:04}-12-31", day.year())});
        Some(Idea { kind: "day", param, recorded: day.to_string().into(), spelt })
    };
    let (dates, spelt) =
        (Vec::from_iter(TYPED_DATES.iter().filter_map(as_date)), vec![(field.to_owned(), String::new())]);
    let decimals = field.split_once('.').map_or(0, |(_, rest)| rest.len());
    let amount =
        field.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0 && format!("{it:.decimals$}") == field);
    // Words that the seed has already, such as an account's name, choose something there and cannot be made up.
    let words = Vec::from_iter(field.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()));
    match amount {
        _ if !dates.is_empty() => dates,
        Some(amount) => {
            let param = json!({"min": number((amount / 2.0).ceil()), "max": number((amount * 2.0).ceil().max(9.0)), "decimals": decimals});
            vec![Idea { kind: "number", param, recorded: number(amount), spelt }]
        }
        None if words.iter().all(|word| seed_text.contains(word)) || field.chars().count() < 3 => Vec::new(),
        None => vec![Idea { kind: "text", param: json!({"like": field}), recorded: field.into(), spelt }],
    }
}

fn family_of(task: &Task, steps: &[Step], ideas: &[&Idea]) -> Family {
    let mut family = Family::default();
    let mut blanks = Vec::from(["{{", "{%", "{#"].map(|it| (it.to_owned(), format!("{{{{ \"{it}\" }}}}"))));
    for (at, idea) in ideas.iter().enumerate() {
        let name = match ideas[..at].iter().filter(|it| it.kind == idea.kind).count() {
            0 => idea.kind.to_owned(),
            earlier => format!("{}{}", idea.kind, earlier + 1),
        };
        blanks.extend(idea.spelt.iter().map(|(text, filter)| (text.clone(), format!("{{{{ {name}{filter} }}}}"))));
        family.params.insert(name.clone(), idea.param.clone());
        family.recorded.insert(name, idea.recorded.clone());
    }
    let blanks = Spellings::of(blanks);
    Family {
        prompt: blanks.in_text(&task.prompt),
        steps: steps.iter().map(|it| blanks.in_step(it)).collect(),
        answer: match task.expected() {
            Some(Expected::Answer(answer)) => Vec::from_iter(answer.accept.iter().map(|it| blanks.in_text(it))).into(),
            _ => Answer::default(),
        },
        ..family
    }
}

/// A family for `task`, which `steps` do, if any value can vary. `seed_text` is what its checked files hold at the start.
pub fn propose(task: &Task, steps: &[Step], seed_text: &str) -> Option<Family> {
    let typed = steps.iter().filter_map(|step| if let Action::Type(text) = &step.action { Some(text) } else { None });
    let plain = family_of(task, steps, &[]);
    let is_shared = |idea: &Idea| {
        let family = family_of(task, steps, &[idea]);
        let draws = family.draws(3, 0).unwrap_or_default();
        family.prompt != plain.prompt
            && draws.iter().any(|it| moves_a_goal(&family, task, &it.values))
            && !draws.iter().any(|it| respells_the_seed(&family, task, &it.values, seed_text))
    };
    let mut chosen = Vec::<Idea>::new();
    for field in typed.flat_map(|text| text.split(['\t', '\n'])).map(str::trim) {
        // A line that the prompt does not give whole may still have a value of the prompt's in it.
        let own = Vec::from_iter(ideas(field, seed_text).into_iter().find(is_shared));
        let by_word =
            || field.split(' ').filter_map(|word| ideas(word, seed_text).into_iter().find(is_shared)).collect();
        for idea in if own.is_empty() { by_word() } else { own } {
            chosen.extend(chosen.iter().all(|it| it.recorded != idea.recorded).then_some(idea));
        }
    }
    (!chosen.is_empty()).then(|| family_of(task, steps, &Vec::from_iter(&chosen)))
}
