"""Slurm's Epilog: as root, once a job on each of its nodes.

One node diagnoses: the batch host, or the first node of a job without a script.
The second node stands by in case the first has failed. The rest only clean up,
so the requests that a job costs do not grow with its size.
"""

from __future__ import annotations

import os

from . import jobdir, sweeper
from .ending import Ending, went_well
from .launch import Launch, run_hook


def main() -> None:
    run_hook("epilog", epilog)


def epilog(launch: Launch) -> None:
    ending = Ending.of(launch)
    well = conclude(ending)
    sweeper.consider(launch, conclude, ending if well else None)


def conclude(ending: Ending) -> bool:
    """Do all that one job needs. Gives whether it plainly succeeded."""
    launch = ending.launch
    jobdir.remove(launch)  # first, so that nothing stays if we are killed
    if not ending.saved:
        jobdir.remove_for_any_user(launch)
    deadline = launch.started + min(ending.settings.epilog_seconds, launch.kill_after * 0.8)
    (well,) = went_well([ending], launch.started + (deadline - launch.started) / 4)
    concerned = (ending.receipt.batch or launch.place() is not None) and not launch.het_leader
    if concerned and not well:
        from .inquest import hold_inquest

        hold_inquest(ending, deadline)
    elif _outbox_waits(launch):
        from . import courier

        courier.post(launch, [])
    return well


def _outbox_waits(launch: Launch) -> bool:
    folder = launch.site.outbox_dir
    return os.path.isdir(folder) and any(name.endswith(".json") for name in os.listdir(folder))
