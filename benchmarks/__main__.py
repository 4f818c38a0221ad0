"""python -m benchmarks [TOPIC...]: runs the quick benchmarks, or the named ones."""

import subprocess
import sys

QUICK = ("tracing", "loading", "contact", "frames", "startup", "soak")

failed = False
for topic in sys.argv[1:] or QUICK:
    print(f"\n== {topic}", flush=True)
    failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"]).returncode != 0
sys.exit(failed)
