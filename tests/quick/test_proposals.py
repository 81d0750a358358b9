"""Proposals are right unedited on simple tasks, and their questions can make them right on harder ones."""

import io
import json

import openpyxl
import pytest
import yaml

from proposals import answer, made_task, misjudged, propose, sheet_of
from rea_drafting.prompt import Prompt
from support import ROOT, rea

CORPUS = ROOT / "testdata/corpus"
SIMPLE = sorted(it.name.removesuffix(".tar.gz") for it in [*CORPUS.glob("*.tar.gz"), *CORPUS.glob("small/*.tar.gz")])
#: For tasks whose guesses are wrong, what a reader of the prompt ticks and unticks.
ANSWERS = {
    "folder-unstated": ([], ["any other folder fails"]),
    "impress-table-cycling": ([], ['"Coast run" goes last']),
    "librecad-plate": (["radius 4"], []),
    "list-layout-unstated": ([], ["punctuation and spacing"]),
    "own-words": ([], ["other words fail"]),
    "viking-hike": (["mpp", "line lat", "line lon"], []),
    "writer-table-cantine": (["bold on", "bold off"], []),
}


@pytest.mark.parametrize("name", SIMPLE)
def test_an_unedited_proposal_is_wholly_right_on_a_simple_task(corpus, tmp_path, name):
    assert misjudged(propose(corpus / name, tmp_path), corpus / name) == []


@pytest.mark.parametrize("name", ANSWERS)
def test_answers_alone_make_a_harder_task_wholly_right(corpus, tmp_path, name):
    task = propose(corpus / name, tmp_path)
    answer(task, *ANSWERS[name])
    assert misjudged(task, corpus / name) == []


def test_a_proposal_demands_what_the_prompt_names_and_no_bookkeeping(corpus, tmp_path):
    proposal = yaml.safe_load(propose(corpus / "gnucash-grocery", tmp_path).read_text())
    [goal] = proposal["goals"]
    assert goal["id"] == "add-greenleaf-market"
    assert set(goal["with"]) == {"date-posted/date", "description", "split"}


def test_a_prompt_that_counts_from_today_is_guessed_unfair(corpus, tmp_path):
    task = propose(corpus / "relative-date", tmp_path)
    assert "cannot be graded fairly" in rea("review", task, "--accept-all", code=1).stdout


def board(*cards, modified="2026-03-01T10:11:12Z"):
    return json.dumps({"modified": modified, "cards": list(cards)})


def card(title, **more):
    return {"title": title, "level": 1, "due": None, "tags": []} | more


OLD = [card("Paint the fence"), card("Call the vet", tags=["pets", "phone"])]
HAY = card("Order hay", level=3, due="2026-04-05T14:30:00Z")


@pytest.fixture
def farm(tmp_path):
    return made_task(
        tmp_path / "farm",
        'In Documents/farm.json, add an urgent card "Order hay", due on 5 April 2026 at 14:30.',
        "Documents/farm.json",
        seed=board(*OLD),
        done=board(*OLD, HAY, modified="2026-03-02T09:00:41Z"),
        pass_first=board(HAY, *OLD, modified="2026-03-03T08:07:06Z"),
        fail_level=board(*OLD, HAY | {"level": 1}),
        fail_time=board(*OLD, HAY | {"due": "2026-04-05T16:30:00Z"}),
        fail_damage=board(OLD[0], OLD[1] | {"tags": ["pets"]}, HAY),
    )


def test_a_detail_that_the_prompt_gives_in_other_words_is_demanded_once_it_is_ticked(farm, tmp_path):
    task = propose(farm, tmp_path)
    answer(task, tick=["level 3"])
    assert misjudged(task, farm) == []


@pytest.mark.parametrize(("seed", "may_be_first"), [("bread\neggs\n", True), ("Shopping:\nEggs\n", False)])
def test_a_new_line_may_go_above_a_lists_first_item_but_not_above_its_heading(tmp_path, seed, may_be_first):
    states = {"seed": seed, "done": f"{seed}rice\n", "pass_top" if may_be_first else "fail_top": f"rice\n{seed}"}
    task = made_task(tmp_path / "list", 'Add the line "rice" to Documents/list.txt.', "Documents/list.txt", **states)
    assert misjudged(propose(task, tmp_path), task) == []


def test_a_sort_that_the_apps_save_makes_earns_nothing(tmp_path):
    oats, vet = card("Buy oats", shop="Mill Lane"), card("Call the vet", shop="High Street")
    hay = card("Order hay", shop="Mill Lane")
    prompt = 'In Documents/farm.json, add a card "Order hay" for the shop Mill Lane.'
    states = {"seed": board(OLD[0], vet, oats), "done": board(oats, OLD[0], vet, hay)}
    farm = made_task(tmp_path / "farm", prompt, "Documents/farm.json", **states)
    assert ["add" in goal for goal in yaml.safe_load(propose(farm, tmp_path).read_text())["goals"]] == [True]


def test_the_other_answer_to_any_one_option_leaves_a_task_that_the_demonstration_passes(farm, tmp_path):
    task = propose(farm, tmp_path)
    proposed, tried = task.read_text(), 0
    for question in sheet_of(task)["questions"]:
        for option in question["options"] if question["id"] not in ("asked", "fair") else ():
            ticked = [str(it["number"]) for it in question["options"] if it["guess"] != (it is option)]
            task.write_text(proposed)
            rea("review", task, "--answer", f"{question['id']}={','.join(ticked) or 'none'}")
            assert (
                yaml.safe_load(task.read_text())["goals"] != yaml.safe_load(proposed)["goals"]
                or question["id"] == "harmless"
            )
            rea("check", task, farm / "done")
            tried += 1
    assert tried >= 2


@pytest.mark.parametrize(
    ("choice", "message"),
    [("asked=9", "give the numbers"), ("asked=none", "has no goal"), ("asekd=1", "did you mean `asked`")],
)
def test_a_bad_answer_is_explained_and_changes_nothing(farm, tmp_path, choice, message):
    task = propose(farm, tmp_path)
    proposed = task.read_text()
    assert message in rea("review", task, "--answer", choice, code=2).stderr
    assert task.read_text() == proposed


def test_a_section_that_is_removed_is_one_goal_and_a_coded_setting_can_be_ticked(tmp_path):
    work, old = "[site Work]\nhost=w.example\nproto=0\n", "[site Old]\nhost=o.example\nproto=0\n"
    folder = made_task(
        tmp_path / "sites",
        "Remove the profile Old, and add one called Backup for nas.local over SFTP.",
        ".config/ftp/sites.ini",
        seed=work + old,
        done=work + "[site Backup]\nhost=nas.local\nproto=2\n",
        pass_first="[site Backup]\nproto=2\nhost=nas.local\n" + work,
        fail_kept=work + old + "[site Backup]\nhost=nas.local\nproto=2\n",
        fail_protocol=work + "[site Backup]\nhost=nas.local\n",
    )
    task = propose(folder, tmp_path)
    answer(task, tick=["Backup/proto"])
    assert misjudged(task, folder) == []


def test_a_new_line_may_be_anywhere_in_its_section_unless_its_place_is_ticked(tmp_path):
    folder = made_task(
        tmp_path / "list",
        'In Documents/list.md, put "- Butter" with the dairy.',
        "Documents/list.md",
        seed="# Dairy\n- Milk\n- Cream\n\n# Fruit\n- Pears\n",
        done="# Dairy\n- Milk\n- Cream\n- Butter\n\n# Fruit\n- Pears\n",
        pass_first="# Dairy\n- Butter\n- Milk\n- Cream\n\n# Fruit\n- Pears\n",
        fail_fruit="# Dairy\n- Milk\n- Cream\n\n# Fruit\n- Butter\n- Pears\n",
    )
    assert misjudged(propose(folder, tmp_path), folder) == []


def test_the_number_format_of_a_cell_that_was_empty_is_asked_about(tmp_path):
    def workbook(number_format=None):
        book, saved = openpyxl.Workbook(), io.BytesIO()
        for row in (["Item", "Count"], ["Nails", 40], ["Hinges", 6]):
            book.active.append(row)
        if number_format:
            book.active["D1"] = 0.25
            book.active["D1"].number_format = number_format
        book.save(saved)
        return saved.getvalue()

    folder = made_task(
        tmp_path / "rate",
        "In Documents/shed.xlsx, put a quarter into D1, shown as a percentage.",
        "Documents/shed.xlsx",
        seed=workbook(),
        done=workbook("0%"),
        pass_decimals=workbook("0.00%"),
        fail_plain=workbook("General"),
    )
    assert misjudged(propose(folder, tmp_path), folder) == []


def test_the_number_of_an_item_is_no_sentence():
    sentences = Prompt("Please:\n1. Sort it by 2. Then save.\n2. Print it.").sentences()
    assert sentences == ["Please:", "1. Sort it by 2.", "Then save.", "2. Print it."]
