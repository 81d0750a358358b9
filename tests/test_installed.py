"""The Debian package that `cargo xtask test` makes of the tested binary, and rea's manners in a terminal."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import REA, ROOT, Terminal, write_files

ESCAPE = "\x1b["


@pytest.fixture(scope="module")
def package():
    (file,) = Path(REA).parents[1].glob("package-of-binary/rea_*.deb")
    # Not under tmp_path, which no other user may enter.
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["dpkg-deb", "--raw-extract", file, folder], check=True)
        Path(folder).chmod(0o777)
        yield Path(folder)


def test_the_package_declares_all_that_doctor_looks_for(package):
    control = dict(
        line.split(": ", 1) for line in (package / "DEBIAN/control").read_text().splitlines() if ": " in line
    )
    # With no program to be found, doctor names the package of each.
    bare = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/usr/bin", "--tmpfs", "/usr/sbin", "--tmpfs", "/usr/libexec"]
    said = subprocess.run(
        [*bare, package / "usr/bin/rea", "doctor"], capture_output=True, text=True, check=False
    ).stdout
    needed = {name for line in re.findall("apt-get install (.*)", said) for name in line.split()}
    assert len(needed) > 10 and needed <= set(re.split(", ", f"{control['Depends']}, {control['Recommends']}"))
    assert "libc6 (>= " in control["Depends"] and "bubblewrap" in control["Depends"]


def test_an_ordinary_user_builds_an_example_from_the_packages_files_alone(package):
    ordinary = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] if os.geteuid() == 0 else []
    command = [*ordinary, "usr/bin/rea", "build", "usr/share/doc/rea/examples/dia.yaml", "--no-experiments"]
    done = subprocess.run(
        command, cwd=package, env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0 and (package / "exported/dia/report.html").exists(), done.stderr


def test_the_package_has_man_pages_completions_and_notices(package):
    share = package / "usr/share"
    assert "--allow-exec" in subprocess.check_output(["man", "-l", share / "man/man1/rea-serve.1.gz"], text=True)
    complete = 'source "$0"; COMP_WORDS=(rea wit); COMP_CWORD=1; _rea rea wit rea; echo "${COMPREPLY[@]}"'
    assert subprocess.check_output(["bash", "-c", complete, share / "bash-completion/completions/rea"]) == b"witness\n"
    assert all(
        (share / file).stat().st_size for file in ("zsh/vendor-completions/_rea", "fish/vendor_completions.d/rea.fish")
    )
    notices = (share / "doc/rea/copyright").read_text()
    assert all(
        words in notices for words in ("The Academic Free License", "SQLite", "Permission is hereby granted", "rmcp")
    )


def test_the_workflow_calls_the_readmes_test_command():
    for file in ("README.md", ".ci/run", ".github/workflows/test.yml"):
        assert "cargo xtask test" in (ROOT / file).read_text()


def test_colour_is_only_for_a_terminal_that_wants_it():
    command = f"{REA} check {ROOT}/captures/gnucash/tasks/record-grocery-purchase.yaml {ROOT}/captures/gnucash@seed"

    def output(*wrapper, **variables):
        environment = {"PATH": "/usr/bin:/bin", "TERM": "xterm", **variables}
        said = subprocess.run(
            wrapper, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
        )
        assert "FAIL" in said.stdout
        return said.stdout + said.stderr

    in_terminal = ["script", "--quiet", "--command", command, "/dev/null"]
    assert ESCAPE in output(*in_terminal)
    assert ESCAPE not in output(*in_terminal, NO_COLOR="1") + output("sh", "-c", command)


def test_long_work_has_a_bar_on_a_terminal_and_the_bar_goes(tmp_path):
    capture = shutil.copytree(
        ROOT / "testdata/formats/1/capture", tmp_path / "capture", ignore=shutil.ignore_patterns("experiments")
    )
    with Terminal(tmp_path, [REA, "draft", capture]) as terminal:
        terminal.expect("░")
        assert re.search(r"\d of \d", terminal.screen())
        terminal.seen = 0
        assert not set(terminal.expect("exited with 0")) & set("░█")


def test_a_closed_pipe_is_quiet(tmp_path):
    write_files(tmp_path, {"long.txt": "line\n" * 200_000})
    pipeline = ["bash", "-o", "pipefail", "-c", '"$0" view long.txt | head -1', REA]
    done = subprocess.run(pipeline, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "{\n", "")
