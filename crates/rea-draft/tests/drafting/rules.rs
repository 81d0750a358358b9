//! One case for each rule: a change that it decides, and the fate that it gives.

use rea_draft::{Evidence, Fate, NamedState, draft};
use rea_view::{Format, View};

use crate::{home, take};

/// A state in which `path` has `text`, beside a file that the task leaves alone. For a workbook or a text
/// document, `text` is its view, which stands in for a file that an office program wrote.
fn state(path: &str, text: &str) -> NamedState {
    let mut take = take("state", &home(&[(path, text), ("Documents/other.txt", "other")]));
    let format = [("xlsx", Format::Xlsx), ("docx", Format::Docx)].into_iter().find(|(end, _)| path.ends_with(end));
    if let Some((_, format)) = format {
        take.state = take.state.with_view(path, View { format, value: rea_yaml::parse(text).unwrap() });
    }
    take
}

/// `text` has `<<OLD|NEW>>` where the seed and the demonstration differ.
fn evidence(prompt: &str, path: &str, text: &str) -> Evidence {
    let side = |at: usize| {
        let pieces = text.split("<<").map(|piece| match piece.split_once(">>") {
            Some((both, rest)) => [both.split('|').nth(at).unwrap(), rest].concat(),
            None => piece.to_owned(),
        });
        state(path, &String::from_iter(pieces))
    };
    Evidence::new(prompt, side(0), side(1))
}

#[track_caller]
fn decides(rule: &str, evidence: &Evidence, change: &str, fate: Fate) {
    let ledger = draft("task", evidence).unwrap().ledger;
    let line = ledger.iter().find(|line| line.change.contains(change) || line.file.ends_with(change));
    assert_eq!(line.map(|it| (it.rule.replace('-', "_"), it.fate)), Some((rule.to_owned(), fate)), "{ledger:#?}");
}

/// The task is to set the Lamp's price, and `lamp` and `more` are what else the file has.
fn shop(lamp: &str, more: &str) -> Evidence {
    let items = format!(
        r#"[{{"name": "Lamp", "price": <<20|25>>{lamp}}}, {{"name": "Desk", "price": 90}}, {{"name": "Sofa", "price": 70}}]"#
    );
    evidence("Set the price of the Lamp to 25.", "shop.json", &format!(r#"{{"items": {items}{more}}}"#))
}

fn sheet(prompt: &str, cells: &str, more: &str) -> Evidence {
    evidence(
        prompt,
        "book.xlsx",
        &format!("{{sheets: [{{name: Costs, cells: {{A1: {{type: text, value: Rent}}, {cells}}}{more}}}]}}"),
    )
}

fn letter(prompt: &str, paragraphs: &str) -> Evidence {
    let kept = "{text: Dear Ada, spans: [{text: Dear Ada}]}";
    evidence(prompt, "letter.docx", &format!("{{paragraphs: [{kept}, {paragraphs}]}}"))
}

fn settings(prompt: &str, text: &str) -> Evidence {
    evidence(prompt, ".config/pad/pad.ini", &format!("[main]\ntab_width=<<4|6>>\n{text}\n"))
}

fn with(mut evidence: Evidence, change: impl FnOnce(&mut Evidence)) -> Evidence {
    change(&mut evidence);
    evidence
}

/// The demonstration also makes the file `path`.
fn making(path: &str, text: &str) -> Evidence {
    with(shop("", ""), |it| {
        let files = it
            .done
            .state
            .state()
            .files()
            .map(|own| (own.to_owned(), String::from_utf8(it.done.state.state().read(own).unwrap()).unwrap()));
        it.done = take("done", &files.chain([(path.into(), text.into())]).collect());
    })
}

const COST: &str = "B1: {type: number, value: <<700|750>>}";
const TABS: &str = "Set the tab width to 6.";

macro_rules! rules {
    ($($rule:ident: $evidence:expr, $change:literal => $fate:ident;)*) => {
        $(#[test]
        fn $rule() {
            decides(stringify!($rule), &$evidence, $change, Fate::$fate);
        })*

        #[test]
        fn every_rule_of_the_manual_has_its_case() {
            let rows = include_str!("../../../../docs/drafting.md").lines().skip_while(|line| !line.starts_with("| Rank | Rule |"));
            let names = rows.skip(2).take_while(|row| row.starts_with('|')).map(|row| row.split('`').nth(1).unwrap().replace('-', "_"));
            assert_eq!(Vec::from_iter(names), [$(stringify!($rule)),*]);
        }
    };
}

rules! {
    answer: with(making("shop.idx", "\0"), |it| drop(it.answers.insert("create-shop-idx".into(), "yes".into()))), "shop.idx" => Required;
    idle: with(shop("", r#", "mood": "<<calm|glad>>""#), |it| it.idle.push(shop("", r#", "mood": "wry""#).seed)), "mood" => Free;
    takes_differ: with(shop(r#", "mood": "<<calm|glad>>""#, ""), |it| it.right.push(shop(r#", "mood": "wry""#, "").done)), "mood" => Free;
    side_file: making("shop.json.bak", "{}"), "shop.json.bak" => Free;
    derived: sheet("Set the rent to 750.", &format!("{COST}, C1: {{type: number, formula: B1*12, value: <<8400|9000>>}}"), ""), "result" => Free;
    rounding: sheet("Set the rent to 750.", COST, ", columns: {F: {width: <<2.5|2.51>>}}"), "width" => Required;
    means: letter("Make Yours bold.", "{text: Yours, style_name: <<Normal|Strong>>, spans: [{text: Yours, bold: <<false|true>>}]}"), "style name" => Free;
    unseen: sheet("Show 0.00.", "B1: {type: number, value: 7, format: '<<General|0.00>>'}", ", columns: {B: {<<|format: '0.00'>>}}"), "b format" => Free;
    fitted: sheet("Set the rent to 750.", COST, ", columns: {B: {width: <<2.5|3.1>>}}"), "width" => Free;
    spacing: evidence("Add pears.", "list.txt", "figs\n<<|pears\n\n>>plums\n"), "gap" => Free;
    follows: sheet("Rename the sheet.", "C1: {type: number, formula: <<Old|New>>!B1, value: 7}", "}, {name: <<Old|New>>"), "formula" => Required;
    shared: sheet("Print Costs sideways.", COST, ", page: {paper: <<A4|A3>>, landscape: <<false|true>>}}, {name: Other, page: {landscape: <<false|true>>}"), "\"Other\"" => Open;
    by_eye: sheet("Widen column F.", "B1: {type: number, value: 7}", ", columns: {F: {width: <<2.5|4.1>>}}"), "width" => Open;
    echo: evidence("Add Oak Lamp.", "shop.json", r#"{"items": ["Desk"<<|, "Oak Lamp">>], "history": ["Sofa"<<|, "Oak Lamp">>]}"#), "history" => Free;
    second_hand: evidence("Set Rate to 21.", ".config/calc/all.json", r#"[{"name": "Rate", "is": <<18|21>>}, {"name": "ans", "is": <<18|21>>}]"#), "\"ans\"" => Open;
    given: shop("", ""), "price" => Required;
    named: settings("Set the tab width to 6, and show line numbers.", "line_numbers=<<false|true>>"), "line_numbers" => Required;
    same_number: evidence("Ines has been 18 times.", "club.json", r#"[{"name": "Ines", "count": <<3|18>>}, {"name": "Omar", "count": 4}]"#), "count" => Open;
    left_over: settings("Set the tab width to 6, and keep 3 panels side by side.", "panels_side_state=<<4|7>>"), "panels" => Open;
    respelt: shop("", r#", "scale": "<<1.5|1.5000>>""#), "scale" => Required;
    fresh_id: shop(r#", "id": <<4|9>>"#, ""), "id of" => Free;
    clock: shop(r#", "at": "2026-10-01T09:<<00:07|41:13>>""#, ""), "the at" => Free;
    today: shop(r#", "since": "2026-<<01-05|12-26>>""#, ""), "since" => Open;
    encoded: settings(TABS, "bars=@ByteArray(<<abc|abd>>)"), "bars" => Free;
    empty: shop("", r#"<<|, "marks": [{"id": 1}]>>"#), "mark" => Free;
    passed_flag: shop("", r#", "tabs": [{"name": "One", "current": <<true|false>>}, {"name": "Two", "current": <<false|true>>}]"#), "current" => Free;
    measure: shop(r#", "bounds": <<3.1415|4.2718>>"#, ""), "bounds" => Free;
    bare_run: evidence("Change Tuesday to Friday.", "memo.xml", "<doc><p>On <<Tuesday|<c>Friday</c> >>.</p><p>Bye</p></doc>"), "wrapped" => Open;
    rank: evidence("Drop the Desk.", "shop.json", r#"[<<{"name": "Desk", "position": 1}, |>>{"name": "Lamp", "position": <<2|1>>}]"#), "position of" => Free;
    named_record: evidence("Suspend Ines.", "club.json", r#"[{"name": "Ines", "active": <<true|false>>}, {"name": "Omar", "active": true}]"#), "active" => Open;
    view_state: shop("", r#", "zoom": <<1|2>>"#), "zoom" => Free;
    memory: settings(TABS, "recent_files=<<a|b>>"), "recent_files" => Free;
    bookkeeping: shop("", r#", "revision": <<3|4>>"#), "revision" => Free;
    window: settings(TABS, "window_height=<<300|480>>"), "window_height" => Free;
    rewritten: shop("", r#"<<|, "currency": "euro">>"#), "currency" => Required;
    unspoken: shop("", r#", "mood": "<<calm|glad>>""#), "mood" => Required;
    on_purpose: evidence("Tidy up.", "list.txt", "figs\n<<pears\n|>>plums\n"), "pears" => Required;
    by_product: making("shop.idx", "\0"), "shop.idx" => Open;
    setting: settings("Set the tab width to 6, and fold long lines over.", "wrapping=<<false|true>>"), "wrapping" => Required;
    written_out: settings(TABS, "[dialog]\n<<|a=1\nb=2\nc=3\nd=4\ne=5>>"), "dialog/a" => Free;
    apps_own: making(".config/shop/tips.ini", "[tips]\nshown=3\n"), "tips/shown" => Free;
}
