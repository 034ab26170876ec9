"""Many objects at once: an assembly's clashes, and a world whose objects move."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import broadcast, count, floats, number, one
from ._meshes import Mesh
from ._pairs import Shape, core_shape, name_relations
from ._results import Balls, Clashes, Collisions, Pairs, Result, SweptCollisions
from ._targets import Collider

_Rows = TypeVar("_Rows", bound=Result)


class _Listing(Generic[_Rows]):
    """Makes the columns once the extension knows how many rows there are."""

    def __init__(self, kind: type[_Rows]) -> None:
        self._kind = kind
        self._columns: dict[str, NDArray[Any]] = {}

    def __call__(self, rows: int) -> dict[str, NDArray[Any]]:
        self._columns = self._kind._allocate((rows,))
        return self._columns

    def result(self) -> _Rows:
        return self._kind(name_relations(self._columns))


def _unsigned(value: int, name: str, bits: int) -> int:
    if not (0 <= value < 2**bits and value == int(value)):
        raise ValueError(f"{name} must be a whole number from 0 to 2**{bits} - 1, not {value}")
    return int(value)


def _parts_of(mesh: Mesh, threads: int) -> list[Collider]:
    order = np.argsort(mesh.triangle_part, kind="stable")
    ends = np.cumsum(np.bincount(mesh.triangle_part, minlength=len(mesh.parts)))[:-1]
    corners = [mesh.vertices[triangles].reshape(-1, 3) for triangles in np.split(mesh.triangles[order], ends)]
    return [Collider(points, np.arange(len(points)).reshape(-1, 3), threads=threads) for points in corners]


def clashes(
    parts: Mesh | Iterable[Shape | tuple[Shape, ArrayLike]], *, max_depth: float | None = None, threads: int = 0
) -> Clashes:
    """The pairs of parts that meet or nest: nested ones first, and then the deepest.

    Give it a Mesh, whose `parts` the result's `a` and `b` then index, or shapes, each perhaps with a pose.
    `max_depth` leaves out the pairs that only touch, or overlap by no more than that.
    """
    entries = _parts_of(parts, threads) if isinstance(parts, Mesh) else list(parts)
    posed = [entry if isinstance(entry, tuple | list) else (entry, np.eye(4)) for entry in entries]
    poses = np.reshape([one(pose, f"the pose of part {i}", (4, 4)) for i, (_, pose) in enumerate(posed)], (-1, 4, 4))
    depth = None if max_depth is None else number(max_depth, "max_depth")
    found = _Listing(Clashes)
    _core.clashes([core_shape(shape) for shape, _ in posed], poses, found, depth, count(threads, "threads"))
    return found.result()


@dataclass(eq=False)
class Detection:
    """The pairs that collide now, those that no longer do, and what swept objects met on their way."""

    collisions: Collisions
    ended: Pairs
    swept: SweptCollisions


class World:
    """Objects that come, move and go, each under a number that is never used again.

    `sweep` and `move_and_slide` take a world too. Their `object` is the low 32 bits of that number.
    """

    def __init__(self) -> None:
        self._world = _core.World()
        self._target = self._world.target()
        self._lock = threading.RLock()

    def add(
        self,
        shape: Shape,
        pose: ArrayLike | None = None,
        *,
        motion_threshold: float = 0,
        swept_radius: float = 0,
        group: int = 1,
        mask: int = 0xFFFFFFFF,
    ) -> int:
        """With a `motion_threshold` above 0, it is swept against what it moves farther than that from.

        That is with its own shape, turning included, or else as a sphere of `swept_radius`.
        Two objects meet only if each one's `group` has a bit in common with the other's `mask`.
        """
        group, mask = _unsigned(group, "group", 32), _unsigned(mask, "mask", 32)
        matrix = np.eye(4) if pose is None else one(pose, "pose", (4, 4))
        sweep = number(swept_radius, "swept_radius"), number(motion_threshold, "motion_threshold")
        with self._lock:
            return self._world.add(core_shape(shape), matrix, group, mask, *sweep)

    def move(self, which: int, pose: ArrayLike, *, teleport: bool = False) -> None:
        """On its way to the pose, the object is swept and strikes balls, unless it teleports."""
        with self._lock:
            self._world.move(_unsigned(which, "an object's number", 64), one(pose, "pose", (4, 4)), bool(teleport))

    def remove(self, which: int) -> None:
        with self._lock:
            self._world.remove(_unsigned(which, "an object's number", 64))

    def detect(self) -> Detection:
        collisions, ended, swept = _Listing(Collisions), _Listing(Pairs), _Listing(SweptCollisions)
        with self._lock:
            self._world.detect(collisions, ended, swept)
        return Detection(collisions.result(), ended.result(), swept.result())

    def step_balls(
        self,
        positions: ArrayLike,
        velocities: ArrayLike = (0, 0, 0),
        radius: ArrayLike = 0.1,
        *,
        dt: float = 0.05,
        gravity: ArrayLike = (0, -1, 0),
        restitution: float = 1,
    ) -> Balls:
        """One step of all the balls, in which the objects make the moves that they were given since the last."""
        shape, (positions, velocities, radius) = broadcast(
            positions=(floats(positions, "positions", (3,)), 1),
            velocities=(floats(velocities, "velocities", (3,)), 1),
            radius=(floats(radius, "radius"), 0),
        )
        found = Balls._allocate(shape)
        rules = number(dt, "dt"), one(gravity, "gravity"), number(restitution, "restitution")
        with self._lock:
            self._world.step_balls(positions, velocities, radius, found, *rules)
        return Balls(found)
