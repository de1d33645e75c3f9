"""Work that may hang, or that belongs to the job's user, happens in a child process."""

from __future__ import annotations

import json
import os
import select
import time

from ..model.job import Job
from .log import describe, log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

SAFE_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# Never assigned, being -1 in 16 bits. A program that runs as a user but with this as its
# primary group is closed to that user's ptrace, which would be a way out of the job's limits.
NO_GROUP = 65535
_MAX_REPLY = 64 << 20
_SIGKILL = 9  # `signal` is slow to import


class ChildFailed(Exception):
    """No result came. The message is fixed text, fit for syslog."""


def in_child(work: Callable[[], Any], deadline: float) -> Any:
    """The result of `work()`, which must be JSON, by `deadline` (of time.monotonic)."""
    reader, writer = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            close_inherited(keep=writer)
            try:
                reply = {"result": work()}
            except BaseException as error:
                reply = {"error": describe(error)}
            with open(writer, "wb") as stream:
                stream.write(json.dumps(reply).encode())
        finally:
            os._exit(0)
    os.close(writer)
    try:
        reply = json.loads(_collect(pid, reader, deadline)[1])
    except ValueError:
        raise ChildFailed("it was killed") from None
    if "error" in reply:
        raise ChildFailed(reply["error"])
    return reply["result"]


def detached(name: str, work: Callable[[Callable[[], None]], None]) -> None:
    """Start `work` in a process that outlives the hook. Returns once it calls its argument."""
    reader, writer = os.pipe()
    if os.fork():
        os.close(writer)
        os.read(reader, 1)
        os.close(reader)
        return
    try:
        os.setsid()  # out of the process group that the scheduler kills
        close_inherited(keep=writer)
        work(os.fdopen(writer, "wb").close)
    except Exception as error:
        log(f"the {name} gave up: {describe(error)}", warning=True)
    finally:
        os._exit(0)


def run_command(
    argv: Sequence[str], deadline: float, env: dict[str, str], feed: bytes = b""
) -> tuple[int, bytes]:
    """A program's exit status and output, by `deadline`. No shell; stderr is dropped."""
    reader, writer = os.pipe()
    stdin = os.memfd_create("stdin")
    try:
        os.pwrite(stdin, feed, 0)
        files = [
            (os.POSIX_SPAWN_DUP2, stdin, 0),
            (os.POSIX_SPAWN_DUP2, writer, 1),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ]
        pid = os.posix_spawn(argv[0], list(argv), env, file_actions=files, setpgroup=0)
    except OSError as error:
        os.close(reader)
        raise ChildFailed(f"it cannot be run: {error.strerror}") from None
    finally:
        os.close(writer)
        os.close(stdin)
    return _collect(pid, reader, deadline, group=True)


def _collect(pid: int, reader: int, deadline: float, *, group: bool = False) -> tuple[int, bytes]:
    poller = select.poll()
    poller.register(reader, select.POLLIN)
    data = bytearray()
    try:
        while len(data) < _MAX_REPLY and poller.poll(max(0, deadline - time.monotonic()) * 1000):
            chunk = os.read(reader, 1 << 16)
            data += chunk
            if not chunk:
                done, status = os.waitpid(pid, os.WNOHANG)
                if done:
                    return os.waitstatus_to_exitcode(status), bytes(data)
                time.sleep(0.0005)
            if time.monotonic() > deadline:
                break
    finally:
        os.close(reader)
    # No wait follows: a process stuck on a dead file system outlives even SIGKILL.
    os.kill(-pid if group else pid, _SIGKILL)
    raise ChildFailed("it ran out of time")


def close_inherited(keep: int = -1) -> None:
    """Let go of the parent's files, so that nobody waits on a pipe that we hold."""
    null = os.open(os.devnull, os.O_RDWR)
    for fd in {0, 1, 2} - {keep}:
        os.dup2(null, fd)
    for name in os.listdir("/proc/self/fd"):
        if int(name) > 2 and int(name) != keep:
            os.closerange(int(name), int(name) + 1)


class Identity:
    """The job's user, for a child process to take on. Anyone but root stays as they are."""

    def __init__(self, job: Job) -> None:
        self._switch = os.geteuid() == 0
        if not self._switch:
            return
        if job.uid is None or job.gid is None:
            raise PermissionError("root does not read for an unknown user")
        self._uid, self._gid = job.uid, job.gid
        self._groups = os.getgrouplist(job.user, job.gid) if job.user else [job.gid]

    def __enter__(self) -> None:
        """Act as the user for now."""
        if self._switch:
            os.setgroups(self._groups)
            os.setegid(self._gid)
            os.seteuid(self._uid)

    def __exit__(self, *_: object) -> None:
        if self._switch:
            os.seteuid(0)
            os.setegid(0)

    def become(self) -> None:
        """Be the user for good."""
        if self._switch:
            os.setgroups(self._groups)
            os.setresgid(self._gid, self._gid, self._gid)
            os.setresuid(self._uid, self._uid, self._uid)
