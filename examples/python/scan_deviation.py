"""How far a scan lies outside its model, in red, or inside, in blue. Writes scan_deviation.ply."""

import kouten
import numpy as np
from pictures import ASSETS, BLUE_TO_RED, colours, save_ply

model = kouten.Collider(kouten.load(ASSETS / "bowl.obj"))

# In place of a real scan: one of a bowl that came out slightly oval.
made = model.refitted(model.vertices * [1.01, 1, 0.99])
view = made.scan(kouten.Camera([0, 7, 1], [0, 0, 0], width=300, height=300, fov_degrees=45))
scan = view.point[view.hit]

deviation = model.signed_distance(scan)
save_ply("scan_deviation.ply", scan, colours(deviation, -0.02, 0.02, BLUE_TO_RED))
print(f"at most {np.abs(deviation).max():.2f} off")
