//! Seeded property tests over generated trees.

use fastrand::Rng;
use rea_view::{Pointer, Value, escape};

use crate::{Home, home, passes, stored, try_draft};

const CASES: u64 = 400;
const WORDS: [&str; 12] = [
    "Amber",
    "Birch & Co",
    "Cedar/Elm",
    "Dune [2]",
    "Émile",
    "Fjord ~0",
    "no",
    "007",
    "a=b",
    "Glen \"G\"",
    "日本",
    "*",
];

/// A record with its own children, an id that the app made up, and the time that it was made.
#[derive(Clone)]
struct Record {
    name: String,
    amount: u32,
    is_new: bool,
    id: u128,
    children: Vec<Record>,
}

fn record(rng: &mut Rng, depth: usize, is_new: bool) -> Record {
    let children = (0..if depth == 0 { 0 } else { rng.usize(..4) }).map(|_| record(rng, depth - 1, is_new)).collect();
    Record {
        name: WORDS[rng.usize(..WORDS.len())].to_owned(),
        amount: rng.u32(..40),
        is_new,
        id: rng.u128(..),
        children,
    }
}

/// Changes something, and returns the words that a prompt would have for it.
fn mutate(rng: &mut Rng, records: &mut Vec<Record>) -> String {
    let (at, count) = (rng.usize(..records.len().max(1)), records.len());
    match if count == 0 { 0 } else { rng.u8(..7) } {
        0 => {
            records.insert(at, record(rng, 1, true));
            format!("add {} with {}", records[at].name, records[at].amount)
        }
        1 => format!("remove {}", records.remove(at).name),
        2 => {
            records[at].amount += rng.u32(1..100);
            format!("give {} {}", records[at].name, records[at].amount)
        }
        3 => format!("rename {} to Quartz", std::mem::replace(&mut records[at].name, "Quartz".into())),
        4 => {
            records.swap(at, (at + 1) % count);
            format!("move {}", records[at].name)
        }
        _ => mutate(rng, &mut records[at].children),
    }
}

/// `run` stands for all that differs from one run to the next: the ids and times of new records, and the view.
fn write(records: &[Record], style: u64, run: u32) -> Home {
    fn spell(record: &Record, style: u64, run: u32) -> String {
        let own = if record.is_new { run } else { 0 };
        let (id, time) = (
            format!("a0{:030x}", (record.id ^ (u128::from(own) * 0x1234_5678_9abc)) >> 8),
            format!("2026-10-{:02}T10:{own:02}:00", own + 1),
        );
        let (amount, children) =
            (record.amount, record.children.iter().map(|child| spell(child, style, run)).collect::<Vec<_>>());
        let (name, inside) = (record.name.replace('&', "&amp;").replace('"', "&quot;"), children.concat());
        match style {
            0 => format!(r#"<item id="{id}" name="{name}" amount="{amount}" created="{time}">{inside}</item>"#),
            1 => format!(
                "<item><id>{id}</id><name>{name}</name><amount>{amount}</amount><created>{time}</created><parts>{inside}</parts></item>"
            ),
            _ => format!(
                r#"{{"id":"{id}","name":{},"amount":{amount},"created":"{time}","parts":[{}]}}"#,
                Value::from(record.name.as_str()),
                children.join(",")
            ),
        }
    }
    let all: Vec<_> = records.iter().map(|record| spell(record, style, run)).collect();
    let document = match style {
        0 | 1 => {
            format!(r#"<doc><view zoom="{run}"/><modified>2026-11-01T08:{run:02}:00</modified>{}</doc>"#, all.concat())
        }
        _ => format!(r#"{{"zoom":{run},"modified":"2026-11-01T08:{run:02}:00","items":[{}]}}"#, all.join(",")),
    };
    let (window, log) =
        (format!("[window]\nwidth={}\n[files]\nrecent=/home/user/{run}\n", 600 + run), format!("D/doc.{run}.log"));
    home(&[("D/doc", &document), (".config/app/app.ini", &window), (&log, "opened\n"), ("D/doc~", &run.to_string())])
}

fn forest(rng: &mut Rng) -> Vec<Record> {
    (0..rng.usize(..5)).map(|_| record(rng, 2, false)).collect()
}

/// All that a person could see of the records.
fn content(records: &[Record]) -> String {
    records.iter().map(|it| format!("{}:{}({})", it.name, it.amount, content(&it.children))).collect()
}

#[test]
fn a_draft_fails_the_seed_and_passes_the_end_state_with_any_ids_and_times() {
    let mut tried = 0;
    for case in 0..CASES {
        let rng = &mut Rng::with_seed(case);
        let seed = forest(rng);
        let mut done = seed.clone();
        let asked: Vec<_> = (0..rng.usize(1..3)).map(|_| mutate(rng, &mut done)).collect();
        if content(&seed) == content(&done) {
            continue;
        }
        let (prompt, style) = (if rng.bool() { asked.join(", then ") } else { "Do it.".into() }, case % 3);
        let (before, after) = (write(&seed, style, 1), write(&done, style, 2));
        let context = format!("case {case}: {prompt}\n{}\n{}", before[0].1, after[0].1);
        let task = stored(&try_draft(&prompt, &before, &after).unwrap_or_else(|why| panic!("{why}\n{context}")).task);
        let verdicts =
            [&before, &write(&seed, style, 3), &after, &write(&done, style, 3)].map(|state| passes(&task, state));
        assert_eq!(verdicts, [false, false, true, true], "{context}\n{}", rea_yaml::write(&task));
        tried += 1;
    }
    assert!(tried > CASES * 3 / 4);
}

#[test]
fn a_pair_that_differs_only_by_churn_is_refused() {
    for case in 0..CASES / 4 {
        let records = forest(&mut Rng::with_seed(case));
        let drafted =
            try_draft("Rename Amber to Quartz in doc.", &write(&records, case % 3, 1), &write(&records, case % 3, 2));
        assert!(
            matches!(&drafted, Err(error) if error.to_string().contains("only by churn")),
            "case {case}: {drafted:?}"
        );
    }
}

#[test]
fn any_text_survives_a_trip_through_a_selector_and_a_task_file() {
    let awkward: Vec<char> = "~/[]=@>{}*01 23\"'\\#:-,\n\t\u{85}\u{2028}\u{feff}é😀".chars().collect();
    for case in 0..CASES * 5 {
        let rng = &mut Rng::with_seed(case);
        let text: String = (0..rng.usize(..8))
            .map(|_| if rng.u8(..8) == 0 { rng.char(..) } else { awkward[rng.usize(..awkward.len())] })
            .collect();
        let member = |text: &str| Value::map([("k", text.into()), (&format!("_{text}"), Value::Bool(true))]);
        let view: Value = [member(&format!("{text}!")), member(&text)].into_iter().collect();
        let written = format!("/[k={}]/_{}", escape(&text), escape(&text));
        let read: Vec<String> = rea_yaml::parse(&rea_yaml::write(&[&written, &text])).unwrap();
        assert_eq!(read, [written.as_str(), &text]);
        assert_eq!(Pointer::parse(&read[0]).unwrap().resolve(&view).unwrap(), &Value::Bool(true), "{text:?}");
    }
}
