"""The errands environment as an agentenv computer app. Made by rea; the bundle's README says from what."""

from datetime import date
from pathlib import Path
from typing import Any

from agentenv_protocol import add_data, get_data, reset_data
from agentenv_protocol.computer import ComputerAppEnvironment, Launch, Packages, Ready, computer_app, linux, ready_check
from agentenv_protocol.types import IntakeDeclaration, IntakeFormat, intake_extension
from pydantic import BaseModel

from rea_runtime.data import AppData
from rea_runtime.windows import window_is_open

COMMAND: list[str] = ["mousepad", "Documents/todo.txt"]
OWNED: list[str] = [
    ".config/Mousepad",
    ".config/dconf/user",
    ".local/share/Mousepad",
    ".local/share/recently-used.xbel",
    "Documents",
]
LIMITS = {
    "archive_depth": 4,
    "archive_entries": 100000,
    "depth": 512,
    "state_files": 1000000,
    "view_bytes": 536870912,
}
#: The files that are read here for the verifiers, which have neither Pillow nor the readers.
WATCHED: list[Any] = []
#: The names that an app's locks have.
LOCKS: list[str] = ["*.lock", "*.lck", "*.pid", "*.swp", "*-shm", ".~lock.*", ".#*", "~$*", "lock", "lockfile"]
#: The tasks with a seed of their own, which `load_artifact` brings, and whether each of their instances has one too.
OWN_SEEDS: dict[str, bool] = {"both": False, "note-tomorrow": False}
DATA = AppData(Path(__file__).resolve().parent, OWNED, LIMITS, WATCHED, LOCKS, OWN_SEEDS, images=False)


@computer_app(supports=[{"os": {"type": "linux", "display": ["x11"]}, "arch": ["amd64"]}])
@linux(
    packages=Packages(apt=["mousepad", "dconf-cli", "dconf-gsettings-backend", "dconf-service"]),
    paths=OWNED,
    skill="SKILL.md",
    launch=Launch(
        at="boot",
        # The command's words are passed as arguments, so no shell reads them.
        command=["sh", "-c", 'cd "$HOME" && OMP_NUM_THREADS=1 exec "$@"', "sh", *COMMAND],
        window={"class": "Mousepad"},
        ready=Ready(window=True, timeout_s=120),
    ),
)
class ErrandsApp(ComputerAppEnvironment):
    class Settings(BaseModel):
        #: The task to start for, or an instance as `TASK/17`. With none, the seed is the one that tasks share.
        start: str = ""

    def __init__(self) -> None:
        super().__init__()
        if date.today().isoformat() != "2026-11-02":
            raise RuntimeError("these tasks need the date 2026-11-02, which only rea's own computers are set to")
        DATA.boot(self.settings.start)

    @ready_check
    def main_window_is_open(self) -> bool:
        return window_is_open("Mousepad", "normal", "todo.txt")

    def declared_extensions(self) -> list[Any]:
        """agentenv says by itself that an app takes files only if the app has no hooks."""
        files = [IntakeFormat(part="file", format="file-tree", load="additive")]
        return [*super().declared_extensions(), intake_extension(IntakeDeclaration(add=files))]

    @get_data
    async def send_state(self, write_namespace: object = None) -> list[Any]:
        return await DATA.get(write_namespace)

    async def send_only(self, paths: list[str]) -> list[Any]:
        """rea's own computer calls this for a verifier. agentenv has no way to ask for less than all."""
        return await DATA.get_only(paths)

    @add_data
    async def take_files(self, parts: list[Any]) -> None:
        await DATA.add(parts)

    @reset_data
    def back_to_seed(self) -> None:
        DATA.reset()
