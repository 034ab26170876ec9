"""Exact ray casting and collision detection on NumPy arrays.

    mesh = kouten.load("part.stl")
    part = kouten.Collider(mesh.vertices, mesh.triangles)
    hits = part.cast([[0, 3, 0], [9, 3, 0]], [0, -1, 0])

Points and vectors are arrays of shape (..., 3), and poses of shape (..., 4, 4). The arguments of a query
broadcast against each other, and each result has their shape. Bad input raises ValueError.
"""

from ._core import version as __version__
from ._meshes import Mesh, ModelWarning, load
from ._motion import first_contact, move_and_slide, sweep, time_of_impact
from ._pairs import Shape, collides, relate
from ._results import (
    AllHits,
    Balls,
    CharacterMoves,
    Clashes,
    ClosestPoints,
    Collisions,
    Contacts,
    Flaws,
    Hits,
    Impacts,
    Pairs,
    Relations,
    SweepHits,
    SweptCollisions,
    Trajectories,
)
from ._sensors import Camera, Lidar
from ._shapes import Box, Capsule, Hull, Sphere, bounding_box, bounding_sphere, oriented_bounding_box
from ._targets import Collider, Scene, Target
from ._world import Detection, World, clashes

__all__ = [
    "AllHits",
    "Balls",
    "Box",
    "Camera",
    "Capsule",
    "CharacterMoves",
    "Clashes",
    "ClosestPoints",
    "Collider",
    "Collisions",
    "Contacts",
    "Detection",
    "Flaws",
    "Hits",
    "Hull",
    "Impacts",
    "Lidar",
    "Mesh",
    "ModelWarning",
    "Pairs",
    "Relations",
    "Scene",
    "Shape",
    "Sphere",
    "SweepHits",
    "SweptCollisions",
    "Target",
    "Trajectories",
    "World",
    "__version__",
    "bounding_box",
    "bounding_sphere",
    "clashes",
    "collides",
    "first_contact",
    "load",
    "move_and_slide",
    "oriented_bounding_box",
    "relate",
    "sweep",
    "time_of_impact",
]
