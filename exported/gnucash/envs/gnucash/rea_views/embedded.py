"""Importing a package from its source, where there may be no files of it."""

import hashlib
import importlib
import importlib.abc
import importlib.machinery
import sys
from types import ModuleType


class EmbeddedPackage(importlib.abc.Loader):
    def __init__(self, name: str, sources: dict[str, str]) -> None:
        self.name, self.sources = name, sources

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] != self.name:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == self.name)

    def exec_module(self, module: ModuleType) -> None:
        file = f"{module.__name__.partition('.')[2] or '__init__'}.py"
        exec(compile(self.sources[file], f"{self.name}/{file}", "exec"), vars(module))


def embedded(sources: dict[str, str]) -> ModuleType:
    """The package's way in. It is named by its content, as verifiers of several releases may share one process."""
    name = f"rea_documents_{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
    if name not in sys.modules:
        sys.meta_path.insert(0, EmbeddedPackage(name, sources))
    return importlib.import_module(f"{name}.views")
