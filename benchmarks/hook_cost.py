"""What each Slurm hook costs, as a ratio to an empty one in the same run.

Run it as root with the Python of a plain (not editable) install. It uses the
scripts that `install slurm` writes and the shipped policy, and needs no Slurm.
"""

import itertools
import os
import shutil
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.bare_node import UID, temporary_node

ROUNDS = 120
TASKS_A_JOB = 5
HEALTHY_LINE = "epoch {0} step {0}00 loss 0.{0}31 lr 0.001 throughput 1{0}4.2 samples/s\n"
ids = itertools.count(1)


def timed(argv, env):
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(argv[0], argv, env, file_actions=quiet), 0)
    assert status == 0, argv
    return time.perf_counter() - start


def run_tasks(node, job, note):
    task = {"SLURM_JOB_ID": str(job), "SLURM_JOB_UID": str(UID), "SLURMD_NODENAME": "n1"}
    task.update({f"VARIABLE_{n}": "value" * 8 for n in range(100)})
    step = {**task, "SLURM_STEP_ID": "0"}
    script = node.root / f"spool/job{job:05}/slurm_script"
    script.parent.mkdir(parents=True)
    script.write_text("#SBATCH --an-option=value\n" * 50)
    inherited = dict(line[7:].split("=", 1) for line in node.task(job, **step).splitlines())
    assert inherited["PYTHONFAULTHANDLER"] == "1"
    first_tasks = {
        "first task on a node, of a step": step,
        "task of the batch script, with a PYTHONPATH": {**task, "PYTHONPATH": "/lib"},
        "task of the batch script, with none": task,
    }
    for name, env in first_tasks.items():
        receipt = node.jobs / f"{job}.receipt"
        receipt.unlink()
        receipt.touch()
        note("sh", [node.root / "empty"], env)
        note(name, [node.root / "task-prolog"], env)
        assert b"VARIABLE_99" in receipt.read_bytes()
    for _ in range(TASKS_A_JOB):
        note("sh", [node.root / "empty"], step)
        note("task of a step in a batch job", [node.root / "task-prolog"], {**step, **inherited})
        note("task of srun alone", [node.root / "task-prolog"], step)


def run_job(node, note, prolog, epilog, lines):
    job = next(ids)
    env, output = node.env(job, GPUS=0), node.home / f"slurm-{job}.out"
    output.touch()
    note(prolog, [node.root / "prolog"], env)
    run_tasks(node, job, note)
    output.write_text("".join(map(HEALTHY_LINE.format, range(lines))))
    note(epilog, [node.root / "epilog"], env)
    return output


def measure(node):
    (node.root / "empty").write_text("#!/bin/sh\n")
    (node.root / "empty").chmod(0o755)
    time.sleep(3)  # a policy that was just written gets no shortcut
    times = {}

    def note(name, argv, env):
        times.setdefault(name, []).append(timed([*map(str, argv)], env))

    for number in range(ROUNDS):
        lines, probe = (0, 200, 200_000)[number % 3], number % 2
        note("python", [sys.executable, "-c", "pass"], {})
        shutil.rmtree(node.site.run_dir, ignore_errors=True)
        if probe:
            Path(node.site.cache_dir, f"cma.{UID}").unlink(missing_ok=True)
        prolog = "prolog" + ", with the CMA probe" * probe
        run_job(node, note, prolog, f"epilog, success, {lines} lines of output", lines).unlink()
    for _ in range(ROUNDS):
        run_job(node, note, "in a stream: prolog", "in a stream: epilog", 200)
    node.wait_for_sweeper_to_end()
    # A successful job must ask Slurm nothing.
    assert not (node.root / "asked").exists() and not os.listdir(node.jobs)
    return {name: statistics.median(values) for name, values in times.items()}


def main():
    with temporary_node() as node:
        medians = measure(node)
    python, shell = medians.pop("python"), medians.pop("sh")
    print(f"python -c pass: {python * 1000:.1f} ms; empty /bin/sh script: {shell * 1000:.2f} ms")
    for name, seconds in sorted(medians.items()):
        base, unit = (shell, "sh") if "task" in name else (python, "python")
        print(f"{name:<52}{seconds * 1000:8.2f} ms {seconds / base:6.2f} x {unit}")


if __name__ == "__main__":
    main()
