"""The command line: a long run, split over processes by seeds, and its tally."""

import argparse
import multiprocessing
import sys
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

from tests.ui import random_user
from tests.ui.random_user.long_run import long_run


def _in_own_process(options, seed):
    """A crash then ends no other seed's run."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            return pool.submit(long_run, options, seed).result()
        except Exception:
            print(f"Seed {seed} crashed: {traceback.format_exc()}", flush=True)
            return {"Totals": Counter(faults=1)}


def main():
    parser = argparse.ArgumentParser(description=random_user.__doc__)
    parser.add_argument("--actions", type=int, default=20_000)
    parser.add_argument("--restarts", type=int, default=2_000)
    parser.add_argument("--seed", type=int, nargs="+", default=[0])
    parser.add_argument("--processes", type=int, default=1, help="how many run at once")
    parser.add_argument("--locked", action="store_true")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after so long")
    options = parser.parse_args()
    options.end = time.time() + 60 * options.minutes
    for name in ("actions", "restarts"):
        setattr(options, name, -(-getattr(options, name) // len(options.seed)))
    if len(options.seed) == 1:
        runs = [long_run(options, *options.seed)]
    else:
        with ThreadPoolExecutor(options.processes) as pool:
            runs = list(pool.map(partial(_in_own_process, options), options.seed))
    tally = defaultdict(Counter)
    for run in runs:
        for title, counts in run.items():
            tally[title].update(counts)
    for title, counts in tally.items():
        print(f"\n{title}:", ", ".join(f"{name} {n:,.0f}" for name, n in counts.most_common()))
    totals = tally["Totals"]
    cpu, elapsed = (1000 * tally["Seconds"][k] / (totals["actions"] or 1) for k in ("CPU", "all"))
    print(f"\n1,000 actions took {cpu:.0f} s of CPU and {elapsed:.0f} s in all")
    print(f"{totals['actions']:,} actions, {totals['faults']} faults")
    return 1 if totals["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
