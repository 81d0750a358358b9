//! What other takes teach a draft, and what drafting again keeps.

use rea_draft::{Draft, Evidence, draft, merge};

use crate::{Home, edit, home, passes, stored, take, try_draft};

const PROMPT: &str = "Set the price of the Lamp to 25.";

fn shop(price: u32, mood: &str) -> Home {
    let items = format!(
        r#"[{{"name": "Lamp", "price": {price}, "mood": "{mood}"}}, {{"name": "Desk", "price": 90, "mood": "calm"}}]"#
    );
    home(&[("shop.json", &format!(r#"{{"items": {items}}}"#)), (".config/shop/shop.ini", "[main]\ncurrency=euro\n")])
}

fn with_takes(done: &Home, right: &[Home], wrong: &[Home], idle: &[Home]) -> Draft {
    let all = |homes: &[Home]| homes.iter().enumerate().map(|(at, files)| take(&at.to_string(), files)).collect();
    let mut evidence = Evidence::new(PROMPT, take("seed", &shop(20, "calm")), take("done", done));
    (evidence.right, evidence.wrong, evidence.idle) = (all(right), all(wrong), all(idle));
    draft("task", &evidence).unwrap()
}

fn misjudged(drafted: &Draft) -> Vec<&str> {
    drafted.trials.iter().filter(|trial| !trial.made_up && !trial.agrees()).map(|trial| trial.state.as_str()).collect()
}

#[test]
fn what_differs_between_right_takes_or_in_an_idle_one_is_churn() {
    let done = shop(25, "glad");
    assert!(!passes(&with_takes(&done, &[], &[], &[]).task, &shop(25, "wry")));
    for drafted in [with_takes(&done, &[shop(25, "sad")], &[], &[]), with_takes(&done, &[], &[], &[shop(20, "sad")])] {
        assert_eq!(misjudged(&drafted), [""; 0]);
        assert!(passes(&drafted.task, &shop(25, "wry")) && !passes(&drafted.task, &shop(26, "glad")));
    }
}

#[test]
fn a_right_take_may_touch_what_the_demonstration_did_not() {
    let right = edit(&shop(25, "calm"), &[(r#"90, "mood": "calm""#, r#"90, "mood": "sad""#)]);
    let drafted = with_takes(&shop(25, "calm"), std::slice::from_ref(&right), &[], &[]);
    assert_eq!(misjudged(&drafted), [""; 0]);
    assert!(!passes(&drafted.task, &edit(&right, &[("90", "9")])), "the rest is still guarded");
}

#[test]
fn a_near_miss_adds_the_check_that_catches_it() {
    let (done, wrong) = (shop(25, "calm"), edit(&shop(25, "calm"), &[("euro", "peso")]));
    assert!(passes(&with_takes(&done, &[], &[], &[]).task, &wrong));
    assert_eq!(misjudged(&with_takes(&done, &[], &[wrong], &[])), [""; 0]);
}

#[test]
fn states_that_cannot_be_told_apart_are_named() {
    let done = shop(25, "calm");
    assert_eq!(misjudged(&with_takes(&done, &[], &[shop(52, "calm"), done.clone()], &[])), ["1"]);
    // A take with the wrong price does not talk the draft out of the price.
    assert_eq!(misjudged(&with_takes(&done, &[shop(52, "calm")], &[], &[])), ["0"]);
}

#[test]
fn drafting_again_keeps_what_a_person_did() {
    let fresh = || stored(&try_draft(PROMPT, &shop(20, "calm"), &shop(25, "glad")).unwrap().task);
    let mut theirs = fresh();
    assert_eq!(theirs.checks.len(), 3);
    assert_eq!(merge(&theirs, fresh()), theirs);
    theirs.checks[0].description = Some("In my own words.".into());
    theirs.checks[0].id = "renamed".into();
    theirs.checks.remove(1);
    theirs.checks.push(rea_check::Check::new("mine", "shop.json", None, rea_check::Test::FilePresent));
    let once = merge(&theirs, fresh());
    assert_eq!(once.checks, theirs.checks);
    assert_eq!(merge(&once, fresh()).checks, theirs.checks);
}
