"""Slurm's Prolog: as root, once a job on each of its nodes."""

from __future__ import annotations

import time

from ..hooks.probes import boot_id, short_hostname
from ..hooks.prolog import settings_by_qos
from . import filenames, jobdir, shortcut, task_script
from .launch import Launch, run_hook


def main() -> None:
    run_hook("prolog", prolog)


def prolog(launch: Launch) -> None:
    job, env = launch.job, launch.env
    by_qos = settings_by_qos(job, launch.site)
    letters = filenames.values(job.id, job.user, launch.percent_n(), job.run)
    patterns = env.get("SLURM_JOB_STDOUT", ""), env.get("SLURM_JOB_STDERR", "")
    spool = launch.spool_dir.replace("%n", launch.node).replace("%h", short_hostname())
    outputs = task_script.outputs_code(*patterns, letters)
    script = task_script.job_code(by_qos, spool, outputs, by_qos[""].driver if job.gpus else "")
    witness = launch.place() is not None and not launch.het_leader
    lost = [old for old in jobdir.take_abandoned(launch) if old.witness]
    saved = jobdir.Saved(job.id, job.run, time.time(), boot_id(), witness, by_qos)
    closed = jobdir.create(launch, saved, task_script.paths_code(job.workdir, *patterns) + script)
    if lost:
        from . import courier
        from .delivery import Parcel

        parcels = [
            Parcel.for_lost_job(old.job_id, old.run, old.settings[""].record_field, old.time)
            for old in lost
        ]
        courier.post(launch, parcels)
    if closed:
        shortcut.offer(launch, saved, script)
