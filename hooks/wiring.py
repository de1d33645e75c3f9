"""What installing into any scheduler shares: steps, checks and the first policy."""

from __future__ import annotations

import contextlib
import filecmp
import os
import shutil
import sys
from collections.abc import Callable

from ..model.value import Value
from ..policy.files import SHIPPED, drop_in_dir
from ..sitefiles.access import distrust, make_public_dir, read_file, replace_file
from .output import load_doctor
from .policy_cache import policy_in_force
from .site import Site


class WiringError(Exception):
    """Installing or uninstalling cannot go on. The message names the cause."""


class Step(Value):
    description: str
    action: Callable[[], None]


class Check(Value):
    name: str
    ok: bool | None  # None: worth knowing, but no fault
    detail: str


def python_command(module: str) -> list[str]:
    """Runs `module.main()` in our Python, deaf to the environment and the working folder."""
    return [sys.executable, "-I", "-c", f"from {module} import main; main()"]


def code_distrust() -> str:
    """Why someone other than root could change the code that the hooks run; "" if nobody."""
    return distrust(sys.executable) or distrust(__file__)


def site_steps(site: Site) -> list[Step]:
    """Give a new site the shipped policy, and spare its first jobs the compiling."""

    def write_policy() -> None:
        make_public_dir(site.conf_dir)
        replace_file(site.policy_file, read_file(SHIPPED, trusted=False))

    def warm() -> None:
        make_public_dir(site.cache_dir)
        policy_in_force(site)
        load_doctor(site).prepare(1 << 40)

    steps = [Step(f"compile the policy and the rules into {site.cache_dir}", warm)]
    if not os.path.lexists(site.policy_file):
        steps.insert(0, Step(f"write the shipped policy to {site.policy_file}", write_policy))
    return steps


def cleanup_steps(site: Site) -> list[Step]:
    """Remove what `site_steps` and the hooks made. A policy that the site edited stays."""

    def remove_policy() -> None:
        os.unlink(site.policy_file)
        _remove_if_empty(site.conf_dir)

    def remove_state() -> None:
        for name in os.listdir(site.state_dir):
            if name in ("cache", "ended", "jobs", "python") or name.startswith("pbs."):
                shutil.rmtree(os.path.join(site.state_dir, name), ignore_errors=True)
        shutil.rmtree(site.run_dir, ignore_errors=True)
        _remove_if_empty(site.outbox_dir)  # annotations that wait are still delivered
        _remove_if_empty(site.state_dir)

    steps = []
    if os.path.isdir(site.state_dir):
        steps.append(Step(f"remove our files from {site.state_dir}", remove_state))
    untouched = os.path.isfile(site.policy_file) and filecmp.cmp(site.policy_file, SHIPPED, False)
    if untouched and not os.path.exists(drop_in_dir(site.policy_file)):
        steps.append(Step(f"remove {site.policy_file}, which is as shipped", remove_policy))
    return steps


def _remove_if_empty(folder: str) -> None:
    with contextlib.suppress(OSError):
        os.rmdir(folder)
