"""What `done` means for an instance whose table has other rows than the recording's.

The workbooks are written here, and stand in for what Calc saves.
"""

import pytest

from made_up_tasks import SIDE, Task, workbook
from rea_drafting.borrowing import borrowed
from rea_drafting.evidence import LiveBasis, Takes
from rea_drafting.starting import at_start
from rea_goals.grading import verdicts
from test_rewards import workbook as workbook_with_results

RECORDED = 4


def orders(count, amount=None, total=None):
    """A list of orders. `amount` and `total` give the formulas that are filled in, from the number of a row."""
    cells = {"A1": "Crates", "B1": "Amount"}
    for row in range(2, count + 2):
        cells[f"A{row}"] = row * 10
        cells |= {f"B{row}": (amount(row), row * 20)} if amount else {}
    cells |= {f"B{count + 2}": (total(count + 1), 999)} if total else {}
    return workbook_with_results(cells)


def goals(count):
    wanted = (
        f"{{set: 'Orders!B2:B{count + 1}', to: {{value: done}}}}, {{set: Orders!B{count + 2}, to: {{value: done}}}}"
    )
    return f"{{file: a.xlsx, goals: [{wanted}]}}"


def doubled(row):
    return f"A{row}*2"


def summed(last):
    return f"SUM(B2:B{last})"


def instance(folder, count, amount, total):
    template = Task(folder / "recorded", goals(RECORDED), orders(RECORDED), orders(RECORDED, doubled, summed))
    own = Task(folder / "own", goals(count), orders(count), orders(count, amount, total))
    return own, LiveBasis(own.task, own.basis.takes, template.basis)


@pytest.mark.parametrize("count", [2, RECORDED, 7])
def test_formulas_follow_the_rows_and_every_row_is_graded(tmp_path, count):
    own, basis = instance(tmp_path, count, doubled, summed)
    assert borrowed(basis, {}, {"orders": count - RECORDED})["faults"] == []

    def passed(state):
        return [it for it, _ in verdicts(own.task, basis, own.state(state), lambda _: (True, ""))]

    assert passed(orders(count, doubled, summed)) == [True, True, True]
    last_is_wrong = {f"A{row}": row * 10 for row in range(2, count + 2)} | {"A1": "Crates", "B1": "Amount"}
    last_is_wrong |= {f"B{row}": row * 20 + (row == count + 1) for row in range(2, count + 2)}
    assert passed(workbook_with_results(last_is_wrong)) == [False, False, True]


@pytest.mark.parametrize(
    ("amount", "total", "problem"),
    [
        (doubled, lambda _: summed(RECORDED + 1), "leaves out rows"),
        (doubled, lambda last: summed(last - 1), "comes from"),
        (lambda row: f"A{row}*{3 if row == 7 else 2}", summed, "B7"),
    ],
)
def test_a_replay_whose_formulas_are_not_the_recordings_is_no_reference(tmp_path, amount, total, problem):
    _, basis = instance(tmp_path, 7, amount, total)
    (fault,) = borrowed(basis, {}, {"orders": 7 - RECORDED})["faults"]
    assert problem in fault["problem"]


def test_goals_are_looked_up_in_a_seed_that_has_no_replay_yet(tmp_path):
    rows = [["Item", "Count"], ["Oak", 3], ["Oak", 4], ["Elm", 8]]
    task = Task(
        tmp_path, "{file: a.xlsx, goals: [{set: S!B4, to: 9}]}", workbook(rows), workbook([*rows[:3], ["Elm", 9]])
    )
    seed = task.basis.takes.seed
    wanted = [("Elm", 9), ("Elm", 8), ("Oak", 9), ("Elm", "done")]
    written = [{"says": "Do it", "set": f"S!row[Item={item}]", "to": {"Count": count}} for item, count in wanted]
    found = at_start(task.task | {"goals": written}, Takes(seed, seed, [], SIDE))
    assert found == ["open", "held", "unbound", "unknown"]
