"""A pool's computer as a Gymnasium environment."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .actions import HEIGHT, WIDTH, Action, Size
from .client import Client, PoolError, Step

Screen = NDArray[np.uint8]
RESET_OPTIONS = ("task", "split", "index", "pass_rate", "episode_id", "policy", "group", "tree")
INFO = ("task", "index", "instruction", "error", "flag", "passed", "zoom", "cursor_position", "episode_id", "grader")
TREE_INFO = ("tree", "tree_is_partial")


class Actions(gymnasium.Space[list[Action]]):
    """Lists of the pool's actions. A sample is one click, scroll or key, on a screen of the size `screen`."""

    def __init__(self, screen: Size = (WIDTH, HEIGHT)) -> None:
        super().__init__()
        self.screen = screen

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> list[Action]:
        dice = self.np_random
        place = {"coordinate": [int(dice.integers(side)) for side in self.screen]}
        choices: list[Action] = [
            {"action": "left_click", **place},
            {"action": "scroll", "scroll_direction": str(dice.choice(["up", "down"])), "scroll_amount": 3, **place},
            {"action": "key", "text": str(dice.choice([*"aeiost17", "Return", "Tab", "Escape", "Down", "ctrl+s"]))},
        ]
        return [choices[dice.integers(len(choices))]]

    def contains(self, x: Any) -> bool:
        return isinstance(x, list | tuple) and all(isinstance(it, Mapping) and "action" in it for it in x)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actions)

    def __repr__(self) -> str:
        return "Actions()"


def largest_screen(client: Client, task: str | None) -> Size:
    """The size that holds the screen of `task`, or else of any task. It is the usual size while no pool answers."""
    try:
        served = [it for split in ("train", "test") for it in client.tasks(split)]
    except PoolError:
        served = []
    chosen = [it for it in served if it["task"] == task] or served
    sizes = [it.get("screen", (WIDTH, HEIGHT)) for it in chosen] or [(WIDTH, HEIGHT)]
    return max(width for width, _ in sizes), max(height for _, height in sizes)


class DesktopEnv(gymnasium.Env[Screen, list[Action]]):
    """An observation is the screen, and the instruction is in `info`. The reward is 0 until the end.

    If rea could not grade, the episode is truncated, its reward is `ungraded_reward`, `info["ungraded"]` is true and
    `info["error"]` says why. The `options` of a reset may have `task`, `split` and `index`, in place of those given
    here, and `pass_rate`, `episode_id`, `policy`, `group` and `tree`. The other arguments are a `Client`'s.

    An observation has the size `screen`, by default that of the pool's largest screen, or of `task`'s. A smaller screen
    fills its top left corner, so that a point is the same in both.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        addresses: str | Iterable[str] | Mapping[str, str | None],
        token: str | None = None,
        *,
        task: str | None = None,
        split: str | None = None,
        screen: Size | None = None,
        ungraded_reward: float = 0.0,
        render_mode: str | None = None,
        wait_s: float = 60,
        timeout_s: float = 1200,
    ) -> None:
        self._client = Client(addresses, token, wait_s=wait_s, timeout_s=timeout_s)
        self._size = width, height = screen or largest_screen(self._client, task)
        self.observation_space = gymnasium.spaces.Box(0, 255, (height, width, 3), np.uint8)
        self.action_space = Actions((width, height))
        self.render_mode = render_mode
        self._wish, self._ungraded_reward = {"task": task, "split": split}, ungraded_reward
        self._screen: Screen | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Screen, dict[str, Any]]:
        super().reset(seed=seed)
        given = {name: it for name, it in (options or {}).items() if name in RESET_OPTIONS}
        wish = given if given.keys() & {"task", "split"} else self._wish | given
        return self._see(self._client.reset(**wish, seed=int(self.np_random.integers(1 << 62))))

    def step(self, action: list[Action]) -> tuple[Screen, float, bool, bool, dict[str, Any]]:
        step = self._client.step(action)
        screen, info = self._see(step)
        info["ungraded"] = is_ungraded = step.done and step.reward is None
        reward = self._ungraded_reward if is_ungraded else step.reward or 0.0
        is_cut_short = step.truncated or is_ungraded
        return screen, reward, step.done and not is_cut_short, is_cut_short, info

    def render(self) -> Any:
        return self._screen.copy() if self.render_mode and self._screen is not None else None

    def close(self) -> None:
        self._client.close()

    def _see(self, step: Step) -> tuple[Screen, dict[str, Any]]:
        info = {name: value for name in INFO if (value := getattr(step, name)) is not None}
        if step.tree is not None:
            info |= {name: getattr(step, name) for name in TREE_INFO}
        (width, height), (most_width, most_height) = step.screen, self._size
        if width > most_width or height > most_height:
            raise PoolError(
                f"{step.task} has a screen of {width}x{height}, and this environment's observations are "
                f"{most_width}x{most_height}; make it with screen=({width}, {height})"
            )
        picture = Image.open(io.BytesIO(step.screenshot)).convert("RGB")
        self._screen = np.array(picture.crop((0, 0, most_width, most_height)))
        return self._screen.copy(), info
