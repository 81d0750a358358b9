"""`--reviewer` with a real model under llama.cpp. It is too small to review well, so these hold whatever it says."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml
from gguf_model import write_model

from support import rea, rea_json, wait_for, write_files

JOBS = "Job,Hours\nOil the gate,2\nPaint the shed,6\n"
DONE = f"{JOBS}Sweep the yard,3\n"
HOMES = {"seed": JOBS, "done": DONE, "damaged": DONE.replace("Oil the gate,2\n", "")}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The Unix socket of llama.cpp's server."""
    folder = tmp_path_factory.mktemp("model")
    write_model(folder / "model.gguf")
    socket = folder / "llama.sock"
    program = Path(os.environ["REA_LLAMA"], "bin/llama-server")
    flags = ["--offline", "--no-webui", "--parallel", "1", "--threads", "1", "--host", socket]
    client = httpx.Client(transport=httpx.HTTPTransport(uds=str(socket)), timeout=60)
    with client, subprocess.Popen([program, "--model", folder / "model.gguf", *flags]) as process:

        def is_ready():
            assert process.poll() is None, "the server has ended"
            return socket.exists() and client.get("http://localhost/health").is_success

        try:
            wait_for(is_ready, "the model to load", seconds=180)
            yield socket
        finally:
            process.terminate()


@pytest.fixture
def task(tmp_path):
    for name, text in HOMES.items():
        write_files(tmp_path / name, {"jobs.csv": text})
    prompt = 'Add the job "Sweep the yard", which takes 3 hours, to jobs.csv.'
    rea("draft", "--seed", "seed", "--done", "done", "--prompt", prompt, "--out", "task.yaml", cwd=tmp_path)
    return tmp_path / "task.yaml"


def have_reviewed(server, task, *schema):
    """Has the model review, and checks all that must hold afterwards. Returns whether its reply was taken."""
    before, log = task.read_text(), task.with_name("replies.jsonl")
    command = shlex.join(map(str, [sys.executable, Path(__file__).with_name("ask_model.py"), server, log, *schema]))
    done = rea("--json", "review", task, "--reviewer", command, code=None)
    replies = [json.loads(line) for line in log.read_text().splitlines()]
    print(replies, done.stderr)
    assert 1 <= len(replies) <= 3 and all(reply.strip() for reply in replies)

    after = yaml.safe_load(task.read_text())
    is_ready = json.loads(done.stdout)["status"] == "ready"
    assert done.returncode == (0 if is_ready else 1) and after.get("signed", False) == is_ready
    assert after["prompt"] == yaml.safe_load(before)["prompt"]
    is_taken = is_ready or "unfair" in after
    if not is_taken:
        assert task.read_text() == before and len(replies) == 3 and "the task is unchanged" in done.stderr
    for name, code in {"seed": 1, "done": 0}.items():
        rea("check", task, task.with_name(name), code=code)
    return is_taken


def test_a_free_reply_is_taken_whole_or_changes_nothing(server, task):
    have_reviewed(server, task)


def test_a_reply_that_is_held_to_the_questions_is_taken(server, task):
    def all_of(fields):
        return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}

    # A model that says that the prompt asks for nothing is rightly refused, so `asked` is left to the guess.
    ids = [question["id"] for question in rea_json("review", task, "--list")["questions"] if question["id"] != "fair"]
    answers = {own: {"enum": ["guess"] if own == "asked" else ["all", "none", "guess"]} for own in ids}
    why = {"enum": ["It gives every value.", "It leaves out a value."]}
    schema = all_of({"fair": {"type": "boolean"}, "why": why, "answers": all_of(answers)})
    assert have_reviewed(server, task, json.dumps(schema))
    rea("check", task, task.with_name("damaged"), code=1)
