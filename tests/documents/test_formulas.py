"""Goals whose formulas and conditional formats LibreOffice tries on other inputs."""

import pytest
from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import PatternFill

from made_up_tasks import Task, workbook
from rea_goals.days import by_calendar
from rea_goals.goal import Mistake
from reviewed import RECALCULATED, sign, task_file

ITEMS = [("Oak", 3, 2.5), ("Elm", 8, 4), ("Ash", 5, 1.25)]
YELLOW = PatternFill("solid", start_color="FFFF00", end_color="FFFF00")


@pytest.mark.parametrize("name", RECALCULATED)
def test_reviewed_goals_judge_every_state_rightly(corpus, tmp_path, name):
    review = sign(task_file(name, corpus / name, tmp_path))
    assert (review["status"], review["open"], review["misjudged"]) == ("ready", [], [])


def test_any_right_formula_passes_and_a_constant_in_a_formula_fails(tmp_path):
    def total(formula):
        return workbook([[1000], [1090.4], [formula]])

    goals = "{file: a.xlsx, goals: [{set: S!A3, to: {formula: some}, follows: ['S!A1:A2']}]}"
    task = Task(tmp_path, goals, total(None), total("=SUM(A1:A2)"))
    assert task.flaws(total("=A2+A1")) == ""
    assert "S!A3 value once its inputs are changed" in task.flaws(total("=SUM(2090.4)"))


def test_formulas_are_tried_on_the_date_that_the_computer_is_set_to(tmp_path):
    def days_late(formula):
        return workbook([[40_000], [formula]])

    goals = "{file: a.xlsx, goals: [{set: S!A2, to: {formula: some}, follows: [S!A1]}]}"
    with by_calendar({"today": "2011-03-05"}):
        task = Task(tmp_path, goals, days_late(None), days_late("=TODAY()-A1"))
        assert task.flaws(days_late("=DATE(2011,3,5)-A1")) == ""
        assert task.flaws(days_late("=INT(NOW())-A1")) == ""


def test_formulas_in_an_inserted_column_are_tried(tmp_path):
    def with_totals(formula):
        rows = [[name, formula.replace("#", str(at)), *rest] for at, (name, *rest) in enumerate(ITEMS, 2)]
        return workbook([["Item", "Total", "Count", "Price"], *rows])

    goals = """
    file: a.xlsx
    goals:
      - {add: column, with: {header: Total}, place: {after: "S!A:A"}}
      - {set: "new S!B2:B4", to: {value: done}, follows: ["S!B2:C4"]}
    """
    task = Task(tmp_path, goals, workbook([["Item", "Count", "Price"], *ITEMS]), with_totals("=C#*D#"))
    assert task.flaws(with_totals("=PRODUCT(C#:D#)")) == ""
    assert "S!B2 value" in task.flaws(with_totals("=C#+D#"))


def test_a_conditional_format_is_judged_by_its_effect(tmp_path):
    def marked(rule):
        def edit(sheet):
            sheet.merge_cells("B2:C2")
            if rule:
                sheet.conditional_formatting.add("C3:C5", rule)

        return workbook([[], [None, "Stock"], *([None, *item[:2]] for item in ITEMS)], edit)

    goals = "{file: a.xlsx, goals: [{set: 'S!C3:C5', to: {shown_fill: done}, follows: ['S!C3:C5']}]}"
    task = Task(tmp_path, goals, marked(None), marked(CellIsRule("greaterThan", ["5"], fill=YELLOW)))
    assert task.flaws(marked(FormulaRule(["$C3>=6"], fill=YELLOW))) == ""
    assert 'S!C5 shown_fill: wanted nothing, as in the demonstration, found "#ffff00"' in task.flaws(
        marked(FormulaRule(["$C3>=5"], fill=YELLOW))
    )


def test_inputs_that_change_no_result_are_refused(tmp_path):
    goals = "{file: a.xlsx, goals: [{set: S!C1, to: {value: done}, follows: [S!B1]}]}"
    with pytest.raises(Mistake, match="changes none of the demonstration's results"):
        Task(tmp_path, goals, workbook([[1, 2]]), workbook([[1, 2, "=A1*2"]])).flaws(workbook([[1, 2, "=A1+A1"]]))


def test_formulas_that_stand_elsewhere_are_tried_there(tmp_path):
    def totals(gap, first="=SUM(B1:B3)"):
        return workbook([*ITEMS, *[[]] * gap, ["Total", first], ["Twice", f"=2*B{4 + gap}"]])

    goals = """
    file: a.xlsx
    goals:
      - {set: "S!A4:B4", to: done, follows: ["S!B1:B3"]}
      - {set: "S!A5:B5", to: done, follows: [S!B4]}
    may_change: [{move: "S!A4:B5", place: below}]
    """
    task = Task(tmp_path, goals, workbook(ITEMS), totals(0))
    assert task.flaws(totals(2)) == ""
    assert [passed for passed, _ in task.verdicts(totals(2, "=SUM(16)"))] == [False, True, True]
