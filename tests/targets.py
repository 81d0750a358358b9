"""What the tests of named targets share."""

from support import TODO, rea_json, scenario, unpacked

ORDERS = "".join(f"😀 order {number} open\n" for number in range(1, 151))
SAVE = [{"key": "Control+s"}, {"wait_file": TODO}]


def orders(folder, steps, **fields):
    """Write a scenario in which Mousepad opens a list that is longer than its window."""
    file = scenario(folder, steps, goals=False, **fields)
    (folder / "todo.txt").write_text(ORDERS)
    return file


def inputs_of(capture, checkpoint):
    take = next(take for take in rea_json("show", capture)["checkpoints"] if take["name"] == checkpoint)
    return [step for step in take["steps"] if not next(iter(step)).startswith("wait")]


def on_a_larger_screen(capture):
    """Unpack a capture as a scenario, give that a screen of 1920x1080, and return its file."""
    file = unpacked(capture, "seed").parents[1] / "scenario.yaml"
    file.write_text("screen: 1920x1080\n" + file.read_text())
    return file
