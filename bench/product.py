"""An imaginary product whose GPUs, systems and components drift from release to release.

Its size never changes, so 200 releases are ten times the work of 20.
"""

from collections import deque
from dataclasses import dataclass

from prose import LIBS, Prose

FAMILIES = ["Apex", "Borealis", "Cirrus", "Drift"]
SERIES_PER_FAMILY = 5
GPUS_PER_SERIES = 5
SYSTEMS_PER_FAMILY = 20
EXCEPTIONS = 6

# Each distribution has three major versions, from the one given here.
DISTRIBUTIONS = {
    "Ubuntu": 22,
    "RHEL": 8,
    "Debian": 11,
    "SLES": 14,
    "Oracle Linux": 8,
    "Rocky Linux": 8,
    "AlmaLinux": 8,
    "Fedora": 40,
    "Azure Linux": 2,
    "openEuler": 22,
}
CATEGORIES = {"lib": "Libraries", "py": "Bindings", "dev": "Headers", "cli": "Tools", "ml": "ML"}


@dataclass(eq=False)
class Gpu:
    """A place in the line-up. A new model takes over the support of the one it retires."""

    family: str
    series: str
    target: str
    model: int

    @property
    def name(self) -> str:
        return f"{self.series}{self.model:03}"


@dataclass(eq=False)
class System:
    """One major version of a distribution, and the GPUs that it supports."""

    os: str
    major: int
    minor: int
    kernel: int
    gpus: set[Gpu]
    deprecated: bool = False


@dataclass
class Component:
    name: str
    category: str
    major: int
    minor: int = 0
    patch: int = 0

    @property
    def version(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"


class Product:
    """100 GPUs, 2,000 pairs of a GPU and a system, and 60 components."""

    def __init__(self) -> None:
        self.prose = Prose(0)
        self.gpus = [
            Gpu(family, f"{family} {'EKMSX'[series]}", f"gfx{9 + number}{series}0", model)
            for number, family in enumerate(FAMILIES)
            for series in range(SERIES_PER_FAMILY)
            for model in range(100, 100 + GPUS_PER_SERIES)
        ]
        self.systems = [
            System(os, major, self.prose.number(10), 100 + self.prose.number(400), set())
            for os, oldest in DISTRIBUTIONS.items()
            for major in range(oldest, oldest + 3)
        ]
        self.components = [
            Component(f"{prefix}{lib}", category, 1 + self.prose.number(7))
            for prefix, category in CATEGORIES.items()
            for lib in LIBS
        ]
        for family in FAMILIES:
            systems = sorted(self.systems, key=lambda _: self.prose.rng.random())
            for system in systems[:SYSTEMS_PER_FAMILY]:
                system.gpus.update(gpu for gpu in self.gpus if gpu.family == family)
        self.exceptions: deque[tuple[Gpu, System, System]] = deque()
        for _ in range(EXCEPTIONS):
            self.start_exception()

    def start_exception(self) -> None:
        """Make one GPU differ from its family: it loses one system and gains another."""
        taken = {gpu for gpu, _, _ in self.exceptions}
        gpu = self.prose.pick([gpu for gpu in self.gpus if gpu not in taken])
        lost = self.prose.pick([system for system in self.systems if gpu in system.gpus])
        gained = self.prose.pick([system for system in self.systems if gpu not in system.gpus])
        lost.gpus.remove(gpu)
        gained.gpus.add(gpu)
        self.exceptions.append((gpu, lost, gained))

    def end_exception(self) -> None:
        gpu, lost, gained = self.exceptions.popleft()
        lost.gpus.add(gpu)
        gained.gpus.remove(gpu)

    def advance(self) -> None:
        """Move on to the next release."""
        prose = self.prose
        self.end_exception()
        self.start_exception()
        prose.pick(self.systems).minor += 1
        prose.pick(self.systems).kernel += 1 + prose.number(20)
        if prose.number(4) == 0:
            deprecated = prose.pick(self.systems)
            for system in self.systems:
                system.deprecated = system is deprecated
        if prose.number(3) == 0:
            prose.pick(self.gpus).model = max(gpu.model for gpu in self.gpus) + 5
        for component in self.components:
            if prose.number(3) == 0:
                component.minor, component.patch = component.minor + 1, 0
            else:
                component.patch += 1
