"""The routes of a hosted app: agentenv's, and a few of rea's own."""

import json
import os
import traceback
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from agentenv_protocol.types import part_from_wire, part_to_wire

from hosted_app import HostedApp

FAILURES = {"data/get": "get_failed", "data/add": "add_failed", "data/reset": "reset_failed"}


def answer(app: HostedApp, body: bytes) -> dict[str, Any]:
    """The reply to one JSON-RPC call."""
    call: Any = None

    def reply(**outcome: object) -> dict[str, Any]:
        return {"jsonrpc": "2.0", "id": call.get("id") if isinstance(call, dict) else None, **outcome}

    try:
        call = json.loads(body)
    except ValueError:
        return reply(error={"code": -32700, "message": "the body is not JSON"})
    if not isinstance(call, dict) or call.get("jsonrpc") != "2.0" or not isinstance(call.get("method"), str):
        return reply(error={"code": -32600, "message": "the body is not one JSON-RPC 2.0 call"})
    method, arguments = call["method"], []
    if method not in FAILURES or not app.hooks(method):
        return reply(error={"code": -32601, "message": f"{method} is not served"})
    if method == "data/add":
        try:
            arguments = [[part_from_wire(part) for part in call["params"]["parts"]]]
        except (KeyError, TypeError):
            arguments = [[]]
        if not arguments[0]:
            return reply(error={"code": -32602, "message": "data/add needs a list of parts"})
    try:
        if method == "data/get":
            params = call.get("params")
            parts = app.get(params.get("paths") if isinstance(params, dict) else None)
            return reply(result={"parts": [part_to_wire(part) for part in parts]})
        app.call(method, *arguments)
        return reply(result={})
    except Exception as error:
        traceback.print_exc()
        return reply(error={"code": -32000, "message": str(error), "data": {"code": FAILURES[method]}})


def handler_of(app: HostedApp) -> type[BaseHTTPRequestHandler]:
    name = os.environ["ENVIRONMENT_NAME"]
    data_plane = f"/svc/{name}/agentenv"
    child = {"name": name, "url": data_plane, "takes_paths": True, "tells_last_input": True}
    child["capabilities"] = {"extensions": app.app.declared_extensions()}
    card = {"name": "computer", "children_environments": [child]}

    class Handler(BaseHTTPRequestHandler):
        def send(self, reply: object) -> None:
            body = json.dumps(reply, allow_nan=False).encode()
            self.send_response(HTTPStatus.NOT_FOUND if reply is None else HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def do_GET(self) -> None:
            if self.path == f"{data_plane}/ext/computer-app/ready":
                self.send(app.readiness())
            elif self.path == f"{data_plane}/ext/rea/crash":
                self.send({"crash": app.crash()})
            else:
                self.send(card if self.path == "/.well-known/agent-env.json" else None)

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.path == f"{data_plane}/ext/computer-app/launch":
                with app.turn:
                    self.send({"pid": app.launch()})
            elif self.path == f"{data_plane}/ext/rea/last-input":
                app.note_input(json.loads(body))
                self.send({})
            else:
                self.send(answer(app, body) if self.path == data_plane else None)

        def log_message(self, *_: object) -> None:
            """Keep the log for the app's own output."""

    return Handler
