"""The Slurm hooks' scripts, run as slurmd would run them, with no Slurm."""

import contextlib
import fcntl
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from jobdoctor.hooks.site import Site
from jobdoctor.hooks.wiring import site_steps
from jobdoctor.slurm import hook_scripts

UID = 65534
# A setup for `trace_python`: a policy that was just written gets a shortcut.
NO_WAIT = "import jobdoctor.slurm.shortcut as s; s._SETTLE_SECONDS = -1"


@contextlib.contextmanager
def temporary_node(shell="/bin/sh"):
    if os.geteuid() != 0:
        pytest.skip("running the hooks' scripts needs root")
    with tempfile.TemporaryDirectory(prefix="jobdoctor-node-", dir="/var/tmp") as root:
        os.chmod(root, 0o755)
        node = BareNode(Path(root), shell)
        yield node
        node.wait_for_sweeper_to_end()


class BareNode:
    """Needs root, and a folder that others may enter."""

    def __init__(self, root, shell="/bin/sh"):
        self.root, self.shell = root, shell.split()
        self.site = Site(f"{root}/etc", f"{root}/state", f"{root}/run")
        self.home, self.jobs = root / "home", root / f"state/jobs/n1.{UID}"
        self.home.mkdir()
        os.chown(self.home, UID, UID)
        for step in site_steps(self.site):
            step.action()
        (root / "slurm.conf").write_text("ClusterName=without-accounting\n")
        conf = {"slurmdspooldir": f"{root}/spool"}
        scripts = hook_scripts.scripts(str(root), self.site, str(root), {}, conf)
        scripts["squeue"] = f"#!/bin/sh\n: >{root}/asked\nexit 1\n"
        for name, text in scripts.items():
            (root / name).write_text(text)
            (root / name).chmod(0o755)

    def env(self, job, **changes):
        """What the Prolog and the Epilog are given. `changes` leave out the SLURM_JOB_."""
        facts = {"ID": job, "UID": UID, "GID": UID, "USER": "nobody", "WORK_DIR": self.home}
        facts.update({"PARTITION": "cpu", "NUM_NODES": 1, "EXIT_CODE2": "0:0"})
        env = {"SLURMD_NODENAME": "n1", "SLURM_NODELIST": "n1"}
        for name, value in {**facts, **changes}.items():
            env[name if name.startswith(("SLURM", "CUDA")) else f"SLURM_JOB_{name}"] = str(value)
        return env

    def trace_python(self, setup="pass"):
        """From now on `hook` can tell whether Python ran, and Python runs `setup` first."""
        mark = f'open("{self.root}/ran", "w"); {setup}; '
        for path in (self.root / "prolog", self.root / "epilog"):
            path.write_text(re.sub("(?m)^start='", f"start='{mark}", path.read_text()))

    def hook(self, name, job, **changes):
        """Run the Prolog or the Epilog. Gives "python" or "shell", whichever did the work."""
        (self.root / "ran").unlink(missing_ok=True)
        env = {**self.env(job, **changes), "SLURM_CONF": f"{self.root}/slurm.conf"}
        result = subprocess.run([*self.shell, self.root / name], env=env, capture_output=True)
        assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
        return "python" if (self.root / "ran").exists() else "shell"

    def start(self, job, **changes):
        """Run a batch job's Prolog and TaskProlog. Gives who did the former, and its output."""
        output = self.home / f"slurm-{job}.out"
        output.touch()
        os.chown(output, UID, UID)
        prolog = self.hook("prolog", job, **changes)
        self.printed = self.task(job)
        return prolog, output

    def files_of(self, job):
        return sorted(self.jobs.glob(f"{job}.*"))

    def wait_for_sweeper_to_end(self):
        with contextlib.suppress(OSError), open(f"{self.site.run_dir}/sweeper.n1") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)

    def task(self, job, **env):
        """What the batch script's TaskProlog prints."""
        env = {"SLURM_JOB_ID": str(job), "SLURM_JOB_UID": str(UID), "SLURMD_NODENAME": "n1", **env}
        as_user = {"user": UID, "group": UID, "extra_groups": []}
        command = [*self.shell, self.root / "task-prolog"]
        return subprocess.check_output(
            command, env=env, encoding=sys.getfilesystemencoding(), **as_user
        )
