import tracemalloc
from types import SimpleNamespace

import kouten
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from shapes import CUBE_TRIANGLES, CUBE_VERTICES, cube, pose

ORIGINS = np.array([[0, height, 0] for height in range(2, 8)])
DOWN = [0, -1, 0]


@pytest.mark.parametrize(
    "origins",
    [
        ORIGINS.tolist(),
        *(ORIGINS.astype(dtype) for dtype in ("f2", "f4", ">f8", "g", "u1", "i8", object)),
        np.asfortranarray(ORIGINS, float),
        ORIGINS[::-1].astype(float)[::-1],
        np.repeat(ORIGINS.astype(float), 2, axis=1)[:, ::2],
        np.frombuffer(b"x" + ORIGINS.astype(float).tobytes(), offset=1).reshape(-1, 3),
    ],
)
def test_any_real_array_will_do(origins):
    assert cube().cast(origins, DOWN).distance.tolist() == [1, 2, 3, 4, 5, 6]


def test_arguments_broadcast():
    hits = cube().cast(ORIGINS[:, None], [DOWN, [0, 1, 0]])
    assert hits.point.shape == (6, 2, 3)
    assert_array_equal(hits.distance, [[distance, np.inf] for distance in range(1, 7)])
    assert cube().cast([], DOWN).point.shape == (0, 3)
    assert cube().cast_all([], DOWN).ray.shape == (0,)


def test_doubles_are_not_copied():
    origins, collider = np.zeros((200_000, 3)), cube()
    tracemalloc.start()
    collider.cast_any(origins, DOWN)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < origins.nbytes / 10


def test_meshes_of_other_libraries():
    like_trimesh = SimpleNamespace(vertices=CUBE_VERTICES, faces=CUBE_TRIANGLES, triangles=None)
    like_open3d = SimpleNamespace(vertices=CUBE_VERTICES, triangles=CUBE_TRIANGLES)
    like_open3d_tensors = SimpleNamespace(
        vertex=SimpleNamespace(positions=SimpleNamespace(numpy=lambda: CUBE_VERTICES)),
        triangle=SimpleNamespace(indices=SimpleNamespace(numpy=lambda: CUBE_TRIANGLES)),
    )
    for mesh in (like_trimesh, like_open3d, like_open3d_tensors):
        assert kouten.Collider(mesh).volume == pytest.approx(8)


def with_row(rows, index, row):
    rows = np.array(rows, float)
    rows[index] = row
    return rows


MANY = np.full((100_000, 3), 3.0)
POSES = [pose()] * 5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: c.cast(with_row(MANY, 98_765, np.nan), DOWN), "98765.*origin"),
        (lambda c: c.cast(MANY, with_row(MANY, 70_001, 0)), "70001.*direction"),
        (lambda c: c.cast_all(MANY, with_row(MANY, 70_001, 0)), "70001.*direction"),
        (lambda c: c.cast(ORIGINS, DOWN, max_distance=np.nan), "distance"),
        (lambda c: c.cast([[0, 0]], DOWN), r"origins must have the shape \(..., 3\)"),
        (lambda c: c.cast([[0, 0, 0], [0, 0]], DOWN), "rows of one length"),
        (lambda c: c.cast(ORIGINS, ORIGINS[:2]), "do not broadcast"),
        (lambda c: c.cast(ORIGINS * 1j, DOWN), "real numbers"),
        (lambda c: c.cast(["1", "2", "3"], DOWN), "real numbers"),
        (lambda c: c.cast(ORIGINS, DOWN, threads=-1), "threads"),
        (lambda c: c.closest(with_row(MANY, 70_001, np.inf)), "70001"),
        (lambda c: c.closest(ORIGINS, max_distance=-1), "distance"),
        (lambda c: c.contains(with_row(ORIGINS, 4, np.nan)), "4"),
        (lambda c: c.signed_distance(ORIGINS, max_distance=np.nan), "distance"),
        (lambda c: c.sweep_sphere(ORIGINS, -ORIGINS, [1, 1, 1, -1, 1, 1]), "3.*radius"),
        (lambda c: c.bounce(ORIGINS, dt=np.nan), "step"),
        (lambda c: c.scan(kouten.Camera([0, 0, 0], [0, 0, 0])), "look"),
        (lambda c: c.scan(kouten.Camera([0, 0, 5], [0, 0, 0], max_distance=[1, 2])), "max_distance"),
        (lambda c: c.scan(kouten.Lidar([0, 0, 5], [0, 0, 0], elevation_degrees=10)), "elevation_degrees"),
        (lambda c: kouten.World().add(c, group=1.5), "group"),
        (lambda c: c.refitted(ORIGINS), "needs 8 vertices"),
        (lambda c: kouten.Collider(CUBE_VERTICES, [[0, 1, 2], [0, 1, 8]]), "row 1 of triangles"),
        (lambda c: kouten.Collider(CUBE_VERTICES, [[0, 1, 2**32]]), "row 0 of triangles"),
        (lambda c: kouten.Collider(CUBE_VERTICES, [[0, 1, 2.5]]), "whole number"),
        (lambda c: kouten.Collider(with_row(CUBE_VERTICES, 6, np.nan), CUBE_TRIANGLES), "6"),
        (lambda c: kouten.collides(c, c, pose_b=with_row(POSES, 3, pose([1, 2, 3]).T)), "3"),
        (lambda c: kouten.relate(c, c, max_gap=-1), "gap"),
        (lambda c: kouten.relate(c, kouten.Sphere([0, 0, 0], -1)), "radius"),
        (lambda c: kouten.Scene([c, (c, np.zeros((4, 4)))]), "1"),
        (lambda c: kouten.Hull([]), "point"),
        (lambda c: kouten.Hull(with_row(ORIGINS, 5, np.nan)), "row 5"),
        (lambda c: kouten.Box([0, 0, 0], [1, 1, 1], 2 * np.eye(3)), "axes"),
        (lambda c: c.cast(ORIGINS, DOWN, source_triangle=12), "source_triangle"),
        (lambda c: kouten.Scene([c, c]).cast(ORIGINS, DOWN, source_triangle=0), "needs source_object"),
        (lambda c: c.closest(ORIGINS, max_distance=[1, 2]), "one number"),
        (lambda c: c.bounce(ORIGINS, restitution=2), "^(?!row).*restitution"),
        (lambda c: c.cast([10**400, 0, 0], DOWN), "too large"),
    ],
)
def test_bad_input_names_its_cause_and_row(call, message):
    with pytest.raises(ValueError, match=message):
        call(cube())
