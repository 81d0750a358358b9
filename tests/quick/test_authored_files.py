"""Task files and scenarios as people really save them: the same result, or a message that names the cause."""

import json

import pytest

from support import rea, rea_json, write_files

TASK = """\
name: café
prompt: 2026-11-03
checks:
  - {id: 007, kind: lines_present, file: a.txt, lines: [no, 007, 1.10, 2026-11-03, café, null]}
  - {id: no, kind: value_equals, file: b.ini, pointer: /groups/g/flag, value: no}
  - {id: code, kind: text_equals, file: b.ini, pointer: /groups/g/code, value: 007}
  - {id: day, kind: value_equals, file: b.ini, pointer: /groups/g/day, value: 2026-11-03}
  - {id: count, kind: line_count, file: a.txt, exact: 1.10, equals: 1}
"""
HOME = {"a.txt": "no\n007\n1.10\n2026-11-03\ncafé\nnull\n", "b.ini": "[g]\nflag=no\ncode=007\nday=2026-11-03\nsize=8\n"}
SAVED = {
    "clean": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_task_means_the_same_however_it_was_saved(tmp_path, way):
    write_files(
        tmp_path, {"task.yaml": SAVED[way](TASK), **{f"home/{name}": SAVED[way](text) for name, text in HOME.items()}}
    )
    result = rea_json("check", tmp_path / "task.yaml", tmp_path / "home")
    assert (result["task"], [check["id"] for check in result["checks"]]) == (
        "café",
        ["007", "no", "code", "day", "count"],
    )


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("kind: value_equal\n    file: a", ["`value_equal`", "line 5", "did you mean `value_equals`"]),
        ("kind: file_present\n    flie: a", ["`flie`", "line 6", "did you mean `file`"]),
        ("kind: file_present\n    file: a\n    format: jsno", ["line 7", "did you mean `json`"]),
        ("kind: file_present\n    file: a\n    lines: [x]", ["`lines`, which is not a field", "line 4"]),
        ("kind: value_equals\n    file: a\n    pointer: /a", ["needs `value`", "line 4"]),
        ("kind: text_equals\n    file: a\n    pointer: /a\n    value: 1.10", ["put quotes around it"]),
        ("kind: value_absent\n    file: a\n    pointer: a/b", ["must start with /"]),
        ("kind: value_absent\n    file: a\n    pointer: /[v=1/2]", ["write / as ~1"]),
        ("kind: value_absent\n    file: a\n    pointer: /[v=~{nobody}]", ["lookup `nobody`"]),
        ("kind: member_count\n    file: a\n    pointer: /a", ["exactly one of `equals`"]),
        ("kind: file_present\n    file: ../a", ["inside the home"]),
        ("kind: file_present\n\tfile: a", ["line 6"]),
        ("kind: file_present\n    file: a\nformat: 4", ["has format 4"]),
        (
            "kind: file_present\n    file: a\n  - {id: one, kind: file_absent, file: b}",
            ["two checks have the id `one`"],
        ),
    ],
)
def test_a_malformed_task_is_refused_with_its_cause(tmp_path, check, said):
    (tmp_path / "task.yaml").write_text(f"name: t\nprompt: p\nchecks:\n  - id: one\n    {check}\n")
    error = rea("check", tmp_path / "task.yaml", tmp_path, code=2).stderr
    assert [words for words in [*said, "task.yaml"] if words not in error] == [], error


def test_a_number_that_should_be_text_says_so(tmp_path):
    task = (
        "{name: t, prompt: p, checks: [{id: size, kind: value_equals, file: b.ini, pointer: /groups/g/size, value: 8}]}"
    )
    write_files(tmp_path, {"task.yaml": task, **HOME})
    assert '"8" (text, in quotes), not 8' in rea("check", tmp_path / "task.yaml", tmp_path, code=1).stdout


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("key: Enter", "keys: Enter", ["line 7", "did you mean `key`"]),
        ("key: Enter", "key: ctrl+s", ["step 1", "did you mean `Control`"]),
        ("key: Enter", "{key: Enter, type: x}", ["exactly one thing"]),
        ("key: Enter", "click: [1]", ["line 7"]),
        ("key: Enter", "wait_window: {}", ["by `class`, by `title`"]),
        ("tasks:", "task:", ["line 3", "did you mean `tasks`"]),
        ("prompt: p", "prompt: Do: this", ["line 5", "put quotes"]),
        ("name: notes", "name: My Notes", ["lower-case"]),
        ("name: add", "name: seed", ["rea uses that name"]),
        ("[mousepad]", "mousepad a.txt", ["line 2", "sequence"]),
        ("prompt: p", "prompt: p\n    context: [p]", ["need `goals`"]),
        ("prompt: p", "prompt: p\n    answer: 8\n    goals: [{says: p, remove: a}]", ["none of its goals"]),
        ("tasks:", "files: {a.txt: missing.txt}\ntasks:", ["missing.txt cannot be read"]),
        ("tasks:", "files: {/etc/a: scenario.yaml}\ntasks:", ["inside the home"]),
    ],
)
def test_a_malformed_scenario_is_refused_before_anything_starts(tmp_path, old, new, said):
    text = "name: notes\ncommand: [mousepad]\ntasks:\n  - name: add\n    prompt: p\n    steps:\n      - key: Enter\n"
    (tmp_path / "scenario.yaml").write_text(text.replace(old, new))
    error = rea("build", "scenario.yaml", cwd=tmp_path, code=2).stderr
    assert [words for words in [*said, "scenario.yaml"] if words not in error] == [], error
    assert [path.name for path in tmp_path.iterdir()] == ["scenario.yaml"]


def test_a_state_that_cannot_be_reached_is_not_a_failed_attempt(tmp_path):
    (tmp_path / "task.yaml").write_text(TASK)
    assert (
        "is not a state" in rea_json("check", tmp_path / "task.yaml", tmp_path / "nowhere", code=2)["error"]["message"]
    )


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("prompt: Add the line Invoice #42 paid", 2, 'line 2, the unquoted `prompt` is only "Add the line Invoice"'),
        ("prompt: Add the line Invoice # 42 paid", 0, "YAML takes `# 42 paid` as a comment"),
        ("prompt: 'Add the line Invoice #42 paid'  # a comment", 0, None),
        ("prompt: Add the line.  # a comment", 0, None),
    ],
)
def test_text_that_a_hash_cuts_short_is_named(tmp_path, text, code, said):
    task = f"name: t\n{text}\nchecks:\n  - id: a # one\n    kind: file_absent\n    file: a.txt # two\n"
    steps = "steps: [key: a]"
    scenario = f"{{name: a, command: [no-such-app], tasks: [{{name: t, {steps},\n  {text}\n}}]}}"
    write_files(tmp_path, {"task.yaml": task, "scenario.yaml": scenario})
    checked = rea("check", "task.yaml", ".", cwd=tmp_path, code=code).stderr
    built = rea("build", "scenario.yaml", cwd=tmp_path, code=2).stderr
    assert ("is not installed" in built) == (code == 0)
    for output in (checked, built):
        assert said in output and "put quotes" in output if said else "comment" not in output


@pytest.mark.parametrize(
    ("path", "code", "said"),
    [
        ("Documents/*.txt", 2, "has a wildcard"),
        ("$HOME/Documents/a.txt", 2, "the variable $HOME, which rea does not expand"),
        ("${HOME}/a.txt", 2, "as in a.txt"),
        ("Documents/?.txt", 0, "named exactly `Documents/?.txt`"),
        ("Documents\\a.txt", 0, "named exactly"),
    ],
)
def test_a_path_that_a_shell_would_expand_is_named(tmp_path, path, code, said):
    def check(code, **more):
        inner = {"kind": "file_absent", "file": path, **more}
        task = {"name": "t", "prompt": "p", "checks": [{"id": "a", "kind": "any_of", "options": [[inner]]}]}
        write_files(tmp_path, {"task.json": json.dumps(task), "home/Documents/a.txt": ""})
        return rea("check", "task.json", "home", cwd=tmp_path, code=code).stderr

    assert said in check(code) and "literal: true" in check(code)
    write_files(tmp_path / "home", {path: ""})
    assert check(1, literal=True) == "0 of 1 checks pass. Score: 0.\n"


def test_a_drafted_check_may_name_any_file(tmp_path):
    write_files(tmp_path, {"seed/Documents/a*?.txt": "old\n", "done/Documents/a*?.txt": "new milk\n"})
    states = ("--seed", "seed", "--done", "done")
    rea("draft", *states, "--prompt", 'Write "new milk".', "--out", "task.yaml", cwd=tmp_path)
    rea("review", "task.yaml", "--accept-all", cwd=tmp_path)
    assert "warning" not in rea("check", "task.yaml", "done", cwd=tmp_path).stderr


def test_only_a_name_that_is_close_is_offered(tmp_path):
    def refusal(step="key: a", field="other_routes"):
        text = f"{{name: a, command: [a], tasks: [{{name: t, prompt: p, steps: [{step}], {field}: {{}}}}]}}"
        (tmp_path / "scenario.yaml").write_text(text)
        return rea("build", "scenario.yaml", cwd=tmp_path, code=2).stderr

    assert "did you mean" not in refusal(field="colours") and "name, after, " in refusal(field="colours")
    assert "did you mean `near_misses`" in refusal(field="near-miss")
    assert "did you mean" not in refusal(step="key: Banana") and "mean `Escape`" in refusal(step="key: Escpae")
    (tmp_path / "task.yaml").write_text(TASK)
    assert "it has 007, no, code" in rea("review", tmp_path / "task.yaml", "--accept", "banana", code=2).stderr
