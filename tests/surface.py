"""Lists rea's public interface, one fact on a line: flags, JSON keys, MCP tools, routes and Python items."""

import dataclasses
import inspect
import os
import re
import shutil

import httpx

from clients import AgentEnv, agent_tools, build_tools, serving
from support import ROOT, TODO, rea, rea_json

RELEASED = ROOT / "testdata/released"
FIRST = ROOT / "testdata/formats/1"
TASK = "capture/tasks/add-milk.yaml"
#: The JSON paths not to descend into. They hold a task file or a view, which have their own versions and fixtures.
STORED = re.compile(r".*\.(task\.checks|check|state|lookups)$")


def keys(name, value):
    """The path and the type of every value in some JSON."""
    kind = "number" if type(value) in (int, float) else type(value).__name__
    found = {name} if value is None else {name, f"{name}: {kind}"}
    if isinstance(value, dict) and not STORED.match(name):
        named = {key if re.fullmatch(r"[\w-]+", key) and key[0].islower() else "*": it for key, it in value.items()}
        found.update(*(keys(f"{name}.{key}", it) for key, it in named.items()))
    if isinstance(value, list) and not STORED.match(name):
        found.update(*(keys(f"{name}[]", it) for it in value))
    return found


def schema_facts(name, schema):
    """Each field of a JSON Schema, with its types and choices, and whether it must be given."""
    kinds = schema.get("type", [])
    found = {name, *(f"{name}: {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))}
    found |= {f"{name} = {choice}" for choice in schema.get("enum", [schema["const"]] if "const" in schema else [])}
    found |= {f"{name}.{field} is required" for field in schema.get("required", [])}
    found.update(*(schema_facts(f"{name}.{field}", it) for field, it in schema.get("properties", {}).items()))
    found.update(*(schema_facts(name, it) for it in schema.get("anyOf", []) + schema.get("oneOf", [])))
    return found | (schema_facts(f"{name}[]", schema["items"]) if isinstance(schema.get("items"), dict) else set())


def tool_facts(server, call):
    found = set()
    for name, tool in call.listed().items():
        found |= schema_facts(f"{server} {name} takes", tool.inputSchema)
        found |= schema_facts(f"{server} {name} gives", tool.outputSchema) if tool.outputSchema else set()
    return found


def python_facts(name, item):
    """Facts about a function's parameters, or about a class's bases, fields and public methods."""
    if inspect.isfunction(item):
        found = {name}
        for number, it in enumerate(inspect.signature(item).parameters.values()):
            is_required = it.default is it.empty and it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
            found |= {f"{name}.{it.name}", *[f"{name}.{it.name} is required"] * is_required}
            found |= {f"{name}.{it.name} is argument {number}"} if it.kind is it.POSITIONAL_OR_KEYWORD else set()
        return found
    if not inspect.isclass(item):
        return {name}
    fields = [it.name for it in dataclasses.fields(item)] if dataclasses.is_dataclass(item) else []
    own = {key: it for key, it in vars(item).items() if key[0] != "_" or key in ("__init__", "__enter__")}
    found = {name, *(f"{name}.{it}" for it in fields), *(f"{name} is a {it.__name__}" for it in item.__bases__)}
    return found.union(*(python_facts(f"{name}.{key}", it) for key, it in own.items()))


def flags(_, *command):
    name, said = " ".join(["rea", *command]), rea(*command, "--help", env={"COLUMNS": "110"}).stdout
    sections = dict(re.findall(r"^(\w+):\n((?: .*\n|\n(?= ))*)", said, re.MULTILINE))
    listed = re.findall(r"^ {2,6}(-\S.*?)(?:  |$)", sections.get("Options", ""), re.MULTILINE)
    found = {name} | {
        f"{name} {flag} takes a value" for it in listed if "<" in it for flag in re.findall(r"-[\w-]+", it)
    }
    found |= {f"{name} {flag}" for flag in re.findall(r"(?<![\w-])--?\w[\w-]*", sections.get("Options", ""))}
    places = re.findall(r"^  ([<\[])", sections.get("Arguments", ""), re.MULTILINE)
    found |= {f"{name} argument {number}" for number, _ in enumerate(places, 1)}
    found |= {f"{name} argument {number} is required" for number, mark in enumerate(places, 1) if mark == "<"}
    below = set(re.findall(r"^  (\w+)", sections.get("Commands", ""), re.MULTILINE)) - {"help"}
    return found.union(*(flags(_, *command, word) for word in below))


def results(folder):
    shutil.copytree(FIRST, folder, dirs_exist_ok=True)
    commands = {
        "build": "build scenario.yaml --no-experiments --unreviewed",
        "capture": "capture --scenario scenario.yaml --add",
        "show": "show capture",
        "diff": "diff capture@seed capture@add-milk --all",
        "draft": "draft capture",
        "review --list": f"review {TASK} --list",
        "review": f"review {TASK} --accept-all",
        "check": f"check {TASK} capture@seed",
        "export": "export capture again",
        "witness": "witness again",
        "skill install": "skill install skills",
        "doctor": "doctor",
        "an error": "show nowhere",
    }
    return set().union(*(keys(name, rea_json(*it.split(), code=None, cwd=folder)) for name, it in commands.items()))


def routes(folder):
    rea("export", FIRST / "capture", folder / "exported", "--unreviewed")
    app, get = "/svc/notes/agentenv", {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {}}
    part = {"kind": "file", "file": {"bytes": "YQ=="}, "metadata": {"urn:agentenv:data-objects/v1": {"path": TODO}}}
    add = {**get, "method": "data/add", "params": {"parts": [part]}}
    requests = [
        *[(f"/watch{route}", None) for route in ["", "/screen", "/tasks"]],
        ("/.well-known/agent-env.json", None),
        ("/watch/grade", {"task": "add-milk"}),
        ("/watch/grade", {"task": "none"}),
        ("/watch/reset", {}),
        *[
            (f"/agentenv/ext/computer-{it}", None)
            for it in ["ready/status", "display/get", "spaces/get", "keyboard/get"]
        ],
        *[(f"/agentenv/ext/computer-{it}", {}) for it in ["spaces/set", "keyboard/set"]],
        ("/agentenv/ext/computer-exec/run", {"argv": ["true"]}),
        (f"{app}/ext/computer-app/ready", None),
        (f"{app}/ext/computer-app/launch", {}),
        *[(route, body) for route in ["/agentenv", app] for body in [get, add]],
        (app, {**get, "method": "data/reset"}),
    ]
    with serving(folder / "exported", "--no-token", "--allow-exec") as server:
        found = keys("serve", {key: value for key, value in server.items() if key != "pid"})
        with agent_tools(server["mcp_url"]) as call:
            found |= tool_facts("serve", call)
        for route, body in requests:
            reply = httpx.request("GET" if body is None else "POST", server["url"] + route, json=body, timeout=120)
            kind = reply.headers.get("Content-Type", "").split(";")[0]
            name = " ".join(filter(None, [reply.request.method, route, (body or {}).get("method")]))
            found |= keys(f"{name} {reply.status_code} {kind}", reply.json() if kind.endswith("json") else None)
        agent_env = AgentEnv(folder, folder / "exported", "add-milk", server["url"])
        task = agent_env.bundle / "tasks/add-milk.json"
        # --agent requires that at least one task of the bundle deploys an agent.
        task.rename(task.with_stem("with-an-agent"))
        shutil.copy(task.with_stem("grade-only"), task)
        measure = ["measure", "bundle", "--task", "add-milk", "--agent", "claude-code", "--model", "none", "-k1"]
        return found | keys("measure", rea_json(*measure, cwd=folder, env=agent_env.environment))


def tools(folder):
    calls = [
        ("find_app", {"query": "mousepad"}),
        ("start_computer", {"name": "notes", "command": ["mousepad", TODO], "files": [{"path": TODO, "text": "a\n"}]}),
        ("put_files", {"files": [{"path": "Documents/b.txt", "text": "b\n"}]}),
        ("take_seed", {}),
        ("start_take", {"task": "add-milk", "prompt": 'Add the line "buy milk" and save.'}),
        ("computer_steps", {"steps": [{"type": "buy milk\n"}, {"key": "Control+s"}, {"wait_file": TODO}]}),
        ("view", {"file": TODO}),
        ("diff", {}),
        ("end_take", {}),
        ("draft", {"no_experiments": True}),
        (
            "revise_checks",
            {"task": "add-milk", "put": [{"id": "b", "kind": "file_present", "file": "Documents/b.txt"}]},
        ),
        ("vary", {"task": "add-milk", "unreviewed": True}),
        ("export", {"unreviewed": True}),
        ("witness", {}),
        ("stop", {}),
    ]
    with build_tools(folder) as call:
        found = tool_facts("mcp", call).union(*(keys(f"mcp {name} gives", call(name, **it)) for name, it in calls))
        call.refused("end_take", "out_of_order")
        return found | keys("mcp refuses", call.last.structuredContent)


PARTS = {part.__name__: part for part in (flags, results, routes, tools)}


def check_released(name, now):
    """Require that `now` still has every released fact, and that no released item has a new required input."""
    file = RELEASED / f"{name}.txt"
    if os.environ.get("REA_RELEASING"):
        file.touch()
        file.write_text("".join(f"{it}\n" for it in sorted({*file.read_text().splitlines(), *now})))
    then = set(file.read_text().splitlines())

    def demands(facts):
        return {it for it in facts if it.endswith(" is required") and " gives" not in it}

    assert len(then) > 20
    assert sorted(then - demands(then) - now) == []
    owners = {demand: re.sub(r"(\.\w+| argument \d+) is required", "", demand) for demand in demands(now - then)}
    assert sorted(demand for demand, owner in owners.items() if owner in then) == []
