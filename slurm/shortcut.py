"""Shell that does the Prolog's work for the next jobs like this one, without Python.

Starting Python costs more than all that Slurm does for a job that ends at once.
So the Prolog leaves RUN/prolog.NODE.UID, which its script tries first. It holds
what Python concluded and the facts behind that. It declines when one has
changed, and after a minute, which covers those that shell cannot check.
"""

from __future__ import annotations

import contextlib
import os
import time

from ..hooks import log, probes
from ..hooks.policy_cache import policy_in_force
from ..policy.files import drop_in_dir
from ..sitefiles.access import distrust, make_public_dir, replace_file, yaml_files
from ..sitefiles.problem import Refused
from . import filenames, jobdir
from .launch import Launch
from .shell import assignments, quote, template

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

LIFE_SECONDS = 60
# A second edit so soon after the first might leave the file's time as it is.
_SETTLE_SECONDS = 2
_SWEEP_SECONDS = 3600
_FACTS = (
    *("SLURM_JOB_UID", "SLURM_JOB_GID", "SLURM_JOB_USER"),
    *("SLURM_JOB_ACCOUNT", "SLURM_JOB_PARTITION", "SLURM_JOB_QOS"),
    *("SLURM_JOB_NUM_NODES", "SLURM_NODELIST", "SLURM_JOB_RESTART_COUNT"),
)


class _Unfit(Exception):
    """A shortcut would not be safe here."""


def offer(launch: Launch, saved: jobdir.Saved, task_script: str) -> None:
    """`task_script` is the job's without its first line, task_script.paths_code."""
    # A canary goes by the job's id, and what we told syslog, it must hear for the next job too.
    if log.has_spoken() or launch.env.get("SLURM_HET_JOB_ID"):
        return
    if any(layer.canary is not None for layer in policy_in_force(launch.site).layers):
        return
    with contextlib.suppress(OSError, Refused, _Unfit):
        uptime = int(probes.read_text("/proc/uptime").partition(".")[0])
        values = {
            "stdout": _pattern_tail(launch.env.get("SLURM_JOB_STDOUT", "")),
            "stderr": _pattern_tail(launch.env.get("SLURM_JOB_STDERR", "")),
            "gpus": str(launch.job.gpus),
            "state": jobdir.state_text(saved, any_job=True),
            "task": task_script,
            "expiry": str(uptime + LIFE_SECONDS),
        }
        policy = launch.site.policy_file
        checks = [
            *_same_variables(launch),
            *_same_files(launch, [policy, *_with_files(drop_in_dir(policy))]),
            *(
                f"first_line_is {path} {quote(probes.read_text(path))}"
                for path in (probes.BOOT_ID, probes.DRIVER_VERSION, probes.PTRACE_SCOPE)
            ),
        ]
        still_holds = "still_holds() {\n" + " &&\n".join(checks) + "\n}\n"
        _leave(launch, assignments(values) + still_holds + template("shortcut", comments=False))


def _leave(launch: Launch, text: str) -> None:
    folder = launch.site.run_dir
    replace_file(f"{folder}/prolog.{launch.node}.{launch.job.uid}", os.fsencode(text), 0o600)
    for entry in os.scandir(folder):
        if time.time() - entry.stat(follow_symlinks=False).st_ctime > _SWEEP_SECONDS:
            os.unlink(entry.path)


def _pattern_tail(pattern: str) -> str:
    """What `same_pattern` compares."""
    if "\\" in pattern:
        raise _Unfit
    return pattern and "given" + filenames.from_first_percent(pattern)


def _with_files(folder: str) -> list[str]:
    return [folder, *yaml_files(folder)] if os.path.lexists(folder) else []


def _same_variables(launch: Launch) -> Iterator[str]:
    values = {name: launch.env.get(name, "") for name in _FACTS}
    values.update(conf_dir=launch.site.conf_dir, state_dir=launch.site.state_dir)
    return (f'[ "${name}" = {quote(value)} ]' for name, value in values.items())


def _same_files(launch: Launch, paths: Sequence[str]) -> Iterator[str]:
    """Checks on these and on the site's folder, whose time changes when a file is added."""
    site = launch.site
    paths = [site.conf_dir, *paths]
    make_public_dir(site.run_dir)
    # Root runs a shortcut with no time limit, so nothing that it touches may hang.
    if distrust(site.run_dir) or distrust(site.state_dir):
        raise _Unfit
    if not probes.on_local_disks([site.state_dir, *paths]):
        raise _Unfit
    began = time.time() - (time.monotonic() - launch.started)
    for path in paths:
        info = os.stat(path)
        if info.st_ctime > began - _SETTLE_SECONDS:
            raise _Unfit
        stamp = os.path.join(site.run_dir, f"time.{info.st_mtime_ns}")
        os.close(os.open(stamp, os.O_CREAT | os.O_WRONLY, 0o600))
        os.utime(stamp, ns=(info.st_mtime_ns, info.st_mtime_ns))
        yield f"unchanged {quote(path)} {quote(os.path.realpath(path))} {quote(stamp)}"
