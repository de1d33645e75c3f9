"""The shell TaskProlog and hooks.environment are two writings of one rule."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobdoctor.hooks.environment import applied, changes, inputs, with_changes
from jobdoctor.hooks.site import Site
from jobdoctor.policy.model import START_METHOD, Setting, Settings
from jobdoctor.slurm import hook_scripts, task_script
from jobdoctor.slurm.receipt import read_receipt

NAMES = ["A", "AB", "PYTHONPATH", "MV2_USE_CUDA", "MVP_USE_CUDA", START_METHOD]
SHELLS_OWN = ["PWD", "SHLVL"]
texts = st.just("auto") | st.text(" 1a'\"$`\\*=|:%-é", max_size=6)
settings = st.builds(
    Settings,
    env=st.lists(
        st.builds(
            Setting,
            st.sampled_from(NAMES),
            texts,
            st.sampled_from(["default", "default", "enforce", "unset"]),
        ).filter(lambda s: s.name != START_METHOD or s.mode == "default"),
        unique_by=lambda setting: setting.name,
    ).map(tuple),
    allow_opt_out=st.booleans(),
    shim_dir=st.sampled_from(["", "/shim dir"]),
)
opt_outs = st.sampled_from(["", "", "all", "0", "A", "AB,MV2_USE_CUDA", f"A {START_METHOD}"])
edits = st.dictionaries(st.sampled_from(NAMES), st.none() | texts, max_size=3)
lines = st.sampled_from(["", "PYTHON", "PATH", "export PYTHONPATH=$PYTHONPATH:x", "# " + "-" * 99])
scripts = st.none() | st.lists(lines, max_size=6).map(lambda rest: "\n".join(["#!/bin/sh", *rest]))
tasks = st.tuples(st.sampled_from(["7", "7", "77"]), settings, edits, opt_outs, scripts)


class TaskProlog:
    def __init__(self, folder, shell):
        self.folder, self.shell = folder, shell
        site = Site(state_dir=str(folder))
        for name, text in hook_scripts.scripts(str(folder), site, "", {}, {}).items():
            (folder / name).write_text(text)

    def run(self, job, choice, env, script=None, before=""):
        """The task's environment, as slurmstepd would make it, and the receipt's."""
        folder = self.folder / "jobs/n1.5"
        folder.mkdir(parents=True, exist_ok=True)
        outputs = task_script.outputs_code("", "", {})
        (folder / f"{job}.sh").write_text(task_script.job_code({"": choice}, str(folder), outputs))
        (folder / f"{job}.receipt").write_text("")
        slurm = {"SLURM_JOB_ID": job, "SLURM_JOB_UID": "5", "SLURMD_NODENAME": "n1"}
        slurm["SLURM_STEP_ID"] = "0"
        if script:
            del slurm["SLURM_STEP_ID"]
            (folder / f"job{job:0>5}").mkdir(exist_ok=True)
            (folder / f"job{job:0>5}/slurm_script").write_text(script)
        command = [*self.shell, self.folder / "task-prolog"]
        if before:
            command = ["/bin/sh", "-c", f'{before}; exec "$@"', "sh", *command]
        result = subprocess.run(command, env={**env, **slurm}, capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")
        env = dict(env)
        for line in result.stdout.split("\n")[:-1]:
            verb, _, rest = line.partition(" ")
            name, _, value = rest.partition("=")
            env = with_changes(env, {name: {"export": value, "unset": None}[verb]})
        receipt = read_receipt(str(folder / f"{job}.receipt")).env()
        return env, {name: receipt[name] for name in receipt.keys() - {*slurm, *SHELLS_OWN}}


@pytest.fixture(scope="module", params=["/bin/sh", "/bin/bash --posix"])
def task_prolog(request, tmp_path_factory):
    return TaskProlog(tmp_path_factory.mktemp("hooks"), request.param.split())


@given(st.lists(tasks, min_size=1, max_size=3))
def test_shell_and_python_agree(task_prolog, tasks):
    env = {}
    for job, choice, edit, opt_out, script in tasks:
        env = with_changes(env, {**edit, "JOBDOCTOR_OPT_OUT": opt_out})
        expected = with_changes(env, changes(choice, job, env, script))
        env, receipt = task_prolog.run(job, choice, env, script)
        assert env == receipt == expected


@given(st.lists(tasks, min_size=1, max_size=3))
def test_only_the_inputs_bear_on_the_changes(tasks):
    env = {}
    for job, choice, edit, opt_out, _ in tasks:
        env = with_changes(env, {**edit, "JOBDOCTOR_OPT_OUT": opt_out})
        expected = changes(choice, job, env)
        assert changes(choice, job, with_changes({}, inputs(choice, env))) == expected
        env = with_changes(env, expected)


def test_exported_shell_options_do_not_end_it(task_prolog):
    choice = Settings(env=(Setting("A", "1"),))
    env, receipt = task_prolog.run("7", choice, {"SHELLOPTS": "errexit:noclobber:nounset"})
    assert env["A"] == receipt["A"] == "1"


@given(
    st.lists(st.sampled_from([*"a $`!\\'\"\n\t\x1b\x01\x7fé\udcff", "\nexport B=", "$'"])).map(
        "".join
    ),
    st.sampled_from(["C", "C.UTF-8"]),
)
def test_any_value_survives_the_receipt(task_prolog, value, locale):
    env = {"A": value, "C": "last", "LC_ALL": locale}
    assert task_prolog.run("7", Settings(), env)[1] == env


@pytest.mark.parametrize("fault", ["ulimit -f 0", "ulimit -f 1", "ln -sf /dev/full {receipt}"])
def test_a_receipt_that_cannot_be_written_changes_nothing(task_prolog, fault):
    receipt = task_prolog.folder / "jobs/n1.5/8.receipt"
    given = {f"V{number}": "x y" * 100 for number in range(50)}
    choice = Settings(env=(Setting("A", "1"),))
    try:
        env, kept = task_prolog.run("8", choice, given, before=fault.format(receipt=receipt))
    finally:
        receipt.unlink()
    assert env == with_changes(given, changes(choice, "8", given))
    assert len(kept) < 10


@pytest.mark.parametrize(("method", "path"), [("auto", None), ("spawn", "/shim")])
def test_auto_leaves_an_empty_pythonpath_to_a_script_that_reads_it(task_prolog, method, path):
    choice, script = Settings((Setting(START_METHOD, method),), shim_dir="/shim"), "$PYTHONPATH"
    assert task_prolog.run("7", choice, {}, script)[0].get("PYTHONPATH") == path
    assert with_changes({}, changes(choice, "7", {}, script)).get("PYTHONPATH") == path


def test_a_users_choice_under_another_name_wins():
    choice = Settings(env=(Setting("MVP_ENABLE_GPU", "1"), Setting("A", "1")))
    env = {"MPICH_ENABLE_GPU": "0"}
    assert applied(with_changes(env, changes(choice, "7", env))) == {"A": "1"}
