"""The checks of one instance of a template."""

import base64
import json
import zlib

from rea_views.base import Json

#: Where a task with goals keeps what it knows of its takes. Each topic there is packed JSON.
BASIS = ["bound", "basis"]


def patched(template: Json, patch: str) -> Json:
    """Returns the template with an instance's edits, which `patch` has as JSON."""
    task, edits = json.loads(json.dumps(template)), json.loads(patch)
    opened = {path[2] for path, *_ in edits if path[:2] == BASIS and len(path) > 3}
    for topic in opened:
        task["bound"]["basis"][topic] = json.loads(zlib.decompress(base64.b64decode(task["bound"]["basis"][topic])))
    for path, *value in edits:
        edit(task, path, value)
    for topic in opened:
        task["bound"]["basis"][topic] = json.dumps(task["bound"]["basis"][topic], sort_keys=True)
    return task


def edit(task: Json, path: list[Json], value: list[Json]) -> None:
    """Puts the one member of `value` at `path`. With no member, it removes what is there."""
    place = task
    for key in path[:-1]:
        place = place[key]
    if value:
        place[path[-1]] = value[0]
    else:
        del place[path[-1]]
