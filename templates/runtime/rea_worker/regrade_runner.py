"""Grades the states in `states.json` with the `verify.py` beside it, and prints a line of JSON for each.

It runs by itself, in a sandbox, and imports nothing of rea's but what the verifier has. Contents are in `objects/`.
"""

import contextlib
import io
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any


def content_of(path: str, entry: dict[str, Any]) -> bytes:
    file = Path("objects", entry["sha256"])
    if not file.exists():
        raise OSError(f"the goals now read {path}, which was not kept")
    return file.read_bytes()


def grade(verifier: dict[str, Any], state: dict[str, Any]) -> Any:
    """Grades the very listing that the episode was graded on."""
    grader, settings, entries = verifier["GRADER"], verifier["SETTINGS"], state["entries"]
    task = grader.task_of(verifier["TASK"], settings, state["index"])
    read_document = verifier["MODULES"].load("rea_views.lens").read_document
    lens = grader.Lens(
        task["format"], task.get("readers"), lambda kind, source: read_document(kind, source | {"confine": False})
    )
    images = grader.reader_for(lens).pillow if settings["images"] else grader.skip_image
    home = grader.Home(entries, lambda path: content_of(path, entries[path]), settings["limits"], images, lens)
    reply = grader.Reply(declined=bool(state["reply"].get("declined")))
    if "answer" in state["reply"]:
        reply = grader.reply_in("ANSWER: " + state["reply"]["answer"].replace("\0", ""))
    return grader.grade_state(task, settings, home, reply, state["respelling"])


def grade_as_folder(verifier: dict[str, Any], state: dict[str, Any]) -> Any:
    """The verifier of an older bundle takes only folders."""
    arguments = [f"--instance={state['index']}"] if state["index"] else []
    if state["reply"]:
        arguments.append(f"--answer={state['reply']['answer']}" if "answer" in state["reply"] else "--declined")
    with tempfile.TemporaryDirectory() as home, contextlib.redirect_stdout(io.StringIO()) as printed:
        for path, entry in state["entries"].items():
            place = Path(home, path)
            place.parent.mkdir(parents=True, exist_ok=True)
            if entry["kind"] == "folder":
                place.mkdir(exist_ok=True)
            elif entry["kind"] == "link":
                place.symlink_to(entry["target"])
            elif entry["kind"] == "file" and Path("objects", entry["sha256"]).exists():
                place.write_bytes(content_of(path, entry))
        verify_folders = verifier.get("verify_folders") or verifier["GRADER"].verify_folders
        verify_folders(verifier["TASK"], verifier["SETTINGS"], [*arguments, home])
    return json.loads(printed.getvalue())


def main() -> None:
    os.environ |= {"REA_SANDBOX_GOALS": "1", "REA_IS_CONTAINED": "1"}
    verifier: dict[str, Any] = {"__name__": "verifier"}
    exec(compile(Path("verify.py").read_bytes(), "verify.py", "exec"), verifier)
    grade_one = grade if hasattr(verifier.get("GRADER"), "grade_state") else grade_as_folder
    for state in json.loads(Path("states.json").read_bytes()):
        try:
            outcome = {"Ok": grade_one(verifier, state)}
        except Exception as error:  # Whatever one state causes, the others are still graded.
            outcome = {"Err": str(error) or type(error).__name__}
        sys.stdout.write(json.dumps(outcome) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
