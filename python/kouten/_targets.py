"""Colliders and scenes, and the queries that both answer."""

import contextlib
import copy
import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Bools, Floats, Ints, broadcast, count, floats, frozen, indices, number, one
from ._results import AllHits, ClosestPoints, Flaws, Hits, SweepHits, Trajectories
from ._sensors import Camera, Lidar


def _rays(
    colliders: Sequence["Collider"],
    origins: ArrayLike,
    directions: ArrayLike,
    min_distance: ArrayLike,
    max_distance: ArrayLike,
    source_object: ArrayLike | None,
    source_triangle: ArrayLike | None,
) -> tuple[tuple[int, ...], list[NDArray[Any]]]:
    objects, triangles = np.array(0, np.int32), np.array(-1, np.int32)
    if source_triangle is not None:
        if source_object is not None:
            objects = indices(source_object, "source_object", (), -1, len(colliders))
        elif len(colliders) > 1:
            raise ValueError("in a scene, source_triangle needs source_object, as each object numbers its own")
        most = max((len(collider.triangles) for collider in colliders), default=0)
        triangles = indices(source_triangle, "source_triangle", (), -1, most)
    elif source_object is not None:
        raise ValueError("source_object needs source_triangle")

    return broadcast(
        origins=(floats(origins, "origins", (3,)), 1),
        directions=(floats(directions, "directions", (3,)), 1),
        min_distance=(floats(min_distance, "min_distance"), 0),
        max_distance=(floats(max_distance, "max_distance"), 0),
        source_object=(objects.view(np.uint32), 0),
        source_triangle=(triangles.view(np.uint32), 0),
    )


class Target:
    """What a Collider and a Scene have in common. Neither ever changes, so any number of threads may query one.

    In each query, `threads` limits the cores that share the work, and 0 is all. Results do not depend on it.
    `columns` names the fields to work out, if not all: fewer are quicker, and take less memory.
    """

    _target: _core.Target

    bounds: Floats
    """The least and the greatest corner of a box round it."""

    def _objects(self) -> Sequence["Collider"]:
        raise NotImplementedError

    def cast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        min_distance: ArrayLike = 0,
        max_distance: ArrayLike = math.inf,
        source_object: ArrayLike | None = None,
        source_triangle: ArrayLike | None = None,
        cull_back_faces: bool = False,
        columns: Iterable[str] | None = None,
        threads: int = 0,
    ) -> Hits:
        """The nearest hit of each ray. A direction may have any length; distances are in the model's units.

        A ray that leaves a surface ignores it if it is given its `source_triangle`, and in a scene its
        `source_object`, so it needs no offset.
        """
        shape, rays = _rays(
            self._objects(), origins, directions, min_distance, max_distance, source_object, source_triangle
        )
        found = Hits._allocate(shape, columns)
        _core.cast(self._target, rays, found, bool(cull_back_faces), count(threads, "threads"))
        return Hits(found)

    def cast_any(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        min_distance: ArrayLike = 0,
        max_distance: ArrayLike = math.inf,
        source_object: ArrayLike | None = None,
        source_triangle: ArrayLike | None = None,
        cull_back_faces: bool = False,
        threads: int = 0,
    ) -> Bools:
        """Whether each ray hits anything, which is quicker to find than the nearest hit. It is otherwise as `cast`."""
        shape, rays = _rays(
            self._objects(), origins, directions, min_distance, max_distance, source_object, source_triangle
        )
        found = Hits._allocate(shape, "hit")
        _core.cast(self._target, rays, found, bool(cull_back_faces), count(threads, "threads"))
        return Hits(found).hit

    def cast_all(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        min_distance: ArrayLike = 0,
        max_distance: ArrayLike = math.inf,
        source_object: ArrayLike | None = None,
        source_triangle: ArrayLike | None = None,
        cull_back_faces: bool = False,
        columns: Iterable[str] | None = None,
        threads: int = 0,
    ) -> AllHits:
        """Every hit of each ray. Triangles that share the point that is struck make one. It is otherwise as `cast`."""
        _, rays = _rays(
            self._objects(), origins, directions, min_distance, max_distance, source_object, source_triangle
        )
        found = AllHits._allocate((0,), columns)

        def allocate(hits: int) -> dict[str, NDArray[Any]]:
            found.update(AllHits._allocate((hits,), found))
            return found

        _core.cast_all(self._target, rays, allocate, bool(cull_back_faces), count(threads, "threads"))
        return AllHits(found)

    def scan(
        self,
        sensor: Camera | Lidar,
        *,
        cull_back_faces: bool = False,
        columns: Iterable[str] | None = None,
        threads: int = 0,
    ) -> Hits:
        """What a camera or a lidar sees, as rows from the top by columns. It is much quicker than `cast`."""
        if not isinstance(sensor, Camera | Lidar):
            raise TypeError(f"expected a Camera or a Lidar, not a {type(sensor).__name__}")
        grid = sensor._grid()
        found = Hits._allocate((grid.height(), grid.width()), columns)
        _core.scan(self._target, grid, found, bool(cull_back_faces), count(threads, "threads"))
        return Hits(found)

    def closest(
        self,
        points: ArrayLike,
        *,
        max_distance: float = math.inf,
        columns: Iterable[str] | None = None,
        threads: int = 0,
    ) -> ClosestPoints:
        """The nearest point of the surface, if it is within `max_distance`."""
        points = floats(points, "points", (3,))
        found = ClosestPoints._allocate(points.shape[:-1], columns)
        _core.closest(self._target, points, found, number(max_distance, "max_distance"), count(threads, "threads"))
        return ClosestPoints(found)

    def contains(self, points: ArrayLike, *, threads: int = 0) -> Bools:
        """Whether each point is inside. A model with holes or flipped faces counts as the solid that was meant."""
        points = floats(points, "points", (3,))
        answers = np.empty(points.shape[:-1], bool)
        _core.contains(self._target, points, {"inside": answers}, count(threads, "threads"))
        return answers[()]

    def signed_distance(self, points: ArrayLike, *, max_distance: float = math.inf, threads: int = 0) -> Floats:
        """The distance to the surface, negative inside. Beyond `max_distance` it is infinite."""
        points = floats(points, "points", (3,))
        distances = np.empty(points.shape[:-1])
        _core.signed_distance(
            self._target,
            points,
            {"distance": distances},
            number(max_distance, "max_distance"),
            count(threads, "threads"),
        )
        return distances[()]

    def sweep_sphere(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        radius: ArrayLike,
        *,
        columns: Iterable[str] | None = None,
        threads: int = 0,
    ) -> SweepHits:
        """Moves spheres straight to their ends. One that starts in contact is stopped only if it moves inward."""
        shape, (starts, ends, radius) = broadcast(
            starts=(floats(starts, "starts", (3,)), 1),
            ends=(floats(ends, "ends", (3,)), 1),
            radius=(floats(radius, "radius"), 0),
        )
        found = SweepHits._allocate(shape, columns)
        _core.sweep_spheres(self._target, starts, ends, radius, found, count(threads, "threads"))
        return SweepHits(found)

    def bounce(
        self,
        positions: ArrayLike,
        velocities: ArrayLike = (0, 0, 0),
        radius: ArrayLike = 0.1,
        *,
        steps: int = 1,
        dt: float = 0.05,
        gravity: ArrayLike = (0, -1, 0),
        restitution: float = 1,
        meet: bool = False,
        threads: int = 0,
    ) -> Trajectories:
        """Lets balls fall and bounce for some steps of `dt` seconds. They never tunnel, and gain no energy.

        With `meet`, they also bounce off each other and pile up.
        """
        shape, (positions, velocities, radius) = broadcast(
            positions=(floats(positions, "positions", (3,)), 1),
            velocities=(floats(velocities, "velocities", (3,)), 1),
            radius=(floats(radius, "radius"), 0),
        )
        found = Trajectories._allocate((count(steps, "steps") + 1, *shape))
        rules = steps, number(dt, "dt"), one(gravity, "gravity"), number(restitution, "restitution"), bool(meet)
        _core.bounce(self._target, positions, velocities, radius, found, *rules, count(threads, "threads"))
        return Trajectories(found)


def _table(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.ndim != 2:
        raise ValueError(f"{name} must have the shape (n, 3), not {array.shape}")
    return frozen(array)


def _own_vertices(vertices: ArrayLike) -> Floats:
    return _table(floats(vertices, "vertices", (3,)).copy(), "vertices")


def _arrays_of(mesh: Any) -> tuple[ArrayLike, ArrayLike]:
    # In trimesh, `triangles` holds the corners themselves.
    for names in [("vertices", "faces"), ("vertices", "triangles"), ("vertex.positions", "triangle.indices")]:
        with contextlib.suppress(AttributeError):
            vertices, triangles = operator.attrgetter(*names)(mesh)
            return vertices, triangles
    raise TypeError(f"expected vertices and triangles, or a mesh, not a {type(mesh).__name__} alone")


class Collider(Target):
    """A triangle mesh made ready for queries. It keeps its own copies of `vertices` and `triangles`.

    Give it those two arrays, or just a mesh of Kouten, trimesh or Open3D. A `hollow` one has no inside, whatever its
    shape: a bare room, say. It pickles as its arrays, and is built again when it is read.
    """

    def __init__(
        self, vertices: Any, triangles: ArrayLike | None = None, *, hollow: bool = False, threads: int = 0
    ) -> None:
        if triangles is None:
            vertices, triangles = _arrays_of(vertices)

        self.vertices: Floats = _own_vertices(vertices)
        self.triangles: Ints = _table(indices(triangles, "triangles", (3,), 0, len(self.vertices)), "triangles")
        self.hollow = bool(hollow)
        unsigned = self.triangles.view(np.uint32)
        self._hold(_core.build_collider(self.vertices, unsigned, self.hollow, count(threads, "threads")))

    def _objects(self) -> Sequence["Collider"]:
        return [self]

    def _hold(self, collider: _core.Collider) -> None:
        self._collider = collider
        self._target = collider.target()
        self.bounds = frozen(collider.bounds())

    @property
    def volume(self) -> float:
        """That of its solid, in which shells that overlap count once. It is 0 without an inside."""
        return self._collider.volume()

    @property
    def is_inside_out(self) -> bool:
        """Whether a shell that faces inward counts as a solid. If it was meant as a room, make the model `hollow`."""
        return self._collider.is_inside_out()

    def flaws(self) -> Flaws:
        """Its holes, flipped and repeated triangles, and self-intersections."""
        return Flaws(*_core.flaws(self._collider))

    def refitted(self, vertices: ArrayLike, *, threads: int = 0) -> "Collider":
        """A collider for the same triangles with their vertices moved. It is quicker than a new one, and as exact."""
        moved = copy.copy(self)
        moved.vertices = _own_vertices(vertices)
        if len(moved.vertices) != len(self.vertices):
            raise ValueError(f"a refit needs {len(self.vertices)} vertices, not {len(moved.vertices)}")
        moved._hold(self._collider.refitted(moved.vertices, self.triangles.view(np.uint32), count(threads, "threads")))
        return moved

    def __repr__(self) -> str:
        return f"<Collider of {len(self.triangles)} triangles>"

    def __copy__(self) -> "Collider":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_collider", "_target")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Collider.__init__(self, self.vertices, self.triangles, hollow=self.hollow)

    def _shape(self) -> _core.Shape:
        return _core.Shape.of_collider(self._collider)


class Scene(Target):
    """Placed colliders under one tree. Each object is a Collider, or a pair of one and its 4 by 4 pose.

    Results number them in that order, as do `colliders` and `poses`. Copies of one collider share its memory.
    """

    def __init__(self, objects: Iterable[Collider | tuple[Collider, ArrayLike]]) -> None:
        colliders, poses = [], []
        for index, entry in enumerate(objects):
            pair = (entry, np.eye(4)) if isinstance(entry, Collider) else entry
            if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], Collider)):
                raise TypeError(f"object {index} must be a Collider, or a pair of a Collider and a pose")
            colliders.append(pair[0])
            poses.append(one(pair[1], f"the pose of object {index}", (4, 4)))

        self.colliders = tuple(colliders)
        self.poses: Floats = frozen(np.reshape(poses, (-1, 4, 4)))
        scene = _core.build_scene([collider._collider for collider in colliders], self.poses)
        self._target = scene.target()
        self.bounds = frozen(scene.bounds())

    def _objects(self) -> Sequence[Collider]:
        return self.colliders

    def __repr__(self) -> str:
        return f"<Scene of {len(self.colliders)} objects>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene, (list(zip(self.colliders, self.poses, strict=True)),)
