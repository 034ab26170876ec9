"""Hours of direct sun on a building and the ground round it, at an equinox. North is -z.

Writes sun_hours.png, and points for `kouten view models/assets/pagoda.obj sun_hours.csv --color-by hours`.
"""

import kouten
import numpy as np
from pictures import ASSETS, colours, save_png

LATITUDE = np.radians(35)
HOURS_PER_STEP = 0.25

building = kouten.Collider(kouten.load(ASSETS / "pagoda.obj"))
ground = kouten.Collider([[-6, 0, -6], [-6, 0, 6], [6, 0, 6], [6, 0, -6]], [[0, 1, 2], [0, 2, 3]])
site = kouten.Scene([building, ground])

hour_angle = np.radians(15 * np.arange(-6 + HOURS_PER_STEP / 2, 6, HOURS_PER_STEP))
east, meridian = -np.sin(hour_angle), np.cos(hour_angle)
suns = np.stack([east, meridian * np.cos(LATITUDE), meridian * np.sin(LATITUDE)], axis=1)

# A ray from each point that the camera sees to each place of the sun.
view = site.scan(kouten.Camera([7, 6, 5], [0, 1.2, 0], fov_degrees=40))
seen = view.hit
in_shadow = site.cast_any(
    view.point[seen, None], suns, source_object=view.object[seen, None], source_triangle=view.triangle[seen, None]
)
faces_sun = view.normal[seen] @ suns.T > 0

hours = np.full(seen.shape, np.nan)
hours[seen] = HOURS_PER_STEP * (faces_sun & ~in_shadow).sum(axis=1)
save_png("sun_hours.png", colours(hours, 0, 12))
np.savetxt("sun_hours.csv", np.column_stack([view.point[seen], hours[seen]]), "%g", ",", header="x,y,z,hours")
print(f"from {np.nanmin(hours):g} to {np.nanmax(hours):g} hours")
