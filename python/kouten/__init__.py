"""Exact ray casting and collision detection on NumPy arrays.

    mesh = kouten.load("part.stl")
    part = kouten.Collider(mesh.vertices, mesh.triangles)
    hits = part.cast([[0, 3, 0], [9, 3, 0]], [0, -1, 0])

Points and vectors are arrays of shape (..., 3), and poses of shape (..., 4, 4). The arguments of a query
broadcast against each other, and each result has their shape. Bad input raises ValueError.
"""

from ._core import version as __version__
from ._meshes import Mesh, ModelWarning, load
from ._pairs import Shape, collides, relate
from ._results import AllHits, ClosestPoints, Contacts, Hits, Relations, SweepHits, Trajectories
from ._sensors import Camera, Lidar
from ._shapes import Box, Capsule, Hull, Sphere, bounding_box, bounding_sphere, oriented_bounding_box
from ._targets import Collider, Scene, Target

__all__ = [
    "AllHits",
    "Box",
    "Camera",
    "Capsule",
    "ClosestPoints",
    "Collider",
    "Contacts",
    "Hits",
    "Hull",
    "Lidar",
    "Mesh",
    "ModelWarning",
    "Relations",
    "Scene",
    "Shape",
    "Sphere",
    "SweepHits",
    "Target",
    "Trajectories",
    "__version__",
    "bounding_box",
    "bounding_sphere",
    "collides",
    "load",
    "oriented_bounding_box",
    "relate",
]
