"""Shows numbers as colours, in a PNG picture or a PLY point cloud."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

ASSETS = Path(__file__).parents[2] / "models" / "assets"

DARK_TO_LIGHT = [(40, 20, 90), (30, 140, 140), (250, 230, 50)]
BLUE_TO_RED = [(30, 70, 190), (245, 245, 245), (200, 30, 30)]


def colours(values: ArrayLike, low: float, high: float, scale: ArrayLike = DARK_TO_LIGHT) -> NDArray[np.uint8]:
    """An RGB colour for each value. One that is NaN or infinite is light grey."""
    values, scale = np.asarray(values), np.asarray(scale)
    stops = np.linspace(low, high, len(scale))
    rgb = np.stack([np.interp(values, stops, channel) for channel in scale.T], axis=-1)
    return np.where(np.isfinite(values)[..., None], rgb, 225).astype(np.uint8)


def save_png(path: str, pixels: NDArray[np.uint8]) -> None:
    Image.fromarray(pixels).save(path)


def save_ply(path: str, points: NDArray[np.float64], rgb: NDArray[np.uint8]) -> None:
    header = ["ply", "format ascii 1.0", f"element vertex {len(points)}"]
    header += [f"property double {axis}" for axis in "xyz"]
    header += [f"property uchar {channel}" for channel in ("red", "green", "blue")]
    np.savetxt(path, np.hstack([points, rgb]), "%.9g", header="\n".join([*header, "end_header"]), comments="")
