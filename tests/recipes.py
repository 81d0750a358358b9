"""Builds the files that the test vectors describe. testdata/vectors/README.md lists the recipes."""

import bz2
import contextlib
import gzip
import io
import lzma
import sqlite3
import tarfile
import tempfile
import zipfile
from pathlib import Path

from PIL import Image

from support import ROOT

VECTORS = ROOT / "testdata/vectors"


def make(recipe):
    """The bytes of a recipe.

    Text is encoded as UTF-8, a list is concatenated, and a map's first key names its maker in RECIPES.
    """
    if isinstance(recipe, str | bytes):
        return recipe.encode() if isinstance(recipe, str) else recipe
    if isinstance(recipe, list):
        return b"".join(map(make, recipe))
    (kind, subject), *options = recipe.items()
    return RECIPES[kind](subject, **dict(options))


def make_zip(members, stored=False):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in members.items():
            method = zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), make(content), method)
    return out.getvalue()


def make_tar(members, links=None, dialect="pax"):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=getattr(tarfile, f"{dialect.upper()}_FORMAT")) as archive:
        for name, content in members.items():
            member, data = tarfile.TarInfo(name), make(content)
            member.size, member.type = len(data), tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(member, io.BytesIO(data))
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
    return out.getvalue()


def database_files(script):
    """{suffix: bytes} for a database and its journals, as a program killed at the end of `script` leaves them."""
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(sqlite3.connect(Path(folder, "db"))) as database:
        database.executescript(script)
        return {path.name[2:]: path.read_bytes() for path in Path(folder).iterdir()}


def make_image(rows, kind="png", scale=1, mode="RGBA"):
    """`rows` are pixels in hex with spaces between them, and each becomes a square of side `scale`."""
    size = len(rows[0].split()), len(rows)
    image = Image.frombytes("I;16B" if mode == "I;16B" else "RGBA", size, bytes.fromhex(" ".join(rows)))
    image = image.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST).convert(mode)
    out = io.BytesIO()
    image.save(out, kind, lossless=True)
    return out.getvalue()


def patch(content, old, new):
    data = make(content)
    assert make(old) in data
    return data.replace(make(old), make(new), 1)


RECIPES = {
    "text": lambda text, encoding: text.encode(encoding),
    "hex": bytes.fromhex,
    "copy": lambda path: (VECTORS / path).read_bytes(),
    "repeat": lambda content, times: make(content) * times,
    "cut": lambda content, at: make(content)[:at],
    "patch": patch,
    "gzip": lambda content: gzip.compress(make(content), mtime=0),
    "bzip2": lambda content: bz2.compress(make(content)),
    "xz": lambda content: lzma.compress(make(content), preset=0),
    "zip": make_zip,
    "tar": make_tar,
    "sql": lambda script: database_files(script)[""],
    "image": make_image,
}


def make_files(recipes):
    """Turns {path: recipe} into {path: bytes}. A database comes with the journals that its script leaves."""
    files = {}
    for path, recipe in recipes.items():
        parts = database_files(recipe["sql"]) if isinstance(recipe, dict) and "sql" in recipe else {"": make(recipe)}
        files |= {path + suffix: data for suffix, data in parts.items()}
    return files
