"""`rea diff` says what each office task of the corpus asked for, and tells its near misses from it."""

import pytest

from support import rea_json

ASKED = {
    "calc-chart-bakery": ['added chart "Bread and Pastry Trend": type "line"', '"Sales!A2:A37"', 'title "Units sold"'],
    "calc-conditional-fridges": ['added conditional format: range "D2:D91", condition ">7.5"', "fill #ffcccc"],
    "calc-formula-margin": ['E1: nothing → "Margin"', "E2:E81: nothing → =(D2-C2)/D2", '→ "0.0%"'],
    "calc-pivot-tickets": [
        'added sheet "Revenue by show"',
        'rows ("Show"), columns ("Channel"), values (field "Revenue"',
    ],
    "calc-sheets-allotment": ['"Sheet1" → "Plots"', 'moved sheet "Overview" to place 1', 'a copy of sheet "Plots"'],
    "calc-sort-orders": [
        'sorted, each kept whole, by column D ("Region") ascending, then column E ("Amount") descending'
    ],
    "impress-notes-orchard": ['slide 3 "The trees": notes: "" → "Mention that', 'day": transition: effect "fade"'],
    "impress-slides-ferry": [
        'removed slide 5 "Old timetable"',
        'a copy of slide 3 "Traffic"',
        '"Questions" to place 8',
    ],
    "impress-style-library": ["background: #ffffff → #fff2cc", "title: size: 44 pt → 36 pt", "#000000 → #1f6f43"],
    "writer-header-minutes": ['added header: "Thornwick Hall - Report 2026"', 'footer: "{page}"', 'align "center"'],
    "writer-replace-lease": ['"tenant" → "occupier"', "line spacing: 1.15 → 1.5"],
    "writer-table-regatta": ['added table: 4 rows of 3 columns after "The fees', "Class | Start | Fee", '"Fee" bold'],
    "pdfarranger-pages": ['removed page 4 "DRAFT"', '"Site plan": rotation: 0 → 90', '"Appendix" to place 5 of 5'],
}


def changes(old, new):
    return [it["what"] for it in rea_json("diff", old, new)["changes"] if it["file"].startswith("Documents/")]


@pytest.mark.parametrize("task", ASKED)
def test_the_diff_says_what_was_asked_and_sees_every_near_miss(corpus, task):
    said = "\n".join(changes(corpus / task / "seed", corpus / task / "done"))
    assert [words for words in ASKED[task] if words not in said] == [], said
    misses = sorted((corpus / task).glob("fail-*"))
    assert misses and [miss.name for miss in misses if not changes(corpus / task / "done", miss)] == []
