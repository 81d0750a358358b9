"""No crate or Python package has a circle of imports, so each file can be read without those that use it."""

import ast
import graphlib
import re

import pytest

from support import ROOT, write_files

USE = re.compile(r"^\s*(pub\S* )?use ([^;]+);", re.MULTILINE)


def paths_in(tree):
    """The paths in a `use`, each as a list of names: `a::{b, c::d}` has a::b and a::c::d."""
    start, brace, rest = tree.strip().partition("{")
    names = [name for name in start.partition(" as ")[0].split("::") if name]
    if not brace:
        return [names] if names else []
    branches, depth = [""], 0
    for letter in rest[:-1]:
        depth += (letter == "{") - (letter == "}")
        if letter == "," and depth == 0:
            branches.append("")
        else:
            branches[-1] += letter
    return [names + path for branch in branches for path in paths_in(branch)]


def imports_of(source):
    """For each module of a crate, the modules that define what it names. A re-export is followed to its origin."""
    texts = {}
    for file in source.rglob("*.rs"):
        module = file.relative_to(source).with_suffix("").parts
        if module[-1] in ("mod", "lib", "main"):
            module = module[:-1]
        texts[module] = file.read_text().split("#[cfg(test)]")[0]

    def origin(module, path):
        if path[0] not in ("crate", "self", "super") and (*module, path[0]) not in texts:
            return None
        for name in path:
            if name in ("crate", "self", "super"):
                module = {"crate": (), "self": module, "super": module[:-1]}[name]
            elif (*module, name) in texts:
                module = (*module, name)
            else:
                used = (path for _, tree in USE.findall(texts[module]) for path in paths_in(tree))
                handed_on = next((path for path in used if path[-1] == name), None)
                return origin(module, handed_on) if handed_on else module
        return module

    def named_by(text):
        code = re.sub("//.*", "", USE.sub("", text))
        inline = [path.split("::") for path in re.findall(r"(?<![:\w])[a-z_]+(?:::\w+)+", code)]
        return inline + [path for is_public, tree in USE.findall(text) if not is_public for path in paths_in(tree)]

    return {
        module: {origin(module, path) for path in named_by(text)} - {module, None} for module, text in texts.items()
    }


@pytest.mark.parametrize("crate", sorted(folder.name for folder in (ROOT / "crates").iterdir()))
def test_a_crate_has_no_circle_of_imports(crate):
    imports = imports_of(ROOT / "crates" / crate / "src")
    assert len(imports) > 1
    graphlib.TopologicalSorter(imports).prepare()


def test_a_circle_through_a_re_export_is_found(tmp_path):
    files = {"lib.rs": "mod a;\nmod b;\npub use a::A;", "a.rs": "use crate::b::{B, C};", "b.rs": "fn f(a: crate::A) {}"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports_of(tmp_path)).prepare()


def python_imports_of(root):
    """For each module below `root`, those there that it imports, be it at its top or late, in a function."""
    files = {".".join(file.relative_to(root).with_suffix("").parts): file for file in root.rglob("*.py")}
    imports = {}
    for module, file in files.items():
        named = set()
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                named.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                package = module.split(".")[: -node.level] if node.level else []
                source = ".".join([*package, *filter(None, [node.module])])
                named.update([source], (f"{source}.{alias.name}" for alias in node.names))
        imports[module] = named & files.keys()
    return imports


@pytest.mark.parametrize("root", ["templates/runtime", "templates/host", "python"])
def test_python_has_no_circle_of_imports(root):
    imports = python_imports_of(ROOT / root)
    assert any(imports.values())
    graphlib.TopologicalSorter(imports).prepare()


def test_a_circle_through_a_late_import_is_found(tmp_path):
    write_files(tmp_path, {"p/a.py": "from . import b", "p/b.py": "def f():\n    from .a import x"})
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(python_imports_of(tmp_path)).prepare()
