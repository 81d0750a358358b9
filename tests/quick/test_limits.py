"""Input past each limit is refused by name, in Rust and in Python, under a cap on memory and on processor time."""

import gzip
import io
import json
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from engines import task_of
from support import REA, ROOT, write_files

#: The default limit on one file is 512 MiB, and the bombs hold eight times that.
CAPS = ["prlimit", f"--data={1400 << 20}", "--cpu=30", "--core=0"]
PYTHON = """import sys; from pathlib import Path
from rea_views.base import DEFAULT_LIMITS, NoView
from rea_views.home import Home
from rea_views.image_view import pillow_view
from rea_views.reader import room_for_views
limits = DEFAULT_LIMITS | {"state_files": 10}
try:
    with room_for_views(limits):
        Home.of_folder(Path(), limits, pillow_view).view(sys.argv[1])
except (NoView, RuntimeError) as why:
    sys.exit(str(why))"""


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return file.getvalue()


def nested(pack, depth):
    return pack(nested(pack, depth - 1)) if depth else b"text"


def gzip_bomb(megabytes=4096):
    return gzip.compress(bytes(1 << 20)) * megabytes


def huge_png():
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


def laughs():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    return f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e12;</a>'


CASES = {
    "bomb.gz": (gzip_bomb, "view-bytes"),
    "bombs.zip": (lambda: zipped((f"{number}.gz", gzip_bomb(128)) for number in range(32)), "view-bytes"),
    "huge.png": (huge_png, "view-bytes"),
    "deep.xml": (lambda: "<a>" * 1_000_000 + "</a>" * 1_000_000, "depth"),
    "deep.json": (lambda: "[" * 1_000_000 + "]" * 1_000_000, "depth"),
    "nested.gz": (lambda: nested(gzip.compress, 50), "archive-depth"),
    "nested.zip": (lambda: nested(lambda inner: zipped([("inner.zip", inner)]), 50), "archive-depth"),
    "crowded.zip": (lambda: zipped((str(number), "") for number in range(100_001)), "archive-entries"),
    "laughs.xml": (laughs, "entit"),
    "repeated.xml": (lambda: f'<!DOCTYPE a [<!ENTITY e "{"a" * (1 << 20)}">]><a>{"&e;" * 4096}</a>', "view-bytes"),
    "outside.xml": (lambda: '<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><a>&e;</a>', "entit"),
}

GRADE = """
import json, pathlib, sys
from rea_checks.grade import grade_home; from rea_views.base import DEFAULT_LIMITS
from rea_views.home import Home; from rea_views.lens import Lens
grade_home(json.load(open(sys.argv[1])), Home.of_folder(pathlib.Path(sys.argv[2]), DEFAULT_LIMITS, None, Lens(2)))"""


def refusal(folder, *command):
    environment = {"PYTHONPATH": str(ROOT / "templates/runtime"), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run([*CAPS, *command], cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode in (1, 2) and done.stdout == "" and len(done.stderr) < 400, done.stderr[-2000:]
    return done.stderr


@pytest.mark.parametrize("name", CASES)
def test_a_file_past_a_limit(tmp_path, name):
    make, said = CASES[name]
    write_files(tmp_path, {name: make(), "secret.txt": "secret"})
    assert said in refusal(tmp_path, REA, "view", name)
    assert said in refusal(tmp_path, sys.executable, "-c", PYTHON, name)


def test_a_home_past_the_limit_on_files(tmp_path):
    write_files(tmp_path, {f"folder/{number}": "" for number in range(10)})
    assert "state-files" in refusal(tmp_path, REA, "diff", ".", ".", "--limit", "state-files=10")
    assert "state-files" in refusal(tmp_path, sys.executable, "-c", PYTHON, "folder/0")


@pytest.mark.parametrize(("name", "line"), [("a.txt", "{}\n"), ("a.txt", "bread\n"), ("a.csv", "{},tea,1.50\n")])
def test_grading_checks_takes_at_most_25_times_a_text_files_size_in_memory(tmp_path, name, line):
    def peak_bytes(count):
        home = write_files(tmp_path / "home", {name: "".join(map(line.format, range(count))) + "milk\n"})
        command = ["/usr/bin/time", "--format=%M", sys.executable, "-B", "-c", GRADE, task, home]
        done = subprocess.run(command, env={"PYTHONPATH": f"{ROOT}/templates/runtime"}, capture_output=True, check=True)
        return int(done.stderr) * 1024, (home / name).stat().st_size

    kind, field = ("rows", "A") if name.endswith(".csv") else ("line", "text")
    added = {"is": kind, "where": {field: "milk"}}
    goal = {"kind": "outline_has", "file": name, "find": {"holds": [added]}}
    allowed = {"holds": [added | {"ignored": True}]}
    guard = {"kind": "outline_unchanged", "file": name, "allow": allowed, "expect": f"sha256:{'0' * 20}"}
    task = write_files(tmp_path, {"task.json": json.dumps(task_of([goal, guard]))}) / "task.json"
    (least, _), (most, size) = peak_bytes(3), peak_bytes(300_000)
    assert most - least <= 25 * size
