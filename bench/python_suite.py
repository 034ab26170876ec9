"""Times whole calls from Python beside other packages, on one thread, and checks that the answers agree."""

import argparse
import json
import os
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import fcl
import fcpw
import kouten
import numpy as np
import open3d
import trimesh
from numpy.typing import NDArray
from trimesh.ray.ray_pyembree import RayMeshIntersector
from trimesh.transformations import random_rotation_matrix, rotation_matrix

Array = NDArray[Any]
Call = Callable[[], Iterable[Any]]

BUNNY = "/usr/share/glmark2/models/bunny.obj"


@dataclass
class Case:
    """Each call gives a number for each query. The peers are handed their own types, converted beforehand."""

    name: str
    ours: Call
    peers: dict[str, Call]
    tolerance: float = 0
    least_agreement: float = 0.999


class Model:
    """One mesh in each package."""

    def __init__(self, name: str, vertices: Array, triangles: Array) -> None:
        self.name = name
        self.ours = kouten.Collider(vertices, triangles)
        self.diagonal = float(np.linalg.norm(np.ptp(vertices, axis=0)))
        self.random = np.random.default_rng(1)

        self.open3d = open3d.t.geometry.RaycastingScene(nthreads=1)
        self.open3d.add_triangles(vertices.astype(np.float32), triangles.astype(np.uint32))
        self.embreex = RayMeshIntersector(trimesh.Trimesh(vertices, triangles, process=False))
        self.fcpw = fcpw.scene_3D()
        self.fcpw.set_object_count(1)
        self.fcpw.set_object_vertices(np.asfortranarray(vertices, np.float32), 0)
        self.fcpw.set_object_triangles(np.asfortranarray(triangles, np.int32), 0)
        self.fcpw.build(fcpw.aggregate_type.bvh_surface_area, True)

    def points_in_box(self, count: int) -> Array:
        return self.random.uniform(self.ours.bounds[0], self.ours.bounds[1], (count, 3))

    def unit_vectors(self, count: int) -> Array:
        return normalised(self.random.normal(size=(count, 3)))

    def rays(self, count: int) -> Case:
        origins = self.ours.bounds.mean(axis=0) + self.unit_vectors(count) * self.diagonal / 2
        directions = normalised(self.points_in_box(count) - origins)
        rays = open3d.core.Tensor(np.hstack([origins, directions]).astype(np.float32))

        # The columns are those that Open3D always fills.
        columns = ["distance", "object", "triangle", "u", "v", "normal"]
        peers: dict[str, Call] = {
            "Open3D": lambda: np.isfinite(self.open3d.cast_rays(rays, nthreads=1)["t_hit"].numpy()),
            "trimesh": lambda: self.embreex.intersects_first(origins, directions) >= 0,
        }
        return Case(
            f"rays.{self.name}",
            lambda: np.isfinite(self.ours.cast(origins, directions, columns=columns, threads=1).distance),
            peers,
        )

    def closest(self, count: int) -> Case:
        points = self.points_in_box(count)
        tensor = open3d.core.Tensor(points.astype(np.float32))
        columns = np.asfortranarray(points, np.float32)
        radii = np.full(count, np.inf, np.float32)

        # Its results are objects. Reading them is not timed.
        def by_fcpw() -> Iterator[float]:
            found = fcpw.interaction_3D_list()
            self.fcpw.find_closest_points(columns, radii, found)
            return (found[index].d for index in range(count))

        return Case(
            f"closest.{self.name}",
            lambda: self.ours.closest(points, threads=1).distance,
            {"Open3D": lambda: self.open3d.compute_distance(tensor, nthreads=1).numpy(), "FCPW": by_fcpw},
            1e-4 * self.diagonal,
        )

    def signed(self, count: int) -> Case:
        points = self.points_in_box(count)
        tensor = open3d.core.Tensor(points.astype(np.float32))

        # Open3D counts crossings, which gives another sign where solids overlap or are open.
        return Case(
            f"signed.{self.name}",
            lambda: self.ours.signed_distance(points, threads=1),
            {"Open3D": lambda: self.open3d.compute_signed_distance(tensor, nthreads=1).numpy()},
            1e-4 * self.diagonal,
            least_agreement=0.8,
        )

    def poses(self, count: int) -> Case:
        poses = np.array([random_rotation_matrix(three) for three in self.random.random((count, 3))])
        poses[:, :3, 3] = self.unit_vectors(count) * self.random.uniform(0.3, 0.7, (count, 1)) * self.diagonal

        tree = fcl.BVHModel()
        tree.beginModel(len(self.ours.vertices), len(self.ours.triangles))
        tree.addSubModel(self.ours.vertices.copy(), self.ours.triangles.copy())
        tree.endModel()
        still, moved, request = fcl.CollisionObject(tree), fcl.CollisionObject(tree), fcl.CollisionRequest()
        transforms = [fcl.Transform(pose[:3, :3], pose[:3, 3]) for pose in poses]

        def by_fcl(transform: Any) -> bool:
            moved.setTransform(transform)
            return bool(fcl.collide(still, moved, request, fcl.CollisionResult()))

        return Case(
            f"collide.{self.name}",
            lambda: kouten.collides(self.ours, self.ours, pose_b=poses, threads=1),
            {"python-fcl": lambda: np.array([by_fcl(transform) for transform in transforms])},
        )


def normalised(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def cases(house_path: str, scale: int) -> Iterator[Case]:
    mesh = kouten.load(BUNNY)
    bunny = Model("bunny", mesh.vertices, mesh.triangles)
    mesh = kouten.load(house_path)
    house = Model("house", mesh.vertices @ rotation_matrix(0.7, [1, 2, 3])[:3, :3].T, mesh.triangles)

    for model in (bunny, house):
        yield model.rays(100_000 * scale)
        yield model.closest(10_000 * scale)
    yield house.signed(10_000 * scale)
    yield bunny.poses(1_000 * scale)


def seconds(call: Call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def contest(case: Case, peer: str, rounds: int) -> dict[str, Any]:
    ours, theirs = np.fromiter(case.ours(), float), np.fromiter(case.peers[peer](), float)
    agreement = np.mean(np.abs(ours - theirs) <= case.tolerance)
    if agreement < case.least_agreement:
        raise SystemExit(f"{case.name}: only {agreement:.1%} of the answers agree with {peer}'s")

    times = [(seconds(case.ours), seconds(case.peers[peer])) for _ in range(rounds)]
    return {
        "case": case.name,
        "peer": peer,
        "kouten_us": statistics.median(own for own, _ in times) / len(ours) * 1e6,
        "peer_us": statistics.median(other for _, other in times) / len(ours) * 1e6,
        "ratio": statistics.median(other / own for own, other in times),
        "agreement": agreement,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CASE", help="run only these cases")
    parser.add_argument("--house", required=True, help="the house, as an OBJ file")
    parser.add_argument("--quick", action="store_true", help="fewer queries and rounds")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each row")
    options = parser.parse_args()

    # FCPW cannot be told how many threads to use.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    line = "{case:14} {kouten_us:8.3f} us  {peer:10} {peer_us:8.3f} us  ratio {ratio:5.2f}  {agreement:.2%} agree"
    for case in cases(options.house, 1 if options.quick else 4):
        for peer in case.peers if case.name in options.names or not options.names else ():
            row = contest(case, peer, 3 if options.quick else 11)
            print(json.dumps(row) if options.json else line.format(**row), flush=True)


if __name__ == "__main__":
    main()
