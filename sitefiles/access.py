"""Open a site's file only if nobody else could have written it."""

from __future__ import annotations

import os
import stat
import time

from .problem import Problem, Refused

MAX_FILE_BYTES = 256 * 1024
_MAX_LINKS = 40


def yaml_files(folder: str) -> list[str]:
    """A drop-in folder's YAML files in name order; none if the folder is absent."""
    try:
        names = sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Refused(Problem(folder, 0, 0, f"cannot be listed: {error.strerror}")) from None
    wanted = (name for name in names if name.lower().endswith((".yaml", ".yml")))
    return [os.path.join(folder, name) for name in wanted if not name.startswith(".")]


def distrust(path: str) -> str:
    """Why someone other than root and the caller could change `path`; "" if nobody could.

    Every folder and link on the way counts, since whoever controls one can swap the file.
    """
    owners = (0, os.geteuid())
    pending = os.path.join(os.getcwd() if path[:1] != "/" else "/", path).split("/")[::-1]
    here, links = "/", 0
    while pending:
        step = os.path.normpath(os.path.join(here, pending.pop()))
        info = os.lstat(step)
        if info.st_uid not in owners:
            return f"{step} belongs to uid {info.st_uid}"
        if stat.S_ISLNK(info.st_mode):
            links += 1
            if links > _MAX_LINKS:
                return f"{step} is a loop of links"
            target = os.readlink(step)
            here = "/" if target.startswith("/") else here
            pending += target.split("/")[::-1]
            continue
        # In a sticky folder such as /tmp, others can add entries but not replace ours.
        passed_through = bool(pending) and info.st_mode & stat.S_ISVTX
        if others_write(info) and not passed_through:
            return f"others can write {step} (chmod go-w)"
        here = step
    return ""


def others_write(info: os.stat_result) -> bool:
    # An ordinary user's private group (umask 002) has no other members.
    private_group = 0 != os.geteuid() == info.st_gid
    return bool(info.st_mode & (stat.S_IWOTH if private_group else stat.S_IWOTH | stat.S_IWGRP))


def read_file(path: str, *, trusted: bool = True) -> bytes:
    """A regular file of bounded size. With `trusted`, refuse one that others can write."""
    try:
        reason = distrust(path) if trusted else ""
        if reason:
            raise Refused(Problem(path, 0, 0, f"is refused: {reason}"))
        fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        try:
            if not stat.S_ISREG(os.fstat(fd).st_mode):
                raise Refused(Problem(path, 0, 0, "is not a regular file"))
            with open(fd, "rb", closefd=False) as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
        finally:
            os.close(fd)
    except OSError as error:
        raise Refused(Problem(path, 0, 0, f"cannot be read: {error.strerror}")) from None
    if len(data) > MAX_FILE_BYTES:
        raise Refused(Problem(path, 0, 0, f"is over the limit of {MAX_FILE_BYTES // 1024} KiB"))
    return data


def make_public_dir(path: str) -> None:
    """A folder that users can enter, whatever the daemon's umask."""
    previous = os.umask(0o022)
    try:
        os.makedirs(path, exist_ok=True)
    finally:
        os.umask(previous)


def remove_stale_drafts(folder: str) -> None:
    """Clear what `replace_file` left in a folder when its process was killed."""
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        try:
            if entry.name.endswith(".tmp") and time.time() - entry.stat().st_mtime > 3600:
                os.unlink(entry.path)
        except OSError:
            continue


def replace_file(path: str, data: bytes, mode: int = 0o644, owner: int | None = None) -> None:
    """Write `path` whole or not at all."""
    folder, name = os.path.split(path)
    temporary = os.path.join(folder, f".{name}.{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda p, flags: os.open(p, flags, 0o600)) as stream:
            stream.write(data)
            os.fchmod(stream.fileno(), mode)
            if owner is not None:
                os.fchown(stream.fileno(), owner, -1)
        os.replace(temporary, path)
    except BaseException:
        if os.path.lexists(temporary):
            os.unlink(temporary)
        raise
