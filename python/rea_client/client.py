"""A client that leases a computer from whichever of several pools has one free."""

import base64
import contextlib
import json
import os
import random
import re
import struct
import time
import urllib.error
import urllib.request
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any, Self

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from .actions import Action, Size, as_json, fitting_beside, sendable

#: How long to wait before retrying when every pool is full or unreachable.
ASK_AGAIN_S = 0.5
#: The timeout for `/health`. A pool that is slower is skipped until the next retry.
HEALTH_S = 3
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class PoolError(RuntimeError):
    """A pool refused a message, or none could be reached. `code` is OpenEnv's, where it gave one."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


class CapacityError(PoolError):
    """Every computer of every pool that answered stayed leased."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """The result of a reset or a step."""

    task: str
    index: int
    instruction: str
    #: A PNG file.
    screenshot: bytes = field(repr=False)
    done: bool = False
    #: None before the end. At the end it is None only if rea could not grade, and that is not a 0.
    reward: float | None = None
    passed: bool | None = None
    #: Whether a limit on steps or on time ended the episode.
    truncated: bool = False
    #: What was wrong with an action or, at the end, why there is no reward.
    error: str | None = None
    #: Why the episode was graded as it stood, such as an app crash. The reward still counts.
    flag: str | None = None
    checks: list[dict[str, Any]] = field(default_factory=list, repr=False)
    #: A PNG file for each `zoom` of the step, and the last of them.
    zooms: list[bytes] = field(default_factory=list, repr=False)
    zoom: bytes | None = field(default=None, repr=False)
    cursor_position: list[int] | None = None
    #: The episode's name, which is also its folder under the pool's `--trajectories`.
    episode_id: str | None = None
    #: The digest of the grader that gave the reward.
    grader: str | None = None
    #: At a reset, the share of the task's latest episodes in this pool that passed. None if there are too few.
    pass_rate: float | None = None
    #: What is in view in the accessibility trees, if the reset asked for it. The last step of an episode has none.
    tree: list[dict[str, Any]] | None = field(default=None, repr=False)
    #: Whether an app did not answer in time, so that `tree` lacks some or all of it.
    tree_is_partial: bool = False

    @property
    def screen(self) -> Size:
        """The width and the height of the screen, as the screenshot's header has them."""
        width, height = struct.unpack_from(">II", self.screenshot, 16)
        return width, height


def why_no_lease(address: str) -> Exception | None:
    """Asks a pool's `/health`, and returns the reason not to request a computer from it, or None."""
    try:
        with DIRECT.open(f"{address}/health", timeout=HEALTH_S) as reply:
            health = json.load(reply)
        is_full = health["leased"] >= health["size"]
    # An HTTP error means that the pool's last boots failed. Try it anyway: only a reset shows that it has recovered.
    except urllib.error.HTTPError:
        return None
    except (OSError, HTTPException) as trouble:
        return trouble
    except (ValueError, KeyError, TypeError):
        return OSError("what answers there is not a rea pool")
    return CapacityError(f"all {health['size']} computers are leased", "CAPACITY_REACHED") if is_full else None


class Client:
    """One computer at a time, leased at the first reset and held until `close`.

    `addresses` is one URL, several, or a map from each to its own token. The token is otherwise `token` or $REA_TOKEN.
    A reset waits up to `wait_s` for a free computer, also while no pool answers, and any reply up to `timeout_s`.
    """

    def __init__(
        self,
        addresses: str | Iterable[str] | Mapping[str, str | None],
        token: str | None = None,
        *,
        wait_s: float = 60,
        timeout_s: float = 1200,
    ) -> None:
        if not isinstance(addresses, Mapping):
            every = [addresses] if isinstance(addresses, str) else addresses
            addresses = dict.fromkeys(every, token or os.environ.get("REA_TOKEN"))
        if not addresses:
            raise ValueError("a client needs the address of at least one pool")
        self._headers = {
            re.sub("^ws", "http", it if "://" in it else f"http://{it}").rstrip("/"): (
                {"Authorization": f"Bearer {own}"} if own else {}
            )
            for it, own in addresses.items()
        }
        self._wait_s, self._timeout_s = wait_s, timeout_s
        self._socket: ClientConnection | None = None
        self._last: Step | None = None
        #: The address of the pool that holds this client's lease.
        self.address: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Give the computer back."""
        if self._socket is not None:
            self._socket.close()
        self._socket, self.address = None, None

    def reset(
        self,
        task: str | None = None,
        *,
        split: str | None = None,
        index: int | None = None,
        seed: int | None = None,
        pass_rate: tuple[float, float] | None = None,
        episode_id: str | None = None,
        policy: str | None = None,
        group: str | None = None,
        tree: bool = False,
        next: Mapping[str, Any] | None = None,
    ) -> Step:
        """Begin an episode of a task or of a split. `index` or `seed` picks the instance; otherwise it is random.

        `pass_rate`, such as `(0.2, 0.8)`, asks for a task of the split that has lately been passed that often.
        `episode_id`, `policy` and `group` are kept with the episode. With `tree`, each step has the accessibility tree.
        `next`, such as `{"task": "add-item", "index": 8}`, is what the next reset will ask for. Its computer boots now.
        """
        wish: dict[str, Any] = {"task": task, "split": split, "index": index, "seed": seed, "pass_rate": pass_rate}
        wish |= {"episode_id": episode_id, "policy": policy, "group": group, "tree": tree}
        wish["next"] = next and dict(next)
        self._last, deadline = None, time.monotonic() + self._wait_s
        while True:
            troubles: dict[str, Exception] = {}
            for address in self._candidates(troubles):
                try:
                    self._socket, self.address = self._socket or self._connect(address), address
                    return self._read(self._ask("reset", wish))
                except (OSError, WebSocketException, PoolError) as trouble:
                    if isinstance(trouble, PoolError) and trouble.code in (None, "VALIDATION_ERROR"):
                        raise
                    troubles[address] = trouble
                    self.close()
            is_full = any(isinstance(trouble, CapacityError) for trouble in troubles.values())
            # A pool that could not boot a computer has tried three times already.
            is_hopeless = all(isinstance(it, PoolError) and it.code == "FACTORY_ERROR" for it in troubles.values())
            if is_hopeless or time.monotonic() >= deadline:
                said = "; ".join(f"{address}: {trouble}" for address, trouble in troubles.items())
                raise (
                    CapacityError(said, "CAPACITY_REACHED")
                    if is_full
                    else PoolError(f"no pool gave a computer: {said}")
                )
            time.sleep(ASK_AGAIN_S)

    def _candidates(self, troubles: dict[str, Exception]) -> Iterator[str]:
        """Yields the current pool, then the pools with a free computer. The other pools' errors go in `troubles`."""
        if self.address:
            yield self.address
        # Use the OS's randomness, since workers that share a seed should not all choose the same pool.
        addresses = random.SystemRandom().sample(list(self._headers), len(self._headers))
        # Ask `/health` first: it answers at once, while a full pool makes a reset wait before refusing it.
        with ThreadPoolExecutor(min(len(addresses), 64)) as threads:
            found = dict(zip(addresses, threads.map(why_no_lease, addresses), strict=True))
        troubles |= {address: trouble for address, trouble in found.items() if trouble}
        yield from (address for address, trouble in found.items() if not trouble)
        # Try one full pool too, since its count may include a lease that has just ended.
        yield from [address for address, trouble in found.items() if isinstance(trouble, CapacityError)][:1]

    def step(self, actions: Action | Iterable[Action], *, thought: str | None = None) -> Step:
        """Perform `actions`. If the pool is lost, the episode ends with no reward, and the next reset finds another.

        `thought` is the model's reasoning, which is kept with the step.
        """
        if (last := self._last) is None or last.done:
            raise PoolError("no episode is going on; call reset", "SESSION_ERROR")
        listed = sendable([dict(actions)] if isinstance(actions, Mapping) else list(actions))
        request: dict[str, object] = {"actions": listed}
        if thought:
            request["thought"] = fitting_beside(listed, thought)
        try:
            return self._read(self._ask("step", request))
        except (OSError, WebSocketException, PoolError) as trouble:
            if isinstance(trouble, PoolError) and trouble.code != "SESSION_ERROR":
                raise
            seen = {"error": f"could not grade: the pool at {self.address} was lost: {trouble}"}
            self.close()
            return self._read({"observation": seen, "reward": None, "done": True})

    def splits(self) -> list[dict[str, Any]]:
        """Each split's `name`, and how many `templates` and `instances` it has."""
        return list(self._fetch("splits", None))

    def tasks(self, split: str = "train") -> list[dict[str, Any]]:
        """Each instance in a split: `task`, `index`, `instruction`, `screen` and `unreviewed`. Pools serve alike."""
        return list(self._fetch("tasks", {"split": split})["tasks"])

    def _connect(self, address: str) -> ClientConnection:
        try:
            url, headers = f"{address.replace('http', 'ws', 1)}/ws", self._headers[address]
            # A screenshot is compressed already.
            return connect(url, additional_headers=headers, proxy=None, compression=None, max_size=None).__enter__()
        except InvalidStatus as refusal:
            if refusal.response.status_code == 401:
                raise PoolError(f"{address} needs the token that `rea pool` printed") from refusal
            raise

    def _ask(self, kind: str, data: object) -> Any:
        if self._socket is None:
            raise ConnectionError("the client was closed")
        message = as_json({"type": kind, "data": data})
        try:
            # A pool that has closed the connection may have said why first.
            with contextlib.suppress(ConnectionClosed):
                self._socket.send(message)
            reply = json.loads(self._socket.recv(self._timeout_s))
        except BaseException:
            # Close after a timeout or Ctrl-C, or the late reply would be mistaken for the next message's.
            self._socket.close()
            raise
        if reply["type"] == "error":
            refusal = CapacityError if reply["data"]["code"] == "CAPACITY_REACHED" else PoolError
            raise refusal(reply["data"]["message"], reply["data"]["code"])
        return reply["data"]

    def _read(self, data: Any) -> Step:
        seen = {name: it for name, it in data["observation"].items() if name in Step.__dataclass_fields__}
        seen |= {name: base64.b64decode(seen[name]) for name in ("screenshot", "zoom") if name in seen}
        seen["zooms"] = [base64.b64decode(it) for it in seen.get("zooms", [])]
        lasting = ("task", "index", "instruction", "screenshot", "episode_id")
        kept: dict[str, Any] = {name: getattr(self._last, name, None) for name in lasting}
        self._last = Step(**kept | seen, reward=data["reward"], done=data["done"])
        return self._last

    def _fetch(self, route: str, body: object) -> Any:
        troubles = []
        for address, headers in self._headers.items():
            sent = None if body is None else json.dumps(body).encode()
            try:
                with DIRECT.open(urllib.request.Request(f"{address}/rea/{route}", sent, headers), timeout=60) as reply:
                    return json.load(reply)
            except urllib.error.HTTPError as refusal:
                troubles.append(f"{address}: {refusal.read().decode(errors='replace')}")
            except (OSError, HTTPException, ValueError) as trouble:
                troubles.append(f"{address}: {trouble}")
        raise PoolError("; ".join(troubles))
