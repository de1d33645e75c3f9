"""What a task costs on a real PBS with no launch hook, an empty one, and ours.

Run it as root with the Python of a plain install that has the `test` extra.
"""

import argparse
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.pbs_cluster import Cluster
from support.pbs_sites import RealSite

from jobdoctor.policy.files import SHIPPED

TASKS, ROUNDS = 40, 5
ENABLED = {"no hook": None, "an empty hook": "other", "ours": "jobdoctor"}


def seconds_a_task(site):
    task = f"{site.cluster.exec}/bin/pbsdsh -n 1 -- /bin/true"
    job = site.run(f"date +%s.%N; for n in $(seq {TASKS}); do {task}; done; date +%s.%N", nodes=2)
    start, end = map(float, job.stdout.split())
    return (end - start) / TASKS


def measure(cluster):
    site = RealSite(cluster)
    site.install()
    (site.conf_dir / "policy.yaml").write_text(Path(SHIPPED).read_text())
    site.other_hook("execjob_launch")
    times = {name: [] for name in ENABLED}
    for _ in range(ROUNDS):
        for name, wanted in ENABLED.items():
            cluster.qmgr(*(f"set hook {h} enabled={h == wanted}" for h in ("other", "jobdoctor")))
            site.wait_for_moms()
            times[name].append(seconds_a_task(site))
    return {name: statistics.median(values) for name, values in times.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pbs_exec", help="the prefix of an OpenPBS build")
    cluster = Cluster(parser.parse_args().pbs_exec)
    try:
        cluster.start()
        medians = measure(cluster)
    finally:
        cluster.stop()
    for name, seconds in medians.items():
        print(
            f"{name:<14}{seconds * 1000:6.0f} ms {seconds / medians['an empty hook']:5.2f} x empty"
        )


if __name__ == "__main__":
    main()
