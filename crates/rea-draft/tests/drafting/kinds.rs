//! One case for each kind of task.

use crate::{Home, edit, home, judged, passes, try_draft};

fn ledger() -> Home {
    home(&[(
        "Documents/money.xml",
        r#"<ledger><properties title="Home"/>
        <account key="1" name="Wallet"/><account key="2" name="Current Account"/>
        <pay key="1" name="Baker"/><pay key="2" name="Garage"/>
        <cat key="1" name="Food"/><cat key="2" name="Fuel"/><cat key="3" name="Books"/>
        <ope date="739890" amount="-4.2000000000000002" account="1" payee="1" category="1" wording="Rolls"/>
        <ope date="739891" amount="-50" account="2" payee="2" category="2" wording="Diesel"/>
        </ledger>"#,
    )])
}

#[test]
fn a_record_is_added_that_refers_to_another_new_one() {
    let record = r#"<ope date="739923" amount="-19.989999999999998" account="2" payee="3" category="3" wording=""/>"#;
    let done = edit(
        &ledger(),
        &[("<cat ", r#"<pay key="3" name="Quill Lane"/><cat "#), ("</ledger>", &format!("{record}</ledger>"))],
    );
    let prompt =
        "Record $19.99 paid from the Current Account to the new payee Quill Lane on 3 November 2026, under Books.";
    let right = [edit(
        &done,
        &[
            (r#"key="3" name="Quill"#, r#"key="7" name="Quill"#),
            (r#"payee="3""#, r#"payee="7""#),
            ("19.989999999999998", "19.99"),
        ],
    )];
    let changes = [
        ("19.989999999999998", "19.90"),
        ("739923", "739924"),
        (r#"payee="3""#, r#"payee="1""#),
        (r#"category="3""#, r#"category="1""#),
        ("Rolls", "Buns"),
        (record, &record.repeat(2)),
    ];
    let drafted = judged(prompt, &ledger(), &done, &right, &changes.map(|change| edit(&done, &[change])));
    assert_eq!(drafted.warnings, [""; 0]);
    assert_eq!(drafted.trials[0].failed.len() + 1, drafted.task.checks.len(), "the guard holds on the seed");
}

#[test]
fn records_in_a_grid_are_known_by_their_address() {
    let sheet = |name: &str, cells: &str| {
        format!(r#"<Sheet><Name>{name}</Name><MaxRow>1</MaxRow><Layout top="A1"/><Cells>{cells}</Cells></Sheet>"#)
    };
    let cell = |row: u8, column: u8, text: &str| format!(r#"<Cell Row="{row}" Col="{column}">{text}</Cell>"#);
    let book = |more: &[String]| {
        let stock = sheet("Stock", &[&[cell(1, 0, "Tape"), cell(1, 1, "18")], more].concat().concat());
        home(&[("book.xml", &format!("<Book>{stock}{}</Book>", sheet("Notes", &cell(1, 0, "Order soon"))))])
    };
    let done = edit(&book(&[cell(2, 0, "Glue"), cell(2, 1, "15")]), &[("<MaxRow>1", "<MaxRow>2")]);
    let right = [edit(&done, &[("A1", "A9"), ("<MaxRow>2", "<MaxRow>7")])];
    let wrong = [edit(&done, &[(r#"2" Col="1"#, r#"2" Col="5"#)]), edit(&done, &[("Order soon", "")])];
    judged("In the Stock sheet, add a row for 15 Glue.", &book(&[]), &done, &right, &wrong);
}

#[test]
fn a_record_is_changed() {
    let done = edit(&ledger(), &[(r#"amount="-50""#, r#"amount="-55.5""#)]);
    let on_the_wrong_record = edit(&ledger(), &[("-4.2000000000000002", "-55.5")]);
    let both = edit(&done, &[("-4.2000000000000002", "-55.5")]);
    judged(
        "The Diesel cost 55.50; correct it.",
        &ledger(),
        &done,
        &[edit(&done, &[("-55.5", "-55.50")])],
        &[on_the_wrong_record, both, edit(&done, &[("739891", "739892")])],
    );
}

#[test]
fn what_the_app_rewrites_in_every_record_is_no_goal_and_an_old_value_is_no_gap() {
    let layers = |all: &[(&str, &str)]| {
        let layer = |(at, (name, shown)): (usize, &(&str, &str))| {
            format!(r#"<layer name="{name}" src="part {at}" state="{shown}" size="4{}"/>"#, name.len())
        };
        home(&[("a.xml", &format!("<stack>{}</stack>", all.iter().enumerate().map(layer).collect::<String>()))])
    };
    let seed = layers(&[("Sketch", "shown"), ("Sun", "shown"), ("Night", "shown")]);
    let done = layers(&[("Sun", "shown"), ("Night", "hidden")]);
    let prompt = "Delete Sketch, and hide Night, whose size is 45.";
    let drafted = judged(prompt, &seed, &done, &[], &[layers(&[("Sun", "shown"), ("Night", "shown")])]);
    assert_eq!(drafted.warnings, [""; 0]);
    assert_eq!(drafted.task.drafted, ["state-of-night", "remove-sketch", "keep-a-xml"]);
}

#[test]
fn a_reference_is_changed() {
    let done = edit(&ledger(), &[(r#"category="1""#, r#"category="3""#)]);
    let drafted = judged(
        "File the Rolls under Books.",
        &ledger(),
        &done,
        &[],
        &[edit(&ledger(), &[(r#"category="1""#, r#"category="2""#)])],
    );
    assert!(rea_yaml::write(&drafted.task).contains(r#"has: {"@category": Books}"#));
}

#[test]
fn a_record_is_removed() {
    let without = |name: &str| {
        home(&[("Documents/money.xml", &ledger()[0].1.lines().filter(|line| !line.contains(name)).collect::<String>())])
    };
    judged(
        "Delete the Diesel purchase.",
        &ledger(),
        &without("Diesel"),
        &[],
        &[without("Rolls"), without("<ope"), edit(&ledger(), &[("Diesel", "Gone")])],
    );
}

fn drawing() -> Home {
    home(&[(
        "art.svg",
        r##"<svg xmlns:i="i"><s:namedview i:zoom="1.5" i:current-layer="layer1"/><defs/>
        <g i:label="Sky" id="layer1"><circle id="c1" i:label="Sun" r="5.5" style="fill:#ffff00;stroke:none"/><rect id="r1" i:label="Cloud" x="1.5" style="fill:white"/></g>
        <g i:label="Land" id="layer2"><rect id="r2" i:label="House" x="7.25" style="fill:#884400"/><path id="p1" i:label="Road" d="M 0,0 9.5,9"/></g></svg>"##,
    )])
}

#[test]
fn a_colour_counts_however_it_is_spelled() {
    let done = edit(
        &drawing(),
        &[("fill:#ffff00;stroke:none", "fill:#ff0000;fill-opacity:1;stroke:none"), ("1.5\" i:c", "2\" i:c")],
    );
    let right = [edit(&drawing(), &[("fill:#ffff00;stroke:none", "stroke:none;fill:red"), ("layer1", "layer2")])];
    let wrong = [
        edit(&done, &[("#ff0000", "#ff0100")]),
        edit(&drawing(), &[("fill:white", "fill:#f00")]),
        edit(&done, &[("7.25", "9")]),
        edit(&done, &[("5.5", "8")]),
    ];
    judged("Make the Sun red.", &drawing(), &done, &right, &wrong);
}

#[test]
fn a_record_is_renamed_or_moved() {
    let renamed = edit(&drawing(), &[("Cloud", "Storm")]);
    judged(
        "Rename Cloud to Storm.",
        &drawing(),
        &renamed,
        &[],
        &[edit(&drawing(), &[("Sun", "Storm")]), edit(&renamed, &[("Road", "Path")])],
    );

    let cloud = r#"<rect id="r1" i:label="Cloud" x="1.5" style="fill:white"/>"#;
    let moved = edit(&drawing(), &[(cloud, ""), ("<path", &format!("{cloud}<path"))]);
    let (first, copied) = (
        edit(&drawing(), &[(cloud, ""), ("<rect", &format!("{cloud}<rect"))]),
        edit(&drawing(), &[("<path", &format!("{cloud}<path"))]),
    );
    judged(
        "Move the Cloud to the Land layer.",
        &drawing(),
        &moved,
        &[first],
        &[copied, edit(&drawing(), &[(cloud, "")])],
    );
}

fn list(items: &[&str]) -> Home {
    let item = |name: &&str| format!(r#"{{"title": "{name}", "done": false, "tags": ["home"]}}"#);
    home(&[(
        "todo.json",
        &format!(
            r#"{{"lastOpened": "2026-10-01T09:00:00Z", "tasks": [{}]}}"#,
            items.iter().map(item).collect::<Vec<_>>().join(",")
        ),
    )])
}

#[test]
fn records_are_put_in_another_order() {
    let seed = list(&["Wash", "Cook", "Sweep", "Shop"]);
    judged(
        "Move Shop to the top.",
        &seed,
        &list(&["Shop", "Wash", "Cook", "Sweep"]),
        &[],
        &[list(&["Wash", "Shop", "Cook", "Sweep"]), list(&["Shop", "Wash", "Sweep"])],
    );
}

#[test]
fn a_named_record_changes_in_a_way_that_the_prompt_has_other_words_for() {
    let ticked = |name: &str, time: &str| {
        let seed = edit(&list(&["Wash", "Cook"]), &[("2026-10-01T09:00", time)]);
        edit(
            &seed,
            &[(&format!(r#""{name}", "done": false"#), &format!(r#""{name}", "done": true, "finishedAt": "{time}""#))],
        )
    };
    judged(
        "Tick off Cook.",
        &list(&["Wash", "Cook"]),
        &ticked("Cook", "2026-12-25T10:00"),
        &[ticked("Cook", "2027-02-03T11:11")],
        &[ticked("Wash", "2026-12-25T10:00")],
    );
}

#[test]
fn a_word_that_usually_means_churn_does_not_hide_the_task() {
    let club = |active: bool, count: u8, more: &str| {
        let members = format!(
            r#"[{{"name": "Ines", "active": {active}, "count": {count}}}, {{"name": "Omar", "active": true, "count": 4}}]"#
        );
        home(&[("club.json", &format!(r#"{{"members": {members}, "sessions": [{{"name": "Intro"}}{more}]}}"#))])
    };
    judged("Suspend Ines.", &club(true, 3, ""), &club(false, 3, ""), &[], &[]);
    judged("Ines has been 18 times.", &club(true, 3, ""), &club(true, 18, ""), &[], &[club(true, 81, "")]);
    judged("Schedule Night Walk.", &club(true, 3, ""), &club(true, 3, r#", {"name": "Night Walk"}"#), &[], &[]);
}

#[test]
fn a_moment_is_asked_for_by_its_day() {
    let due = |seconds: &str| {
        edit(&list(&["Wash"]), &[("}]}", &format!(r#"}}, {{"title": "Pay rent", "due": {seconds}}}]}}"#))])
    };
    judged(
        "Add Pay rent, due Nov 3, 2026.",
        &list(&["Wash"]),
        &due("1793700000"),
        &[due("1793664000"), due("1793750399")],
        &[due("1793750400")],
    );
}

#[test]
fn a_setting_is_changed() {
    let seed = home(&[
        (
            ".config/ed/ed.conf",
            "[editor]\nindent_width=4\nline_wrapping=false\nfolding=true\nrecent_files=a\nwindow_x=5\n",
        ),
        ("a.txt", "text\n"),
    ]);
    let done = edit(&seed, &[("width=4", "width=8"), ("wrapping=false", "wrapping=true")]);
    let right = [edit(&done, &[("files=a", "files=b\nnew_default=1"), ("x=5", "x=90")])];
    let wrong = [
        edit(&seed, &[("width=4", "width=8")]),
        edit(&done, &[("width=8", "width=6")]),
        edit(&done, &[("folding=true", "folding=false")]),
        edit(&done, &[("text", "oops")]),
    ];
    judged("Set the indent width to 8, and make long lines fold over.", &seed, &done, &right, &wrong);
}

#[test]
fn lines_are_added_replaced_and_sorted() {
    let text = |text: &str| home(&[("notes.txt", text)]);
    let seed = text("pears\napples\nfigs\n");
    let wrong =
        ["pears\napples\nfigs\nbuy silk\n", "pears\napples\nfigs\nbuy milk\nbuy milk\n", "pears\nfigs\nbuy milk\n"]
            .map(text);
    judged(
        "Add buy milk.",
        &seed,
        &text("pears\napples\nfigs\nbuy milk\n"),
        &[text("buy milk\r\npears\r\napples\r\nfigs")],
        &wrong,
    );
    judged(
        "Add buy milk at the end.",
        &seed,
        &text("pears\napples\nfigs\nbuy milk\n"),
        &[text("pears\napples\nfigs\n\nbuy milk")],
        &[text("buy milk\npears\napples\nfigs\n")],
    );
    judged(
        "Change apples to plums.",
        &seed,
        &text("pears\nplums\nfigs\n"),
        &[],
        &[text("pears\napples\nplums\nfigs\n"), text("pears\nplums\n")],
    );
    judged(
        "Sort the list.",
        &seed,
        &text("apples\nfigs\npears\n"),
        &[],
        &[text("figs\napples\npears\n"), text("apples\nfigs\n")],
    );
    let stamped = |day: &str| text(&format!("pears\napples\nfigs\n{day} call the vet\n"));
    judged(
        "Note: call the vet.",
        &seed,
        &stamped("2026-12-25 10:00"),
        &[stamped("2027-01-09 17:45")],
        &[text("pears\napples\nfigs\n2026-12-25 10:00 call the cat\n")],
    );
}

#[test]
fn an_edited_line_is_asked_for_in_its_place_whatever_the_day() {
    let text = |text: &str| home(&[("todo.md", text)]);
    let seed = text("- [ ] Call mum\n- [ ] Pay rent\n");
    let wrong = ["- [ ] Call mum\n", "- [x] Pay rent\n- [ ] Call mum\n"].map(text);
    judged("Tick off Pay rent.", &seed, &text("- [ ] Call mum\n- [x] Pay rent\n"), &[], &wrong);
    let page =
        |day: &str, line: &str| [seed.clone(), home(&[("trip.txt", &format!("Created {day}\n{line}\n"))])].concat();
    let (done, later) =
        (page("Friday 25 December 2026", "Pack the tent"), page("Monday 4 January 2027", "Pack the tent"));
    judged("Make a page trip that says Pack the tent.", &seed, &done, &[later], &[page("Friday 25 December 2026", "")]);
    let card = |phone: &str| home(&[("people.vcf", &format!("FN:Ines\nTEL:555-0100\nFN:Omar Reed\n{phone}"))]);
    let seed = home(&[("people.vcf", "FN:Ines\nTEL:555-0100\n")]);
    judged("Add Omar Reed, 555-0199.", &seed, &card("TEL:555-0199\n"), &[], &[card(""), card("TEL:555-0991\n")]);
}

#[test]
fn what_the_prompt_says_in_other_words_is_still_asked_for() {
    let tasks = |due: &str, more: &str| {
        home(&[("t.json", &format!(r#"[{{"title": "Taxes", "due": "{due}", "priority": 2}}{more}]"#))])
    };
    let seed = tasks("2026-11-03", "");
    judged("Put off Taxes by a week.", &seed, &tasks("2026-11-10", ""), &[], &[tasks("2026-11-04", "")]);
    let added = |priority: u8| tasks("2026-11-03", &format!(r#", {{"title": "Visa", "priority": {priority}}}"#));
    judged("Add Visa with high priority.", &seed, &added(1), &[], &[added(3)]);
    judged(
        "Add Shop as the first task.",
        &list(&["Wash", "Cook"]),
        &list(&["Shop", "Wash", "Cook"]),
        &[],
        &[list(&["Wash", "Cook", "Shop"])],
    );
    let settings = |shown: bool, size: u8| {
        home(&[(".config/fm/fm.ini", &format!("[view]\nlast-show-hidden={shown}\nicon-size={size}\n"))])
    };
    judged("Show hidden files.", &settings(false, 32), &settings(true, 32), &[], &[settings(true, 64)]);
}

#[test]
fn a_file_that_the_prompt_names_is_never_a_side_file() {
    let (seed, done) =
        (home(&[("a.txt", "x\n"), ("notes.txt", "y\n")]), home(&[("a.txt", "x\n"), ("notes.old", "y\n")]));
    judged("Rename notes.txt to notes.old.", &seed, &done, &[], &[home(&[("a.txt", "x\n")])]);
}

#[test]
fn a_new_list_leaves_the_others_guarded() {
    let lists = |rest: &str| home(&[("l.json", &format!(r#"{{"work": [{{"title": "Mail"}}]{rest}}}"#))]);
    let done = lists(r#", "garden": [{"title": "Mow lawn"}]"#);
    judged("Start a garden list with Mow lawn.", &lists(""), &done, &[], &[edit(&done, &[("Mail", "")])]);
}

#[test]
fn a_table_of_text_is_edited() {
    let table = |rows: &str| home(&[("stock.csv", &format!("item,count\n{rows}"))]);
    let seed = table("nails,40\nscrews,15\n");
    judged(
        "Add 12 hinges.",
        &seed,
        &table("nails,40\nscrews,15\nhinges,12\n"),
        &[table("hinges,12\nnails,40\nscrews,15\n")],
        &[table("nails,40\nscrews,12\nhinges,15\n")],
    );
    judged(
        "Add hinges at 2.50.",
        &seed,
        &table("nails,40\nscrews,15\nhinges,2.50\n"),
        &[table("nails,40\nscrews,15\nhinges,2.5\n")],
        &[],
    );
    let bare = |text: &str| home(&[("stock.csv", text)]);
    judged(
        "Remove the count column.",
        &seed,
        &bare("item\nnails\nscrews\n"),
        &[],
        &[bare("item\nnails,40\nscrews,15\n")],
    );
    judged(
        "There are 18 screws now.",
        &seed,
        &table("nails,40\nscrews,18\n"),
        &[],
        &[table("nails,18\nscrews,15\n"), table("nails,41\nscrews,18\n")],
    );
}

#[test]
fn files_are_created_deleted_and_renamed() {
    let seed = home(&[("D/a.txt", "alpha\n"), ("D/b.txt", "beta\n"), ("D/c.txt", "gamma\n"), ("D/d.txt", "delta\n")]);
    let with = |gone: &str, new: &[(&str, &str)]| {
        [seed.iter().filter(|(path, _)| path != gone).cloned().collect(), home(new)].concat()
    };
    let trashed = with("D/a.txt", &[(".local/share/Trash/files/a.txt", "alpha\n")]);
    judged(
        "Delete a.txt.",
        &seed,
        &trashed,
        &[with("D/a.txt", &[])],
        &[with("D/b.txt", &[]), edit(&trashed, &[("beta", "")])],
    );
    let wrong = [
        with("", &[("D/old/first.txt", "alpha\n")]),
        with("D/a.txt", &[("D/old/first.txt", "")]),
        with("D/a.txt", &[("D/first.txt", "alpha\n")]),
    ];
    judged(
        "Move a.txt into a new folder old, as first.txt.",
        &seed,
        &with("D/a.txt", &[("D/old/first.txt", "alpha\n")]),
        &[],
        &wrong,
    );
    let new = |name, text| with("", &[(name, text)]);
    judged(
        "Save a new file e.txt that says hello there.",
        &seed,
        &new("D/e.txt", "hello there\n"),
        &[new("D/e.txt", "hello there")],
        &[new("D/f.txt", "hello there\n"), new("D/e.txt", "")],
    );
}

#[test]
fn a_document_is_edited_and_saved_under_another_name() {
    let copy = |changes: &[(&str, &str)]| [drawing(), home(&[("night.svg", &edit(&drawing(), changes)[0].1)])].concat();
    let wrong =
        [copy(&[]), copy(&[("Sun", "Moon"), ("House", "Hut")]), edit(&copy(&[("Sun", "Moon")]), &[("Sun", "Moon")])];
    judged("Rename Sun to Moon and save a copy as night.svg.", &drawing(), &copy(&[("Sun", "Moon")]), &[], &wrong);
}

#[test]
fn many_goals_are_joined_into_few_checks() {
    let names =
        ["Alder", "Birch", "Cedar", "Elder", "Hazel", "Larch", "Maple", "Pine", "Rowan", "Spruce", "Walnut", "Willow"];
    let (seed, done) = (list(&["Wash"]), list(&[&["Wash"], &names[..]].concat()));
    judged(&format!("Add {}.", names.join(", ")), &seed, &done, &[], &names.map(|name| edit(&done, &[(name, "Oak")])));
}

#[test]
fn an_opaque_file_is_said_to_be_so_and_never_hashed() {
    let (seed, done) = (home(&[("vault.bin", "\0\0one")]), home(&[("vault.bin", "\0\0two")]));
    let refusal = try_draft("Add an entry.", &seed, &done).err().unwrap().to_string();
    assert!(refusal.starts_with("vault.bin is in a format that is opaque"), "{refusal}");
    let (created, again) = (
        [seed.clone(), home(&[("out.bin", "\0\0a")])].concat(),
        [seed.clone(), home(&[("out.bin", "\0\0b")])].concat(),
    );
    assert!(judged("Export out.bin.", &seed, &created, &[again], &[]).task.questions[0].text.contains("opaque"));
}

#[test]
fn unfair_prompts_are_warned_of() {
    let drafted =
        try_draft("Add a task for 14 May 2027.", &list(&["Wash"]), &list(&["Wash", "Polish silver"])).unwrap();
    let expected = [
        r#"Neither the prompt nor the seed has "Polish silver", which a check asks for."#,
        r#"The prompt gives "2027", which no check covers."#,
    ];
    assert_eq!(drafted.warnings, expected);
}

#[test]
fn a_bare_run_around_typed_words_is_asked_about() {
    let seed = home(&[("memo.xml", "<doc><p>We move on Tuesday.</p><p>Bring boxes.</p></doc>")]);
    let [wrapped, plain] = ["<c>Friday</c>", "Friday"].map(|day| edit(&seed, &[("Tuesday", day)]));
    let mut task = judged("Change Tuesday to Friday.", &seed, &wrapped, std::slice::from_ref(&plain), &[]).task;
    task.answer("wrapped-of-we-move-on-tuesday", "yes").unwrap();
    assert!(passes(&task, &wrapped) && !passes(&task, &plain));
}

#[test]
fn a_record_with_no_name_is_known_by_what_it_holds_and_not_by_its_number() {
    let deck = |pairs: &[(&str, &str)]| {
        let card = |(at, (front, back))| {
            format!(
                r#"<card id="{at}"><side id="0"><text>{front}</text></side><side id="1"><text>{back}</text></side></card>"#
            )
        };
        home(&[(
            "deck.xml",
            &format!("<deck>{}</deck>", String::from_iter(pairs.iter().copied().enumerate().map(card))),
        )])
    };
    let [bread, train, milk, salt] = [("bread", "Brot"), ("train", "Zug"), ("milk", "Milch"), ("salt", "Salz")];
    let (seed, done) = (deck(&[bread, train, milk, salt]), deck(&[bread, milk, salt, ("rice", "Reis")]));
    let wrong = [
        deck(&[bread, milk, salt, ("Reis", "rice")]),
        deck(&[bread, ("milk", "Mehl"), salt, ("rice", "Reis")]),
        deck(&[bread, train, salt, ("rice", "Reis")]),
    ];
    let drafted = judged(r#"Delete "train", and pair "rice" with "Reis"."#, &seed, &done, &[], &wrong);
    assert_eq!(drafted.task.checks.iter().filter(|it| it.role() == rea_check::CheckRole::Goal).count(), 2);
}

#[test]
fn another_separator_or_line_ending_in_a_table_is_asked_about() {
    let table = |text: &str| home(&[("stock.csv", text)]);
    let (seed, done) = (table("sku;qty\r\nA10;4\r\nB20;3\r\n"), table("sku,qty\nA10,4\n"));
    let wrong = [table("sku;qty\nA10;4\n"), table("sku,qty\r\nA10,4\r\n")];
    let drafted = judged("Remove B20, and use commas and LF.", &seed, &done, &[], &wrong);
    assert!(drafted.task.questions[0].text.starts_with("The separator of stock.csv changed."));
}

#[test]
fn a_setting_that_moves_to_the_end_when_it_is_changed_may_be_anywhere() {
    let file = |settings: &[(&str, u32)]| {
        let each = settings.iter().map(|(name, value)| format!(r#"<setting name="{name}">{value}</setting>"#));
        home(&[(".config/app.xml", &format!("<all>{}</all>", String::from_iter(each)))])
    };
    let [ports, limit, size] = [("Lowest port", 6000), ("Speed limit", 100), ("Buffer size", 512)];
    let seed = file(&[("Idle timeout", 20), ("Retry count", 2), ports, limit, size]);
    let done = file(&[ports, limit, size, ("Idle timeout", 90), ("Retry count", 16)]);
    let other = file(&[ports, limit, size, ("Retry count", 16), ("Idle timeout", 90)]);
    judged("Set the idle timeout to 90 seconds and the retry count to 16.", &seed, &done, &[other], &[]);
}
