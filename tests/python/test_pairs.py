import kouten
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shapes import CUBE_VERTICES, cube, pose


def test_each_relation_has_its_name():
    poses = [pose([x, 0, 0]) for x in (3, 1.5, 1.25, 0)]
    found = kouten.relate(cube(), cube(0.5), pose_b=poses)
    assert found.relation.tolist() == ["separate", "touching", "intersecting", "contains"]
    assert_allclose([found.gap[0], found.depth[2]], [1.5, 0.25])
    assert_allclose(found.normal[2], [1, 0, 0], atol=1e-12)
    assert found.contacts.depth.shape == (4, 4)
    assert kouten.relate(cube(0.5), cube()).relation == "contained"
    assert kouten.relate(cube(), cube(), pose_b=pose([9, 0, 0]), max_gap=1).gap == np.inf
    assert vars(kouten.relate(cube(), cube(), pose_b=pose([9, 0, 0]), columns=["gap"])) == {"gap": 7}


@pytest.mark.parametrize(
    "shape",
    [
        cube(),
        kouten.Hull(CUBE_VERTICES),
        kouten.Box([0, 0, 0], [1, 1, 1]),
        kouten.Sphere([0, 0, 0], 1),
        kouten.Capsule([-0.5, 0, 0], [0.5, 0, 0], 0.5),
    ],
)
def test_any_shape_meets_the_edge_of_a_turned_cube(shape):
    places = np.linspace(2, 3, 50)
    poses = [pose([x, 0, 0], np.pi / 4) for x in places]
    gaps = np.maximum(places - 1 - np.sqrt(2), 0)
    assert_array_equal(kouten.collides(shape, cube(), pose_b=poses), gaps == 0)
    assert_allclose(kouten.relate(cube(), shape, pose_a=poses).gap, gaps, atol=1e-8)


def test_poses_broadcast():
    poses = np.array([pose([x, 0, 0]) for x in (0, 1.5, 3)])
    touching = kouten.collides(cube(), cube(), pose_a=poses[:, None], pose_b=poses)
    assert touching.tolist() == [[True, True, False], [True, True, True], [False, True, True]]


def test_proxies_of_a_turned_box():
    points = (CUBE_VERTICES * [3, 2, 1]) @ pose(angle_about_z=np.pi / 6)[:3, :3].T
    assert_allclose(kouten.Hull(points).volume, 48)
    assert_allclose(kouten.bounding_sphere(points).radius, np.sqrt(14))
    assert_allclose(kouten.bounding_box(points).half_extents, points.max(axis=0))
    assert_allclose(kouten.oriented_bounding_box(points).half_extents, [3, 2, 1])
