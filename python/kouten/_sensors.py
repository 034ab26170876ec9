"""Cameras and lidars, for Target.scan."""

import math
from dataclasses import KW_ONLY, dataclass

from numpy.typing import ArrayLike

from . import _core
from ._arrays import count, number, one


@dataclass(frozen=True, eq=False)
class _Sensor:
    position: ArrayLike
    look_at: ArrayLike
    _: KW_ONLY
    up: ArrayLike = (0, 1, 0)
    min_distance: float = 0
    max_distance: float = math.inf

    def _viewpoint(self) -> "_core.Viewpoint":
        vectors = one(self.position, "position"), one(self.look_at, "look_at"), one(self.up, "up")
        return *vectors, number(self.min_distance, "min_distance"), number(self.max_distance, "max_distance")


@dataclass(frozen=True, eq=False, kw_only=True)
class Camera(_Sensor):
    """A pinhole camera, with one ray through the centre of each square pixel. `up` is roughly the picture's top.

    `fov_degrees` is the angle from the top edge to the bottom one. Distances are measured along each ray.
    """

    width: int = 640
    height: int = 480
    fov_degrees: float = 60

    def _grid(self) -> _core.RayGrid:
        size = count(self.width, "width"), count(self.height, "height")
        return _core.camera_grid(self._viewpoint(), math.radians(number(self.fov_degrees, "fov_degrees")), *size)


@dataclass(frozen=True, eq=False, kw_only=True)
class Lidar(_Sensor):
    """A lidar that spins about `up`. Its picture is a panorama with `look_at` in the middle, highest channel first.

    `elevation_degrees` gives the lowest channel and the highest, and the others are evenly spaced between them.
    """

    channels: int = 64
    columns: int = 1024
    elevation_degrees: tuple[float, float] = (-22.5, 22.5)

    def _grid(self) -> _core.RayGrid:
        lowest, highest = map(math.radians, one(self.elevation_degrees, "elevation_degrees", (2,)))
        size = count(self.channels, "channels"), count(self.columns, "columns")
        return _core.lidar_grid(self._viewpoint(), *size, lowest, highest)
