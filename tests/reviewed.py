"""The corpus's reviewed goals, held against its labelled states by `rea review`."""

import json

from support import ROOT, rea

GOALS = ROOT / "testdata/corpus/goals"
TEXTS = {file.stem: file.read_text() for file in sorted(GOALS.glob("*.yaml"))}
UNFAIR = [name for name, text in TEXTS.items() if "\nunfair:" in text]
#: The tasks that LibreOffice Calc takes part in grading.
RECALCULATED = [name for name, text in TEXTS.items() if "follows:" in text or "marked:" in text]


def task_file(name, states, folder):
    """Writes a task's goals into `folder`, with `states` as their takes."""
    (folder / f"{name}.yaml").write_text(f"{TEXTS[name]}states: {json.dumps(str(states))}\n")
    return folder / f"{name}.yaml"


def sign(task):
    """Signing judges the seed, the demonstration and every idle, right and wrong state."""
    return json.loads(rea("--json", "review", task, "--sign", code=None).stdout)
