"""The Epilog's work for a job that did not plainly succeed."""

from __future__ import annotations

import time

from ..hooks import actions
from ..hooks.annotation import Annotation
from ..hooks.epilog import diagnose, share, tell
from ..hooks.log import log
from ..hooks.prolog import settings_for
from ..hooks.record import RecordError
from ..model import job as states
from ..model.diagnosis import NO_CAUSE, Diagnosis
from ..model.job import Job, Outcome
from ..policy.model import Settings
from . import controller, courier, remedies
from .client import Client
from .delivery import Parcel
from .ending import Ending
from .jobdir import Saved
from .launch import Launch

# While the Epilog runs the state is COMPLETING, and only the reason tells more.
_STATE_BY_REASON = {
    "TimeLimit": states.TIMEOUT,
    "DeadLine": states.TIMEOUT,
    "OutOfMemory": states.OUT_OF_MEMORY,
    "NodeDown": states.NODE_FAILURE,
}
_STOPPED = tuple(set(states.STATES) - {states.COMPLETED, states.FAILED})
_FROM_THE_CONTROLLER = "id name qos cpus memory_mb time_limit_s stdout stderr".split()
_ENDED_BY_CONTROLLER = ((0, 0), (0, 1))  # what older and newer releases then show
_OUTPUT_NOT_OPENED = "4021"  # ESLURMD_IO_ERROR as a wait status; sacct shows it as 0:53


def hold_inquest(ending: Ending, deadline: float) -> None:
    launch, job, settings = ending.launch, ending.job, ending.settings
    saved, receipt = ending.saved, ending.receipt
    client = Client(launch.bin_dir, launch.env)
    first = launch.place() == 0
    if not (first or receipt.batch or launch.exit_status in _ENDED_BY_CONTROLLER):
        return  # no node has failed, so the second one is not needed
    if not saved:
        settings = settings_for(job, launch.site).replace(env=(), observed=())
    try:
        status = controller.status(
            client, job.id, launch.percent_n(), job.run, share(deadline, 0.3)
        )
    except RecordError as error:
        log(f"job {job.id}: going on without the controller: {error}", warning=True)
        status = None
    if status and status.job.uid != job.uid:
        return  # Slurm gives the Epilog of an aborted run uid 0, and these paths are a user's
    requeued = bool(status and status.job.run > job.run)
    if status and status.batch_host:
        in_charge = status.batch_host == launch.node
    else:
        in_charge = first
    if not in_charge:
        if status:
            _stand_by(launch, job, status, saved, settings)
        return

    key, outcome = job.id, _outcome(launch, status, requeued)
    if outcome.succeeded and not receipt.batch:
        return  # without a receipt, an earlier job's output cannot be told from this one's
    if status:
        job = job.replace(**{name: getattr(status.job, name) for name in _FROM_THE_CONTROLLER})
        if status.batch_host and not outcome.succeeded:
            job = job.replace(script=controller.batch_script(client, key, share(deadline, 0.2)))
    site, node = launch.site, launch.node
    if launch.env.get("SLURM_JOB_EXIT_CODE") == _OUTPUT_NOT_OPENED and not receipt.exports:
        diagnosis = _output_not_opened()
    else:
        output = ending.output().replace(job=job)
        diagnosis = diagnose(output, outcome, site, settings, share(deadline, 0.7), node)
    began = saved.time if saved else None
    if diagnosis.cause == NO_CAUSE:
        if status is None:  # 0:0 may still hide a kill, and only the record can tell now
            parcel = Parcel.for_lost_job(key, job.run, settings.record_field, began)
            courier.post(launch, [parcel.replace(only_if=_STOPPED)])
        return

    done = remedies.apply(client, launch, job, status, outcome, diagnosis, settings, deadline)
    if "requeue" in done:
        diagnosis = diagnosis.replace(notes=(*diagnosis.notes, "The job has been requeued."))
    tell(job, diagnosis, share(deadline, 0.4))
    annotation = Annotation.of(diagnosis, job, settings, node).replace(action=".".join(done))
    parcel = Parcel(key, job.id, annotation.encode(), settings.record_field, time.time(), began)
    # Once the Epilog ends, a requeued job gets a new record and the old one is out of reach.
    linger = share(deadline, 0.8) if requeued or "requeue" in done else None
    courier.post(launch, [parcel], linger, deadline)
    actions.notify(settings.actions, job, outcome, diagnosis, node, deadline)


def _stand_by(
    launch: Launch, job: Job, status: controller.Status, saved: Saved | None, settings: Settings
) -> None:
    """Offer a node failure to the record, in case the node in charge is the one that failed."""
    down = status.reason == "NodeDown"
    # Where no step ran there was no Prolog, and any earlier requeue looks like a new one.
    run = saved.run if saved else status.job.run - (not down)
    if down or 0 <= run < status.job.run:
        began = saved.time if saved else None
        parcel = Parcel.for_lost_job(job.id, run, settings.record_field, began)
        courier.post(launch, [parcel.replace(id=status.job.id)])


def _outcome(launch: Launch, status: controller.Status | None, requeued: bool) -> Outcome:
    code, signal = launch.exit_status
    if status is None:
        # 0:0 may hide a kill, which the output then shows.
        return Outcome(code, signal or None, states.FAILED) if code or signal else Outcome()
    state = _STATE_BY_REASON.get(status.reason, "")
    if (state or requeued) and (code, signal) in _ENDED_BY_CONTROLLER:
        signal = 0
    if not state and (code or signal):
        state = states.FAILED
    elif not state and status.preempted:
        state = states.PREEMPTED
    elif not state and requeued:
        # By a person, by preemption or for a failed node: the output or the record will tell.
        return Outcome(signal=15, elapsed_s=status.elapsed_s)
    elif not state:
        # The script's end reached the controller after it had ended the job itself.
        state = states.CANCELLED if status.exit_code or status.signal else states.COMPLETED
    return Outcome(code, signal or None, state, status.elapsed_s)


def _output_not_opened() -> Diagnosis:
    return Diagnosis(
        "storage.missing",
        "slurm-output-not-opened",
        "medium",
        summary="Slurm could not open the job's output or input file, so the script never ran.",
        fix="Create the folder of --output and --error before submitting, and check that you "
        "may write there.",
    )
