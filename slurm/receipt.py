"""What a job's first task on a node leaves for the Epilog (scripts/task-receipt.sh).

Entries end with NUL. Each is NAME=VALUE, and a later one wins. The environment comes last,
so that one too large for us loses only its end.
"""

from __future__ import annotations

import os

from ..hooks.environment import with_changes
from ..model.value import Value
from .shell import exported

_MAX_BYTES = 1 << 20


class Receipt(Value):
    """All of it is the user's word, and may bear on their own diagnosis only."""

    exports: str = ""  # what `export -p` printed
    printed: str = ""  # what the TaskProlog told Slurm to change
    stdout: str = ""
    stderr: str = ""
    offsets: dict[str, int] | None = None  # the sizes that those had

    @property
    def batch(self) -> bool:
        return bool(self.stdout)

    def env(self) -> dict[str, str]:
        """The environment as the task got it."""
        changes: dict[str, str | None] = {}
        for line in self.printed.split("\n")[:-1]:
            name, equals, value = line.partition(" ")[2].partition("=")
            changes[name] = value if equals else None
        return with_changes(exported(self.exports), changes)


def read_receipt(path: str) -> Receipt:
    try:
        with open(path, "rb") as stream:
            size = min(os.fstat(stream.fileno()).st_size, _MAX_BYTES)
            return parse_receipt(stream.read(size))
    except OSError:
        return Receipt()


def parse_receipt(data: bytes) -> Receipt:
    entries = dict(entry.partition("=")[::2] for entry in os.fsdecode(data).split("\0"))
    paths = [entries.get(stream, "") for stream in ("out", "err")]
    sizes = [entries.get(f"{stream}_size", "") for stream in ("out", "err")]
    offsets = {p: int(size[:18]) for p, size in zip(paths, sizes) if size.isdecimal()}
    exports, printed = entries.get("exports", ""), entries.get("printed", "")
    return Receipt(exports, printed, paths[0], paths[1], offsets)
