"""After the job: find the cause, and tell the user and syslog."""

from __future__ import annotations

import os
import time

from ..model.diagnosis import NO_CAUSE, Diagnosis
from ..model.job import Job, Node, Outcome
from ..policy.model import START_METHOD, Settings
from ..policy.variables import can_cause
from . import report
from .child import ChildFailed
from .driver_check import driver_warning
from .environment import OPT_OUT, applied
from .log import log
from .output import Output, append, load_doctor, read_output
from .probes import short_hostname
from .site import Site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping


def examine(
    job: Job,
    outcome: Outcome,
    site: Site,
    settings: Settings,
    deadline: float,
    offsets: Mapping[str, int] | None = None,
    node: str = "",
) -> Diagnosis:
    """Diagnose, then report unless the job succeeded.

    `job.env` is the environment as the job got it, our markers included. `offsets`
    gives, by path, the size that an output file had before this run.
    """
    diagnosis = diagnose(Output(job, offsets), outcome, site, settings, share(deadline, 0.75), node)
    if diagnosis.cause != NO_CAUSE:
        tell(job, diagnosis, deadline)
    return diagnosis


def share(deadline: float, fraction: float) -> float:
    """A deadline that leaves the rest of the time to what follows."""
    now = time.monotonic()
    return now + (deadline - now) * fraction


def diagnose(
    output: Output,
    outcome: Outcome,
    site: Site,
    settings: Settings,
    deadline: float,
    node: str = "",
) -> Diagnosis:
    """The cause, from the output if it can be read and from the outcome alone if not."""
    job, facts = output.job, Node(node or short_hostname(), settings.driver)
    try:
        reading = read_output(output, outcome, facts, site, deadline)
        diagnosis, unread = reading.diagnosis, reading.unread
    except ChildFailed as error:
        diagnosis = load_doctor(site).diagnose([], job, outcome, facts)
        unread = (f"The job's output could not be read: {error}.",)
    for reason in unread:
        log(f"job {job.id}: {reason}", warning=True)
    return with_context(diagnosis.replace(notes=(*diagnosis.notes, *unread)), job, settings)


def tell(job: Job, diagnosis: Diagnosis, deadline: float) -> None:
    log(
        f"job {job.id}: cause={diagnosis.cause} rule={diagnosis.rule} "
        f"confidence={diagnosis.confidence} run={job.run} uid={job.uid}"
    )
    if job.stderr in ("", os.devnull):
        return
    title = f"job {job.id}" + (f", run {job.run + 1}" if job.run else "")
    try:
        append(job, job.stderr, report.for_stderr(diagnosis, title), deadline)
    except ChildFailed as error:
        log(f"job {job.id}: the report was not written: {error}", warning=True)


def with_context(diagnosis: Diagnosis, job: Job, settings: Settings) -> Diagnosis:
    """Add what the prolog did and saw."""
    if diagnosis.cause == NO_CAUSE:
        return diagnosis
    return diagnosis.replace(notes=(*diagnosis.notes, *_context(diagnosis, job, settings)))


def _context(diagnosis: Diagnosis, job: Job, settings: Settings) -> Iterator[str]:
    if warning := driver_warning(job, settings.driver):
        yield warning[0].upper() + warning[1:]
    ours = applied(job.env or {})
    evidence = "\n".join(item.text for item in diagnosis.evidence)
    for name, value in ours.items():
        if can_cause(name, value, diagnosis.cause, evidence):
            way_out = (
                f"put {OPT_OUT}={name} in the job's environment when you submit it"
                if settings.allow_opt_out
                else f"set {name} yourself, or ask the site's admins"
            )
            yield f"The site's default {name}={value} can cause this. To do without, {way_out}."
    if diagnosis.cause == "env.package-missing" and _made_python_path(job, settings):
        way_out = "set it before you submit"
        if settings.allow_opt_out:
            way_out += f", or submit with {OPT_OUT}={START_METHOD}"
        yield (
            f"The prolog set PYTHONPATH={settings.shim_dir}. If a script of yours counts on "
            f"PYTHONPATH being empty at first, {way_out}."
        )
    if ours:
        yield "The prolog set " + " ".join(f"{name}={value}" for name, value in ours.items())
    if settings.observed:
        would = " ".join(f"{s.name}={s.value}" for s in settings.observed)
        yield f"The policy only observes these, and did not set them: {would}"


def _made_python_path(job: Job, settings: Settings) -> bool:
    """Then `${PYTHONPATH:-x}` and the empty entry of `$PYTHONPATH:x` have lost their effect."""
    return bool(settings.shim_dir) and (job.env or {}).get("PYTHONPATH") == settings.shim_dir
