"""On a swamped node, the hooks take turns."""

import fcntl
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.bare_node import NO_WAIT, temporary_node
from support.slurm_cluster import wait_for

from jobdoctor.hooks.site import Site
from jobdoctor.slurm import hook_scripts

CALM, SWAMPED = 1, 90_000
CPUS = Path("/sys/devices/system/cpu")


@pytest.fixture(params=["/bin/sh", "/bin/bash --posix"])
def node(request):
    with temporary_node(request.param) as node:
        node.trace_python()
        yield node


def set_load(node, runnable, patience=600):
    (node.root / "loadavg").write_text(f"0.10 0.20 0.30 {runnable}/99000 4711\n")
    for path in (node.root / "prolog", node.root / "epilog"):
        text = re.sub("(?m)^patience=.*", f"patience={patience}", path.read_text())
        path.write_text(text.replace("/proc/loadavg", f"{node.root}/loadavg"))


@pytest.fixture
def taken(node):
    """The turn of job 7, held by another."""
    set_load(node, SWAMPED)
    assert node.hook("epilog", 7) == "python"
    (path,) = Path(node.site.run_dir).glob("turn.*")
    assert path.stat().st_mode & 0o777 == 0o600
    with open(path) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        yield turn


def wait_for_a_queue_at(turn):
    waiting = rf"-> FLOCK .*:{os.fstat(turn.fileno()).st_ino} "
    wait_for(lambda: re.search(waiting, Path("/proc/locks").read_text()), "a queue")


def test_an_epilog_waits_for_its_turn(node, taken):
    with ThreadPoolExecutor() as pool:
        try:
            epilog = pool.submit(node.hook, "epilog", 7)
            wait_for_a_queue_at(taken)
            assert not (node.root / "ran").exists()
        finally:
            taken.close()
        assert epilog.result() == "python"


@pytest.mark.parametrize(
    ("hook", "load"), [("epilog", [CALM]), ("prolog", [SWAMPED]), ("epilog", [SWAMPED, 0.1])]
)
def test_who_goes_on_without_one(node, taken, hook, load):
    set_load(node, *load)
    assert node.hook(hook, 7) == "python"


def test_a_run_folder_that_cannot_be_made(node):
    set_load(node, SWAMPED)
    Path(node.site.run_dir).touch()
    assert node.hook("epilog", 7) == "python"


def test_a_prolog_takes_the_shortcut_that_was_made_while_it_waited(node):
    node.trace_python(NO_WAIT)
    set_load(node, SWAMPED)
    assert node.hook("prolog", 7) == "python"
    run_dir = Path(node.site.run_dir)
    (shortcut,), (path,) = run_dir.glob("prolog.*"), run_dir.glob("turn.prolog.*")
    hidden = shortcut.rename(run_dir / "hidden")
    with ThreadPoolExecutor() as pool:
        with open(path) as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            prolog = pool.submit(node.hook, "prolog", 7 + len([*CPUS.glob("cpu[0-9]*")]))
            wait_for_a_queue_at(turn)
            hidden.rename(shortcut)
        assert prolog.result() == "shell"


@pytest.mark.parametrize("hook", ["prolog", "epilog"])
@pytest.mark.parametrize("limit", [1, 10, 60, 200])
def test_waiting_and_working_stay_inside_slurms_limit(hook, limit):
    script = hook_scripts.scripts("/", Site(), "", {}, {"prologepilogtimeout": str(limit)})[hook]
    spans = re.findall("(?m)^(?:seconds|patience)='(.*)'", script)
    assert len(spans) == 2 and sum(map(float, spans)) <= 0.7 * limit
