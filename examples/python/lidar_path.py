"""A lidar carried through a room, with each point labelled by the part that it struck. Writes lidar_path.ply."""

import kouten
import numpy as np
from pictures import ASSETS, colours, save_ply

mesh = kouten.load(ASSETS / "room.obj")
room = kouten.Collider(mesh)

sweeps = []
for position in np.linspace([-2, 1.2, 0], [1, 1.2, 1], 8):
    lidar = kouten.Lidar(position, position + [1, 0, 0], channels=32, columns=512, elevation_degrees=(-45, 15))
    sweeps.append(room.scan(lidar, columns=["hit", "point", "triangle"]))

points = np.concatenate([sweep.point[sweep.hit] for sweep in sweeps])
labels = np.concatenate([mesh.triangle_part[sweep.triangle[sweep.hit]] for sweep in sweeps])

save_ply("lidar_path.ply", points, colours(labels, 0, len(mesh.parts) - 1))
for label, count in enumerate(np.bincount(labels)):
    print(f"{mesh.parts[label]}: {count} points")
