"""A reviewer command: `ask_model.py SOCKET LOG [SCHEMA]` hands the request to llama.cpp's server, and prints the reply.

It cuts the manual short, since reading all of it takes minutes on a small CPU. Each reply is also added to LOG.
"""

import json
import sys

import httpx

socket, log, *schema = sys.argv[1:]
manual, heading, rest = sys.stdin.read().partition("# The task file")
body = {
    "messages": [{"role": "user", "content": f"{manual[:600]}\n\n{heading}{rest}"}],
    "max_tokens": 100 if schema else 40,
    "temperature": 0,
}
if schema:
    body["json_schema"] = json.loads(schema[0])
with httpx.Client(transport=httpx.HTTPTransport(uds=socket), timeout=600) as client:
    answered = client.post("http://localhost/v1/chat/completions", json=body).raise_for_status()
reply = answered.json()["choices"][0]["message"]["content"]
with open(log, "a") as file:
    print(json.dumps(reply), file=file)
print(reply)
