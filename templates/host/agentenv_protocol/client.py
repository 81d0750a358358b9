"""The calls that a verifier makes. They go to the host's Unix socket, whatever host the address names."""

import asyncio
import http.client
import json
import os
import socket
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from .types import Part, part_from_wire, part_to_wire

#: The parts of the last data/get reply, as raw JSON.
last_parts: list[Any] = []
#: The `paths` that the last data/get asked for, or None if it asked for all.
last_paths: list[str] | None = None


@dataclass
class GetDataResponse:
    parts: list[Part]


def request(url: str, body: object, timeout: float) -> Any:
    connection = http.client.HTTPConnection("localhost")
    with socket.socket(socket.AF_UNIX) as connection.sock:
        connection.sock.settimeout(timeout)
        connection.sock.connect(os.environ["REA_HOST_SOCKET"])
        connection.request(
            "GET" if body is None else "POST", urlsplit(url).path, None if body is None else json.dumps(body)
        )
        response = connection.getresponse()
        if response.status != http.HTTPStatus.OK:
            raise RuntimeError(f"{url} answered {response.status}")
        return json.load(response)


async def get_card(base_url: str, timeout: int = 10) -> dict[str, Any]:
    return dict(await asyncio.to_thread(request, f"{base_url}/.well-known/agent-env.json", None, timeout))


def find_child(card: dict[str, Any], name: str) -> dict[str, Any] | None:
    return next((child for child in card.get("children_environments", []) if child["name"] == name), None)


async def get_data(base_url: str, timeout: int = 30, paths: list[str] | None = None) -> GetDataResponse:
    """Calls data/get. `paths` limits the files sent: an extension of rea's, announced as `takes_paths` in the card."""
    global last_paths
    call = {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {} if paths is None else {"paths": paths}}
    reply = await asyncio.to_thread(request, f"{base_url}/agentenv", call, timeout)
    if "error" in reply:
        raise RuntimeError(f"data/get failed: {reply['error']['message']}")
    last_parts[:] = reply["result"]["parts"]
    last_paths = paths
    return GetDataResponse([part_from_wire(part) for part in last_parts])


async def add_data(base_url: str, parts: list[Part], timeout: int = 120) -> None:
    call = {"jsonrpc": "2.0", "id": 1, "method": "data/add", "params": {"parts": list(map(part_to_wire, parts))}}
    reply = await asyncio.to_thread(request, f"{base_url}/agentenv", call, timeout)
    if "error" in reply:
        raise RuntimeError(f"data/add failed: {reply['error']['message']}")
