"""Every figure in docs/reference/performance.md: python -m tests.benchmarks [NAME ...]"""

import subprocess
import sys

NAMES = "window", "solvers", "wide", "verdict", "files", "documents", "grading"

for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
