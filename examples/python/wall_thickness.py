"""The thickness of a part's wall, along the inward normal. Writes wall_thickness.png."""

import kouten
import numpy as np
from pictures import ASSETS, colours, save_png

part = kouten.Collider(kouten.load(ASSETS / "bowl.obj"))

view = part.scan(kouten.Camera([0, 6, 4], [0, 0.5, 0], fov_degrees=40))
seen = view.hit
thickness = np.full(seen.shape, np.nan)
thickness[seen] = part.cast(view.point[seen], -view.normal[seen], source_triangle=view.triangle[seen]).distance

save_png("wall_thickness.png", colours(thickness, 0.1, 0.3))
print(f"mostly {np.nanmedian(thickness):.2f} thick")
