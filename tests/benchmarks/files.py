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

import numpy as np

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.csv_export import write_csv
from playground.files.samples import generate
from playground.files.saved import save_scene
from playground.files.tables import read_table
from tests.scenes import load_scene

JOBS = {
    "write CSV": lambda folder, rows: write_csv(generate(rows), folder / "a.csv"),
    "read CSV": lambda folder, rows: read_table(folder / "a.csv"),
    "save": lambda folder, rows: save_scene(
        Scene(Experiment(generate(rows))), folder / "a.playground"
    ),
    "open": lambda folder, rows: load_scene(folder / "a.playground"),
}
SPARSE_FEATURES, SPARSE_VALUES_A_ROW = 50_000, 100


def write_libsvm(path, rows):
    random, step = np.random.default_rng(0), SPARSE_FEATURES // SPARSE_VALUES_A_ROW
    with path.open("w") as file:
        for row in range(rows):
            indices = np.arange(1, SPARSE_FEATURES, step) + random.integers(
                step, size=SPARSE_VALUES_A_ROW
            )
            pairs = map("{}:{:.6f}".format, indices.tolist(), random.random(len(indices)).tolist())
            print(row % 2, *pairs, file=file)


def save_sparse(folder, rows):
    dataset = finish(read_table(folder / "a.libsvm")).require()
    return save_scene(Scene(Experiment(dataset, Features((0,)))), folder / "a.playground")


SPARSE_JOBS = {
    "read libsvm": lambda folder, rows: read_table(folder / "a.libsvm"),
    "save sparse": save_sparse,  # Its peak includes that of reading.
    "open sparse": JOBS["open"],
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
        measure(f"{job}, {rows:,}", (JOBS | SPARSE_JOBS)[job](folder, rows))
    else:
        with tempfile.TemporaryDirectory() as folder:
            for rows in (100_000, 1_000_000):
                for job in JOBS:
                    subprocess.run([sys.executable, __file__, job, folder, str(rows)], check=True)
            for rows in (2_000, 20_000, 199_000):
                write_libsvm(Path(folder) / "a.libsvm", rows)
                for job in SPARSE_JOBS:
                    subprocess.run([sys.executable, __file__, job, folder, str(rows)], check=True)
