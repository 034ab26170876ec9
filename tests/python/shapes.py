"""Models whose answers have formulas."""

import itertools

import kouten
import numpy as np

CUBE_VERTICES = np.array(list(itertools.product([-1.0, 1.0], repeat=3)))
CUBE_QUADS = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
CUBE_TRIANGLES = CUBE_QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def cube(half_side=1.0, **options):
    return kouten.Collider(CUBE_VERTICES * half_side, CUBE_TRIANGLES, **options)


def cube_signed_distance(points):
    beyond = np.abs(points) - 1
    return np.linalg.norm(np.maximum(beyond, 0), axis=-1) + np.minimum(beyond.max(axis=-1), 0)


def pose(position=(0, 0, 0), angle_about_z=0.0):
    matrix = np.eye(4)
    cos, sin = np.cos(angle_about_z), np.sin(angle_about_z)
    matrix[:2, :2] = [[cos, -sin], [sin, cos]]
    matrix[:3, 3] = position
    return matrix
