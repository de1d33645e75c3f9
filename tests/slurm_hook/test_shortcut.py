"""The Prolog's shortcut in shell does what its Python would, or leaves the job to Python."""

import itertools
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.bare_node import NO_WAIT, UID, temporary_node

from jobdoctor.hooks import probes
from jobdoctor.slurm import filenames, jobdir
from jobdoctor.slurm.receipt import read_receipt

ids = itertools.count(1)


def bare_node(shell="/bin/sh", setup=NO_WAIT):
    with temporary_node(shell) as node:
        node.trace_python(setup)
        yield node


@pytest.fixture(scope="module", params=["/bin/sh", "/bin/bash --posix"])
def shared_node(request):
    yield from bare_node(request.param)


@pytest.fixture
def node(shared_node):
    """One on which the shortcut is open."""
    shutil.rmtree(shared_node.site.run_dir, ignore_errors=True)
    assert [start_job(shared_node) for _ in range(2)] == ["python", "shell"]
    return shared_node


@pytest.fixture
def own_node():
    yield from bare_node()


def start_job(node):
    """Who did the work of the Prolog."""
    return node.start(next(ids))[0]


def rights(path, uid):
    """Which of reading and writing a user may do, in a group with the file's owner or not."""
    command = ["/bin/sh", "-c", 'true <"$0" && printf r; true >>"$0" && printf w', path]
    ids = {"user": uid, "group": UID, "extra_groups": [0]}
    return subprocess.run(command, capture_output=True, text=True, **ids).stdout


def left_by_prolog(node, job):
    files = {path.suffix: path.read_bytes() for path in node.files_of(job)}
    saved = jobdir._saved(f"{node.jobs}/{job}")
    assert saved.job_id == str(job) and abs(saved.time - time.time()) < 60
    return {**files, ".state": saved.replace(time=0)}


paths = st.lists(st.sampled_from([*"/a %'\\\n$`\"*é", "%j", "%3j", "%x", "%%", "%u"]), max_size=4)
jobs = st.fixed_dictionaries(
    {},
    optional={
        "WORK_DIR": paths.map(lambda parts: "/" + "".join(parts)),
        "STDOUT": paths.map("".join),
        "STDERR": st.sampled_from(["e", "/f", "e%j", "/dev/null"]),
        "GPUS": st.sampled_from(["0", "1", "0,1", ""]),
        "CUDA_VISIBLE_DEVICES": st.sampled_from(["NoDevFiles", "0"]),
    },
)


@settings(max_examples=40)
@given(jobs, jobs)
def test_both_ways_leave_the_same_files(shared_node, first, changes):
    node, job, second = shared_node, next(ids), {**first, **changes}
    node.hook("prolog", next(ids), **first)
    node.hook("prolog", job, **second)
    either_way = left_by_prolog(node, job)
    assert node.hook("prolog", job, **second) == "python"  # as the files are there
    assert left_by_prolog(node, job) == either_way

    node.task(job, SLURM_JOB_NAME="/x")
    receipt = read_receipt(f"{node.jobs}/{job}.receipt")
    letters = filenames.values(str(job), "nobody", "", 0, "/x")
    patterns = filenames.patterns(second.get("STDOUT", ""), second.get("STDERR", ""), False)
    workdir = second.get("WORK_DIR", str(node.home))
    expected = [filenames.expand(pattern, workdir, letters) for pattern in patterns]
    assert [receipt.stdout, receipt.stderr] == expected


def test_jobs_of_a_workflow_share_a_shortcut(node):
    def prolog(step, gpu):
        return node.hook("prolog", next(ids), WORK_DIR=f"/{step}", STDOUT=f"{step}/%j", GPUS=gpu)

    assert [prolog("align", 0), prolog("sort $(it)", 1)] == ["python", "shell"]


@pytest.mark.parametrize(
    "change",
    [
        *({name: "7"} for name in ("ACCOUNT", "PARTITION", "QOS", "NUM_NODES", "GID", "GPUS")),
        *({"RESTART_COUNT": 1}, {"SLURM_NODELIST": "n[0-1]"}, {"SLURM_HET_JOB_ID": 1}),
    ],
    ids=lambda change: next(iter(change)),
)
def test_another_kind_of_job_goes_to_python(node, change):
    assert node.hook("prolog", next(ids), **change) == "python"


def test_every_edit_of_the_policy_holds_from_the_next_job_on(own_node):
    node, conf = own_node, Path(own_node.site.conf_dir)
    main, drop_in = conf / "policy.yaml", conf / "policy.d/a.yaml"

    def value_now():
        assert start_job(node) == "python"
        printed = node.printed
        assert start_job(node) == "shell"
        assert re.findall("export A=(.*)", printed) == re.findall("export A=(.*)", node.printed)
        time.sleep(0.02)  # NO_WAIT has taken away the guard against edits in one clock tick
        return re.findall("export A=(.*)", printed)

    text = "version: 1\ndefaults: {env: {A: %s}}\n"
    main.write_text(text % "first")
    assert value_now() == ["first"]
    main.write_text(text % "older")
    os.utime(main, (1e9, 1e9))  # as `cp -p` of a backup does
    assert value_now() == ["older"]
    drop_in.parent.mkdir()
    assert value_now() == ["older"]
    for word in ("added", "edited"):
        drop_in.write_text(text % word)
        assert value_now() == [word]
    drop_in.unlink()
    assert value_now() == ["older"]
    main.unlink()
    main.symlink_to(node.root / "current")
    for word in ("one", "two"):  # as a store of files that all have one time
        (node.root / word).write_text(text % word)
        os.utime(node.root / word, (1, 1))
        (node.root / "current").unlink(missing_ok=True)
        (node.root / "current").symlink_to(word)
        assert value_now() == [word]


@pytest.mark.parametrize(
    "policy",
    [
        "rules: [{name: half, canary: 50%, env: {A: 1}}]",
        "defaults: {mode: observe, env: {A: 1}}",
        "defaults: {evn: {}}",
    ],
    ids=["canary", "observe", "broken"],
)
def test_policies_that_need_python_for_each_job(own_node, policy):
    Path(own_node.site.policy_file).write_text(f"version: 1\n{policy}\n")
    assert [start_job(own_node) for _ in range(2)] == ["python", "python"]
    cached = json.loads(Path(own_node.site.cache_dir, "policy.json").read_text())
    assert bool(cached["problem"]) == ("evn" in policy)


@pytest.mark.parametrize(
    "setup",
    ["pass", f"{NO_WAIT}; s.LIFE_SECONDS = 0", f"{NO_WAIT}; s.probes._LOCAL = []"],
    ids=["just-edited", "expired", "on-a-file-server"],
)
def test_no_shortcut(setup):
    for node in bare_node(setup=setup):
        Path(node.site.policy_file).touch()
        Path(node.site.conf_dir).touch()
        start_job(node)
        assert start_job(node) == "python"


def test_local_disks(tmp_path):
    (tmp_path / "link").symlink_to("/proc/self")
    assert probes.on_local_disks([str(tmp_path)])
    assert not probes.on_local_disks([str(tmp_path), str(tmp_path / "link")])


@pytest.mark.parametrize(
    "text", ["if (", "exit 3", ": >/proc/no/file", "kill -9 $(exec sh -c 'echo $PPID')"]
)
def test_a_damaged_shortcut_leaves_the_job_to_python(node, text):
    for path in Path(node.site.run_dir).glob("prolog.*"):
        path.write_text(text)
    assert start_job(node) == "python"
    assert "PYTHONFAULTHANDLER" in node.printed


@pytest.mark.parametrize("way", ["python", "shell"])
def test_a_jobs_files_are_its_users_alone(node, way):
    job = next(ids)
    assert node.hook("prolog", job, **({"QOS": "other"} if way == "python" else {})) == way
    own = {path.suffix: rights(path, UID) for path in node.files_of(job)}
    assert (own[".receipt"], own[".sh"][0], own[".state"]) == ("rw", "r", "")
    assert [rights(path, UID - 1) for path in node.files_of(job)] == [""] * 3
    assert rights(node.jobs / "new", UID) == ""


def test_a_state_folder_without_acls(own_node):
    node = own_node
    node.trace_python("import os; os.setxattr = lambda *_: os.stat(str())")
    assert [start_job(node) for _ in range(2)] == ["python", "python"]
    assert "PYTHONFAULTHANDLER" in node.printed
    assert [rights(path, UID - 1) for path in node.jobs.iterdir()] == [""] * 6


def test_strays_and_unused_folders_go_and_running_jobs_stay(own_node):
    node, running = own_node, next(ids)
    node.start(running)
    unused, elsewhere = node.jobs.with_name("n1.7"), node.jobs.with_name("n1.other.7")
    for folder in (unused, elsewhere):
        folder.mkdir()
    (node.jobs / "0.receipt").touch()
    (node.jobs / "0.state").write_text("{")
    (node.jobs / ".0.sh.tmp").touch()
    (node.jobs / "0.het.sh").symlink_to("gone")
    node.trace_python("import jobdoctor.slurm.jobdir as j; j._STRAY_SECONDS = -1")
    node.hook("prolog", next(ids), UID=UID - 1)
    assert sorted(node.jobs.iterdir()) == node.files_of(running) != []
    assert elsewhere.exists() and not unused.exists()
