"""rea's host for a bundle: `serve` runs its app, and `verify` runs a verifier against that.

Both meet at the Unix socket in REA_HOST_SOCKET. `serve ENV_TOML_TEXT` runs in the app's folder. rea connects once, and
sends nothing, to say that the desktop is up. `verify [MESSAGE]` reads the verifier's source from standard input, so
that no file in the computer holds the checks.

The host imports asyncio and HTTP modules only where they are used, since loading them would delay the app's launch.
"""

import contextlib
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


def keep_state(file: str) -> None:
    """Writes the state that was graded. `is_whole` says that it lists the whole home."""
    import asyncio

    from agentenv_protocol import client

    def is_whole() -> bool:
        return client.last_paths is None or "" in client.last_paths

    # A task with no goals fetches only the files that it checks.
    if not is_whole():
        with contextlib.suppress(RuntimeError, OSError):
            asyncio.run(client.get_data(f"http://computer/svc/{os.environ['ENVIRONMENT_NAME']}", timeout=300))
    with open(file, "x") as kept:
        kept.write(json.dumps({"is_whole": is_whole(), "parts": client.last_parts, "said": sys.argv[2:]}))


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
    # The verdicts go first, since a state that cannot be kept must not cost the episode its reward.
    print(json.dumps(results), flush=True)
    if file := os.environ.get("REA_HOST_KEEP"):
        keep_state(file)


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(sys.argv[2])
    else:
        verify()
