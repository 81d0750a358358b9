"""Prints as JSON how long a pool's resets and grades take with a small seed and a large one. Argument: a folder."""

import contextlib
import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from archives import TASK, archive_bundle
from pools import DONE, client_of, inputs, pooling, rows, wait_for_spares

SIZES = {"small": 20, "large": 20_000}
ROUNDS = 9
#: A pool writes the whole seed for each computer that it has at once. Here the next boots while the last is ending.
FIRST_ROUNDS = 2
TIMES: dict[str, list[float]] = defaultdict(list)


@contextlib.contextmanager
def timing(name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    TIMES[name].append(time.perf_counter() - began)


def without_spares(bundles: dict[str, Path]) -> None:
    """With no spare, a reset's time is the whole of a boot."""
    with contextlib.ExitStack() as stack:
        pools = {size: stack.enter_context(pooling(it, "--size", 1, "--spares", 0)) for size, it in bundles.items()}
        clients = {size: stack.enter_context(client_of(pool)) for size, pool in pools.items()}
        for turn in range(FIRST_ROUNDS + ROUNDS):
            for size, client in clients.items():
                row, kind = rows(bundles[size], TASK)[turn % 2], size if turn >= FIRST_ROUNDS else f"{turn} {size}"
                with timing(f"{kind} reset"):
                    client.reset(TASK, index=row["index"])
                client.step(inputs(row))
                with timing(f"{kind} grade"):
                    assert client.step(DONE).reward == 1


def announced(bundle: Path) -> None:
    instances = rows(bundle, TASK)
    with pooling(bundle, "--size", 1, "--spares", 1) as pool, client_of(pool) as client:
        for turn in range(1 + ROUNDS):
            row, following = instances[turn % 2], instances[1 - turn % 2]
            with timing("announced" if turn else "unannounced"):
                client.reset(TASK, index=row["index"], next={"task": TASK, "index": following["index"]})
            assert client.step([*inputs(row), DONE]).reward == 1
            # A real agent thinks for longer than a boot takes.
            wait_for_spares(pool, 1)


BUNDLES = {size: archive_bundle(Path(sys.argv[1], size), count, 2) for size, count in SIZES.items()}
without_spares(BUNDLES)
announced(BUNDLES["large"])
print(json.dumps({name: statistics.median(times) for name, times in TIMES.items()}))
