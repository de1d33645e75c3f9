"""Gets annotations into the accounting records, once each and in their own time.

The record may reach slurmdbd seconds after the job ends, or hours if it is down.
So the Epilog leaves a parcel in STATE/outbox and returns, and one detached
process a node delivers. If that process dies, a later job's Epilog starts another.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import time

from ..hooks.child import detached
from ..hooks.log import describe, log
from ..sitefiles.access import remove_stale_drafts, replace_file
from . import config
from .client import Client
from .delivery import Parcel, deliver
from .launch import Launch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MAX_PARCELS = 10_000
_KEEP_SECONDS = 7 * 86400
_SHIFT_SECONDS = 6 * 3600  # after which a courier leaves the rest to the next one
_BATCH = 100
# slurmctld passes a short job's record on within about five seconds.
_PAUSES = (1, 2, 3, 5, 10, 20, 40, 60, 120, 300)
_POLL_SECONDS = 0.1


def post(
    launch: Launch,
    parcels: Sequence[Parcel],
    linger: float | None = None,
    deadline: float | None = None,
) -> None:
    """Hand parcels over. With `linger`, wait until then (of time.monotonic) for their delivery."""
    conf = config.settings(config.find())
    if not config.has_accounting(conf):
        return
    # The plain id of a heterogeneous job's first part would name all of its parts.
    leader = launch.env.get("SLURM_HET_JOB_ID")
    parcels = [p.replace(id=f"{leader}+0") if p.id == leader else p for p in parcels]
    folder = launch.site.outbox_dir
    paths = [os.path.join(folder, f"{p.key}.{p.made:.6f}.json") for p in parcels]
    in_hand = {path: p for path, p in zip(paths, parcels) if not _store(path, p)}
    detached("courier", lambda ready: _run(launch, in_hand, ready))
    if config.kills_leftovers(conf):
        linger = deadline
    while linger and time.monotonic() < linger and any(map(os.path.exists, paths)):
        time.sleep(_POLL_SECONDS)


def waiting(folder: str) -> list[str]:
    """The parcels' files, oldest job first."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in sorted(names) if name.endswith(".json")]


def _store(path: str, parcel: Parcel) -> bool:
    try:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        if len(waiting(os.path.dirname(path))) >= MAX_PARCELS:
            log(f"job {parcel.id}: not recorded: {MAX_PARCELS} are waiting", warning=True)
        else:
            replace_file(path, json.dumps(parcel.as_dict()).encode(), 0o600)
    except OSError as error:
        log(f"job {parcel.id}: kept in memory only: {describe(error)}", warning=True)
        return False
    return True


def _run(launch: Launch, in_hand: dict[str, Parcel], ready: Callable[[], None]) -> None:
    ready()
    if in_hand:
        _work(launch, in_hand, "")
    _serve_outbox(launch)
    for folder in (launch.site.outbox_dir, launch.site.cache_dir):
        remove_stale_drafts(folder)


def _serve_outbox(launch: Launch) -> None:
    folder = launch.site.outbox_dir
    # A parcel may arrive just as we let go of the lock, so look once more after that.
    while waiting(folder):
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not _work(launch, {}, folder):
                return
        except BlockingIOError:
            return
        finally:
            os.close(lock)


def _work(launch: Launch, parcels: dict[str, Parcel], folder: str) -> bool:
    """Deliver `parcels` and whatever comes into `folder`. True once none is left."""
    from .pyslurm_accounting import best_accounting  # not worth the Epilog's time

    accounting, _ = best_accounting(Client(launch.bin_dir, launch.env))
    end_of_shift = time.monotonic() + _SHIFT_SECONDS
    tries: dict[str, tuple[int, float]] = {}  # how often, and when next
    finished: set[str] = set()
    while time.monotonic() < end_of_shift:
        for path in waiting(folder):
            if path not in parcels and path not in finished and (parcel := _load(path)):
                parcels[path] = parcel
        if not parcels:
            return not finished.intersection(waiting(folder))  # else the disk is read-only
        now = time.monotonic()
        due = [path for path in parcels if tries.get(path, (0, 0))[1] <= now][:_BATCH]
        if not due:
            time.sleep(_POLL_SECONDS)
            continue
        settled = deliver(accounting, launch.site, [parcels[path] for path in due])
        for path, done in zip(due, settled):
            count = tries.get(path, (0, 0))[0]
            if not done and time.time() - parcels[path].made > _KEEP_SECONDS:
                log(f"job {parcels[path].id}: not recorded after a week; dropped", warning=True)
            elif not done:
                tries[path] = count + 1, time.monotonic() + _PAUSES[min(count, len(_PAUSES) - 1)]
                continue
            del parcels[path]
            finished.add(path)
            _discard(path)
    return False


def _load(path: str) -> Parcel | None:
    try:
        with open(path, "rb") as stream:
            return Parcel(**json.load(stream))
    except (ValueError, TypeError):  # cut short by a crash
        log(f"{path} is damaged; dropped", warning=True)
        os.unlink(path)
        return None


def _discard(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)
