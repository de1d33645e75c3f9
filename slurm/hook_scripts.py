"""The three scripts that slurm.conf names.

They stand beside slurm.conf and belong to no package, so they outlive a removed
or broken jobdoctor and then just run the site's own scripts.
"""

from __future__ import annotations

import math
import os
import shutil
from collections.abc import Mapping, Sequence

from ..hooks.child import SAFE_PATH
from ..hooks.site import Site
from ..hooks.wiring import python_command
from . import config, jobdir
from .shell import assignments, quote, template

FILES = {"prolog": "prolog", "taskprolog": "task-prolog", "epilog": "epilog"}  # by key
EXTRAS = "task-extras"
# The Prolog must end within BatchStartTimeout and MessageTimeout, both 10 s by default.
_SECONDS = {"prolog": 7, "epilog": 25}
_PATIENCE_SECONDS = {"prolog": 1, "epilog": 60}  # of one that waits for its turn
_CONFIGLESS_FOLDER = "/etc/slurm/jobdoctor"
_TOOLS = ("timeout", "nice", "flock", "logger")
_HEADER = "#!/bin/sh\n# Written by `jobdoctor install slurm`, which overwrites any edit.\n"

Chained = Mapping[str, Sequence[str]]  # the site's own scripts, by key


def folder_for(conf_path: str) -> str:
    """Beside the real slurm.conf, so that nodes which share the one share the other."""
    if config.is_cached(conf_path):
        return _CONFIGLESS_FOLDER
    return os.path.join(os.path.dirname(os.path.realpath(conf_path)), "jobdoctor")


def scripts(
    folder: str, site: Site, bin_dir: str, chained: Chained, conf: Mapping[str, str]
) -> dict[str, str]:
    """The text of each file, by name."""
    variables = {"_jd_jobs": jobdir.jobs_dir(site.state_dir), "_jd_hooks": folder}
    task = _HEADER + assignments(variables) + template("task-prolog")
    # The site's script comes last, so it wins. It may build on $PYTHONPATH.
    task += "".join(
        f'[ "$_jd_path" = "${{PYTHONPATH-}}" ] || export PYTHONPATH="$_jd_path"\n'
        f"exec {quote(path)}\n"
        for path in chained.get("taskprolog", ())
    )
    return {
        EXTRAS: template(EXTRAS),
        FILES["taskprolog"]: task + "exit 0\n",
        **{hook: _node_hook(hook, site, bin_dir, chained, conf) for hook in _SECONDS},
    }


def _node_hook(
    hook: str, site: Site, bin_dir: str, chained: Chained, conf: Mapping[str, str]
) -> str:
    # Slurm drains the node when its own time limit passes, so stay well inside it.
    limit = conf.get(f"{hook}timeout") or conf.get("prologepilogtimeout", "")
    allowed = int(limit) if limit.isdecimal() and int(limit) else math.inf
    python, *_, start = python_command(f"jobdoctor.slurm.{hook}")
    variables = {
        **{"hook": hook, "python": python, "start": start, "bin_dir": bin_dir},
        **{"conf_dir": site.conf_dir, "state_dir": site.state_dir, "run_dir": site.run_dir},
        "spool_dir": conf.get("slurmdspooldir", "/var/spool/slurmd"),
        "seconds": f"{min(_SECONDS[hook], allowed / 2):g}",
        "patience": f"{min(_PATIENCE_SECONDS[hook], allowed / 5):g}",
        **{name: shutil.which(name, path=SAFE_PATH) or name for name in _TOOLS},
    }
    theirs = "".join(f"run_site_scripts {quote(pattern)}\n" for pattern in chained.get(hook, ()))
    # A site's Prolog may load the driver, and its Epilog may wipe the job's output.
    calls = theirs + "run_jobdoctor\n" if hook == "prolog" else "run_jobdoctor\n" + theirs
    return f"{_HEADER}{assignments(variables)}\n{template('node-hook')}\n{calls}exit 0\n"
