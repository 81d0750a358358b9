"""Which attempts count as having done the same, and what a reviewer is shown of their files."""

import hashlib
import io
import json
from typing import Any

import docx
import openpyxl

from rea_views.base import DEFAULT_LIMITS
from rea_worker.blanking import Blanks
from rea_worker.goals import do_goals

#: A stand-in for the lists of side files, which are in rea's Rust.
SIDE = {"names": [["logs", ["*.log"]]], "folders": [["caches", ["*cache"]]]}


def ask(what: str, seed: dict[str, bytes], end: dict[str, bytes], values: dict[str, Any] | None = None) -> Any:
    contents: dict[str, bytes] = {}

    def listing(files: dict[str, bytes]) -> dict[str, Any]:
        digests = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
        contents.update({digests[path]: data for path, data in files.items()})
        return {path: {"kind": "file", "size": len(files[path]), "sha256": it} for path, it in digests.items()}

    states = [listing(seed), listing(end)]
    job = {"do": what, "takes": {"key": json.dumps(states), "states": states, "defaults": {}}, "side": SIDE}
    job |= {"readers": [], "limits": DEFAULT_LIMITS, "prompt": "", "files": [], "values": values or {}, "reply": {}}
    return do_goals(job, contents.__getitem__)["ok"]


def likeness(seed: dict[str, bytes], end: dict[str, bytes], values: dict[str, Any] | None = None) -> list[str]:
    return sorted(change["digest"] for change in ask("describe", seed, end, values))


def workbook(**sheets: list[list[Any]]) -> dict[str, bytes]:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return {"book.xlsx": data.getvalue()}


def test_params_are_put_back_only_where_they_stand_alone() -> None:
    blanks = Blanks({"who": {"name": "Ann"}, "day": "2026-11-03", "amount": 63.48, "count": 2})
    put_back = blanks.in_text("Ann, Anna 2026-11-03T10 -6348/100 63.480 163.48 C2 2.5 2.")
    assert put_back == "{{ who.name }}, Anna {{ day }}T10 {{ -amount }} {{ amount }} 163.48 C2 2.5 {{ count }}."
    assert blanks.in_address('slide 2 "Ann"') == 'slide 2 "{{ who.name }}"'


def test_a_slip_that_the_diffs_words_leave_out_makes_another_group() -> None:
    def fees(last: int) -> dict[str, bytes]:
        return workbook(Loans=[[f"loan {row}", last if row == 29 else row] for row in range(30)])

    seed = workbook(Loans=[[f"loan {row}"] for row in range(30)])
    right, wrong = (ask("describe", seed, fees(last)) for last in (29, 92))
    assert right[0]["lines"] == wrong[0]["lines"] and right[0]["digest"] != wrong[0]["digest"]
    assert "B30 92" in "\n".join(ask("excerpts", seed, fees(92))["attempt"]["book.xlsx"])


def test_ids_clock_times_and_an_apps_own_state_do_not_count_but_a_chosen_day_does() -> None:
    def noted(text: str, due: str, id_: str, second: int) -> dict[str, bytes]:
        note = {"id": id_ * 16, "text": text, "due": due, "created": f"2026-01-05T10:11:{second:02}Z"}
        notes = json.dumps({"notes": [{"id": "a1" * 16, "text": "old"}, note]})
        return {"notes.json": notes.encode(), ".app/rc.ini": f"[a]\nb={second}".encode()}

    seed = {"notes.json": json.dumps({"notes": [{"id": "a1" * 16, "text": "old"}]}).encode(), ".app/rc.ini": b"[a]"}
    first = likeness(seed, noted("tea", "2026-03-01", "b2", 7), {"item": "tea"})
    assert first == likeness(seed, noted("rice", "2026-03-01", "c3", 0), {"item": "rice"})
    assert first != likeness(seed, noted("tea", "2026-03-02", "b2", 7), {"item": "tea"})
    assert first != likeness(seed, noted("rice", "2026-03-01", "b2", 7), {"item": "tea"})


def test_a_phone_number_is_no_clock_time() -> None:
    def contacts(*phones: int) -> dict[str, bytes]:
        return {"list.json": json.dumps([{"name": f"n{at}", "phone": it} for at, it in enumerate(phones)]).encode()}

    seed = contacts(2025550111)
    assert likeness(seed, contacts(2025550111, 2125550142)) != likeness(seed, contacts(2025550111, 2125550642))
    assert likeness(seed, contacts(2125550142)) != likeness(seed, contacts(2125550642))


def test_the_number_format_of_a_cell_that_was_empty_counts() -> None:
    def shown_as(number_format: str) -> dict[str, bytes]:
        book = openpyxl.load_workbook(io.BytesIO(workbook(Prices=[["Margin", 0.5]])["book.xlsx"]))
        book["Prices"]["B1"].number_format = number_format
        book.save(data := io.BytesIO())
        return {"book.xlsx": data.getvalue()}

    seed = workbook(Prices=[["Margin"]])
    assert likeness(seed, shown_as("0.0%")) != likeness(seed, shown_as("0.00%"))


def test_of_a_large_seed_a_reviewer_sees_the_rows_that_a_new_formula_reads() -> None:
    rates = [[f"a tool that is called number {row}", row] for row in range(1, 1501)]
    seed = workbook(Rates=rates, Bill=[["Total"]])
    shown = ask("excerpts", seed, workbook(Rates=rates, Bill=[["Total", "=SUM(Rates!B1200:B1202)"]]))
    text = "\n".join(shown["seed"]["book.xlsx"])
    assert "B1201 1201" in text and 'A1 "Total"' in text and "B1100" not in text and "…" in text
    assert "=SUM(Rates!B1200:B1202)" in shown["diff"][0]


def test_the_same_look_on_other_words_is_another_change() -> None:
    def text(bold: str, rest: str) -> dict[str, bytes]:
        document = docx.Document()
        paragraph = document.add_paragraph()
        paragraph.add_run(bold).bold = True
        paragraph.add_run(rest)
        document.save(data := io.BytesIO())
        return {"memo.docx": data.getvalue()}

    ends = [text("Garden", " club memo"), text("Garden club", " memo"), text("Garden club memo", "")]
    assert len({str(likeness(text("", "Garden club memo"), end)) for end in ends}) == 3


def test_a_switch_counts_though_its_name_suggests_view_state() -> None:
    def settings(switch: str, zoom: int) -> dict[str, bytes]:
        return {"app.ini": f"[text]\nselectionHighlighting={switch}\nzoom={zoom}\n".encode()}

    assert likeness(settings("false", 2), settings("true", 2))
    assert not likeness(settings("false", 2), settings("false", 3))
