"""What a job keeps on its node between Prolog and Epilog, in STATE/jobs/NODE.UID/.

| file | written by | holds |
|---|---|---|
| ID.sh | the Prolog | the settings, as shell for the TaskProlog |
| ID.state | the Prolog | the same as JSON, with the run's number and the boot, for the Epilog |
| ID.receipt | the job's first task, as the user | what receipt.py reads |

The folder is root's, so it holds only what root put there. An ACL lets the user alone enter
it. Shell can then give them a file by its mode, without starting `chown`.
"""

from __future__ import annotations

import contextlib
import json
import os
import time

from ..hooks.probes import boot_id
from ..model.value import Value
from ..policy.model import Settings
from ..sitefiles.access import make_public_dir, replace_file
from .launch import Launch
from .receipt import Receipt, read_receipt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FOR_TASKS = (".sh", ".receipt")
_STATE = ".state"
_MAX_AGE_SECONDS = 120 * 86400  # for a job whose Epilog never came, on a node that stayed up
_STRAY_SECONDS = 3600  # until then, a neighbour may be making or removing it


class Saved(Value):
    job_id: str
    run: int
    time: float
    boot: str
    witness: bool  # whether this node should speak up if the job's own cannot
    settings: dict[str, Settings]  # by QOS, as hooks.prolog gives them


def jobs_dir(state_dir: str) -> str:
    return os.path.join(state_dir, "jobs")


def folder_of(launch: Launch) -> str:
    return os.path.join(jobs_dir(launch.site.state_dir), f"{launch.node}.{launch.job.uid}")


def create(launch: Launch, saved: Saved, task_script: str) -> bool:
    """Gives whether the folder is closed to other users. The files always are."""
    folder, uid = folder_of(launch), launch.job.uid or 0
    make_public_dir(folder)
    closed = _admit_only(folder, uid)
    stem = os.path.join(folder, saved.job_id)
    remove(launch)
    try:
        replace_file(stem + _STATE, state_text(saved).encode(), 0o600)
        replace_file(stem + ".receipt", b"", 0o600, uid)
        replace_file(stem + ".sh", os.fsencode(task_script), 0o600, uid)
        if launch.het_leader:  # whose id its tasks will have
            for kind in _FOR_TASKS:
                os.symlink(stem + kind, f"{folder}/{launch.het_leader}.het{kind}")
    except OSError:
        remove(launch)
        raise
    return closed


def _admit_only(folder: str, uid: int) -> bool:
    # Linux's form of an ACL: version 2, then a tag, permissions and an id for the owner,
    # the named user, the group, the mask and others.
    entries = ((0x01, 7, 0), (0x02, 5, uid), (0x04, 0, 0), (0x10, 5, 0), (0x20, 0, 0))
    acl = (2).to_bytes(4, "little") + b"".join(
        (tag | allowed << 16 | whom << 32).to_bytes(8, "little") for tag, allowed, whom in entries
    )
    try:
        os.setxattr(folder, "system.posix_acl_access", acl)
        if "system.posix_acl_default" in os.listxattr(folder):  # it would overrule the umask
            os.removexattr(folder, "system.posix_acl_default")
    except OSError:
        return False
    return True


def state_text(saved: Saved, *, any_job: bool = False) -> str:
    """With `any_job`, id and time are left to the file's name and its own time."""
    state = {**vars(saved), "settings": {q: s.as_dict() for q, s in saved.settings.items()}}
    if any_job:
        del state["job_id"], state["time"]
    return json.dumps(state)


def read(launch: Launch) -> tuple[Saved | None, Receipt]:
    stem = os.path.join(folder_of(launch), launch.job.id)
    return _saved(stem), read_receipt(stem + ".receipt")


def remove(launch: Launch) -> None:
    folder = folder_of(launch)
    _remove(os.path.join(folder, launch.job.id))
    if launch.het_leader:
        _remove(os.path.join(folder, f"{launch.het_leader}.het"))


def remove_for_any_user(launch: Launch) -> None:
    """For an aborted run, whose Epilog is not told its user."""
    for folder in _folders(launch):
        _remove(os.path.join(folder, launch.job.id))


def _folders(launch: Launch) -> list[str]:
    parent = jobs_dir(launch.site.state_dir)
    names = os.listdir(parent) if os.path.isdir(parent) else ()
    return [os.path.join(parent, name) for name in names if name.rpartition(".")[0] == launch.node]


def take_abandoned(launch: Launch) -> Iterator[Saved]:
    """Remove what jobs left when the node crashed under them, and folders long unused."""
    this_boot = boot_id()
    for folder in _folders(launch):
        with contextlib.suppress(OSError):
            yield from _abandoned_in(folder, this_boot)
            if time.time() - os.stat(folder).st_ctime > _STRAY_SECONDS:
                os.rmdir(folder)


def _abandoned_in(folder: str, this_boot: str) -> Iterator[Saved]:
    names = set(os.listdir(folder))
    for name in names:
        path = os.path.join(folder, name)
        with contextlib.suppress(OSError):
            if name.endswith(_STATE):
                yield from _take_if_old(path.removesuffix(_STATE), this_boot)
            elif os.path.islink(path):
                if not os.path.exists(path):
                    os.unlink(path)
            elif name.partition(".")[0] + _STATE not in names:
                if time.time() - os.stat(path).st_mtime > _STRAY_SECONDS:
                    os.unlink(path)


def _take_if_old(stem: str, this_boot: str) -> Iterator[Saved]:
    with open(stem + _STATE, "rb") as stream:
        text, age = stream.read(), time.time() - os.fstat(stream.fileno()).st_mtime
    if this_boot.encode() in text and age <= _MAX_AGE_SECONDS:
        return
    saved = _saved(stem)
    if saved or age > _STRAY_SECONDS:
        _remove(stem)
    if saved:
        yield saved


def _remove(stem: str) -> None:
    for kind in (*_FOR_TASKS, _STATE):
        with contextlib.suppress(OSError):  # gone already, or on a read-only disk
            os.unlink(stem + kind)


def _saved(stem: str) -> Saved | None:
    try:
        with open(stem + _STATE, "rb") as stream:
            made = os.fstat(stream.fileno()).st_mtime
            data = {"job_id": os.path.basename(stem), "time": made, **json.load(stream)}
        settings = {qos: Settings.from_dict(item) for qos, item in data["settings"].items()}
        return Saved(**{**data, "settings": settings})
    except (OSError, ValueError, TypeError, KeyError):  # or written by another release
        return None
