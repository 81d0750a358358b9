#!/bin/sh
here=$(dirname "$0")
exec python3 -B "$here/replay.py" http://desktop:18765/mcp "$here/calls.jsonl"
