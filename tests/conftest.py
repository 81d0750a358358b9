"""Shared fixtures. `cargo xtask test` builds rea and sets REA to its path."""

import tarfile

import pytest

from support import ROOT


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A folder with one folder for each task of testdata/corpus."""
    folder = tmp_path_factory.mktemp("corpus")
    for archive in sorted((ROOT / "testdata/corpus").rglob("*.tar.gz")):
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter="tar")
    return folder
