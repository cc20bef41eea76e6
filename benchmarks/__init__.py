"""Times the installed hooks beside another guard: `python -m benchmarks`."""
