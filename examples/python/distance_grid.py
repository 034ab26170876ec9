"""A grid of signed distances round a model. Writes distance_grid.npy, and its middle slice as distance_grid.png."""

import kouten
import numpy as np
from pictures import ASSETS, BLUE_TO_RED, colours, save_png

SPACING = 0.04
MARGIN = 0.4

model = kouten.Collider(kouten.load(ASSETS / "pagoda.obj"))

axes = [np.arange(low - MARGIN, high + MARGIN, SPACING) for low, high in model.bounds.T]
grid = model.signed_distance(np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1))
np.save("distance_grid.npy", grid)

upright_slice = grid[:, ::-1, grid.shape[2] // 2].T
save_png("distance_grid.png", colours(upright_slice, -MARGIN, MARGIN, BLUE_TO_RED).repeat(4, 0).repeat(4, 1))
print(f"the cells inside hold {(grid < 0).sum() * SPACING**3:.2f} of a volume of {model.volume:.2f}")
