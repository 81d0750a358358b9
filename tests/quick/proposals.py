"""What the tests of proposals and of the audit share."""

import shutil

from support import rea, rea_json, write_files


def propose(folder, out):
    """Draft a task from a folder's prompt, seed, demonstration and idle save, and from nothing else."""
    states = [
        word for role in ("seed", "done", "idle") if (folder / role).exists() for word in (f"--{role}", folder / role)
    ]
    rea("draft", *states, "--prompt", (folder / "task.txt").read_text().strip(), "--out", out / "task.yaml")
    return out / "task.yaml"


def made_task(folder, prompt, path, **states):
    """A folder like one of the corpus, whose states hold just one file. `pass_x` names the state `pass-x`."""
    for name, content in states.items():
        write_files(folder / name.replace("_", "-"), {path: content})
    (folder / "task.txt").write_text(prompt)
    return folder


def sheet_of(task):
    return rea_json("review", task, "--list")


def misjudged(task, folder):
    """The names of the folder's states that the task judges against their labels."""
    others = [*folder.glob("pass-*"), *folder.glob("fail-*")]
    for state in others:
        shutil.copytree(state, task.with_suffix(".states") / state.name, symlinks=True, dirs_exist_ok=True)
    trials = sheet_of(task)["trials"]
    assert {trial["state"] for trial in trials} >= {state.name for state in others}
    return sorted(trial["state"] for trial in trials if trial["is_right"] == bool(trial["failed"]))


def answer(task, tick=(), untick=()):
    """Answer every question with its guesses, but for the options that have these words, and sign."""
    answers, unmatched = [], {*tick, *untick}
    for question in sheet_of(task)["questions"]:
        ticked = []
        for option in question["options"]:
            words = {it for it in (*tick, *untick) if it in option["say"]}
            unmatched -= words
            if words & set(tick) or (option["guess"] and not words):
                ticked.append(str(option["number"]))
        answers += ["--answer", f"{question['id']}={','.join(ticked) or 'none'}"]
    assert not unmatched, "no option has these words"
    rea("review", task, *answers, "--sign")
