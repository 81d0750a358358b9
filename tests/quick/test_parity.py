"""Rust and Python have the same views, with random files and with those of real apps."""

import hashlib
import os
import random

import pytest

import generators
from engines import Python, Rust, spelled, task_of
from recipes import make_tar
from support import rea, rea_json, write_files

#: Set REA_SEED to try other cases.
SEED = os.environ.get("REA_SEED", "0")
#: The corpus is compared in this many parts, so that several cores can share it.
PARTS = 4
#: Rust asks Python for the views of documents, so these cannot differ.
VIEWED_ONLY_IN_PYTHON = (".xlsx", ".ods", ".docx", ".odt", ".pptx", ".odp", ".csv", ".pdf")


def views_of_all(engine, home):
    """The views of the files in all.tar: one run of rea reads hundreds."""
    entries = engine.view(home, "all.tar")["view"]["entries"]
    return {entry["name"]: (entry["format"], entry["view"]) for entry in entries}


@pytest.mark.parametrize("extension", generators.EXTENSIONS)
def test_random_documents_have_the_same_view_or_none(extension, tmp_path):
    rng = random.Random(f"{SEED} {extension}")
    count = 300 if extension in generators.TEXT_FORMATS else 40
    whole = [generators.document(rng, extension) for _ in range(count)]
    damaged = [generators.mutated(rng, data) for data in (whole * 3)[: 40 if extension == "office" else None]]
    files = {f"{at}.{extension}": data for at, data in enumerate(whole + damaged)}
    home = write_files(tmp_path, {"all.tar": make_tar(files)})
    rust, python = views_of_all(Rust, home), views_of_all(Python, home)
    assert list(rust) == list(python) == list(files)
    # The zip readers overlook different damage to the fields that they do not need. Where both read, they agree.
    lenient = list(files)[count:] if extension in ("zip", "office") else []
    compared = [it for it in files if it not in lenient or "malformed" not in (rust[it][0], python[it][0])]
    differing = [(files[it], rust[it], python[it]) for it in compared if spelled(rust[it]) != spelled(python[it])]
    assert not differing, f"{len(differing)} differ, as (bytes, Rust, Python): {differing[0]}"
    formats = [kind for kind, _ in rust.values()]
    assert sum(kind in ("malformed", "other") for kind in formats[:count]) < count / 4
    assert {"malformed", "other"} & set(formats[count:])


@pytest.mark.parametrize("extension", [*generators.TEXT_FORMATS, "db"])
def test_the_goals_that_are_proposed_from_random_edits_pass_them_and_fail_the_seed(extension, tmp_path):
    rng, task = random.Random(f"{SEED} {extension} draft"), tmp_path / "task.yaml"
    seed, done = (
        write_files(tmp_path / side, {f"{at}.{extension}": generators.document(rng, extension) for at in range(12)})
        for side in ("seed", "done")
    )
    rea("draft", "--seed", seed, "--done", done, "--prompt", 'Put "a b", "red" and 7 in the files.', "--out", task)
    assert rea_json("check", task, done)["passed"] and not rea_json("check", task, seed, code=1)["passed"]
    assert rea_json("diff", "--all", seed, done)["changes"]


@pytest.mark.parametrize("number", range(4))
def test_random_checks_reach_the_grader_as_they_were_written(number, tmp_path):
    rng = random.Random(f"{SEED} {number}")
    extensions = [*generators.TEXT_FORMATS, "json", "xml", "db", "db", "txt", "zip"] * 3
    files = {f"folder/{at}.{it}": generators.document(rng, it) for at, it in enumerate(extensions)}
    files |= {name: generators.mutated(rng, files[name]) for name in rng.sample(sorted(files), 4)}
    home = write_files(tmp_path / "home", files | {"found.json": '["a"]'})
    views = {name: Python.view(home, name).get("view") for name in files}
    checks = [generators.check(rng, name, view) for name, view in views.items() for _ in range(50)]
    task = task_of(checks, {"found": {"file": "found.json", "pointer": "/0" if number else "/1"}})
    rust, python = Rust.verdicts(task, home), Python.verdicts(task, home)
    assert [check for check in task["checks"] if rust[check["id"]] != python[check["id"]]] == []
    seen = {(check["kind"], rust[check["id"]]) for check in task["checks"]}
    assert {passed for _, passed in seen} == {True, False}
    assert len(seen) >= 28, "nearly every kind both passes and fails"


@pytest.mark.parametrize("part", range(PARTS))
def test_every_file_of_the_corpus_has_the_same_view(corpus, tmp_path, part):
    distinct = {}
    for path in sorted(corpus.rglob("*")):
        if path.is_file() and not path.is_symlink():
            beside = [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-journal")]
            files = {it.name: it.read_bytes() for it in beside if it.exists()}
            distinct[hashlib.sha256(b"".join(files.values())).hexdigest(), path.suffix] = path, files
    assert len(distinct) > 100
    for at, (path, files) in list(enumerate(distinct.values()))[part::PARTS]:
        if path.suffix not in VIEWED_ONLY_IN_PYTHON:
            home = write_files(tmp_path / str(at), files)
            agree = spelled(Python.view(home, path.name)) == spelled(Rust.view(home, path.name))
            assert agree, path.relative_to(corpus)
