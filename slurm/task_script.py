"""A job's settings as shell, for scripts/task-prolog.sh to source.

Starting Python for each task would cost too much, so the node's Prolog decides
all that it can. What only a task knows (its QOS, its own environment, the job's
name) is left to the shell functions that this script calls.
"""

from __future__ import annotations

from ..hooks import driver_check
from ..model.cuda import too_new_for
from ..policy.model import DEFAULT, START_METHOD, Settings
from ..policy.variables import synonyms
from . import filenames
from .shell import quote, template

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

_FROM_THE_TASK = {
    "j": "$SLURM_JOB_ID",
    "J": "$SLURM_JOB_ID",
    "x": "${SLURM_JOB_NAME-}",
    "A": "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}",
    "a": f"${{SLURM_ARRAY_TASK_ID:-{filenames.NO_TASK}}}",
    "b": f"$((${{SLURM_ARRAY_TASK_ID:-{filenames.NO_TASK}}} % 10))",
}
_DEFAULT_NAME = (
    'slurm-"${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}".out'
)


def job_code(by_qos: Mapping[str, Settings], spool: str, outputs: str, driver: str = "") -> str:
    """All but the first line, `paths_code`. `outputs` is from `outputs_code`.

    With `driver`, the batch script is warned of a CUDA too new for it.
    """
    return "".join(
        [
            _script_code(spool),
            _settings_code(by_qos),
            "_jd_print\n",
            '[ -s "$_jd_job.receipt" ] || [ "${SLURM_LOCALID:-0}" != 0 ] && return\n',
            f'if [ -z "${{SLURM_STEP_ID-}}" ]; then\n{outputs}fi\n',
            template("task-receipt", comments=False),
            _driver_code(driver) if too_new_for(driver) else "",
        ]
    )


def _settings_code(by_qos: Mapping[str, Settings]) -> str:
    arms = []
    for qos, settings in by_qos.items():
        if qos and settings != by_qos[""]:
            any_case = "".join(f"[{c}{c.upper()}]" if "a" <= c <= "z" else quote(c) for c in qos)
            arms.append(f"{any_case})\n{''.join(_calls(settings))};;\n")
    arms.append(f"*)\n{''.join(_calls(by_qos['']))};;\n")
    return f"case ${{SLURM_JOB_QOS-}} in\n{''.join(arms)}esac\n"


def _calls(settings: Settings) -> Iterator[str]:
    if not settings.allow_opt_out:
        yield "_jd_declined=\n"
    for setting in settings.env:
        words = [f"_jd_{setting.mode}", setting.name, quote(setting.value)]
        if setting.mode == DEFAULT:
            # Each name that the environment has stays an argument; the others vanish.
            words += [f"${{{name}+{name}}}" for name in synonyms(setting.name)]
        yield " ".join(words) + "\n"
    if settings.shim_dir and any(setting.name == START_METHOD for setting in settings.env):
        yield f"_jd_shim {quote(settings.shim_dir)}\n"


def paths_code(workdir: str, stdout: str, stderr: str) -> str:
    """The only line that differs between like jobs; scripts/shortcut.sh writes it too."""
    return f"_jd_workdir={quote(workdir)} _jd_out={quote(stdout)} _jd_err={quote(stderr)}\n"


def outputs_code(stdout: str, stderr: str, letters: Mapping[str, str]) -> str:
    """Turns the patterns of `paths_code` into a batch job's files."""

    def expansion(variable: str, pattern: str) -> str:
        parts = []
        if "\\" not in pattern:
            parts, pattern = [f"${{{variable}%%\\%*}}"], filenames.from_first_percent(pattern)
        for text, letter, width in filenames.pieces(pattern, letters):
            if letter not in _FROM_THE_TASK:
                parts.append(quote(text))
            elif width:
                parts.append(f'"$(printf %0{width}d "{_FROM_THE_TASK[letter]}")"')
            else:
                parts.append(f'"{_FROM_THE_TASK[letter]}"')
        return (
            f"case ${variable} in /*) _jd_base= ;; *) _jd_base=$_jd_folder ;; esac\n"
            f"{variable}=${{_jd_base}}{''.join(parts)}\n"
        )

    out = expansion("_jd_out", stdout) if stdout else f"_jd_out=${{_jd_folder}}{_DEFAULT_NAME}\n"
    err = expansion("_jd_err", stderr) if stderr else "_jd_err=$_jd_out\n"
    return f"_jd_folder=${{_jd_workdir%/}}/\n{out}{err}"


def _script_code(spool: str) -> str:
    """Names slurmd's copy of the batch script, whose folder has at least five digits."""
    return (
        "_jd_number=$SLURM_JOB_ID\n"
        'while [ "${#_jd_number}" -lt 5 ]; do _jd_number=0$_jd_number; done\n'
        f"_jd_script={quote(spool)}/job$_jd_number/slurm_script\n"
    )


def _driver_code(driver: str) -> str:
    """Warns of a CUDA too new, as hooks.driver_check does."""
    any_toolkit = driver_check.toolkit_pattern("[0-9]+")
    from_env = " ".join(f'"${{{name}-}}"' for name in driver_check.TOOLKIT_VARIABLES)
    checks = "".join(
        f"_jd_has {quote(driver_check.toolkit_pattern(cuda))} && "
        f"_jd_warn {quote(driver_check.warning_text(cuda, driver))} && return\n"
        for cuda in reversed(too_new_for(driver))
    )
    return (
        # A step's output may be data in a pipe, so only the batch script's gets a warning.
        '[ -z "${SLURM_STEP_ID-}" ] || return\n'
        '_jd_grep() { /usr/bin/env -i PATH=/usr/bin:/bin grep -Eas "$@"; }\n'
        """_jd_has() { printf '%s\\n' "$_jd_loaded" | _jd_grep -q "$1"; }\n"""
        """_jd_warn() { printf 'print jobdoctor: warning: %s\\n' "$1"; }\n"""
        f"case ${{LD_LIBRARY_PATH-}} in *{driver_check.COMPAT}*) return;; esac\n"
        f'_jd_loaded=$(_jd_grep -o {quote(driver_check.LOADING_LINE)} "$_jd_script")\n'
        f"_jd_has {quote(any_toolkit)} || _jd_loaded=$(printf '%s\\n' {from_env})\n"
        f"{checks}"
    )
