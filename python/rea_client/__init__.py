"""A client and a Gymnasium environment for `rea pool`. Importing this registers `rea/Desktop-v0`."""

import gymnasium

from .actions import Action, BadAction, from_thousandths
from .client import CapacityError, Client, PoolError, Step
from .env import DesktopEnv
from .from_anthropic import from_anthropic
from .from_openai import from_openai
from .from_pyautogui import from_pyautogui

__all__ = [
    "Action",
    "BadAction",
    "CapacityError",
    "Client",
    "DesktopEnv",
    "PoolError",
    "Step",
    "from_anthropic",
    "from_openai",
    "from_pyautogui",
    "from_thousandths",
]

# A caret or a clock can make two resets differ by a few pixels.
gymnasium.register("rea/Desktop-v0", entry_point="rea_client.env:DesktopEnv", nondeterministic=True)
