"""Our side of the hook: one request from scripts/hook.py on stdin, one answer on stdout."""

from __future__ import annotations

import contextlib
import json
import os
import re
import stat
import sys
import time

from ..hooks import environment, prolog
from ..hooks.child import ChildFailed, Identity, in_child
from ..hooks.log import describe, log
from ..hooks.site import Site
from ..model.job import Job
from ..policy.model import Settings
from ..sitefiles.access import replace_file
from .attributes import JOB_ID, job_from, outcome_from
from .state import JobState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_SCRIPT = 1 << 20
_FILE_SECONDS = 2  # for a look at the job's output before it starts


def main() -> None:
    request = json.load(sys.stdin.buffer)
    try:
        answer = Event(request).answer()
    except Exception as error:
        log(f"job {request.get('id')}: nothing is done, because of {describe(error)}", warning=True)
        answer = {}
    print(json.dumps(answer), flush=True)


def rerun_marker(site: Site) -> str:
    """The file by which a site says that its PBS reruns a job once when a hook asks.

    The servers of OpenPBS 22.05 and 23.06 never clear the request, and run the job until its
    21st run holds it. Mended builds give the same version number.
    """
    return os.path.join(site.conf_dir, "pbs-rerun-is-safe")


class Event:
    def __init__(self, request: dict[str, Any]) -> None:
        if not re.fullmatch(JOB_ID, request["id"]):
            raise ValueError("not a job id")  # it becomes part of file names
        self.request = request
        # The hook stops listening after `seconds`; the rest is for our start and our answer.
        self.deadline = time.monotonic() + request["seconds"] * 0.8
        self.site = Site(**request["site"])
        self.job = _job(request)
        self.kept = JobState(self.site, request["node"], self.job)
        self.state = self.kept.read()

    def answer(self) -> dict[str, Any]:
        step = self.request["step"]
        if step == "launch":
            return self._launch()
        if step == "cancel":
            self.kept.write({**self.state, "cancelled": True})
            return {}
        self.kept.forget()
        with contextlib.suppress(OSError):
            os.unlink(self.request.get("memo", ""))
        return self._epilogue() if step == "epilogue" else {}

    def _settings(self) -> Settings:
        if "settings" in self.state:
            return Settings.from_dict(self.state["settings"])
        return prolog.settings_for(self.job, self.site)

    def _launch(self) -> dict[str, Any]:
        """The job's first task on this node fixes its settings."""
        job, settings = self.job, self._settings()
        env = job.env
        is_script = (env or {}).get("PBS_TASKNUM") == "1"
        script = self._script() if is_script else None
        changes = {} if env is None else environment.changes(settings, job.id, env, script)
        if "settings" not in self.state:
            self.kept.sweep(self.request["jobs_dir"])
            state = {**self.state, "settings": settings.as_dict(), "changes": changes}
            if self.request["primary"]:
                state["offsets"] = self._before_script(settings, is_script, script)
            self.kept.write(state)
        # A hook that the server has not yet updated names no memo.
        if env is not None and not is_script and "memo" in self.request:
            memo = {"inputs": environment.inputs(settings, env), "changes": changes}
            with contextlib.suppress(OSError):
                replace_file(self.request["memo"], json.dumps(memo).encode(), 0o600)
        return {"changes": changes}

    def _before_script(
        self, settings: Settings, is_script: bool, script: str | None
    ) -> dict[str, int]:
        """Warn the user, and note where this run's output starts: PBS appends to what is there."""
        job = self.job.replace(script=script)
        deadline = min(self.deadline, time.monotonic() + _FILE_SECONDS)

        def sizes() -> dict[str, int]:
            Identity(job).become()
            paths = filter(os.path.isfile, (job.stdout, job.stderr))
            return {path: os.path.getsize(path) for path in paths}

        offsets: dict[str, int] = {}
        try:
            offsets = in_child(sizes, deadline)
            if job.stderr and is_script and (lines := prolog.warnings(job, settings)):
                from ..hooks.output import append

                append(job, job.stderr, "".join(f"{line}\n" for line in lines), deadline)
        except ChildFailed as error:
            log(f"job {job.id}: its output cannot be reached: {error}", warning=True)
        return offsets

    def _epilogue(self) -> dict[str, Any]:
        from ..hooks import epilog
        from ..hooks.annotation import Annotation
        from ..model.diagnosis import NO_CAUSE

        settings, node = self._settings(), self.request["node"]
        env = environment.with_changes(self.job.env or {}, self.state.get("changes", {}))
        job = self.job.replace(env=env, script=self._script())
        outcome = outcome_from(self.request["attributes"], self.state.get("cancelled", False))
        deadline = min(self.deadline, time.monotonic() + settings.epilog_seconds)
        offsets = self.state.get("offsets")
        diagnosis = epilog.examine(job, outcome, self.site, settings, deadline, offsets, node)
        annotation = Annotation.of(diagnosis, job, settings, node)
        answer: dict[str, Any] = {}
        wanted, may_rerun = settings.actions, os.path.exists(rerun_marker(self.site))
        if wanted.requeue and not may_rerun:
            wanted = wanted.replace(requeue=0)
            if diagnosis.rerun:
                log(f"job {job.id}: no requeue without {rerun_marker(self.site)}", warning=True)
        if diagnosis.cause != NO_CAUSE and (wanted.requeue or wanted.drain or wanted.notify):
            from .actions import act

            deadline = min(self.deadline, time.monotonic() + settings.epilog_seconds)
            answer = act(wanted, job, outcome, diagnosis, self.request, deadline)
            done = {"requeue": answer["rerun"], "drain": answer["offline"]}
            annotation = annotation.replace(action=".".join(name for name in done if done[name]))
        return {**answer, "annotation": annotation.encode(), "may_rerun": may_rerun}

    def _script(self) -> str | None:
        """MoM's copy of the script, which belongs to the job's user."""
        path = os.path.join(self.request["jobs_dir"], f"{self.job.id}.SC")
        try:
            with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as stream:
                info = os.fstat(stream.fileno())
                if stat.S_ISREG(info.st_mode) and info.st_uid == self.job.uid:
                    return stream.read(_MAX_SCRIPT).decode(errors="replace")
        except OSError:
            pass  # an interactive job, or `qsub -- program`
        return None


def _job(request: dict[str, Any]) -> Job:
    job = job_from(request["id"], request["attributes"])
    env = request.get("env")
    return job.replace(
        # Where the site does not count GPUs, a job may have some without asking.
        gpus=0 if job.gpus is None and request["counts_gpus"] else job.gpus,
        workdir=(env or {}).get("PBS_O_WORKDIR", ""),
        stdout=request["output"][0],
        stderr=request["output"][1],
        env=env,
    )
