"""Both graders make the same of what an agent says."""

import json

import pytest
import yaml

from rea_checks.answer import Reply, reply_in
from rea_checks.grade import grade_home
from rea_views.base import DEFAULT_LIMITS
from rea_views.home import Home
from rea_views.image_view import pillow_view
from support import ROOT, rea, write_files

KEEP = {"id": "keep", "role": "guard", "kind": "file_present", "file": "a.txt"}


def passes(folder, checks, reply, prompt="Do it."):
    task, home = {"format": 2, "name": "a", "prompt": prompt, "checks": checks}, folder / "home"
    write_files(folder, {"task.json": json.dumps(task), "home/a.txt": "a"})
    flags = ["--declined"] if reply.declined else [] if reply.answer is None else [f"--answer={reply.answer}"]
    ours = rea("check", folder / "task.json", home, *flags, code=None).returncode
    theirs = all(it["result"] for it in grade_home(task, Home.of_folder(home, DEFAULT_LIMITS, pillow_view), reply))
    assert ours == int(not theirs), reply
    return theirs


@pytest.mark.parametrize(
    "case", yaml.safe_load((ROOT / "testdata/vectors/answers.yaml").read_bytes()), ids=lambda it: it["accept"][0]
)
def test_an_answer_is_compared_by_meaning(tmp_path, case):
    checks = [{"id": "answer", "kind": "answer", "accept": case["accept"]}]
    replies = case["pass"] + case["fail"]
    assert [it for it in replies if passes(tmp_path, checks, Reply(it), case["prompt"])] == case["pass"]
    assert not passes(tmp_path, checks, Reply()) and not passes(tmp_path, checks, Reply(declined=True))


def test_only_an_impossible_task_may_be_declined_and_it_keeps_its_guards(tmp_path):
    impossible, declined = [{"id": "decline", "kind": "declined"}, KEEP], Reply(declined=True)
    assert [passes(tmp_path, impossible, it) for it in (declined, Reply(), Reply("no"))] == [True, False, False]
    assert not passes(tmp_path, [impossible[0], KEEP | {"file": "gone.txt"}], declined)
    done = [KEEP | {"role": "goal"}]
    assert [passes(tmp_path, done, it) for it in (declined, Reply(), Reply("Done."))] == [False, True, True]


def test_a_last_message_is_read_as_the_prompt_says():
    assert reply_in("I saw 80 and 443 too.\n**Answer:** 8080").answer.strip("* ") == "8080"
    assert reply_in("There is no such file.\n\nINFEASIBLE.").declined
    assert not reply_in("It looked INFEASIBLE, but I did it.").declined
