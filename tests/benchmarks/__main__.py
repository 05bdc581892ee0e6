"""Every figure in docs/performance.md: python -m tests.benchmarks [NAME ...]"""

import subprocess
import sys

for name in sys.argv[1:] or ("window", "solvers", "wide", "verdict", "files", "documents"):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
