"""Convex shapes, and the proxies that stand in for a model."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Floats, Ints, floats, frozen, number, one

# Axes that were made in float are off by a few of its roundings.
_AXES_SLACK = 1e-6


def _radius(value: float) -> float:
    if not 0 <= number(value, "radius") < np.inf:
        raise ValueError(f"radius must be finite and not negative, not {value}")
    return float(value)


class _Primitive:
    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={np.asarray(value).tolist()}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Sphere(_Primitive):
    """A solid ball."""

    def __init__(self, center: ArrayLike, radius: float) -> None:
        self.center: Floats = one(center, "center")
        self.radius = _radius(radius)

    def _shape(self) -> _core.Shape:
        return _core.Shape.of_sphere(self.center, self.radius)


class Capsule(_Primitive):
    """The points within a radius of a segment."""

    def __init__(self, start: ArrayLike, end: ArrayLike, radius: float) -> None:
        self.start: Floats = one(start, "start")
        self.end: Floats = one(end, "end")
        self.radius = _radius(radius)

    def _shape(self) -> _core.Shape:
        return _core.Shape.of_capsule(self.start, self.end, self.radius)


class Box(_Primitive):
    """A solid box. The columns of `axes` are unit vectors along its edges; by default, x, y and z."""

    def __init__(self, center: ArrayLike, half_extents: ArrayLike, axes: ArrayLike | None = None) -> None:
        self.center: Floats = one(center, "center")
        self.half_extents: Floats = one(half_extents, "half_extents")
        self.axes: Floats = np.eye(3) if axes is None else one(axes, "axes", (3, 3))
        if not np.allclose(self.axes.T @ self.axes, np.eye(3), rtol=0, atol=_AXES_SLACK):
            raise ValueError("axes must be unit vectors at right angles")

    def _shape(self) -> _core.Shape:
        return _core.Shape.of_box(self.center, self.half_extents, self.axes)


class Hull:
    """The convex hull of some points, with its own `vertices`, outward `triangles` and `volume`."""

    def __init__(self, points: ArrayLike) -> None:
        self._hull = _core.fit_hull(floats(points, "points", (3,)))
        self.vertices: Floats = frozen(self._hull.vertices())
        self.triangles: Ints = frozen(self._hull.triangles())
        self.volume = self._hull.volume()

    def __repr__(self) -> str:
        return f"<Hull of {len(self.vertices)} vertices>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Hull, (self.vertices,)

    def _shape(self) -> _core.Shape:
        return _core.Shape.of_hull(self._hull)


def bounding_sphere(points: ArrayLike) -> Sphere:
    """The smallest sphere that contains every point."""
    return Sphere(*_core.fit_sphere(floats(points, "points", (3,))))


def bounding_box(points: ArrayLike) -> Box:
    """The smallest box along x, y and z that contains every point."""
    return Box(*_core.fit_box(floats(points, "points", (3,)), False))


def oriented_bounding_box(points: ArrayLike) -> Box:
    """A box that contains every point, within 1% of the smallest in volume, with its longest edge first."""
    return Box(*_core.fit_box(floats(points, "points", (3,)), True))
