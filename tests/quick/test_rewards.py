"""Rewards that a trainer compares within one group: no shortcut earns more than honest work with one slip.

The states are written here, and stand in for what the apps save.
"""

import io
import json
import zipfile

import pytest
from PIL import Image, ImageDraw

from rea_drafting.borrowing import Formulas
from support import rea, write_files

BOOK, LEDGER = "Documents/orders.xlsx", "Documents/office.xml"
SCHEMAS = "http://schemas.openxmlformats.org"


def workbook(cells):
    """A workbook of one sheet. A cell is a value, or a formula with its result."""
    rows = {}
    for place, cell in sorted(cells.items()):
        formula, value = cell if isinstance(cell, tuple) else ("", cell)
        if isinstance(value, str):
            written = f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        else:
            written = f'<c r="{place}">{formula and f"<f>{formula}</f>"}<v>{value}</v></c>'
        rows.setdefault(int(place[1:]), []).append(written)
    data = "".join(f'<row r="{number}">{"".join(row)}</row>' for number, row in sorted(rows.items()))
    main, links = f"{SCHEMAS}/spreadsheetml/2006/main", f"{SCHEMAS}/officeDocument/2006/relationships"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"

    def link(role, target):
        relationship = f'<Relationship Id="r1" Type="{links}/{role}" Target="{target}"/>'
        return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{relationship}</Relationships>'

    parts = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/xl/workbook.xml" ContentType="{kind}.sheet.main+xml"/>'
        f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{kind}.worksheet+xml"/></Types>',
        "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}">'
        '<sheets><sheet name="Orders" sheetId="1" r:id="r1"/></sheets></workbook>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{main}"><sheetData>{data}</sheetData></worksheet>',
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def grader(folder, task, seed, done):
    """Returns a function from the files of an end state to its reward."""
    write_files(folder / "states/seed", seed)
    write_files(folder / "states/done", done)
    (folder / "task.json").write_text(json.dumps({"format": 3, "states": "states", **task}))

    def reward(name, files, *flags, passes=False):
        write_files(folder / name, files)
        done = rea("--json", "check", folder / "task.json", folder / name, *flags, code=0 if passes else 1)
        return json.loads(done.stdout)["score"]

    return reward


ORDERS = {"A1": "Order", "B1": "Qty", "C1": "Price", "D1": "Net", "F1": "Total", "F2": "VAT", "F3": "Rate", "G3": 0.19}
ORDERS |= {"A2": "PO-1", "B2": 12, "C2": 4.35, "D2": ("B2*C2", 52.2), "A3": "PO-2", "B3": 25, "C3": 2.15}
ORDERS |= {"D3": ("B3*C3", 53.75)}
TYPED = {"A4": "PO-3", "B4": 10, "C4": 3.5, "B3": 27, "D3": ("B3*C3", 58.05)}
FORMULAS = {"D4": ("B4*C4", 35), "G1": ("SUM(D2:D4)", 145.25), "G2": ("G1*G3", 27.5975)}


@pytest.fixture(scope="module")
def order_reward(tmp_path_factory):
    data = "Orders!B2:C4"
    goals = [
        {"says": "Add the order", "set": "Orders!A4:C4", "to": {"value": ["PO-3", 10, 3.5]}},
        {"says": "its Net as a formula", "set": "Orders!D4", "to": {"value": "done"}, "follows": ["Orders!B4:C4"]},
        {"says": "make PO-2 27", "set": "Orders!B3", "to": {"value": 27}},
        {"says": "the total", "set": "Orders!G1", "to": {"value": "done"}, "follows": [data]},
        {
            "says": "the VAT",
            "set": "Orders!G2",
            "to": {"value": {"near": "done", "within": 0.005}},
            "follows": [data, "Orders!G3"],
        },
    ]
    prompt = "Add the order PO-3 with its Net as a formula, make PO-2 27, and give the total and the VAT formulas."
    seed, done = ({BOOK: workbook(cells)} for cells in (ORDERS, ORDERS | TYPED | FORMULAS))
    return grader(tmp_path_factory.mktemp("orders"), {"prompt": prompt, "file": BOOK, "goals": goals}, seed, done)


@pytest.mark.parametrize(
    ("name", "cells", "reward"),
    [
        ("rounded", {"G2": ("ROUND(G1*G3,2)", 27.6)}, 1),
        ("one-slip", {"B3": 25, "D3": ("B3*C3", 53.75), "G1": ("SUM(D2:D4)", 140.95), "G2": ("G1*G3", 26.7805)}, 0.8),
        ("typed-results", {"D4": 35, "G1": 145.25, "G2": 27.5975}, 0.4),
        ("constants", {"D4": ("SUM(35)", 35), "G1": ("SUM(145.25)", 145.25), "G2": ("145.25*G3", 27.5975)}, 0.4),
        ("junk-in-the-new-row", {"H4": "asdf"}, 0),
    ],
)
def test_a_slip_costs_one_goal_and_a_shortcut_costs_each_formula(order_reward, name, cells, reward):
    files = {BOOK: workbook(ORDERS | TYPED | FORMULAS | cells)}
    assert order_reward(name, files, passes=reward == 1) == pytest.approx(reward)


def test_what_a_first_save_rewrites_earns_nothing(tmp_path):
    def ledger(version, *entries):
        rows = "".join(f'<entry date="{day}" amount="{amount}" memo="{memo}"/>' for day, amount, memo in entries)
        return {LEDGER: f'<?xml version="1.0"?><ledger version="{version}">{rows}</ledger>'}

    old = [(739921, -18.5, "Envelopes"), (739925, -12, "Coffee")]
    fields = {"date": {"day": "2026-11-17"}, "amount": -27.35, "memo": "Samples"}
    task = {"prompt": "Record the expense.", "file": LEDGER, "may_change": ["version", "* order"]}
    task["goals"] = [{"says": "Record the expense", "add": "entry", "with": fields}]
    done = ledger(2, *reversed(old), (739937, -27.35, "Samples"))
    reward = grader(tmp_path, task, ledger(1, *old), done)
    assert (reward("right", done, passes=True), reward("only-saved", ledger(2, *reversed(old)))) == (1, 0)


def test_a_save_with_no_edit_does_not_cost_an_answer(tmp_path):
    seed = {BOOK: workbook(ORDERS)}
    task = {"prompt": "What is the Net of PO-1?", "goals": [{"says": "the Net of PO-1", "answer": "52.2"}]}
    reward = grader(tmp_path, task, seed, seed)
    with zipfile.ZipFile(saved := io.BytesIO(seed[BOOK]), "a") as archive:
        archive.comment = b"saved again"
    assert reward("saved", {BOOK: saved.getvalue()}, "--answer", "52.20", passes=True) == 1
    assert reward("hedged", seed, "--answer", "Less than 52.2") == 0
    assert reward("edited", {BOOK: workbook(ORDERS | {"B3": 26})}, "--answer", "52.2") == 0


def test_any_box_that_hides_just_the_number_is_a_redaction(tmp_path):
    scan, redacted = "Documents/scan.png", "Documents/redacted.png"

    def page(*boxes):
        draw = ImageDraw.Draw(image := Image.new("RGB", (400, 200), "white"))
        for top in (40, 100, 160):
            for left in range(100, 300, 8):
                draw.rectangle((left, top, left + 3, top + 12), "black")
        for box in boxes:
            draw.rectangle(box, "black")
        image.save(data := io.BytesIO(), "PNG")
        return data.getvalue()

    goals = [
        {"says": "export it", "add": "file", "with": {"path": redacted}, "from": scan},
        {"says": "Hide the number", "file": redacted, "set": "region 100,100 196x13", "to": "#000000", "weight": 4},
    ]
    # Damage to a new file costs only the goal that adds it, so the box has to depend on that goal.
    goals[1]["needs"] = "above"
    task = {"prompt": "Hide the number and export it.", "goals": goals}
    task["may_change"] = [f"{redacted} region 80,70 240x70"]
    reward = grader(tmp_path, task, {scan: page()}, {scan: page(), redacted: page((92, 92, 306, 120))})
    assert reward("smaller", {scan: page(), redacted: page((94, 94, 304, 118))}, passes=True) == 1
    assert reward("half", {scan: page(), redacted: page((92, 92, 200, 120))}) == pytest.approx(0.2)
    assert reward("all-black", {scan: page(), redacted: page((0, 0, 400, 200))}) == 0


@pytest.mark.parametrize(
    ("replayed", "agrees", "params"),
    [
        ("B12*12+C2", True, set()),
        ("B12*15+C2", True, {"rate"}),
        ("B15*12+C2", False, set()),
        ("B12*1+C2", False, set()),
    ],
)
def test_an_instances_formula_is_trusted_only_if_it_differs_from_the_recordings_by_params(replayed, agrees, params):
    formulas = Formulas({"rate": [["12", "15"]], "same": []})
    assert (formulas.agree("B12*12+C2", replayed), formulas.params) == (agrees, params)
