"""Fetching the app's state once it holds still, and grading it."""

import asyncio
import base64
import hashlib
import json
import time
from pathlib import Path

from rea_views.base import Budget, Json, Malformed, opaque
from rea_views.home import Home
from rea_views.image_view import pillow_view

from .grade import grade_home

DATA_OBJECTS = "urn:agentenv:data-objects/v1"


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


def home_of_reply(parts: list[Json], settings: Json) -> Home:
    """The state in an answer to data/get. Views are made here, from the bytes, so a check can pin a format."""
    data = next(part.data for part in parts if part.kind == "data")
    contents = {part.metadata[DATA_OBJECTS]["path"]: part.file.bytes for part in parts if part.kind == "file"}
    contents |= {path: entry["bytes"] for path, entry in data["files"].items() if "bytes" in entry}

    def read(path: str) -> bytes:
        if path not in contents:
            raise RuntimeError(f"the app listed {path} but did not send it")
        return base64.b64decode(contents[path])

    def sent_image(budget: Budget, image: bytes) -> Json:
        view = data["images"].get(hashlib.sha256(image).hexdigest())
        if view is None:
            raise Malformed("image", "the app could not decode it")
        budget.spend(view["width"] * view["height"] * 4)
        return view

    return Home(data["files"], read, settings["limits"], sent_image if settings["images"] else skip_image)


def still_for(home: Home, files: list[str]) -> float:
    """Seconds since any of `files`, what is in or beside them under their name, or their folder last changed."""
    folders = {file.rpartition("/")[0] for file in files if file not in home.entries}
    prefixes = tuple(file + end for file in files for end in ("/", "-wal", "-journal"))
    watched = (path for path in home.entries if path in files or path in folders or path.startswith(prefixes))
    return float(min((home.entries[path]["still_s"] for path in watched), default=float("inf")))


async def verify_app(task: Json, settings: Json, root: str) -> list[dict[str, Json]]:
    """Raise if the app cannot be reached: that is not a failed attempt."""
    from agentenv_protocol import client

    app = client.find_child(await client.get_card(root), settings["app"])
    if app is None:
        raise RuntimeError(f"there is no app {settings['app']!r} on the computer at {root}")
    deadline = time.monotonic() + settings["give_up_s"]
    # A save that the agent's last action asked for may not have begun yet, so the first wait is a whole one.
    remaining = float(settings["quiet_s"])
    while True:
        await asyncio.sleep(min(remaining, max(deadline - time.monotonic(), 0)))
        reply = await client.get_data(root + app["url"].removesuffix("/agentenv"), timeout=300)
        home = home_of_reply(reply.parts, settings)
        remaining = settings["quiet_s"] - still_for(home, settings["files"])
        if remaining <= 0 or time.monotonic() >= deadline:
            break
    results = await asyncio.to_thread(grade_home, task, home)
    return [{**result, "settled": remaining <= 0} for result in results]


def verify_folders(task: Json, settings: Json, folders: list[str]) -> int:
    """Grade home folders on this machine, with a line of JSON for each. Returns the exit code."""
    passed = True
    for folder in folders:
        home = Home.of_folder(Path(folder), settings["limits"], pillow_view if settings["images"] else skip_image)
        results = grade_home(task, home)
        print(json.dumps(results))
        passed &= all(result["result"] for result in results)
    return 0 if passed else 1
