"""What queries return: an array for each field."""

from collections.abc import Iterable
from dataclasses import dataclass
from inspect import get_annotations
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Bools, Floats, Ints

_DTYPES: dict[str, np.dtype[Any]] = {
    **dict.fromkeys(["hit", "front_face", "converged", "starts_overlapping"], np.dtype(bool)),
    **dict.fromkeys(["began", "on_ground", "hit_ceiling"], np.dtype(bool)),
    **dict.fromkeys(["distance", "u", "v", "fraction", "time", "gap", "depth"], np.dtype(np.float64)),
    **dict.fromkeys(["object", "triangle", "triangle_a", "triangle_b", "contact_count"], np.dtype(np.int32)),
    **dict.fromkeys(["point", "point_a", "point_b", "normal", "center", "position", "velocity"], np.dtype("3f8")),
    **dict.fromkeys(["ray", "a", "b"], np.dtype(np.int64)),
    "relation": np.dtype(np.uint8),
}


class Result:
    """Columns by name. `vars(result)` is a dictionary of them."""

    def __init__(self, columns: dict[str, NDArray[Any]]) -> None:
        # The answer to one query is a plain number, as NumPy's own functions give.
        vars(self).update({name: column[()] for name, column in columns.items()})

    @classmethod
    def _allocate(cls, shape: tuple[int, ...], wanted: Iterable[str] | None = None) -> dict[str, NDArray[Any]]:
        known = [name for kind in cls.__mro__[::-1] for name in get_annotations(kind) if name in _DTYPES]
        names = known if wanted is None else [wanted] if isinstance(wanted, str) else list(wanted)
        if not names or not set(names) <= set(known):
            raise ValueError(f"columns must be some of {', '.join(known)}, not {names}")
        return {name: np.empty(shape, _DTYPES[name]) for name in names}

    def __repr__(self) -> str:
        def brief(column: Any) -> Any:
            return np.asarray(column).tolist() if np.size(column) <= 9 else f"<array of shape {np.shape(column)}>"

        fields = "".join(f"\n    {name}={brief(column)}," for name, column in vars(self).items())
        return f"{type(self).__name__}({fields}\n)"

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            is_known = name in get_annotations(type(self))
            cause = "was not among the columns asked for" if is_known else "is not a column"
            raise AttributeError(f"{name!r} {cause}")


@dataclass(eq=False)
class Flaws:
    """What keeps a model from being a clean solid, decided exactly.

    `holes` has the points of each border loop, and `self_intersections` a row for each two triangles that cross.
    `flipped` triangles are wound against their surface, and `duplicates` repeat an earlier one.
    """

    holes: list[Floats]
    flipped: Ints
    duplicates: Ints
    self_intersections: Ints


class Hits(Result):
    """The nearest hit of each ray. A miss has `hit` false, an infinite distance, and NaN or -1 for the rest.

    `normal` is the face's own, by its winding, and `front_face` tells whether the ray struck that side.
    `point` is (1 - u - v) a + u b + v c for the triangle's corners.
    """

    hit: Bools
    distance: Floats
    point: Floats
    normal: Floats
    u: Floats
    v: Floats
    object: Ints
    triangle: Ints
    front_face: Bools


class AllHits(Result):
    """A row for each hit, ray by ray and nearest first. `ray` counts the rays in C order; the rest is as in Hits."""

    ray: NDArray[np.int64]
    distance: Floats
    point: Floats
    normal: Floats
    u: Floats
    v: Floats
    object: Ints
    triangle: Ints
    front_face: Bools


class ClosestPoints(Result):
    """The nearest point of the surface. Where there is none, the distance is infinite, and the rest NaN or -1."""

    distance: Floats
    point: Floats
    normal: Floats
    object: Ints
    triangle: Ints


class SweepHits(Result):
    """Where each shape first touches: `fraction` of the way, from 0 to 1. A miss is as in Hits.

    `center` is the shape's at that moment, and `normal` leads from the surface at `point` toward the shape.
    """

    hit: Bools
    fraction: Floats
    distance: Floats
    center: Floats
    point: Floats
    normal: Floats
    object: Ints
    triangle: Ints
    converged: Bools


class Impacts(Result):
    """The first contact of two moving shapes or, where `hit` is false, their closest approach.

    The points and the `normal`, from A toward B, are at that `time`. They are NaN for a gap that was not measured.
    `converged` is false where an iteration ran out of steps, so that a hit may be too early.
    """

    hit: Bools
    time: Floats
    gap: Floats
    point_a: Floats
    point_b: Floats
    normal: Floats
    triangle_a: Ints
    triangle_b: Ints
    starts_overlapping: Bools
    converged: Bools


class CharacterMoves(Result):
    """Where each capsule ends. `normal` and `object` are those of its ground, and NaN or -1 without one."""

    position: Floats
    on_ground: Bools
    hit_ceiling: Bools
    normal: Floats
    object: Ints


class Pairs(Result):
    """Two objects a row."""

    a: NDArray[np.int64]
    b: NDArray[np.int64]


class Clashes(Pairs):
    """Two objects that meet or nest. The rest is as in Relations."""

    relation: NDArray[np.str_]
    depth: Floats
    point_a: Floats
    point_b: Floats
    normal: Floats


class Collisions(Clashes):
    """The same in a world. `began` is true if the detection before did not list them."""

    began: Bools


class SweptCollisions(Pairs):
    """The first touch of the swept object `a` on `b`. The rest is as in SweepHits."""

    fraction: Floats
    point: Floats
    normal: Floats
    converged: Bools


class Balls(Result):
    """The balls after a step."""

    position: Floats
    velocity: Floats


class Trajectories(Result):
    """The balls at the start and after each step. The first axis is the step."""

    position: Floats
    velocity: Floats


class Contacts(Result):
    """Where two shapes meet, deepest first, along a further axis. Unused places hold NaN or -1."""

    point_a: Floats
    point_b: Floats
    normal: Floats
    depth: Floats
    triangle_a: Ints
    triangle_b: Ints


class Relations(Result):
    """How A stands to B: "separate", "touching", "intersecting", "contains" or "contained".

    `gap` is the distance between the surfaces, and `depth` how far B must move along `normal` to be free; that is
    NaN if one is inside the other. The points are the closest ones, or else those of the deepest contact.
    `converged` is false where an iteration ran out of steps.
    """

    relation: NDArray[np.str_]
    gap: Floats
    depth: Floats
    point_a: Floats
    point_b: Floats
    normal: Floats
    converged: Bools
    contact_count: Ints
    contacts: Contacts
