"""Writing shell code, and reading what a shell prints."""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

# A variable's start, its end, or a piece of its value. dash quotes with '' and "", bash with
# "" and $''. Linux allows a value 128 KiB, and the bound keeps forged text from filling memory.
_TOKEN = r"""(?msx)
    ^(?:export|declare\ -\w+)\ (?P<name>\w+)= | (?P<end>\n)
    | "(?P<double>[^"\\]*(?:\\.[^"\\]*){0,131072})"
    | \$'(?P<dollar>[^'\\]*(?:\\.[^'\\]*){0,131072})'
    | '(?P<single>[^']*)' | \\?(?P<bare>.)
"""


def quote(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


def assignments(variables: Mapping[str, str]) -> str:
    return "".join(f"{name}={quote(value)}\n" for name, value in variables.items())


def template(name: str, *, comments: bool = True) -> str:
    path = os.path.join(os.path.dirname(__file__), "scripts", f"{name}.sh")
    with open(path, encoding="utf-8") as stream:
        return "".join(line for line in stream if comments or not line.startswith("#"))


def exported(text: str) -> dict[str, str]:
    """The variables in the output of `export -p`."""
    variables: dict[str, list[str]] = {}
    pieces: list[str] = []
    for token in re.finditer(_TOKEN, text):
        kind = token.lastgroup or ""
        piece = token[kind]
        if kind == "name":
            pieces = variables[piece] = []
        elif kind == "end":
            pieces = []
        elif kind == "double" and "\\" in piece:
            pieces.append(re.sub(r'\\([$`"\\])', r"\1", piece))
        elif kind == "dollar":
            pieces.append(
                os.fsdecode(re.sub(rb"\\([0-3][0-7]{2}|.)", _escaped, os.fsencode(piece)))
            )
        else:
            pieces.append(piece)
    return {name: "".join(pieces) for name, pieces in variables.items()}


def _escaped(escape: re.Match[bytes]) -> bytes:
    if len(escape[1]) == 3:
        return bytes([int(escape[1], 8)])
    return escape[1].translate(bytes.maketrans(b"abtnvfrE", b"\a\b\t\n\v\f\r\x1b"))
