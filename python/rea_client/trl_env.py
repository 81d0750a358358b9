"""A pool's computer as an environment for TRL's `GRPOTrainer`."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

from PIL import Image

from .actions import Action, from_thousandths
from .calls import finish
from .client import Client, PoolError, Step
from .tools import describe_points

#: The columns of a dataset's row that go into a reset.
COLUMNS = ("task", "split", "index", "seed", "pass_rate", "policy", "group")

Blocks = list[dict[str, Any]]


class TrlDesktop:
    """Pass `environment_factory=lambda: TrlDesktop(addresses)`. The other arguments are a `Client`'s.

    TRL offers each public method to the model as a tool, described by its docstring. With `thousandths`, the model's
    coordinates go from 0 to 999.
    """

    def __init__(
        self,
        addresses: str | Iterable[str] | Mapping[str, str | None],
        token: str | None = None,
        *,
        policy: str | None = None,
        thousandths: bool = False,
        wait_s: float = 60,
        timeout_s: float = 1200,
    ) -> None:
        self._client = Client(addresses, token, wait_s=wait_s, timeout_s=timeout_s)
        self._policy, self._thousandths = policy, thousandths
        #: The latest step, from which a reward function can read `passed`, `checks` or `episode_id`.
        self.last: Step | None = None

    def reset(self, **row: Any) -> Blocks:
        """Begins the episode that a dataset's row names, and returns what TRL adds to the row's prompt."""
        wish: dict[str, Any] = {"policy": self._policy}
        wish |= {name: row[name] for name in COLUMNS if row.get(name) is not None}
        is_group_sampled = {"pass_rate", "group"} <= wish.keys()
        if not (is_group_sampled or "index" in wish or "seed" in wish):
            raise ValueError("a row needs an `index` or a `seed`, or else its rollouts would get different tasks")
        if "pass_rate" in wish and not is_group_sampled:
            raise ValueError("a row with a `pass_rate` needs a `group`, or else its rollouts could get different tasks")
        self.last = self._client.reset(**wish)
        points = describe_points(self._thousandths, self.last.screen)
        return shown(f"{self.last.instruction}\n\n{points}", self.last.screenshot)

    def computer(
        self,
        action: str,
        coordinate: list[int] | None = None,
        start_coordinate: list[int] | None = None,
        text: str | None = None,
        scroll_direction: str | None = None,
        scroll_amount: int | None = None,
        duration: float | None = None,
    ) -> Blocks:
        """Use the mouse or the keyboard, and see the screen.

        Args:
            action: One of left_click, right_click, middle_click, double_click, triple_click, mouse_move,
                left_click_drag, scroll, type, key, wait and screenshot.
            coordinate: Where to click, move or scroll, or where a drag ends.
            start_coordinate: Where a drag starts.
            text: What to type, or the keys to press, such as ctrl+s or Return.
            scroll_direction: One of up, down, left and right.
            scroll_amount: Notches of the wheel.
            duration: Seconds to wait.
        """
        given = {
            "action": action,
            "coordinate": coordinate,
            "start_coordinate": start_coordinate,
            "text": text,
            "scroll_direction": scroll_direction,
            "scroll_amount": scroll_amount,
            "duration": duration,
        }
        written = {name: value for name, value in given.items() if value is not None}
        if self._thousandths and self.last is not None:
            (written,) = from_thousandths([written], self.last.screen)
        return self._act(written)

    def done(self, answer: str | None = None) -> Blocks:
        """End the task, once the work is finished and saved.

        Args:
            answer: The answer alone, if the task asks for one.
        """
        return self._act({"action": "done", "answer": answer})

    def decline(self) -> Blocks:
        """End the task by saying that it cannot be done."""
        return self._act({"action": "decline"})

    def get_reward(self) -> float | None:
        """Grades a rollout that the model did not end, and frees its computer. None means "could not grade"."""
        if self.last is None:
            raise PoolError("no episode has begun; call reset", "SESSION_ERROR")
        if not self.last.done:
            self.last = finish(self._client)
        self._client.close()
        return self.last.reward

    def _act(self, action: Action) -> Blocks:
        if self.last is None or not self.last.done:
            self.last = self._client.step(action)
        if self.last.done:
            return [{"type": "text", "text": "The task has ended. Call no more tools."}]
        return shown(self.last.error or "Done.", self.last.zoom or self.last.screenshot)


def shown(text: str, png: bytes) -> Blocks:
    return [{"type": "text", "text": text}, {"type": "image", "image": Image.open(io.BytesIO(png)).convert("RGB")}]
