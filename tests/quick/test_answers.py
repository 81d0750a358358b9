"""What the grader makes of what an agent says."""

import json

import pytest
import yaml

from rea_checks.answer import answer_flaw
from rea_checks.reply import Reply, reply_in
from support import ROOT, rea_json, write_files

KEEP = {"id": "keep", "role": "guard", "kind": "file_present", "file": "a.txt"}


def passes(folder, checks, reply, prompt="Do it."):
    task, home = {"format": 2, "name": "a", "prompt": prompt, "checks": checks}, folder / "home"
    write_files(folder, {"task.json": json.dumps(task), "home/a.txt": "a"})
    flags = ["--declined"] if reply.declined else [] if reply.answer is None else [f"--answer={reply.answer}"]
    return rea_json("check", folder / "task.json", home, *flags, code=None)["passed"]


@pytest.mark.parametrize(
    "case", yaml.safe_load((ROOT / "testdata/vectors/answers.yaml").read_bytes()), ids=lambda it: it["accept"][0]
)
def test_a_reply_passes_only_as_the_value_alone_or_in_a_plain_frame(case):
    own = [form.format(it) for it in case["accept"] for form in ("{}", "The answer is {}.", "It is {}.")]
    replies = own + case["pass"] + case["fail"]
    assert [it for it in replies if not answer_flaw(case, it, case["prompt"])] == own + case["pass"]


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        ({"accept": ["14"], "unit": "cm"}, "14 centimetres", "14 mm"),
        ({"accept": ["3.10"], "type": "text"}, "3.10", "3.1"),
        ({"accept": ["a, b"], "type": "set"}, "b, a", "a, b, c"),
        ({"accept": ["a, b"], "type": "list"}, "a and b", "b, a"),
        ({"accept": ["dark"], "choices": ["light", "dark"]}, "Dark", "light dark"),
        ({"accept": ["README"], "exactly": True}, "README", "readme"),
    ],
)
def test_a_check_may_name_its_type(tmp_path, fields, right, wrong):
    checks, replies = [{"id": "answer", "kind": "answer", **fields}], [Reply(right), Reply(wrong), Reply()]
    assert [passes(tmp_path, checks, it) for it in [*replies, Reply(declined=True)]] == [True, False, False, False]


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
