//! What a draft says of itself: its status, its questions, its ids and its scores.

use rea_check::{Task, grade, score};
use rea_draft::{DraftStatus, Evidence, draft, merge, status};

use crate::{Home, edit, home, judged, passes, stored, take, try_draft};

fn club() -> Home {
    let members = r#"[{"name": "Ines", "active": true, "fee": 10}, {"name": "Omar", "active": true, "fee": 20}, {"name": "Tess", "fee": 30}]"#;
    home(&[("club.json", members), ("rules.txt", "Be kind.\n")])
}

fn scored(task: &Task, files: &Home) -> f64 {
    score(&grade(task, &take("state", files).state).unwrap())
}

#[test]
fn each_thing_to_do_earns_its_share_and_damage_earns_nothing() {
    let edits = [("20", "25"), ("Tess", "Tessa"), ("]", r#", {"name": "Hana", "fee": 40}]"#)];
    let done = edit(&club(), &edits);
    let drafted = judged("Raise Omar to 25, rename Tess to Tessa, and add Hana at 40.", &club(), &done, &[], &[]);
    assert_eq!(status(&drafted.task, &drafted.trials), DraftStatus::Ready);
    let mut task = stored(&drafted.task);
    let shares = [0, 1, 2, 3].map(|count| scored(&task, &edit(&club(), &edits[..count])));
    assert_eq!(shares, [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]);
    assert_eq!([("10", "11"), ("kind", "rude")].map(|damage| scored(&task, &edit(&done, &[damage]))), [0.0; 2]);
    task.checks[0].weight = Some(2.0);
    assert_eq!(scored(&task, &edit(&club(), &edits[..1])), 0.5);
}

#[test]
fn an_id_does_not_depend_on_the_other_goals() {
    let edits = [("10", "15"), ("20", "25"), ("30", "35")];
    let ids = |edits| try_draft("Set 15, 25 and 35.", &club(), &edit(&club(), edits)).unwrap().task.drafted;
    assert_eq!(ids(&edits)[..3], ["fee-of-ines", "fee-of-omar", "fee-of-tess"]);
    assert_eq!(ids(&edits[1..]), ids(&edits)[1..]);
}

#[test]
fn an_answer_changes_the_checks_at_once_and_holds_for_later_drafts() {
    let (done, without) = (edit(&club(), &[("true", "false"), ("20", "25")]), edit(&club(), &[("20", "25")]));
    let mut evidence = Evidence::new("Suspend Ines, and raise Omar to 25.", take("seed", &club()), take("done", &done));
    let first = draft("task", &evidence).unwrap();
    assert_eq!(status(&first.task, &first.trials), DraftStatus::Open);
    let mut task = stored(&first.task);
    assert!(!passes(&task, &without), "the guess is that it was asked for");
    assert!(task.answer("active-of-ine", "no").unwrap_err().with_hints().contains("active-of-ines"));
    assert!(task.answer("active-of-ines", "maybe").unwrap_err().with_hints().contains("yes or no"));
    task.answer("active-of-ines", "n").unwrap();
    assert!(passes(&task, &without) && passes(&task, &done));
    assert_eq!(merge(&task, first.task).checks, task.checks);
    evidence.answers = task.answers.clone();
    let again = draft("task", &evidence).unwrap();
    assert_eq!((status(&again.task, &again.trials), &again.task.checks), (DraftStatus::Ready, &task.checks));
    task.answer("active-of-ines", "yes").unwrap();
    assert!(!passes(&task, &without));
}

#[test]
fn a_replay_that_ends_otherwise_and_passes_is_asked_about() {
    let files = |wrap: &str, theme: &str| {
        home(&[(".config/pad/pad.ini", &format!("[main]\nwrap={wrap}\nlast_theme={theme}\n"))])
    };
    let (done, skipped) = (files("true", "dark"), files("true", "light"));
    let mut evidence = Evidence::new(
        "Turn wrap on, and go easy on my eyes.",
        take("seed", &files("false", "light")),
        take("done", &done),
    );
    assert!(passes(&draft("task", &evidence).unwrap().task, &skipped));
    evidence.doubtful.push(take("without step 4", &skipped));
    let mut task = draft("task", &evidence).unwrap().task;
    assert!(task.questions[0].text.starts_with("Replayed without step 4,"), "{:?}", task.questions);
    task.answer("last-theme", "yes").unwrap();
    assert!(passes(&task, &done) && !passes(&task, &skipped));
}

#[test]
fn the_audit_undoes_each_change_and_damages_each_kind_of_content() {
    let drafted = judged("Raise Omar to 25.", &club(), &edit(&club(), &[("20", "25")]), &[], &[]);
    let made_up = Vec::from_iter(drafted.trials.iter().filter(|it| it.made_up).map(|it| (&*it.state, &*it.failed[0])));
    let expected = [
        (r#"all but this: the fee of the item "Omar": 20 → 25"#, "fee-of-omar"),
        (r#"another active in the item "Ines""#, "keep-club-json"),
        (r#"another fee in the item "Ines""#, "keep-club-json"),
        (r#"another name in the item "Ines""#, "keep-club-json"),
        (r#"without the item "Ines""#, "keep-club-json"),
    ];
    assert_eq!(made_up, expected);
}

#[test]
fn a_long_list_is_sorted_or_edited_in_one_small_goal() {
    let table = |rows: &mut dyn Iterator<Item = (u32, u32)>| {
        home(&[("t.csv", &String::from_iter(rows.map(|(name, cost)| format!("Item {name},{cost}\n"))))])
    };
    let shuffled = || (0..1000).map(|at| at * 7 % 1000);
    let seed = table(&mut shuffled().map(|it| (it, it + 1000)));
    let sorted = table(&mut (0..1000).map(|it| (it, it + 1000)));
    let raised = table(&mut shuffled().map(|it| (it, it + 5000)));
    for (prompt, done) in [("Sort by cost.", &sorted), ("Raise every cost.", &raised)] {
        let wrong = [edit(done, &[("Item 500,", "Item 500,1")]), edit(done, &[("Item 7,", "Item seven,")])];
        let task = judged(prompt, &seed, done, &[], &wrong).task;
        assert!(task.checks.len() == 2 && rea_yaml::write(&task).len() < 10_000);
    }
    let files = |name: &str, text: &str| {
        Vec::from_iter((0..100).map(|at| (format!("D/{name}-{at}.txt"), format!("{text} {at}\n"))))
    };
    for done in [files("new", "Page"), files("old", "Leaf")] {
        let wrong = [
            [&files("old", "Page")[..1], &done[1..]].concat(),
            edit(&done, &[("e 7", "e 8"), ("f 7", "f 8")][usize::from(done[0].0.contains("old"))..][..1]),
        ];
        assert_eq!(judged("Do it to all.", &files("old", "Page"), &done, &[], &wrong).task.checks.len(), 2);
    }
}

#[test]
fn a_place_that_another_sentence_gives_is_asked_about_and_held_meanwhile() {
    let seed = home(&[("visits.txt", "# Log\n\nVisits\nKenji came on 04 Feb\n")]);
    let [last, above] = [("Feb\n", "Feb\nAoife came on 01 Jul\n"), ("Kenji", "Aoife came on 01 Jul\nKenji")]
        .map(|change| edit(&seed, &[change]));
    let drafted =
        judged("Aoife came on July 1. Add a last line for that.", &seed, &last, &[], std::slice::from_ref(&above));
    assert_eq!(status(&drafted.task, &drafted.trials), DraftStatus::Open);
    judged("Aoife came on July 1. Add a line for that.", &seed, &last, &[above], &[]);
}
