"""A stand-in for an agent, which needs no model and no Docker. Each run does the next thing in STAND_IN_SCRIPT."""

import base64
import json
import os
from pathlib import Path

import httpx
from agent_env.task_step.context import PromptResponse
from running_computer import NoVideoStart


class ScriptedAgent(NoVideoStart):
    type = "scripted_agent"

    async def execute(self, context):
        script, home = Path(os.environ["STAND_IN_SCRIPT"]), Path(os.environ["STAND_IN_SOLUTION"])
        action, *rest = json.loads(script.read_text())
        script.write_text(json.dumps(rest))
        if action == "fail":
            raise RuntimeError("the stand-in failed, 1.0s,\non purpose")
        parts = [
            {
                "kind": "file",
                "file": {"bytes": base64.b64encode(file.read_bytes()).decode()},
                "metadata": {"urn:agentenv:data-objects/v1": {"path": str(file.relative_to(home))}},
            }
            for file in home.glob("Documents/*.gnucash")
        ]
        call = {"jsonrpc": "2.0", "id": 1, "method": "data/add" if action == "solve" else "data/reset"}
        async with httpx.AsyncClient(base_url=os.environ["COMPUTER_URL"], timeout=120) as client:
            (await client.post("/svc/gnucash/agentenv", json={**call, "params": {"parts": parts}})).raise_for_status()
        response = PromptResponse("attempt", "Done.", tool_call_count=7, source_agent_per_turn_prompt_parts=[None])
        context.prompt_responses.append(response)
        context.metadata["computer_recordings"] = {"attempt": {"artifact": {"id": "stand-in-video", "version": 1}}}
        return context


class SpeakingAgent(NoVideoStart):
    """Does nothing, and says STAND_IN_MESSAGE."""

    type = "speaking_agent"

    async def execute(self, context):
        context.prompt_responses.append(PromptResponse("attempt", os.environ["STAND_IN_MESSAGE"]))
        return context
