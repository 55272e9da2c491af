"""Seeded filler text, the same on every machine and in every Python version."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

LIBS = "blas fft sparse solver rand comm trace debug codec graph tensor runtime".split()
GPUS = "AX100 AX210 AX250 AX300 AX325 AX355 RW7800 RW7900 RW9060 RW9700".split()
VERBS = "reduces validates reports caches batches tracks exposes limits restores aligns".split()
TRAITS = "pinned shared strided sparse pending virtual remote packed idle nested".split()
NOUNS = "buffer queue kernel stream counter partition handle event matrix page".split()
CASES = [
    "when several processes share one device",
    "after the driver recovers from a reset",
    "for workloads that exceed the local memory",
    "while a profiler is attached",
    "in guests that use a virtual function",
    "unless the caller supplies its own workspace",
]


class Prose:
    """A source of numbers, names and sentences that depends on its seed alone."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def number(self, limit: int) -> int:
        # Only random() is guaranteed to give the same sequence in every Python version.
        return int(self.rng.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.number(len(items))]

    def version(self) -> str:
        return f"{1 + self.number(9)}.{self.number(20)}.{self.number(4)}"

    def symbol(self) -> str:
        return f"{self.pick(LIBS)}_{self.pick(TRAITS)}_{self.pick(NOUNS)}_{self.number(100)}"

    def sentence(self) -> str:
        subject = self.pick([f"`{self.symbol()}()`", f"The {self.pick(LIBS)} library"])
        target = f"each {self.pick(TRAITS)} {self.pick(NOUNS)} on {self.pick(GPUS)}"
        return f"{subject} now {self.pick(VERBS)} {target} {self.pick(CASES)}."
