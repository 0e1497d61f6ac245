"""Run one with `python -m benchmarks.NAME --json`. docs/performance.md has the method."""
