"""The rules in force, compiled to plain data that marshal can store."""

from __future__ import annotations

import os

from .. import __version__
from ..sitefiles.access import read_file, yaml_files
from ..sitefiles.problem import Problem, Refused
from .rule import Cause, Rule
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .cache import Cache

    # Each pattern with its rule, and words of which a match holds one; then: is it a landmark?
    _Wanted = tuple[list[tuple[Rule, str, list[str]]], bool]

FOLDER = os.path.dirname(os.path.abspath(__file__))
MAX_SITE_FILES = 100
_MAX_REMEMBERED = 1000
LANDMARK = -1  # in place of a pattern's number: a line that tracebacks.py must see


class Rulebook:
    def __init__(self, data: dict[str, Any]) -> None:
        self.literals = Table(data["literals"])  # the text, and whether case is ignored
        self.index: dict[str, Any] = data["index"]
        self.problems = tuple(Problem(*fields) for fields in data["problems"])
        self.unknown_link: str = data["unknown_link"]
        self._causes = Table(data["causes"])
        self._fields = Table(data["rules"])
        self._patterns = Table(data["patterns"])
        self._users = Table(data["users"])  # the patterns that each literal stands for
        self._guesses = Table(data["guesses"])
        self._patternless: list[int] = data["patternless"]
        self._rules: dict[int, Rule] = {}
        self._wanted: dict[frozenset[int], _Wanted] = {}

    @classmethod
    def load(cls, rules_dir: str | None, cache: Cache) -> Rulebook:
        files, problems = _site_files(rules_dir)

        def build() -> dict[str, Any]:
            from .compiler import compile_rules

            return compile_rules(files, [Problem(*fields) for fields in problems])

        return cls(cache.get("rules", (__version__, _own_files(), files, problems), build))

    def causes(self) -> dict[str, Cause]:
        return {fields["id"]: Cause(**fields) for fields in self._causes.unpacked()}

    def rules(self) -> list[Rule]:
        return [self._rule(number) for number in self._fields.numbers()]

    def rules_without_patterns(self) -> list[Rule]:
        return [self._rule(number) for number in self._patternless]

    def patterns_for(self, literals: Iterable[int]) -> _Wanted:
        """The patterns that may match a line with these literals, and whether it is a landmark."""
        key = frozenset(literals)
        if key not in self._wanted:
            if len(self._wanted) > _MAX_REMEMBERED:
                self._wanted.clear()
            self._wanted[key] = self._patterns_for(key)
        return self._wanted[key]

    def _patterns_for(self, literals: Iterable[int]) -> _Wanted:
        numbers = {number for literal in literals for number in self._users[literal]}
        patterns = []
        for number in sorted(numbers - {LANDMARK}):
            rule_number, pattern, words = self._patterns[number]
            patterns.append((self._rule(rule_number), pattern, words))
        return patterns, LANDMARK in numbers

    def guesses_for(self, lowered: str) -> list[tuple[Rule, str]]:
        """The patterns of `guess` rules that may match this text."""
        holds = lowered.__contains__
        return [
            (self._rule(number), pattern)
            for number, pattern, texts, words in map(
                self._guesses.__getitem__, self._guesses.numbers()
            )
            if any(map(holds, words)) and any(map(holds, texts))
        ]

    def literals_in(self, text: bytes, among: Iterable[int]) -> set[int]:
        spellings = (text, text.lower())
        return {n for n in among if self.literals[n][0] in spellings[self.literals[n][1]]}

    def _rule(self, number: int) -> Rule:
        if number not in self._rules:
            self._rules[number] = Rule(**self._fields[number])
        return self._rules[number]


def _site_files(folder: str | None) -> tuple[list[tuple[str, bytes]], list[tuple[Any, ...]]]:
    """Read on every start: only content shows every edit, and permissions may have changed."""
    files = []
    problems: list[Problem] = []
    try:
        paths = yaml_files(folder) if folder else []
    except Refused as refusal:
        paths, problems = [], list(refusal.problems)
    for path in paths[:MAX_SITE_FILES]:
        try:
            files.append((path, read_file(path)))
        except Refused as refusal:
            problems += refusal.problems
    for path in paths[MAX_SITE_FILES:][:1]:
        message = f"and the files after it are over the limit of {MAX_SITE_FILES} rule files"
        problems.append(Problem(path, 0, 0, message))
    return files, [tuple(vars(problem).values()) for problem in problems]


def _own_files() -> list[tuple[str, int, int, int]]:
    """What changes with an upgrade, even one that keeps the version."""
    stamps = []
    for folder in (FOLDER, os.path.join(FOLDER, "rules")):
        for name in sorted(os.listdir(folder)):
            if name.endswith((".py", ".yaml", ".json")):
                info = os.stat(f"{folder}/{name}")
                stamps.append((name, info.st_size, info.st_mtime_ns, info.st_ctime_ns))
    return stamps
