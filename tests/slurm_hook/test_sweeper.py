"""In a stream of short jobs, the sweeper comes to the conclusion that each Epilog would."""

import gzip
import itertools
import os
import re
import shutil
import signal
import time
from pathlib import Path

import pytest
from support import hung_file_system
from support.bare_node import UID, temporary_node
from support.slurm_cluster import wait_for

from jobdoctor.hooks.wiring import cleanup_steps
from jobdoctor.slurm.sweeper import STREAM_JOBS

CRASH = b"job.sh: line 3: 77 Segmentation fault      (core dumped) ./a.out\n"
ids = itertools.count(1)


class Stream:
    """A node whose sweeper does a round only when told to, so that no test depends on timing."""

    def __init__(self, node, setup="pass"):
        self.node, self.run_dir = node, Path(node.site.run_dir)
        self.queue = Path(node.site.state_dir, "ended/n1")
        self._gate, self._pid = node.root / "gate", node.root / "pid"
        (node.root / "pace.py").write_text(f"""
import os, time, types
from jobdoctor.slurm import sweeper
def pause(_):
    with open("{self._pid}", "w") as file:
        file.write(str(os.getpid()))
    open("{self._gate}", "w").close()
    while os.path.exists("{self._gate}"):
        if os.path.exists("{node.root}/last"):
            sweeper.IDLE_SECONDS = 0
            break
        time.sleep(0.01)
sweeper.time = types.SimpleNamespace(**{{**vars(time), "sleep": pause}})
sweeper.STREAM_SECONDS = sweeper.IDLE_SECONDS = sweeper._LEASE_SECONDS = 600
{setup}
""")
        node.trace_python(f'exec(open("{node.root}/pace.py").read())')

    def job(self, output=b"done\n", before_epilog=None, **changes):
        """Who did the Epilog's work, and the output file."""
        job = next(ids)
        path = self.node.start(job, **changes)[1]
        path.write_bytes(output)
        if before_epilog:
            before_epilog(job)
        return self.node.hook("epilog", job, **changes), path

    def begin(self):
        assert [self.job()[0] for _ in range(STREAM_JOBS)] == ["python"] * STREAM_JOBS
        wait_for(self._gate.exists, "the sweeper to start")

    def sweep(self):
        self._gate.unlink()
        wait_for(self._gate.exists, "the round to end")

    def kill(self):
        os.kill(int(self._pid.read_text()), signal.SIGKILL)
        self.node.wait_for_sweeper_to_end()

    def end(self):
        (self.node.root / "last").touch()
        self.node.wait_for_sweeper_to_end()

    def left(self):
        return [*self.node.jobs.parent.glob("*/*"), *self.queue.glob("*")]

    def asked_slurm(self):
        return (self.node.root / "asked").exists()


def streams(shell="/bin/sh", setup="pass"):
    with temporary_node(shell) as node:
        stream = Stream(node, setup)
        try:
            yield stream
        finally:
            stream.end()


@pytest.fixture
def stream():
    for stream in streams():
        stream.begin()
        yield stream


@pytest.fixture(params=["/bin/sh", "/bin/bash --posix"])
def any_shell(request):
    for stream in streams(request.param):
        stream.begin()
        yield stream


def test_successes_are_cleared_without_a_request(any_shell):
    stream = any_shell
    jobs = [stream.job(text, WORK_DIR=stream.node.home, COMMENT="'\n\"") for text in (b"", b"ok\n")]
    jobs += [stream.job(b"line\n" * 400_000), *(stream.job() for _ in range(40))]
    assert {way for way, _ in jobs} == {"shell"}
    assert stream.queue.stat().st_mode & 0o777 == 0o700
    stream.sweep()
    assert not stream.left() and not stream.asked_slurm()
    assert not [path for _, path in jobs if b"jobdoctor" in path.read_bytes()]


def test_a_silent_failure_is_still_found(stream):
    colour = CRASH.replace(b"n f", b"n\x1b[1m f").replace(b"e d", b"e \x1b[0md")
    texts = [CRASH, b"line\n" * 400_000 + CRASH, colour, CRASH.decode().encode("utf-16")]
    jobs = [(stream.job(), stream.job(text)) for text in (*texts, gzip.compress(CRASH))]
    stream.sweep()
    for (_, sound), (way, crashed) in jobs:
        assert way == "shell" and b"jobdoctor: cause:    crash.segfault" in crashed.read_bytes()
        assert sound.read_bytes() == b"done\n"
    assert not stream.left()
    assert stream.job()[0] == "shell"


def test_a_job_is_not_blamed_for_what_the_next_one_wrote(stream):
    _, path = stream.job()
    time.sleep(0.05)
    path.write_bytes(CRASH)
    stream.sweep()
    assert path.read_bytes() == CRASH and not stream.left()


def test_a_new_site_rule_holds_from_the_next_job_on(stream):
    def outcome():
        path = stream.job(b"the flux went critical\n")[1]
        stream.sweep()
        return b"app.numerical" in path.read_bytes()

    assert not outcome()
    rules = Path(stream.node.site.rules_dir, "site.yaml")
    rules.parent.mkdir()
    rule = "{id: site.flux, cause: app.numerical, fatal: true, patterns: [flux went critical]}"
    rules.write_text(f"rules: [{rule}]\n")
    rules.chmod(0o666)
    assert not outcome()
    rules.chmod(0o644)
    assert outcome()
    rules.with_name("dangling.yaml").symlink_to("gone")
    assert outcome()


def test_what_an_epilog_does_itself(any_shell):
    stream = any_shell

    def began_long_ago(job):
        os.utime(stream.node.jobs / f"{job}.sh", (time.time() - 59,) * 2)

    for changes in (
        {"EXIT_CODE2": "1:0"},
        {"EXIT_CODE2": "0:9"},
        {"RESTART_COUNT": 1},
        {"SLURM_NODELIST": "n[1-2]"},
        {"SLURM_HET_JOB_ID": 10**6},
        {"before_epilog": began_long_ago},
    ):
        assert stream.job(**changes)[0] == "python", changes
    assert not stream.left()


def test_each_users_output_is_read_as_that_user(stream):
    def made_private(uid):
        def swap(job):
            os.chown(stream.node.home / f"slurm-{job}.out", uid, uid)
            os.chmod(stream.node.home / f"slurm-{job}.out", 0o622)

        return swap

    node, other = stream.node, {"UID": UID - 1, "GID": UID - 1}
    own = stream.job(CRASH, made_private(UID))[1]
    roots = stream.job(CRASH, made_private(0))[1]
    job = next(ids)
    node.hook("prolog", job, **other)
    receipt = node.jobs.with_name(f"n1.{UID - 1}") / f"{job}.receipt"
    receipt.write_text(f"out={own}\0err={own}\0")
    assert node.hook("epilog", job, **other) == "shell"
    stream.sweep()
    assert own.read_bytes().count(b"jobdoctor: cause:") == 1 and roots.read_bytes() == CRASH
    assert not stream.left()


def test_no_hook_waits_for_a_hung_file_system(stream):
    mount = stream.node.root / "hung"
    mount.mkdir()
    Path(stream.node.site.policy_file).write_text("version: 1\nepilog_seconds: 2\n")
    with hung_file_system.mounted_at(mount):
        way, stuck = stream.job()
        stuck.unlink()
        stuck.symlink_to(mount / "out")
        crashed = stream.job(CRASH)[1]
        stream.sweep()
    assert way == "shell" and b"crash.segfault" in crashed.read_bytes()
    assert not stream.left()


def test_what_a_killed_sweeper_left_goes_to_the_next(stream):
    stream.kill()
    way, crashed = stream.job(CRASH)
    (stream.queue / "cut-short").write_text("export A='")
    os.utime(stream.queue / "cut-short", (1, 1))
    (stream.queue / "empty").write_text("\0")
    os.utime(stream.run_dir / "lease.n1", (1, 1))  # it runs out
    assert (way, stream.job(EXIT_CODE2="1:0")[0]) == ("shell", "python")
    wait_for(lambda: not stream.left(), "the queue to empty")
    stream.end()
    assert b"crash.segfault" in crashed.read_bytes()


def test_a_job_that_comes_too_late_is_reported_once(any_shell):
    stream = any_shell
    os.utime(stream.run_dir / "lease.n1", (1, 1))
    way, crashed = stream.job(CRASH)
    stream.sweep()
    assert way == "python" and crashed.read_bytes().count(b"jobdoctor: cause:") == 1
    assert not stream.left()


def test_a_queue_that_cannot_be_written(any_shell):
    any_shell.queue.rmdir()
    assert any_shell.job()[0] == "python"


def test_it_empties_the_queue_before_it_ends(stream):
    crashed = stream.job(CRASH)[1]
    stream.end()
    assert b"crash.segfault" in crashed.read_bytes() and not stream.left()
    assert not (stream.run_dir / "lease.n1").exists()


def test_the_run_folder_can_be_deleted_under_it(stream):
    crashed = stream.job(CRASH)[1]
    shutil.rmtree(stream.run_dir)
    stream.end()
    wait_for(lambda: not stream.left(), "the queue to empty")
    wait_for(lambda: b"crash.segfault" in crashed.read_bytes(), "the report")
    assert not stream.run_dir.exists()


def test_uninstalling_leaves_nothing_of_a_stream(stream):
    stream.job()
    stream.end()
    for step in cleanup_steps(stream.node.site):
        step.action()
    assert not os.path.exists(stream.node.site.state_dir) and not stream.run_dir.exists()


@pytest.mark.parametrize(
    "why", ["jobs are far apart", "RunInJob", "a file server", "open to all", "clocks differ"]
)
def test_no_sweeper(why):
    setup = {
        "jobs are far apart": "sweeper.STREAM_SECONDS = -1",
        "a file server": "sweeper.probes._LOCAL = []",
    }
    for stream in streams(setup=setup.get(why, "")):
        node = stream.node
        if why == "RunInJob":
            (node.root / "slurm.conf").write_text("PrologFlags=Alloc,RunInJob\n")
        if why == "open to all":
            os.chmod(node.site.state_dir, 0o777)

        def stamp(job, node=node):
            if why == "clocks differ":
                os.utime(node.home / f"slurm-{job}.out", (time.time() + 600,) * 2)

        assert {stream.job(before_epilog=stamp)[0] for _ in range(STREAM_JOBS + 2)} == {"python"}


@pytest.fixture
def patient_cluster(cluster):
    """Its sweepers keep at work on a slow machine too. `starts` lists each hook's Pythons."""
    hooks = [cluster.conf.parent / f"jobdoctor/{name}" for name in ("prolog", "epilog")]
    texts, log = [path.read_text() for path in hooks], cluster.root / "python-starts"
    patient = "import os, jobdoctor.slurm.sweeper as s; s._SHIFT_SECONDS = 600; "
    patient += "s.STREAM_SECONDS = s.IDLE_SECONDS = s._LEASE_SECONDS = 15"
    for path, text in zip(hooks, texts):
        note = f'print("{path.name}", os.environ["SLURM_JOB_ID"], file=open("{log}", "a"))'
        path.write_text(text.replace("start='", f"start='{patient}; {note}; "))
    cluster.starts = lambda hook: re.findall(rf"{hook} (\d+)", log.read_text())
    time.sleep(3)  # for the policy to settle
    yield cluster
    for path, text in zip(hooks, texts):
        path.write_text(text)


def test_a_stream_of_jobs_on_the_real_cluster(patient_cluster):
    cluster = patient_cluster
    script = """\
        echo $MV2_USE_CUDA
        case $SLURM_ARRAY_TASK_ID in
            8) scancel ${SLURM_ARRAY_JOB_ID}_8; sleep 60 ;;
            14) ./segfault; true ;;
            16) ./double-free ;;
        esac"""
    job = cluster.submit(script, "-pgpu", "-wn1", "--array=1-20%1", "-o%A.%a.out")
    cluster.wait(job)
    causes = {8: "scheduler.cancelled", 14: "crash.segfault", 16: "crash.heap"}
    assert {task: cluster.cause(f"{job}_{task}") for task in causes} == causes
    for task in range(1, 21):
        output = (cluster.home() / f"{job}.{task}.out").read_text()
        assert output.startswith("1\n")
        assert "".join(re.findall(r"jobdoctor: cause: +(\S+)", output)) == causes.get(task, "")
    assert len(cluster.starts("prolog")) <= 3  # once a minute
    swept = [
        cluster.sacct(f"{job}_{task}", "JobIDRaw")[0]
        for task in range(5, 9 if cluster.version < (23, 0) else 8)
    ]
    assert not set(swept).intersection(cluster.starts("epilog"))
    wait_for(lambda: not [*cluster.state_dir.glob(f"jobs/*/{job}.*")], "the last job's files to go")

    # The record of a requeued run is out of reach once its Epilog has returned.
    requeued = cluster.submit("echo started; sleep 600", "-wn1", "--requeue")
    cluster.wait_running(requeued)
    cluster.run("scontrol", "requeue", requeued)
    wait_for(lambda: requeued in cluster.starts("epilog"), "its Epilog to start Python")
