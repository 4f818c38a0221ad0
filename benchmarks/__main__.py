"""python -m benchmarks [TOPIC...]: runs all the benchmarks, or the named ones."""

import subprocess
import sys

TOPICS = (
    "tracing",
    "scripting",
    "graded",
    "loading",
    "contact",
    "frames",
    "startup",
    "editor",
    "solving",
    "boards",
    "generating",
    "soak",
)

failed = False
for topic in sys.argv[1:] or TOPICS:
    print(f"\n== {topic}", flush=True)
    failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"]).returncode != 0
sys.exit(failed)
