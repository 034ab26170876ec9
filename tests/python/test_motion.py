import math

import kouten
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shapes import CUBE_TRIANGLES, CUBE_VERTICES, cube, pose

ARM = kouten.Capsule([0, 0, 0], [4, 0, 0], 0.01)
POST = kouten.Capsule([2, 2, -1], [2, 2, 1], 0.01)
STRIKE = math.pi / 4 - math.asin(0.02 / math.sqrt(8))


def test_an_arm_swings_into_a_post_or_stops_short():
    found = kouten.time_of_impact(POST, ARM, end_b=[pose(angle_about_z=angle) for angle in (2, 0.5)])
    assert found.hit.tolist() == [True, False]
    assert_allclose(found.time, [STRIKE / 2, 1])
    assert_allclose(found.gap[1], math.sqrt(8) * math.sin(math.pi / 4 - 0.5) - 0.02)
    assert np.isnan(kouten.time_of_impact(POST, ARM, max_gap=0).time)
    with pytest.raises(ValueError, match="row 1.*scale"):
        kouten.time_of_impact(POST, ARM, end_b=[np.eye(4), np.diag([2, 2, 2, 1])])


def test_a_path_has_its_own_times():
    path = [[5, 0, 0, 0, 0, 0, 0, 1], [7, 0, 0, 0, 0, 0, math.sin(1), math.cos(1)]]
    assert_allclose(kouten.first_contact(POST, ARM, path_b=path).time, 5 + STRIKE)
    with pytest.raises(ValueError, match="waypoint 1"):
        kouten.first_contact(POST, ARM, path_b=path[::-1])


def test_a_box_is_swept_through_a_scene():
    scene = kouten.Scene([(cube(), pose([9, 0, 0])), cube()])
    hits = kouten.sweep(scene, kouten.Box([0, 0, 0], [1, 1, 1]), pose([-10, 0, 0]), [pose([10, 0, 0]), pose([0, 9, 0])])
    assert hits.object.tolist() == [1, -1]
    assert_allclose(hits.fraction, [0.4, np.inf])


def test_a_capsule_slides_on_a_floor_and_falls_beside_it():
    walker = kouten.Capsule([0, 0.3, 0], [0, 1.5, 0], 0.3)
    moves = kouten.move_and_slide(cube(5), walker, [[0, 5, 0], [9, 5, 0]], [1, -1, 0])
    assert moves.on_ground.tolist() == [True, False]
    assert_allclose(moves.position, [[1, 5, 0], [10, 4, 0]], atol=1e-3)


def test_clashes_of_shapes_and_of_a_files_parts(tmp_path):
    parts = [cube(), (cube(), pose([2, 0, 0])), (cube(0.5), pose([-1.2, 0, 0]))]
    found = kouten.clashes(parts)
    assert (found.b.tolist(), found.relation.tolist()) == ([2, 1], ["intersecting", "touching"])
    assert_allclose(kouten.clashes(parts, max_depth=0.1).depth, [0.3])

    lines = []
    for index, x in enumerate([0, 9, 1.5]):
        lines += [f"o part{index}", *(f"v {v[0] + x} {v[1]} {v[2]}" for v in CUBE_VERTICES)]
        lines += ["f {} {} {}".format(*(triangle - 8)) for triangle in CUBE_TRIANGLES]
    (tmp_path / "parts.obj").write_text("\n".join(lines))
    mesh = kouten.load(tmp_path / "parts.obj")
    assert [mesh.parts[b] for b in kouten.clashes(mesh).b] == ["part2"]


def test_flaws():
    triangles = np.vstack([CUBE_TRIANGLES[:1, ::-1], CUBE_TRIANGLES[1:11], CUBE_TRIANGLES[5:6]])
    flaws = kouten.Collider(CUBE_VERTICES, triangles).flaws()
    assert (flaws.flipped.tolist(), flaws.duplicates.tolist()) == ([0], [11])
    assert ([hole.shape for hole in flaws.holes], flaws.self_intersections.shape) == ([(4, 3)], (0, 2))


def test_a_cube_that_faces_inward_says_so():
    assert kouten.Collider(CUBE_VERTICES, CUBE_TRIANGLES[:, ::-1]).is_inside_out
    assert not cube().is_inside_out


def test_a_world_sweeps_its_objects_and_they_strike_balls():
    world = kouten.World()
    post, arm = world.add(POST), world.add(ARM, motion_threshold=0.1)
    world.move(arm, pose(angle_about_z=2))
    swept = world.detect().swept
    assert (swept.a.tolist(), swept.b.tolist()) == ([arm], [post])
    assert_allclose(swept.fraction, [STRIKE / 2])

    world.move(arm, pose(angle_about_z=math.pi / 4), teleport=True)
    assert world.detect().collisions.relation.tolist() == ["intersecting"]
    world.remove(arm)
    assert world.detect().ended.b.tolist() == [arm]
    paddle = world.add(cube(), pose([0, -2.1, 0]))
    with pytest.raises(ValueError, match="stale"):
        world.move(arm, np.eye(4))

    world.move(paddle, pose([0, -0.1, 0]))
    balls = world.step_balls([0, 0, 0], dt=1, gravity=[0, 0, 0])
    assert_allclose(balls.velocity, [0, 4, 0])
    assert_array_equal(world.step_balls(balls.position, dt=1, gravity=[0, 0, 0]).velocity, [0, 0, 0])


@pytest.mark.parametrize("which", [0.5, -1, np.int32(-1), 2**64, math.nan])
def test_a_world_takes_no_other_number_for_an_objects(which):
    world = kouten.World()
    only = world.add(POST)
    with pytest.raises(ValueError, match="whole number"):
        world.move(which, np.eye(4))
    with pytest.raises(ValueError, match="whole number"):
        world.remove(which)
    world.remove(np.int64(only))
