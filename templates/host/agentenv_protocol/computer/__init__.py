"""An app's declarations. Every argument goes by keyword, and an unknown one is refused."""

import itertools
import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel

from .. import Hook, mark


def refuse_unless(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def is_relative(path: str) -> bool:
    return "\\" not in path and not {"", ".", ".."} & set(path.split("/"))


@dataclass(kw_only=True)
class Packages:
    apt: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for name in self.apt:
            refuse_unless(name.split() == [name] and name[0] != "-", f"the package {name!r} is not one word")


@dataclass(kw_only=True)
class AptSource:
    apt: str
    suite: str
    key: str
    components: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        refuse_unless(
            self.apt.startswith(("http://", "https://")) and self.suite, "a source has an address and a suite"
        )


@dataclass(kw_only=True)
class RunScript:
    script: str


@dataclass(kw_only=True)
class Ready:
    window: bool = False
    command: list[str] | None = None
    timeout_s: float = 60.0

    def __post_init__(self) -> None:
        refuse_unless(self.window or self.command, "Ready must wait for something")


@dataclass(kw_only=True)
class Launch:
    command: list[str]
    at: str = "boot"
    window: dict[str, str] | None = None
    ready: Ready | None = None

    def __post_init__(self) -> None:
        words = isinstance(self.command, list) and all(isinstance(word, str) for word in self.command)
        refuse_unless(words and self.command, "a launch's command is a list of strings")
        refuse_unless(self.at in ("boot", "demand"), "a launch is at boot or on demand")
        known = self.window is None or (self.window and self.window.keys() <= {"class", "instance", "title"})
        refuse_unless(known, "a window is matched by class, instance or title")
        refuse_unless(
            self.window or not (self.ready and self.ready.window),
            "Ready(window=True) needs the launch to name a window",
        )


@dataclass(kw_only=True)
class Linux:
    packages: Packages | None = None
    python: str | None = None
    launch: Launch | None = None
    paths: list[str] = field(default_factory=list)
    skill: str | None = None
    sources: list[AptSource] = field(default_factory=list)
    run: list[RunScript] = field(default_factory=list)

    def files(self) -> list[str]:
        """Returns the files in the app's folder that this declaration names."""
        named = [self.python, self.skill, *(it.key for it in self.sources), *(it.script for it in self.run)]
        return [name for name in named if name]

    def __post_init__(self) -> None:
        refuse_unless(self.packages or not self.sources, "sources need packages")
        for path in [*self.paths, *self.files()]:
            refuse_unless(is_relative(path), f"{path!r} is not a plain relative path")
        for inner, outer in itertools.permutations(self.paths, 2):
            refuse_unless(not PurePosixPath(inner).is_relative_to(outer), f"the path {inner!r} is inside {outer!r}")


class ComputerAppEnvironment:
    supports: ClassVar[list[dict[str, Any]]] = []
    on_linux: ClassVar[Linux | None] = None
    data_timeout_s: ClassVar[float] = 300.0

    class Settings(BaseModel):
        """The default, empty settings. An app overrides this class."""

    def declared_extensions(self) -> list[Any]:
        return []

    def __init__(self) -> None:
        given = json.loads(os.environ.get("AGENTENV_APP_SETTINGS", "{}"))
        self.settings: Any = self.Settings.model_validate(given.get(os.environ.get("ENVIRONMENT_NAME"), {}))
        self.paths = self.on_linux.paths if self.on_linux else []
        self.launch = self.on_linux.launch if self.on_linux else None


App = TypeVar("App", bound=type[ComputerAppEnvironment])


def declare(name: str, value: object) -> Callable[[App], App]:
    def decorate(app: App) -> App:
        refuse_unless(issubclass(app, ComputerAppEnvironment), "an app is a ComputerAppEnvironment")
        setattr(app, name, value)
        return app

    return decorate


def computer_app(*, supports: list[dict[str, Any]] | None = None) -> Callable[[App], App]:
    return declare("supports", supports or [])


def linux(**declarations: Any) -> Callable[[App], App]:
    return declare("on_linux", Linux(**declarations))


def ready_check(method: Hook) -> Hook:
    return mark("ready", ["self"])(method)
