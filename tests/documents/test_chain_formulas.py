"""Formulas that one link of a chain writes are still tried rightly once later links have changed their sheet."""

from made_up_chains import sheet_chain
from made_up_tasks import workbook

HEAD, SAW, DRILL, RAKE, AXE = ["Tool", "Days"], ["Saw", 5], ["Drill", 3], ["Rake", 7], ["Axe", 9]


def fees(rows, formula="=B{}*2"):
    return [[*HEAD, "Fee"], *([*row, formula.format(at)] for at, row in enumerate(rows, 2))]


def test_a_new_columns_formulas_follow_a_sort_and_a_removal(tmp_path):
    column = """
    - {add: column, with: {header: Fee}, place: last}
    - {set: "new S!C2:C4", to: {value: done}, follows: ["S!B2:B4"]}
    """
    chain = sheet_chain(
        tmp_path,
        [HEAD, SAW, DRILL, RAKE],
        (column, fees([SAW, DRILL, RAKE])),
        ("[{order: 'S!2:4', by: [A]}]", fees([DRILL, RAKE, SAW])),
        ("[{remove: 'S!3:3'}]", fees([DRILL, SAW])),
    )
    assert chain.stops == ["", "aa", "aab", "aabc"]
    assert chain.paid(workbook(fees([DRILL, SAW], "=2*B{}"))) == "aabc"
    assert chain.paid(workbook(fees([DRILL, SAW], "=3*B{}"))) == "abc"
    assert chain.paid(workbook(fees([SAW, DRILL], "=2*B{}"))) == "aac"


def test_a_total_is_paid_whichever_of_the_later_rows_are_added(tmp_path):
    def with_total(*rows, formula="=SUM(B2:B{})"):
        return [HEAD, *rows, ["Total", formula.format(len(rows) + 1)]]

    chain = sheet_chain(
        tmp_path,
        with_total(SAW, DRILL, formula=""),
        ("[{set: S!B4, to: {value: done}, follows: ['S!B2:B3']}]", with_total(SAW, DRILL)),
        ("[{add: row, with: {A: Rake, B: 7}, place: any}]", with_total(SAW, RAKE, DRILL)),
        ("[{add: row, with: {A: Axe, B: 9}, place: any}]", with_total(SAW, AXE, RAKE, DRILL)),
    )
    assert chain.stops == ["", "a", "ab", "abc"] and not chain.undone
    assert chain.paid(workbook(with_total(SAW, AXE, DRILL))) == "ac"
    assert chain.paid(workbook(with_total(RAKE, SAW, DRILL, AXE, formula="=SUM(B$2:B{})"))) == "abc"
    assert chain.paid(workbook(with_total(SAW, AXE, RAKE, DRILL, formula="=B2+B5"))) == "bc"
