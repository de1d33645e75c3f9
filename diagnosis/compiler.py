"""Merge the shipped rules with the site's, and index them for the scanner."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import yaml

from ..sitefiles.access import yaml_files
from ..sitefiles.problem import Problem
from .expressions import alternatives
from .literals import Literal, requirements
from .plain_matcher import build_index
from .rulebook import FOLDER, LANDMARK
from .table import pack
from .tracebacks import LANDMARKS

Fields = dict[str, Any]

_LISTS = ("patterns", "unless", "after", "not_after", "explains", "fix")
_EXAMPLES = ("examples", "counterexamples")


def compile_rules(site_files: Sequence[tuple[str, bytes]], problems: list[Problem]) -> Fields:
    causes = {name: _tupled({"id": name, **fields}) for name, fields in _causes().items()}
    rules = {fields["id"]: fields for fields in _shipped_rules()}
    links: dict[str, str] = {}
    if site_files:
        from .site_rules import SiteRules

        site = SiteRules(rules, causes)
        for path, raw in site_files:
            site.add_file(path, raw)
        problems, links = [*problems, *site.problems], site.links
    complete = [_completed(fields, causes, links) for fields in rules.values()]
    return {
        **_indexed(complete),
        "rules": pack(complete),
        "patternless": [number for number, rule in enumerate(complete) if not rule.get("patterns")],
        "causes": pack(causes.values()),
        "unknown_link": links.get("unknown") or links.get("default", ""),
        "problems": [tuple(vars(problem).values()) for problem in problems],
    }


def _loader(path: str) -> Any:
    with open(path, "rb") as stream:
        return getattr(yaml, "CSafeLoader", yaml.SafeLoader)(stream.read())


def _causes() -> dict[str, Fields]:
    causes: dict[str, Fields] = _loader(os.path.join(FOLDER, "causes.yaml")).get_single_data()
    return causes


def _shipped_rules() -> list[Fields]:
    """The tests check these against the schema, so that no start has to."""
    rules = []
    for path in yaml_files(os.path.join(FOLDER, "rules")):
        loader = _loader(path)
        root = loader.get_single_node()
        nodes = root.value[0][1].value
        for fields, node in zip(loader.construct_document(root)["rules"], nodes):
            rules.append({**fields, "file": path, "line": node.start_mark.line + 1})
    return rules


def _tupled(fields: Fields) -> Fields:
    return {
        key: ((value,) if isinstance(value, str) else tuple(value))
        if key in _LISTS + _EXAMPLES
        else value
        for key, value in fields.items()
    }


def _completed(fields: Fields, causes: dict[str, Fields], links: dict[str, str]) -> Fields:
    """A rule takes from its cause what it does not say itself."""
    cause = causes[fields["cause"]]
    inherited = {
        "summary": cause["meaning"],
        "rerun": cause.get("rerun", False),
        "owner": cause.get("owner", "user"),
        "link": links.get(cause["id"]) or links.get("default", ""),
    }
    rule = _tupled({**inherited, **fields})
    rule["fix"] = rule.get("fix", ()) + cause["fix"]
    rule["link"] = links.get(rule["id"], rule["link"])
    return rule


def _indexed(rules: list[Fields]) -> Fields:
    patterns: list[tuple[int, str, list[str]]] = []
    guesses: list[tuple[int, str, list[str], list[str]]] = []
    users: dict[Literal, list[int]] = {(text, False): [LANDMARK] for text in LANDMARKS}
    for number, rule in enumerate(rules):
        for pattern in rule.get("patterns", ()):
            for part in alternatives(pattern):
                searched, checked = requirements(part)
                if rule.get("guess"):
                    guesses.append((number, part, [text.lower() for text, _ in searched], checked))
                    continue
                for literal in searched:
                    users.setdefault(literal, []).append(len(patterns))
                patterns.append((number, part, checked))
    literals = [(text.encode(), fold) for text, fold in users]
    return {
        "patterns": pack(patterns),
        "guesses": pack(guesses),
        "literals": pack(literals),
        "users": pack(users.values()),
        "index": build_index(literals),
    }
