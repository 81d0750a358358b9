"""What a chain pays for states that are made up."""

import json

import docx
import pytest

from made_up_chains import Chain, sheet_chain
from made_up_tasks import saved, workbook
from rea_goals.goal import Mistake


def lines(text):
    return "".join(f"{line}\n" for line in text.split(", "))


def text_chain(folder, seed, *links):
    return Chain(folder, "D/list.txt", lines(seed), *((goals, lines(end)) for goals, end in links))


def add(text, place="any"):
    return f"[{{add: line, with: {{text: {text}}}, place: {place}}}]"


def test_links_that_edit_one_file_are_paid_in_any_order_and_alone(tmp_path):
    chain = text_chain(
        tmp_path,
        "bread, eggs, tea",
        (add("milk", "last"), "bread, eggs, tea, milk"),
        ('[{remove: line "eggs"}]', "bread, tea, milk"),
        ("[{set: line 2, to: green tea}]", "bread, green tea, milk"),
        (add("rice", "last"), "bread, green tea, milk, rice"),
    )
    assert chain.stops == ["", "a", "ab", "abc", "abcd"] and not chain.undone
    assert chain.paid(lines("bread, green tea, rice, milk")) == "abcd"
    assert chain.paid(lines("bread, eggs, green tea")) == "c"
    assert chain.paid(lines("bread, tea, rice")) == "bd"
    assert chain.paid(lines("bread, green tea, milk, rice, milk")) == "damage"
    assert chain.paid(lines("green tea, milk, rice")) == "damage"
    assert chain.paid({"D/list.txt": lines("bread, eggs, tea, milk"), "D/other.txt": "lost\n"}) == "damage"


def test_a_later_link_finds_what_an_earlier_one_put_in_another_place(tmp_path):
    chain = text_chain(
        tmp_path,
        "bread, tea",
        (add("milk"), "bread, tea, milk"),
        (add("two litres", "{after: line 3}"), "bread, tea, milk, two litres"),
    )
    assert chain.paid(lines("milk, two litres, bread, tea")) == "ab"
    assert chain.paid(lines("milk, bread, tea, two litres")) == "a"
    assert chain.paid(lines("bread, tea, two litres")) == ""


def test_an_undone_goal_gives_way_to_the_later_value_and_to_no_other(tmp_path):
    chain = text_chain(
        tmp_path,
        "bread, tea",
        (add("milk 2"), "bread, tea, milk 2"),
        ('[{set: line "milk 2", to: milk 3}]', "bread, tea, milk 3"),
    )
    assert chain.stops == ["", "a", "ab"] and chain.undone == [("a", "b")]
    assert chain.paid(lines("milk 3, bread, tea")) == "ab"
    assert chain.paid(lines("bread, tea, milk 4")) == ""


def test_two_edits_of_one_line_are_paid_apart(tmp_path):
    chain = text_chain(
        tmp_path,
        "Birch Room on Monday, tea",
        ("[{set: line 1, to: {text: {replace: Birch, by: Cedar}}}]", "Cedar Room on Monday, tea"),
        ("[{set: line 1, to: {text: {replace: Monday, by: Friday}}}]", "Cedar Room on Friday, tea"),
    )
    assert chain.stops == ["", "a", "ab"]
    assert chain.paid(lines("Birch Room on Friday, tea")) == "b"


def test_a_line_that_comes_and_goes_is_paid_only_with_the_work_between(tmp_path):
    links = [
        (add("back at two"), "bread, back at two"),
        (add("milk"), "bread, back at two, milk"),
        ('[{remove: line "back at two"}]', "bread, milk"),
    ]
    chain = text_chain(tmp_path / "1", "bread", *links)
    assert chain.stops == ["", "a", "ab", "abc"] and chain.undone == [("a", "c")]
    assert chain.paid(lines("bread, milk, junk")) == "damage"
    with pytest.raises(Mistake, match=r"doing nothing would earn the goal a\."):
        text_chain(tmp_path / "2", "bread", links[0], (links[2][0], "bread"))


def test_an_edited_line_may_be_removed_later(tmp_path):
    chain = text_chain(
        tmp_path,
        "bread, tea, eggs",
        ("[{set: line 2, to: coffee beans}]", "bread, coffee beans, eggs"),
        ('[{remove: line "coffee beans"}]', "bread, eggs"),
    )
    assert chain.stops == ["", "a", "ab"] and chain.undone == [("a", "b")]


def test_a_sort_that_holds_in_the_seed_is_paid_only_with_the_row_that_spoils_it(tmp_path):
    chain = text_chain(
        tmp_path,
        "bread, tea",
        (add("milk", "last"), "bread, tea, milk"),
        ("[{order: line, by: [text]}]", "bread, milk, tea"),
        (add("rice"), "bread, milk, tea, rice"),
    )
    assert chain.stops == ["", "a", "ab", "abc"] and chain.undone == [("a", "b")]
    assert chain.paid(lines("bread, tea, rice")) == "c"
    assert chain.paid(lines("milk, bread, tea")) == ""


def test_a_guard_on_an_earlier_links_work_waits_for_that(tmp_path):
    guarded = '[{add: line, with: {text: rice}, place: any}, {holds: line "milk"}]'
    chain = text_chain(tmp_path, "bread", (add("milk"), "bread, milk"), (guarded, "bread, milk, rice"))
    assert chain.stops == ["", "a", "ab"]
    assert chain.paid(lines("bread, rice")) == "b"


def test_a_file_is_followed_as_links_make_move_and_edit_it(tmp_path):
    todo = "bread\n"
    chain = Chain(
        tmp_path,
        "D/a.txt",
        {"D/a.txt": todo},
        ("[{move: D/a.txt, name: b.txt}]", {"D/b.txt": todo}),
        ("[{file: D/b.txt, add: line, with: {text: milk}, place: any}]", {"D/b.txt": "bread\nmilk\n"}),
        ("[{move: D/b.txt, name: c.txt}]", {"D/c.txt": "bread\nmilk\n"}),
        ("[{add: file, with: {path: D/new.txt}}]", {"D/c.txt": "bread\nmilk\n", "D/new.txt": "one\n"}),
        (
            "[{file: D/new.txt, add: line, with: {text: two}, place: any}]",
            {"D/c.txt": "bread\nmilk\n", "D/new.txt": "one\ntwo\n"},
        ),
        ("[{move: D/new.txt, name: old.txt}]", {"D/c.txt": "bread\nmilk\n", "D/old.txt": "one\ntwo\n"}),
    )
    assert chain.stops == ["", "a", "ab", "abc", "abcd", "abcde", "abcdef"]
    assert chain.undone == [("a", "c"), ("d", "f")]
    assert chain.paid({"D/a.txt": "milk\nbread\n"}) == "b"
    assert chain.paid({"D/a.txt": todo, "D/old.txt": "two\none\n"}) == "def"
    assert chain.paid({"D/c.txt": "milk\n"}) == "damage"
    assert chain.paid({"D/a.txt": todo, "D/new.txt": "one\n", "D/old.txt": "one\ntwo\n"}) == "damage"


HEAD, DRILL, SAW, AXE = ["Tool", "Days"], ["Drill", 3], ["Saw", 5], ["Axe", 9]


def test_a_cell_is_found_after_a_new_row_and_a_sort(tmp_path):
    chain = sheet_chain(
        tmp_path,
        [HEAD, SAW, DRILL],
        ("[{add: row, with: {A: Axe, B: 9}, place: any}]", [HEAD, SAW, DRILL, AXE]),
        ("[{order: 'S!2:4', by: [A]}]", [HEAD, AXE, DRILL, SAW]),
        ("[{set: S!B4, to: 6}]", [HEAD, AXE, DRILL, ["Saw", 6]]),
        ("[{set: S!C2, to: late}]", [HEAD, [*AXE, "late"], DRILL, ["Saw", 6]]),
    )
    assert chain.stops == ["", "a", "ab", "abc", "abcd"] and not chain.undone
    assert chain.paid(workbook([HEAD, ["Saw", 6], DRILL])) == "c"
    assert chain.paid(workbook([HEAD, SAW, [*AXE, "late"], DRILL])) == "ad"
    assert chain.paid(workbook([HEAD, SAW, DRILL, ["Axe", 6]])) == ""
    assert chain.paid(workbook([HEAD, [*SAW, "late"], DRILL, AXE])) == "damage"


def test_a_row_that_one_link_fills_in_may_be_sorted_by_the_next(tmp_path):
    chain = sheet_chain(
        tmp_path,
        [HEAD, SAW, DRILL],
        ("[{set: 'S!A4:B4', to: {value: [Axe, 9]}}]", [HEAD, SAW, DRILL, AXE]),
        ("[{order: 'S!2:4', by: [A]}]", [HEAD, AXE, DRILL, SAW]),
        ("[{set: S!A5, to: Checked}]", [HEAD, AXE, DRILL, SAW, ["Checked"]]),
    )
    assert chain.stops == ["", "a", "ab", "abc"] and not chain.undone
    assert chain.paid(workbook([HEAD, SAW, DRILL, [], [], AXE])) in ("", "damage")
    assert chain.paid(workbook([HEAD, ["Axe", 8], DRILL, SAW, ["Checked"]])) == "bc"
    assert chain.paid(workbook([HEAD, DRILL, SAW])) == "b"


def test_a_line_that_one_link_rewrites_may_be_sorted_by_the_next(tmp_path):
    chain = text_chain(
        tmp_path,
        "eggs, bread, milk, rice",
        ("[{set: line 2, to: yoghurt}]", "eggs, yoghurt, milk, rice"),
        ("[{order: line, by: [text]}]", "eggs, milk, rice, yoghurt"),
    )
    assert chain.stops == ["", "a", "ab"]
    assert chain.paid(lines("bread, eggs, milk, rice")) == "b"


@pytest.mark.parametrize("shown", [[HEAD, SAW, DRILL, AXE], [HEAD, SAW, AXE, DRILL]])
@pytest.mark.parametrize("gap", [[], [[]]])
def test_cells_below_a_new_row_are_paid_wherever_that_was_put(tmp_path, shown, gap):
    below = [*gap, ["Checked"]]
    chain = sheet_chain(
        tmp_path,
        [HEAD, SAW, DRILL],
        ("[{add: row, with: {A: Axe, B: 9}, place: any}]", shown),
        (f"[{{set: S!A{5 + len(gap)}, to: Checked}}]", shown + below),
    )
    assert chain.stops == ["", "a", "ab"]
    for rows in ([HEAD, AXE, SAW, DRILL], [HEAD, SAW, DRILL, AXE]):
        assert chain.paid(workbook(rows + below)) == "ab"


def test_a_new_columns_cells_follow_later_links(tmp_path):
    head, saw, drill = ["Tool", "Who", "Days"], ["Saw", "Bo", 5], ["Drill", "Al", 3]
    column = """[{add: column, with: {header: Who}, place: {after: "S!A:A"}}, {set: "new S!B2:B3", to: [Bo, Al]}]"""
    chain = sheet_chain(
        tmp_path,
        [HEAD, SAW, DRILL],
        (column, [head, saw, drill]),
        ("[{order: 'S!2:3', by: [Tool]}]", [head, drill, saw]),
        ("[{set: S!C2, to: 4}]", [head, ["Drill", "Al", 4], saw]),
        ("[{set: S!B3, to: Cy}]", [head, ["Drill", "Al", 4], ["Saw", "Cy", 5]]),
        (
            "[{add: row, with: {A: Axe, B: Di, C: 9}, place: any}]",
            [head, ["Drill", "Al", 4], ["Saw", "Cy", 5], ["Axe", "Di", 9]],
        ),
    )
    assert chain.stops == ["", "aa", "aab", "aabc", "aabcd", "aabcde"] and chain.undone == [("a", "d")]
    assert chain.paid(workbook([HEAD, SAW, ["Drill", 4]])) == "c"
    assert chain.paid(workbook([head, ["Drill", "Bo", 3], ["Saw", "Al", 5]])) == "ab"


def notes(*records):
    known = [{"title": "Rent", "colour": "red", "done": False}, {"title": "Gas", "colour": "blue", "done": False}]
    return json.dumps({"notes": [*known, *records]})


def test_a_free_field_of_a_new_record_may_differ_when_a_later_link_edits_it(tmp_path):
    new = {"title": "Water", "colour": "red", "done": False}
    chain = Chain(
        tmp_path,
        "D/notes.json",
        notes(),
        ("[{add: note, with: {title: Water}, other_fields: any}]", notes(new)),
        ("[{set: note 3, to: {done: true}}]", notes(new | {"done": True})),
    )
    assert chain.stops == ["", "a", "ab"] and not chain.undone
    assert chain.paid(notes(new | {"colour": "green", "done": True})) == "ab"


def test_what_one_link_allows_is_no_damage_for_the_next(tmp_path):
    first = '{goals: [{add: line, with: {text: milk}, place: any}], may_change: [line "saved 1"]}'
    chain = text_chain(
        tmp_path,
        "saved 1, bread",
        (first, "saved 2, bread, milk"),
        (add("rice"), "saved 2, bread, milk, rice"),
    )
    assert chain.paid(lines("saved 7, bread, milk, rice")) == "ab"


def test_goals_in_python_see_their_own_links_seed(tmp_path):
    source = "def check(seed, done, attempt):\n return seed['D/list.txt'].text.upper() == attempt['D/upper.txt'].text"
    goal = {"python": source, "answers_for": ["D/upper.txt"]}
    chain = Chain(
        tmp_path,
        "D/list.txt",
        {"D/list.txt": "tea\n", "D/upper.txt": ""},
        (add("milk"), {"D/list.txt": "tea\nmilk\n", "D/upper.txt": ""}),
        (json.dumps([goal]), {"D/list.txt": "tea\nmilk\n", "D/upper.txt": "TEA\nMILK\n"}),
    )
    assert chain.stops == ["", "a", "ab"]


def test_what_cannot_be_graded_is_refused(tmp_path):
    with pytest.raises(Mistake, match=r"the link b undoes the goal a\.do-it in a way that cannot be graded"):
        text_chain(
            tmp_path / "1",
            "tea",
            ("[{set: D/list.txt, to: {lines: [tea, milk]}}]", "tea, milk"),
            (add("rice"), "tea, milk, rice"),
        )
    first = "{goals: [{set: line 1, to: coffee}], may_change: [D/list.txt line]}"
    with pytest.raises(Mistake, match=r'in the link b, in goal 1, it names .*"milk".* with no goal that adds it'):
        text_chain(tmp_path / "2", "tea", (first, "coffee, milk"), ('[{set: line "milk", to: rice}]', "coffee, rice"))


def test_a_sheet_that_is_renamed_or_added_can_be_named_by_a_later_link(tmp_path):
    def book(name, days, *summary):
        def edit(sheet):
            sheet.title = name
            for row in summary:
                sheet.parent.create_sheet("Summary").append(row)

        return workbook([HEAD, ["Saw", days]], edit)

    chain = Chain(
        tmp_path,
        "D/loans.xlsx",
        book("S", 5),
        ("[{set: 'sheet \"S\"', to: {name: Loans}}]", book("Loans", 5)),
        ("[{set: Loans!B2, to: 6}]", book("Loans", 6)),
        ("[{add: sheet, with: {name: Summary, A1: Out}, place: any}]", book("Loans", 6, ["Out"])),
        ("[{set: Summary!B1, to: 1}]", book("Loans", 6, ["Out", 1])),
    )
    assert chain.stops == ["", "a", "ab", "abc", "abcd"] and not chain.undone
    assert chain.paid(book("S", 6, ["Out", 1])) == "bcd"
    assert chain.paid(book("Loans", 6, ["Out", 2])) == "abc"


def test_cells_that_may_stand_elsewhere_still_may(tmp_path):
    loose = "{goals: [{set: 'S!D1:E1', to: {value: [Out, 2]}}], may_change: [{move: 'S!D1:E1', place: any}]}"
    links = [
        ("[{set: S!B2, to: 6}]", [HEAD, ["Saw", 6], DRILL]),
        (loose, [[*HEAD, None, "Out", 2], ["Saw", 6], DRILL]),
    ]
    chain = sheet_chain(tmp_path / "1", [HEAD, SAW, DRILL], *links)
    assert chain.paid(workbook([HEAD, SAW, DRILL, [], ["Out", 2]])) == "b"
    later = ("[{set: S!E1, to: 3}]", [[*HEAD, None, "Out", 3], ["Saw", 6], DRILL])
    with pytest.raises(Mistake, match="which an earlier link lets stand elsewhere"):
        sheet_chain(tmp_path / "2", [HEAD, SAW, DRILL], *links, later)


def book_of(accounts, *payments):
    listed = "".join(f'<account id="{own}" name="{name}" kind="expense"/>' for own, name in accounts.items())
    paid = "".join(f'<payment payee="{payee}" account="{own}" amount="{cost}"/>' for payee, own, cost in payments)
    return f'<?xml version="1.0"?><book>{listed}{paid}</book>'


def test_a_later_link_refers_to_a_new_record_whatever_id_it_got(tmp_path):
    one, two, new, other = (f"{letter * 8}-0000-4000-8000-{letter * 12}" for letter in "abcd")
    old, before = {one: "Rent", two: "Food"}, [("Landlord", one, 900), ("Grocer", two, 40), ("Baker", two, 4)]
    chain = Chain(
        tmp_path,
        "D/book.xml",
        book_of(old, *before),
        ("[{add: account, with: {name: Pets}}]", book_of(old | {new: "Pets"}, *before)),
        (
            "[{add: payment, with: {payee: Vet, account: Pets, amount: 60}}]",
            book_of(old | {new: "Pets"}, *before, ("Vet", new, 60)),
        ),
        (
            "[{set: 'account[name=Rent]', to: {name: Housing}}]",
            book_of(old | {one: "Housing", new: "Pets"}, *before, ("Vet", new, 60)),
        ),
        (
            "[{set: 'payment[account=Housing]', to: {amount: 950}}]",
            book_of(old | {one: "Housing", new: "Pets"}, ("Landlord", one, 950), *before[1:], ("Vet", new, 60)),
        ),
    )
    assert chain.stops == ["", "a", "ab", "abc", "abcd"] and not chain.undone
    assert chain.paid(book_of({other: "Pets"} | old, ("Vet", other, 60), *before)) == "ab"
    assert chain.paid(book_of(old | {other: "Pets"}, *before, ("Vet", two, 60))) == "a"
    assert chain.paid(book_of(old, ("Landlord", one, 950), *before[1:])) == "d"


def text_of(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph().add_run(text.strip("*")).bold = text.startswith("*") or None
    return saved(document)


def test_a_later_link_formats_a_new_paragraph_and_a_copy_is_made_of_both(tmp_path):
    first, last = "The hall is booked.", "Bring a chair."
    memo, done = "D/memo.docx", text_of(first, last, "*Doors open at six.")
    chain = Chain(
        tmp_path,
        memo,
        text_of(first, last),
        (
            "[{add: paragraph, with: {text: Doors open at six.}, place: any}]",
            text_of(first, last, "Doors open at six."),
        ),
        ("[{set: paragraph 3, to: {bold: true}}]", done),
        (f"[{{add: file, with: {{path: D/copy.docx}}, from: {memo}}}]", {memo: done, "D/copy.docx": done}),
    )
    assert chain.stops == ["", "a", "ab", "abc"] and not chain.undone
    moved = text_of("*Doors open at six.", first, last)
    assert chain.paid(moved) == "ab"
    assert chain.paid(text_of("Doors open at six.", first, f"*{last}")) == "damage"
    assert chain.paid({memo: moved, "D/copy.docx": moved}) == "abc"
    assert chain.paid({memo: moved, "D/copy.docx": text_of(first, last)}) == "ab"


def test_two_links_set_keys_of_an_apps_own_file(tmp_path):
    own = ".config/app/settings.ini"
    chain = Chain(
        tmp_path,
        own,
        {},
        ("[{set: view, to: {wrap: 'yes'}}]", "[view]\nwrap=yes\n"),
        ("[{set: view, to: {tabs: 4}}]", "[view]\nwrap=yes\ntabs=4\n"),
    )
    assert chain.stops == ["", "a", "ab"]
    assert chain.paid("[view]\ntabs=4\n") == "b"
    assert chain.paid("[view]\nwrap=yes\ntabs=4\nfont=big\n") == "damage"
