"""Prints, as Markdown, how long a recall takes among 50,000 memories: the table in docs/memory.md."""

import itertools
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from carnet.memory import memories
from tests.support.world import World

MEMORIES, VOCABULARY, ROUNDS, BUDGET_MS = 50_000, 20_000, 30, 20
# As in prose, a word's frequency falls with its rank.
WORDS = [f"w{rank}x" for rank in range(1, VOCABULARY + 1)]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
QUERIES = {
    "the commonest word": WORDS[0],
    "a rare word": WORDS[-1],
    "three common words": " ".join(WORDS[:3]),
    "the start of a word": "w19",
    "twelve words that no memory holds together": " ".join(WORDS[10:1200:100]),
    "an unknown word": "zanzibar",
}


def fill(world):
    rng = random.Random(0)
    with world.as_human() as work:
        for _ in range(MEMORIES):
            text = " ".join(rng.choices(WORDS, cum_weights=WEIGHTS, k=12))
            memories.remember(work, text, "fact", str(world.project))


def cpu_milliseconds(world, query):
    """With the opening of the store, the strengthening of what is found, and the commit."""
    started = time.process_time()
    with world.as_human() as work:
        memories.recall(work, query, str(world.project))
    return 1000 * (time.process_time() - started)


def main():
    print(f"| Query | Median CPU, ms (under {BUDGET_MS}) |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder))
        fill(world)
        for name, query in QUERIES.items():
            print(f"| {name} | {median(cpu_milliseconds(world, query) for _ in range(ROUNDS)):.1f} |", flush=True)


if __name__ == "__main__":
    main()
