"""The seed of one task or instance. data/add delivers it, since any task's agent could read a seed in the env."""

import tarfile
from pathlib import Path

#: The archive of a task's own seed, which `load_artifact` puts in the home.
START_ARCHIVE = "rea-start.tar"
#: Where a task's seed is unpacked, below the env's folder. An env's server may write only in `.agentenv` there.
BROUGHT = ".agentenv/brought"


def stored_path(folder: Path, name: str) -> Path:
    """Returns the path of a file in the env's `folder`, preferring a copy that data/add delivered."""
    path = folder / BROUGHT / name if (folder / BROUGHT / name).exists() else folder / name
    if not path.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"seed.json names {name!r}, which is not inside the app's folder")
    return path


def has_seed(folder: Path, own_seeds: dict[str, bool], start: str) -> bool:
    """Whether the seed files of `start` are here. `start` is a task, an instance such as `add-item/17`, or empty."""
    task, _, index = start.partition("/")
    if task not in own_seeds:
        return True
    needed = [f"starts/{task}/seed.json"] + ([f"instances/{task}.seeds"] if index and own_seeds[task] else [])
    return all(stored_path(folder, name).exists() for name in needed)


def keep_brought(folder: Path, file: Path) -> None:
    """Unpack an archive that `data/add` has put in the home, and remove it from there."""
    with tarfile.open(file) as archive:
        for member in archive:
            target, content = (folder / BROUGHT / member.name).resolve(), archive.extractfile(member)
            if content is None or not target.is_relative_to(folder / BROUGHT):
                raise ValueError(f"{START_ARCHIVE} has {member.name!r}, which is no file of a seed")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.read())
    file.unlink()
