"""The checks of one instance of a template."""

import json

from rea_views.base import Json


def task_of(template: Json, settings: Json, index: str) -> Json:
    """Returns the task of instance `index`, or the template itself if `index` is empty."""
    if not index:
        return template
    lines = (line.partition(" ") for line in settings.get("instances", "").split("\n"))
    patch = next((patch for number, _, patch in lines if number == index), None)
    if patch is None:
        raise RuntimeError(f"{template['name']} has no instance {index}")
    task = json.loads(json.dumps(template))
    for (*path, last), value in json.loads(patch):
        place = task
        for key in path:
            place = place[key]
        place[last] = value
    return task
