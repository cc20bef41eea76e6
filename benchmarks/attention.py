"""Prints, as Markdown, the simulation's tables in docs/attention.md."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

from benchmarks import fortnight as shape
from benchmarks.fortnight import Assumptions, Fortnight

DAYS = len(shape.ACTIVE_DAYS)
DECISIONS = shape.UNDERSTANDINGS + shape.LAUNCHES + shape.ACTIONS + shape.MERGES
# Showing everything needs no engine: each item is a row, and each one that the person settles is a gesture.
EVERY_ROW = shape.QUESTIONS + shape.DUPLICATES + DECISIONS
EVERY_GESTURE = sum(shape.NEEDED.values()) + DECISIONS - shape.MERGES_LEFT
VARIANTS = {
    "Carnet's rules, as assumed": Assumptions(),
    "agents idle 0.5 min": Assumptions(idle_minutes=0.5),
    "agents idle 5 min": Assumptions(idle_minutes=5),
    "agents idle 15 min": Assumptions(idle_minutes=15),
    "the person replies in 20 min": Assumptions(reply_minutes=20),
    "few cards: 10% plans, 80% ordered, 4 launches a turn": Assumptions(
        complex_share=0.1, ordered_share=0.8, launches_per_turn=4
    ),
    "many cards: all plans, none ordered, 1 launch a turn": Assumptions(
        complex_share=1, ordered_share=0, launches_per_turn=1
    ),
    "a quarter of needed questions sidetracked": Assumptions(sidetracked_share=0.25),
    "`cards` mode": Assumptions(mode="cards"),
}


def simulate(seed, assumed):
    with tempfile.TemporaryDirectory() as folder:
        return Fortnight(Path(folder), seed, assumed).play()


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_variant(name, played):
    shown = [len(one.shown) for one in played]
    print_row(
        name,
        f"{mean(shown) / DAYS:.1f}",
        f"{mean(shown) / EVERY_ROW:.0%} ({min(shown) / EVERY_ROW:.0%} to {max(shown) / EVERY_ROW:.0%})",
        f"{mean(sum(row.section == 'needs_you' for row in one.shown.values()) for one in played) / DAYS:.1f}",
        f"{mean(len(one.calling) for one in played) / DAYS:.1f}",
        f"{mean(one.gestures for one in played) / DAYS:.1f}",
        f"{sum(one.unshown for one in played)} of {sum(shape.NEEDED.values()) * len(played)}",
    )


def averages(played, values):
    counts = Counter(value for one in played for value in values(one))
    return ", ".join(f"{name} {count / len(played):.0f}" for name, count in counts.most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = range(max(1, parser.parse_args().seeds))
    headings = ("Rows shown", "Of everything", "That need you", "That call", "Gestures", "Needed, unshown")
    print_row("Per active day", *headings)
    print_row("---", *["---"] * len(headings))
    every_row = f"{EVERY_ROW / DAYS:.1f}"
    print_row("Show everything", every_row, "100%", every_row, every_row, f"{EVERY_GESTURE / DAYS:.1f}", 0)
    results = {}
    for name, assumed in VARIANTS.items():
        results[assumed] = [simulate(seed, assumed) for seed in seeds]
        print_variant(name, results[assumed])
    played = results[Assumptions()]
    print("\nAs assumed, per fortnight:\n")
    print("- Rows:", averages(played, lambda one: (row.reason for row in one.shown.values())))
    print("- Questions closed:", averages(played, lambda one: (question.closing for question in one.questions)))
    print(f"- Rows still waiting at the end: {mean(one.left_open for one in played):.0f}")


if __name__ == "__main__":
    main()
