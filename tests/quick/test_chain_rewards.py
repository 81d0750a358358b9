"""What a chain pays. Its states are made up, and graded in this process by the code that rea's worker runs."""

import itertools
import json

import pytest
import yaml

from made_up_tasks import SIDE, workbook
from rea_drafting.chain import ChainBasis
from rea_drafting.evidence import Takes
from rea_drafting.summary import pack
from rea_goals.basis import Basis
from rea_goals.goal import Mistake
from rea_goals.grading import verdicts
from rea_goals.state import State
from rea_views.base import DEFAULT_LIMITS
from rea_views.home import Home, reader_for
from rea_views.lens import Lens
from support import write_files

OTHER = {"D/other.txt": "keep\n"}


class Chain:
    """Each link is its goals and its end state. A state is a map of paths, or the contents of `file` alone."""

    def __init__(self, folder, file, seed, *links):
        self.folders, self.file = (folder / str(number) for number in itertools.count()), file
        states = [self.state(files) for files in (seed, *(end for _, end in links))]
        written = []
        for name, (text, _) in zip("abcdef", links, strict=False):
            link = {"name": name, "prompt": "Do it.", "file": file, "may_change": [], "defaults": {}, "context": []}
            given = yaml.safe_load(text)
            link |= given if isinstance(given, dict) else {"goals": given}
            written.append(link | {"goals": [{"says": "Do it"} | goal for goal in link["goals"]]})
        goals = [goal for link in written for goal in link["goals"]]
        self.task = {"prompt": "Do it.", "of": "abcdef", "links": written, "goals": goals}
        self.task |= {"may_change": [], "examples": []}
        own = [Takes(start, end, [], SIDE) for start, end in itertools.pairwise(states)]
        takes = Takes(states[0], states[-1], [], SIDE, links=own)
        self.basis = ChainBasis(self.task, takes)
        self.summary = self.basis.summary(lambda _: lambda _: (True, ""))
        self.undone = [(it["goal"].partition(".")[0], it["by"]) for it in self.summary["undone"]]
        self.packed = Basis(pack(self.task, ChainBasis(self.task, takes), [])["basis"])
        self.stops = [self.paid(files) for files in (seed, *(end for _, end in links))]

    def state(self, files):
        folder = write_files(next(self.folders), OTHER | (files if isinstance(files, dict) else {self.file: files}))
        lens = Lens(3)
        return State(Home.of_folder(folder, DEFAULT_LIMITS, reader_for(lens).pillow, lens))

    def paid(self, files):
        """The link of each goal that is paid for, or "damage". A verifier, with only what is packed, must agree."""
        found = verdicts(self.task, self.basis, self.state(files), lambda _: (True, ""))
        shipped = verdicts(self.task | {"links": None}, self.packed, self.state(files), lambda _: (True, ""))
        assert [it[0] for it in shipped] == [it[0] for it in found] and "cannot be graded" not in str(found), found
        goals = list(zip(self.summary["goals"], found, strict=False))
        if not found[-1][0] or not all(passed for goal, (passed, _) in goals if not goal["earns"]):
            return "damage"
        return "".join(goal["id"][0] for goal, (passed, _) in goals if passed and goal["earns"])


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


def sheet_chain(folder, seed, *links):
    return Chain(folder, "D/loans.xlsx", workbook(seed), *((goals, workbook(end)) for goals, end in links))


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
