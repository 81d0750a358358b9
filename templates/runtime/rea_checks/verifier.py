"""Fetching the app's state once it holds still, and grading it."""

import asyncio
import base64
import json
import os
import time
from pathlib import Path
from types import SimpleNamespace

from rea_views.base import Budget, Json, Malformed, NoView, Unreadable
from rea_views.home import AS_SEEDED, Home, reader_for
from rea_views.image_view import skip_image
from rea_views.lens import Lens, image_key, key_of, not_watched

from .grade import Grader, grade_home, with_options
from .reply import Reply, reply_in
from .settling import is_unread, still_for, wait_after_input

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: The polling interval while awaiting a save, on a computer that can send just the checked files.
LOOK_AGAIN_S = 0.1
#: Among the `paths` of a data/get, this asks for the whole listing, which the guard of a task with goals needs.
WHOLE_HOME = ""


def task_of(template: Json, settings: Json, index: str) -> Json:
    """Returns the task of instance `index`, or the template itself if `index` is empty."""
    if not index:
        return template
    for number, _, patch in (line.partition(" ") for line in settings.get("instances", "").split("\n")):
        if number == index:
            # Only a template's verifier has this module.
            from .instances import patched

            return patched(template, patch)
    raise RuntimeError(f"{template['name']} has no instance {index}")


def data_of(parts: list[Json]) -> Json:
    return next(part.data for part in parts if part.kind == "data")


def home_of_reply(parts: list[Json], task: Json, settings: Json) -> Home:
    """The state in an answer to data/get. Views are made here, from the bytes, so a check can pin a format."""
    data = data_of(parts)
    contents = {part.metadata[DATA_OBJECTS]["path"]: part.file.bytes for part in parts if part.kind == "file"}
    contents |= {path: entry["bytes"] for path, entry in data["files"].items() if "bytes" in entry}

    def read(path: str) -> bytes:
        if path not in contents:
            # An agent can cause this with a file that comes and goes, or one in a place that no goal would take.
            error = NoView if "bound" in task else Unreadable
            raise error(f"the app listed {path} but did not send it")
        return base64.b64decode(contents[path])

    def sent_image(budget: Budget, image: bytes) -> Json:
        view = data["images"].get(image_key(lens, image))
        if view is None:
            raise Malformed("image", "the app could not decode it")
        budget.spend(view["width"] * view["height"] * 4)
        return view

    def sent_reading(kind: str, source: dict[str, Json]) -> Json:
        if kind not in settings["read_by_app"]:
            return not_watched(kind)
        fault = "damaged" if "bound" in task else "unable"
        return data["read"].get(key_of(kind, source), {fault: "it changed while the app was reading it"})

    lens = Lens(task["format"], task.get("readers"), sent_reading)
    entries = dict.fromkeys(data.get("as_seeded", ()), AS_SEEDED) | data["files"]
    return Home(entries, read, settings["limits"], sent_image if settings["images"] else skip_image, lens)


def files_read(task: Json) -> list[str]:
    checked = {it["file"] for it in [*with_options(task["checks"]), *task.get("lookups", {}).values()] if "file" in it}
    return sorted(checked.union(task.get("bound", {}).get("paths", [])))


def seconds_still(task: Json, listed: dict[str, Json], home: Home) -> float:
    """How long the `listed` files that can change a verdict have held still. A late save of any guarded file can."""
    still_s = still_for(listed, files_read(task))
    if "bound" not in task:
        return still_s
    from rea_goals.packed import stillness_of_guarded

    return float(min([still_s, *stillness_of_guarded(task["bound"], listed, home.entries)]))


def grade_state(
    task: Json, settings: Json, home: Home, reply: Reply, respelling: Json, recalculate: Json = None
) -> list[dict[str, Json]]:
    """`respelling` is what the app says of its own names. Workbooks are recalculated here, or by `recalculate`."""
    if "bound" not in task:
        return grade_home(task, home, reply)
    from rea_goals.packed import packed_verdicts

    grader = Grader(task, home, reply)
    return grader.results(packed_verdicts(task["bound"], settings, respelling, home, recalculate, grader.verdict))


def reply_of(task: Json, run: Json) -> Reply:
    """What the agent last said in agent-env's record of its run."""
    try:
        messages = [turn.reply.text for turn in (run.turns if run else ()) if turn.reply]
    except LookupError:
        # An unreadable conversation is an error, not a wrong answer.
        if any(check["kind"] in ("answer", "declined") for check in with_options(task["checks"])):
            raise
        return Reply()
    return reply_in(messages[-1]) if messages else Reply()


def wait_left(settings: Json, last_input: Json, still_s: float, waited: float, passed: bool) -> float:
    """The seconds still to wait before a verdict. A failure waits longer, since a save may yet mend it."""
    if last_input is not None:
        return wait_after_input(settings, last_input, still_s, passed)
    quiet = float(settings["quiet_s"] - min(still_s, waited))
    return quiet if passed else float(max(quiet, min(settings["patience_s"] - waited, settings["quiet_s"])))


async def verify_app(task: Json, settings: Json, root: str, run: Json = None) -> list[dict[str, Json]]:
    """Grade the app's files once they settle. An unreachable app raises: that is not a failed attempt."""
    from agentenv_protocol import client

    app = client.find_child(await client.get_card(root), settings["app"])
    if app is None:
        raise RuntimeError(f"there is no app {settings['app']!r} on the computer at {root}")
    address, instance = root + app["url"].removesuffix("/agentenv"), os.environ.get("REA_INSTANCE")
    if instance is None and "instances" in settings:
        # agentenv tells only the app which instance a run is of.
        owner, _, index = data_of((await client.get_data(address, timeout=300)).parts)["start"].partition("/")
        instance = index if owner == task["name"] else ""
    task = task_of(task, settings, instance or "")
    # rea's own computer can send a part of the state, and tells of its last input. agentenv's does neither.
    paths = [WHOLE_HOME, *files_read(task)] if "bound" in task else files_read(task)
    wanted: dict[str, Json] = {"paths": paths} if app.get("takes_paths") else {}
    recalculate = None
    # Only a verifier that rea runs inside the computer can count on LibreOffice.
    if task.get("bound", {}).get("recalculates") and "REA_HOST_SOCKET" not in os.environ:
        from rea_goals.remote import recalculating_at

        recalculate = recalculating_at(address, asyncio.get_running_loop())
    began, graded = time.monotonic(), None
    # If the time of the last input is unknown, wait all of `quiet_s` first: a save may not have begun.
    pause = 0 if app.get("tells_last_input") else settings["quiet_s"]
    while True:
        await asyncio.sleep(min(pause, began + settings["give_up_s"] - time.monotonic()))
        waited = time.monotonic() - began
        parts = (await client.get_data(address, timeout=300, **wanted)).parts
        home, last_input = home_of_reply(parts, task, settings), data_of(parts).get("last_input")
        listed = data_of(parts)["files"]
        still_s, is_last = seconds_still(task, listed, home), waited >= settings["give_up_s"]
        # To recalculate in the computer stops the app, so no later save could mend a failure.
        pause = wait_left(settings, last_input, still_s, waited, passed=recalculate is None)
        contents = {path: {**entry, "still_s": 0} for path, entry in listed.items()}, len(home.entries)
        if pause <= 0 or is_last:
            if contents != graded:
                state = home, reply_of(task, run), data_of(parts).get("respelling")
                results, graded = await asyncio.to_thread(grade_state, task, settings, *state, recalculate), contents
            if not all(result["result"] for result in results):
                pause = wait_left(settings, last_input, still_s, waited, passed=False)
        if pause <= 0 or is_last:
            return [{**result, "settled": pause <= 0 and not is_unread(last_input)} for result in results]
        pause = min(pause, LOOK_AGAIN_S) if wanted and graded is not None else pause


def verify_kept(template: Json, settings: Json, index: str, kept: Json) -> list[dict[str, Json]]:
    """Grade what rea's own computer kept of an episode: the `parts` of its last data/get, and what the agent `said`."""
    task = task_of(template, settings, index)
    parts = [SimpleNamespace(**part | {"file": SimpleNamespace(**part.get("file", {}))}) for part in kept["parts"]]
    reply = reply_in(kept["said"][-1]) if kept["said"] else Reply()
    return grade_state(task, settings, home_of_reply(parts, task, settings), reply, data_of(parts).get("respelling"))


def verify_folders(task: Json, settings: Json, arguments: list[str]) -> int:
    """Grade home folders on this machine, with a line of JSON for each. Returns the exit code."""
    passed, reply, template = True, Reply(), task
    for folder in arguments:
        if folder.startswith("--instance="):
            task = task_of(template, settings, folder.removeprefix("--instance="))
            continue
        if folder == "--declined" or folder.startswith("--answer="):
            reply = Reply(folder.removeprefix("--answer=")) if "=" in folder else Reply(declined=True)
            continue
        lens = Lens(task["format"], task.get("readers"))
        images = reader_for(lens).pillow if settings["images"] else skip_image
        home = Home.of_folder(Path(folder), settings["limits"], images, lens)
        results = grade_state(task, settings, home, reply, None)
        print(json.dumps(results))
        passed &= all(result["result"] for result in results)
    return 0 if passed else 1
