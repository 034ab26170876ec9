"""Shapes that move and turn. Between two poses, the translation goes straight and the turn is even, the short way."""

import contextlib
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Floats, broadcast, count, floats, number, one
from ._pairs import Shape, core_shape
from ._results import CharacterMoves, Impacts, SweepHits
from ._shapes import Capsule
from ._targets import Target
from ._world import World


def _motion(name: str, start: ArrayLike | None, end: ArrayLike | None) -> dict[str, tuple[Floats, int]]:
    first = np.eye(4) if start is None else floats(start, f"start{name}", (4, 4))
    return {f"start{name}": (first, 2), f"end{name}": (first if end is None else floats(end, f"end{name}", (4, 4)), 2)}


def _path(path: ArrayLike | None, name: str) -> Floats:
    rows = np.empty((0, 8)) if path is None else floats(path, name, (8,))
    if rows.ndim > 2:
        raise ValueError(f"{name} must have the shape (n, 8), not {rows.shape}")
    return rows


@contextlib.contextmanager
def _held(target: Target | World) -> Iterator[_core.Target]:
    if not isinstance(target, Target | World):
        raise TypeError(f"expected a Collider, Scene or World, not a {type(target).__name__}")
    with target._lock if isinstance(target, World) else contextlib.nullcontext():
        yield target._target


def time_of_impact(
    a: Shape,
    b: Shape,
    *,
    start_a: ArrayLike | None = None,
    end_a: ArrayLike | None = None,
    start_b: ArrayLike | None = None,
    end_b: ArrayLike | None = None,
    min_gap: float = 0,
    max_gap: float = math.inf,
    columns: Iterable[str] | None = None,
    threads: int = 0,
) -> Impacts:
    """When two shapes first touch on their way between two poses each, from 0 to 1. Arrays of poses broadcast.

    A shape without an end stays at its start. Shapes that start in contact hit only if they move into each other.
    Coming within `min_gap` counts as a hit. A closest approach beyond `max_gap` is not measured, which is far quicker.
    """
    shape, poses = broadcast(**_motion("_a", start_a, end_a), **_motion("_b", start_b, end_b))
    found = Impacts._allocate(shape, columns)
    gaps = number(min_gap, "min_gap"), number(max_gap, "max_gap")
    _core.time_of_impact(core_shape(a), core_shape(b), poses, found, *gaps, count(threads, "threads"))
    return Impacts(found)


def first_contact(
    a: Shape,
    b: Shape,
    *,
    path_a: ArrayLike | None = None,
    path_b: ArrayLike | None = None,
    min_gap: float = 0,
    max_gap: float = math.inf,
) -> Impacts:
    """As `time_of_impact`, along paths and in their times. To be in contact at the start is a hit.

    A path has a row `time x y z qx qy qz qw` for each pose, as `np.loadtxt` reads a TUM file.
    """
    found = Impacts._allocate(())
    gaps = number(min_gap, "min_gap"), number(max_gap, "max_gap")
    _core.first_contact(core_shape(a), _path(path_a, "path_a"), core_shape(b), _path(path_b, "path_b"), found, *gaps)
    return Impacts(found)


def sweep(
    target: Target | World,
    shape: Shape,
    start: ArrayLike,
    end: ArrayLike,
    *,
    columns: Iterable[str] | None = None,
    threads: int = 0,
) -> SweepHits:
    """Moves and turns a shape from one pose to another, until it touches the target. Arrays of poses broadcast."""
    common, (starts, ends) = broadcast(**_motion("", start, end))
    found = SweepHits._allocate(common, columns)
    with _held(target) as held:
        _core.sweep_shapes(held, core_shape(shape), starts, ends, found, count(threads, "threads"))
    return SweepHits(found)


def move_and_slide(
    target: Target | World,
    capsule: Capsule,
    positions: ArrayLike,
    displacements: ArrayLike,
    *,
    up: ArrayLike = (0, 1, 0),
    step_height: float = 0.3,
    max_slope_degrees: float = 45,
    threads: int = 0,
) -> CharacterMoves:
    """Moves a capsule, from each position by a displacement that includes its fall.

    It slides along walls, climbs steps and holds on slopes. The capsule is given as it stands at the origin.
    """
    if not isinstance(capsule, Capsule):
        raise TypeError(f"expected a Capsule, not a {type(capsule).__name__}")
    shape, (positions, displacements) = broadcast(
        positions=(floats(positions, "positions", (3,)), 1),
        displacements=(floats(displacements, "displacements", (3,)), 1),
    )
    found = CharacterMoves._allocate(shape)
    slope = math.radians(number(max_slope_degrees, "max_slope_degrees"))
    rules = one(up, "up"), number(step_height, "step_height"), slope, count(threads, "threads")
    with _held(target) as held:
        _core.move_and_slide(held, capsule._shape(), positions, displacements, found, *rules)
    return CharacterMoves(found)
