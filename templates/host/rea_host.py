"""rea's host for a bundle: `serve` runs its app, and `verify` runs a verifier against that.

Both meet at the Unix socket in REA_HOST_SOCKET. `serve ENV_TOML_TEXT` runs in the app's folder. rea connects once, and
sends nothing, to say that the desktop is up. `verify [MESSAGE]` reads the verifier's source from standard input, so
that no file in the computer holds the checks.

The host imports asyncio and HTTP modules only where they are used, since loading them would delay the app's launch.
"""

import inspect
import json
import os
import socketserver
import sys
from types import SimpleNamespace
from typing import Any


def serve(env_toml: str) -> None:
    from hosted_app import HostedApp, load_app

    app = HostedApp(load_app(env_toml), "REA_HOST_HOLD" in os.environ)
    with socketserver.ThreadingUnixStreamServer(
        os.environ["REA_HOST_SOCKET"], socketserver.BaseRequestHandler
    ) as server:
        server.handle_request()
        if not app.held:
            app.launch()
        from host_routes import handler_of

        server.RequestHandlerClass = handler_of(app)
        server.serve_forever()


def verify() -> None:
    import asyncio

    module: dict[str, Any] = {"__name__": "verifier"}
    exec(compile(sys.stdin.buffer.read(), "verify.py", "exec"), module)
    if not inspect.iscoroutinefunction(module["verify"]):
        raise TypeError("verify must be async")
    # Of agent-env's record of a run, a verifier reads only the agent's messages.
    said = [SimpleNamespace(reply=SimpleNamespace(text=text)) for text in sys.argv[2:]]
    run = {"run": SimpleNamespace(turns=said)} if "run" in inspect.signature(module["verify"]).parameters else {}
    results = asyncio.run(module["verify"]("http://computer/mcp", env_url="http://computer", **run))
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        raise TypeError("verify must return a list of dicts")
    if file := os.environ.get("REA_HOST_KEEP"):
        from agentenv_protocol import client

        with open(file, "w") as kept:
            json.dump({"parts": client.last_parts, "said": sys.argv[2:]}, kept)
    print(json.dumps(results))


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(sys.argv[2])
    else:
        verify()
