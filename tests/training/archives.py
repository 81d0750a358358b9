"""A bundle whose seed has an archive of many files, beside a settings file that differs in each instance."""

import json

from support import rea, write_files

TASK = "change-the-port"
INI = "Documents/server.ini"


def letter(number):
    return f"Documents/Archive/{number // 100:03}/letter-{number:05}.txt"


def archive_bundle(folder, count, instances):
    files = {letter(number): f"Letter {number}\n" * 20 for number in range(count)}
    write_files(folder, files | {"server.ini.tera": "[server]\nport = {{ old }}\n"})
    steps = [{"key": name} for name in ("Control+End", "ArrowLeft", "Control+Backspace")]
    task = {
        "name": TASK,
        "params": {"old": {"min": 3000, "max": 4999}, "new": {"min": 5000, "max": 9999}},
        "files": {INI: "server.ini.tera"},
        "command": ["mousepad", INI],
        "prompt": f"In {INI}, move the server to port {{{{ new }}}} and save.",
        "file": INI,
        "goals": [{"says": "move the server to port {{ new }}", "set": "server/port", "to": "{{ new }}"}],
        "steps": [*steps, {"type": "{{ new }}"}, {"key": "Control+s"}, {"wait_file": INI}],
    }
    scenario = {"name": "archive", "command": ["mousepad"], "files": {"Documents/Archive": "Documents/Archive"}}
    write_files(folder, {"scenario.json": json.dumps(scenario | {"tasks": [task]})})
    rea("capture", "--scenario", "scenario.json", "--out", "capture", cwd=folder)
    rea("draft", "capture", "--no-experiments", cwd=folder)
    rea("vary", "capture", "-n", instances, "--near-misses", 0, cwd=folder)
    rea("export", "capture", "bundle", cwd=folder)
    return folder / "bundle"
