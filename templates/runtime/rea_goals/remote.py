"""Having the app's own computer recalculate a workbook. `rea_runtime/recalculation.py` is the other end."""

import asyncio
import base64
import os

from rea_views.base import Json, Unreadable

from .programs import Failed
from .state import Recalculate

#: agentenv's limit on a data call.
CALL_LIMIT_S = 300


async def ask(address: str, request: Json) -> Json:
    """data/add is the only call that takes a request, and it stops the app while that is worked on."""
    from agentenv_protocol import client
    from agentenv_protocol.types import DataPart

    key = os.urandom(16).hex()
    await client.add_data(address, [DataPart(data={"recalculate": request | {"key": key}})], timeout=CALL_LIMIT_S)
    reply = await client.get_data(address, timeout=CALL_LIMIT_S)
    data = next(part.data for part in reply.parts if isinstance(part, DataPart))
    return data["recalculated"].get(key, {"unable": "the app was reset, or graded by another, meanwhile"})


def recalculating_at(address: str, loop: asyncio.AbstractEventLoop) -> Recalculate:
    """Returns a function for a grader that runs in another thread than `loop`."""

    def recalculate(path: str, data: bytes, steps: list[Json]) -> list[Json]:
        request = {"path": path, "bytes": base64.b64encode(data).decode(), "steps": steps}
        try:
            answer = asyncio.run_coroutine_threadsafe(ask(address, request), loop).result()
        except Exception as error:  # An app that cannot be reached is no failed attempt, whatever the client raises.
            raise Unreadable(f"the app did not recalculate {path}: {error}") from error
        if "unable" in answer:
            raise Unreadable(answer["unable"])
        if "failed" in answer:
            raise Failed(answer["failed"])
        return list(answer["results"])

    return recalculate
