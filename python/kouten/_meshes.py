"""Reading model files."""

import os
import warnings
from dataclasses import dataclass, field

from . import _core
from ._arrays import Floats, Ints, count


class ModelWarning(UserWarning):
    """Something in a file was odd, but had only one reading."""


@dataclass(eq=False)
class Mesh:
    """A model as plain arrays: `vertices` of shape (n, 3), and `triangles` of shape (m, 3), which index them.

    For each triangle, `triangle_face` is the number of the file's own face that it was cut from, and
    `triangle_part` and `triangle_material` index the lists of names.
    """

    vertices: Floats
    triangles: Ints
    triangle_face: Ints = field(repr=False)
    triangle_part: Ints = field(repr=False)
    triangle_material: Ints = field(repr=False)
    parts: list[str]
    materials: list[str]


def load(path: str | os.PathLike[str], *, threads: int = 0) -> Mesh:
    """Reads an OBJ, STL, PLY, glTF, GLB, OFF, DAE, 3MF or FBX file, with each part in its place.

    Raises OSError if it cannot be opened and ValueError if it is broken, and warns with ModelWarning.
    """
    # Python's own errors say why a file cannot be opened. A pipe must be opened only once.
    os.stat(path)
    if os.path.isfile(path) or os.path.isdir(path):
        open(path, "rb").close()

    fields = _core.load(path, count(threads, "threads"))
    for message in fields.pop("warnings"):
        warnings.warn(message, ModelWarning, stacklevel=2)
    return Mesh(**fields)
