"""Time, longest wait and peak memory of reading and writing.

Each job has a process of its own. "Stall" is the longest that another thread had to wait, and
"turn" is the longest stretch between two yields. Peak memory needs Linux or macOS.
"""

import gc
import resource
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.files.csv_export import write_csv
from playground.files.samples import generate
from playground.files.saved import load_scene, save_scene
from playground.files.tables import read_table

JOBS = {
    "write CSV": lambda folder, rows: write_csv(generate(rows), folder / "a.csv"),
    "read CSV": lambda folder, rows: read_table(folder / "a.csv"),
    "save": lambda folder, rows: save_scene(
        Scene(Experiment(generate(rows))), folder / "a.playground"
    ),
    "open": lambda folder, rows: load_scene(folder / "a.playground"),
}


def measure(name, task):
    gc.disable()  # As in the window, whose worker never collects.
    turn = stall = 0.0

    def work():
        nonlocal turn
        last = time.perf_counter()
        for _ in task:
            turn, last = max(turn, time.perf_counter() - last), time.perf_counter()
        turn = max(turn, time.perf_counter() - last)

    worker = threading.Thread(target=work)
    start = last = time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.002)
        stall, last = max(stall, time.perf_counter() - last), time.perf_counter()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{name:24}{last - start:6.2f} s   stall {stall * 1000:4.0f} ms   "
        f"turn {turn * 1000:4.0f} ms   {megabytes:4.0f} MB"
    )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        job, folder, rows = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
        measure(f"{job}, {rows:,}", JOBS[job](folder, rows))
    else:
        with tempfile.TemporaryDirectory() as folder:
            for rows in (100_000, 1_000_000):
                for job in JOBS:
                    subprocess.run([sys.executable, __file__, job, folder, str(rows)], check=True)
