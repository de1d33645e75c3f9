"""Slurm's formats. The spellings of newer releases are from their source."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command import jobdoctor

from jobdoctor.hooks.site import Site
from jobdoctor.hooks.wiring import WiringError
from jobdoctor.slurm import conf_edit, config, filenames, hostlist, install, submission, units
from jobdoctor.slurm.receipt import parse_receipt

FOLDER = "/etc/slurm/jobdoctor"


def test_hostlists():
    assert [*hostlist.expand("a,n[08-10,7],r[1-2]x[1-2]-ib")] == (
        "a n08 n09 n10 n7 r1x1-ib r1x2-ib r2x1-ib r2x2-ib".split()
    )
    assert [*hostlist.expand("None assigned")] == []


def test_units():
    statuses = ["768", "139", "3:0", "0:15", "", "4294967294"]
    assert [*map(units.exit_status, statuses)] == [(3, 0), (0, 11), (3, 0), (0, 15), (0, 0), (0, 0)]
    assert [*map(units.seconds, ["1:02", "1-00:00:01", "UNLIMITED"])] == [62, 86401, None]
    assert units.resources("cpu=8,mem=1.50G,node=2,gres/gpu:a100=3") == (
        {"nodes": 2, "cpus": 8, "gpus": 3, "memory_mb": 768}
    )


def test_file_name_letters_of_newer_releases():
    letters = filenames.values("9", "ada", "n1", 2, "x", "5", "13")
    assert filenames.expand("%b.%2r.%99j", "/w", letters) == "/w/3.02.0000000009"


def test_stream_options():
    script = "#!/bin/sh\n#SBATCH -o 'a b' # x\n\n#SBATCH --error=e\ntrue\n#SBATCH -o late"
    assert submission.stream_options(submission.directives(script)) == {"out": "a b", "err": "e"}
    assert submission.stream_options("-ofirst run.sh -o its-own".split()) == {"out": "first"}


@given(st.text("n1[]-,%\\:=/aAj\0", max_size=30))
def test_fuzz(text):
    assert all(name for name, _ in zip(hostlist.expand(text), range(50)))
    assert filenames.expand(text, "/w", filenames.values("9", "u", "n", 0)).startswith("/")
    assert all(0 <= part for part in units.exit_status(text))
    assert units.resources(text).keys() == {"nodes", "cpus", "gpus", "memory_mb"}
    assert not any("=" in name for name in parse_receipt(text.encode()).env())


LINES = ["A=1", "Prolog=/p", " epilog = /e # x", "#Prolog=/no", "PrologFlags=x", "B=1 \\", "", "\r"]


@given(st.lists(st.sampled_from(LINES)), st.sampled_from(["", "\n"]))
def test_wiring_is_idempotent_and_comes_out_exactly(lines, ending):
    text = "\n".join(lines) + ending
    try:
        wired = conf_edit.wired({"c": text}, FOLDER)
    except WiringError as error:
        assert "\\" in text and "a line of its own" in str(error)
        return
    pairs = [pair for line in config.split("c", wired["c"]) for pair in line.pairs()]
    hooks = [value for key, value in pairs if key in ("prolog", "taskprolog", "epilog")]
    assert hooks == [f"{FOLDER}/{name}" for name in ("prolog", "task-prolog", "epilog")]
    assert conf_edit.wired(wired, FOLDER) == wired
    assert conf_edit.unwired(wired["c"]) == text


def test_edits_made_while_installed_survive():
    wired = conf_edit.wired({"c": "A=1\nProlog=/p"}, FOLDER)["c"]
    assert conf_edit.unwired(wired.replace("A=1", "A=2") + "B=1\n") == "A=2\nProlog=/p\nB=1\n"


@pytest.fixture
def conf(tmp_path, monkeypatch):
    monkeypatch.setenv("SLURM_CONF", str(tmp_path / "slurm.conf"))
    return tmp_path / "slurm.conf"


def test_several_prolog_lines_count_from_24_05(conf):
    conf.write_text("Prolog=/a\nProlog=/b\n")
    assert conf_edit.site_hooks(str(conf), FOLDER, several=True) == {"prolog": ["/a", "/b"]}
    assert conf_edit.site_hooks(str(conf), FOLDER, several=False) == {"prolog": ["/b"]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Prolog=/a SlurmUser=x\n", "slurm.conf:1: give Prolog a line of its own"),
        ("A=1\nEpilog=epilog.sh\n", "slurm.conf:2: Epilog=epilog.sh must be a full path"),
        ("SlurmctldParameters=enable_configless\n", "--hooks-only"),
        ("Include gone.conf\n", "cannot read"),
    ],
)
def test_install_refuses_what_it_cannot_do_safely(conf, text, words):
    conf.write_text(text)
    result = jobdoctor("install", "slurm", "--dry-run")
    assert result.returncode == 2 and words in result.stderr


def test_dry_run_without_slurm(conf):
    result = jobdoctor("install", "slurm", "--dry-run", env={"SLURM_CONF": str(conf)})
    assert result.returncode == 0 and "would scontrol reconfigure" in result.stdout
    assert [*conf.parent.iterdir()] == []


def test_our_time_limit_stays_inside_slurms(conf):
    conf.write_text("PrologEpilogTimeout=8\n")
    scripts = install.wanted_scripts(Site(), FOLDER, str(conf))
    assert "seconds='4'" in scripts["prolog"] and "seconds='4'" in scripts["epilog"]
