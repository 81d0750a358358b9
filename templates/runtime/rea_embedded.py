"""Importing rea's modules from their source text, where there are no files of them."""

import builtins
import hashlib
import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class EmbeddedModules:
    """Finds and loads the modules in `sources`, which has the text of each by its path, such as rea_views/base.py.

    Verifiers of several releases may share one process, so the modules live in a package named after their digest.
    """

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.root = f"rea_{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
        if self.root not in sys.modules:
            sys.meta_path.insert(0, self)

    def load(self, name: str) -> Any:
        return importlib.import_module(f"{self.root}.{name}")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        root, _dot, inner = name.partition(".")
        if root != self.root:
            return None
        path = inner.replace(".", "/")
        is_package = not inner or f"{path}/__init__.py" in self.sources
        if not is_package and f"{path}.py" not in self.sources:
            return None
        loader: Any = self
        return ModuleSpec(
            name, loader, origin=f"{path}/__init__.py" if is_package else f"{path}.py", is_package=is_package
        )

    def create_module(self, spec: ModuleSpec) -> None:
        """Returns None, so that Python creates the module in the default way."""

    def exec_module(self, module: Any) -> None:
        path = module.__file__ = module.__spec__.origin
        module.__builtins__ = vars(builtins) | {"__import__": self.import_within_root}
        exec(compile(self.sources.get(path, ""), path, "exec"), vars(module))

    def get_data(self, path: str) -> bytes:
        return self.sources[path].encode()

    def import_within_root(self, name: str, *more: Any) -> ModuleType:
        return builtins.__import__(f"{self.root}.{name}" if name.startswith("rea_") else name, *more)
