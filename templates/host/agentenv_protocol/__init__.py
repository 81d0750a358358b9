"""rea's stand-in for the part of agentenv's SDK that its bundles use, in the standard library alone.

The stand-in accepts only what agentenv 0.9.1431 is documented to accept, so a module that runs here also runs on the
real SDK.
"""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Hook = TypeVar("Hook", bound=Callable[..., Any])


def mark(role: str, *signatures: list[str]) -> Callable[[Hook], Hook]:
    def decorate(method: Hook) -> Hook:
        if list(inspect.signature(method).parameters) not in signatures:
            raise TypeError(f"{method.__name__} serves {role}, so its parameters must be one of {signatures}")
        method.__dict__["role"] = role
        return method

    return decorate


def get_data(method: Hook) -> Hook:
    return mark("data/get", ["self"], ["self", "write_namespace"])(method)


def add_data(method: Hook) -> Hook:
    return mark("data/add", ["self", "parts"])(method)


def reset_data(method: Hook) -> Hook:
    return mark("data/reset", ["self"])(method)
