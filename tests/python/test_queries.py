import kouten
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shapes import CUBE_TRIANGLES, CUBE_VERTICES, cube, cube_signed_distance, pose


def test_rays_agree_with_the_slab_formula():
    origins, directions = np.random.default_rng(1).normal(size=(2, 70_000, 3)) * 2
    unit = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    planes = (np.array([-1, 1])[:, None, None] - origins) / unit
    enter, leave = planes.min(axis=0).max(axis=1), planes.max(axis=0).min(axis=1)
    is_hit = (enter < leave) & (leave > 0)

    hits = cube().cast(origins, directions)
    assert_array_equal(hits.hit, is_hit)
    assert_allclose(hits.distance, np.where(is_hit, np.where(enter > 0, enter, leave), np.inf), atol=1e-11)
    assert_array_equal(hits.front_face, is_hit & (enter > 0))
    assert_array_equal(cube().cast_any(origins, directions), is_hit)

    weights = np.stack([1 - hits.u - hits.v, hits.u, hits.v], axis=1)[is_hit]
    corners = CUBE_VERTICES[CUBE_TRIANGLES[hits.triangle[is_hit]]]
    assert_allclose(np.einsum("nc,ncx->nx", weights, corners), hits.point[is_hit], atol=1e-11)

    every = cube().cast_all(origins, directions)
    assert_array_equal(np.bincount(every.ray, minlength=len(origins)), is_hit * (1 + (enter > 0)))


def test_a_miss_cannot_be_taken_for_a_hit():
    miss = cube().cast([5, 5, 0], [0, 1, 0])
    assert (miss.hit, miss.distance, miss.triangle, miss.object) == (False, np.inf, -1, -1)
    assert np.isnan([*miss.point, *miss.normal, miss.u, miss.v]).all()


def test_each_ray_has_its_own_range():
    hits = cube().cast([0.1, 3, 0.2], [0, -1, 0], min_distance=[0, 3, 0], max_distance=[9, 9, 1])
    assert hits.distance.tolist() == [2, 4, np.inf]
    assert not cube().cast([0, 0, 0], [0, 1, 0], cull_back_faces=True).hit


def test_a_ray_ignores_the_triangle_that_it_leaves():
    top = cube().cast([0.1, 3, 0.2], [0, -1, 0])
    assert cube().cast(top.point, -top.normal).distance == 0
    assert cube().cast(top.point, -top.normal, source_triangle=top.triangle).distance == 2


def test_only_the_columns_asked_for_are_made():
    hits = cube().cast([0, 3, 0], [0, -1, 0], columns=["distance"])
    assert vars(hits) == {"distance": 2}
    with pytest.raises(AttributeError, match="not among the columns"):
        _ = hits.point
    with pytest.raises(ValueError, match="some of hit, distance"):
        cube().cast([0, 3, 0], [0, -1, 0], columns=["t_hit"])


def test_a_scene_numbers_its_objects():
    scene = kouten.Scene([cube(), (cube(), pose([10, 0, 0], np.pi / 4))])
    hits = scene.cast([[0, 5, 0], [10, 5, 0], [5, 5, 0]], [0, -1, 0])
    assert hits.object.tolist() == [0, 1, -1]
    assert_allclose(hits.distance, [4, 5 - np.sqrt(2), np.inf])
    assert scene.contains([[10, 1.3, 0], [0, 1.3, 0]]).tolist() == [True, False]
    assert scene.closest([8, 0, 0]).object == 1
    assert not kouten.Scene([]).cast([0, 0, 0], [1, 0, 0]).hit


def test_a_camera_gives_rows_from_the_top():
    camera = kouten.Camera([0, 0, 0], [0, 0, -1], width=4, height=2, fov_degrees=45)
    points = cube().scan(camera).point
    x, y = np.meshgrid([-1.5, -0.5, 0.5, 1.5], [0.5, -0.5]) * np.array(np.tan(np.pi / 8))
    assert_allclose(points, np.stack([x, y, -np.ones_like(x)], axis=-1))


def test_a_lidar_spreads_its_channels_evenly():
    lidar = kouten.Lidar([0, 0, 0], [1, 0, 0], channels=3, columns=40, elevation_degrees=(-10, 30))
    hits = cube().scan(lidar)
    assert_allclose(np.degrees(np.arcsin(hits.point[..., 1] / hits.distance)), np.repeat([[30], [10], [-10]], 40, 1))


def test_points_agree_with_the_formula():
    points = np.random.default_rng(2).normal(size=(20, 100, 3))
    expected = cube_signed_distance(points)
    assert_allclose(cube().signed_distance(points), expected, atol=1e-14)
    assert_array_equal(cube().contains(points), expected < 0)

    closest = cube().closest(points)
    assert_allclose(np.linalg.norm(closest.point - points, axis=-1), np.abs(expected), atol=1e-14)
    assert_array_equal(cube().closest(points, max_distance=0.5).triangle >= 0, np.abs(expected) <= 0.5)
    assert not cube(hollow=True).contains(points).any()


def test_a_refit_leaves_the_old_collider_as_it_was():
    old = cube()
    new = old.refitted(CUBE_VERTICES * [1, 2, 1])
    assert [collider.cast([0, 5, 0], [0, -1, 0]).distance for collider in (old, new)] == [4, 3]
    assert_allclose([old.volume, new.volume], [8, 16])
    assert new.bounds.tolist() == [[-1, -2, -1], [1, 2, 1]]


def test_a_sphere_stops_where_it_touches():
    hits = cube().sweep_sphere([[0, 5, 0], [3, 5, 0]], [[0, -5, 0], [3, -5, 0]], 0.5)
    assert hits.hit.tolist() == [True, False]
    assert_allclose([hits.fraction[0], hits.center[0, 1], hits.point[0, 1]], [0.35, 1.5, 1])


def test_a_ball_comes_back_as_fast_as_it_went():
    path = cube().bounce([[0, 3.1, 0]], [0, -1, 0], 0.1, steps=4, dt=1, gravity=[0, 0, 0])
    assert_allclose(path.position[:, 0, 1], [3.1, 2.1, 1.1, 2.1, 3.1], atol=1e-6)
    assert_allclose(path.velocity[-1, 0], [0, 1, 0], atol=1e-12)
