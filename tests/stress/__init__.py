"""Faults thrown at the installed hooks, and fuzzing of Carnet's readers: `python -m tests.stress`."""
