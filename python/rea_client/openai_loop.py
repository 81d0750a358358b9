"""Plays an episode with a model behind Chat Completions, which OpenAI, vLLM, SGLang and llama.cpp all serve."""

import base64
import json
from typing import Any

from openai import OpenAI
from openai.types.chat import ChatCompletionMessageFunctionToolCall as ToolCall

from .actions import Action, BadAction, Size, from_thousandths
from .calls import finish, perform
from .client import Client, Step
from .history import forget_old_images
from .tools import DECLINE, DONE, computer_tool


def play(
    computer: Client,
    step: Step,
    api: OpenAI,
    model: str,
    *,
    max_turns: int = 50,
    thousandths: bool = False,
    **options: Any,
) -> Step:
    """Plays on from the reset that gave `step`, and returns the last step. `options` go into each request.

    With `thousandths`, the model's coordinates go from 0 to 999.
    """
    tools: list[Any] = [
        {"type": "function", "function": {"name": it.name, "description": it.description, "parameters": it.schema()}}
        for it in (computer_tool(thousandths, step.screen), DONE, DECLINE)
    ]
    first = [{"type": "text", "text": step.instruction}, image(step.screenshot)]
    messages: list[Any] = [{"role": "user", "content": first}]
    for _ in range(max_turns):
        reply = api.chat.completions.create(model=model, tools=tools, messages=messages, **options).choices[0].message
        # Servers of open models send the reasoning in a field of their own.
        thinking = getattr(reply, "reasoning", None) or getattr(reply, "reasoning_content", None) or ""
        thought = f"{thinking}\n{reply.content or ''}".strip()
        calls = [call for call in reply.tool_calls or [] if isinstance(call, ToolCall)]
        if not calls:
            return finish(computer, reply.content or "", thought)
        actions = [action_of(call, thousandths, step.screen) for call in calls]
        step, results = perform(computer, step, actions, thought)
        if step.done:
            return step
        messages.append({"role": "assistant", "content": reply.content, "tool_calls": [it.to_dict() for it in calls]})
        for call, result in zip(calls, results, strict=True):
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result.text})
        # A tool's message can hold only text.
        if images := [image(result.image) for result in results if result.image]:
            messages.append({"role": "user", "content": images})
        forget_old_images(messages)
    return finish(computer)


def action_of(call: ToolCall, thousandths: bool, screen: Size) -> Action | BadAction:
    name = call.function.name
    try:
        arguments = json.loads(call.function.arguments or "{}")
        if not isinstance(arguments, dict):
            raise BadAction("they are not a JSON object")
        if name in (DONE.name, DECLINE.name):
            return arguments | {"action": name}
        if name == "computer":
            return from_thousandths([arguments], screen)[0] if thousandths else arguments
    except (ValueError, TypeError) as cause:
        return BadAction(f"the arguments of {name} cannot be used: {cause}")
    return BadAction(f"there is no tool {name!r}; there are computer, done and decline")


def image(png: bytes) -> dict[str, Any]:
    return {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{base64.b64encode(png).decode()}"}}
