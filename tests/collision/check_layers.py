"""Fails if a file of the library includes one from a layer above its own.

Usage: check_layers.py PROJECT_ROOT
"""

import re
import sys
from pathlib import Path

# The folders of collision/src/, from the lowest.
LAYERS = [
    "base",
    "shapes",
    "fitting",
    "bvh",
    "scene",
    "query/ray",
    "query/solid",
    "query/point",
    "query/pair",
    "query/sweep",
    "query/impact",
    "broadphase",
    "world",
    "dynamics",
]
PRIVATE_INCLUDE = re.compile(r'#include "collision/src/([^"]+)"')
USERS = ["app", "bench", "core", "examples", "graphics3d", "models", "renderer", "collision/include"]


def layer_of(path):
    for rank, layer in enumerate(LAYERS):
        if path.startswith(layer + "/"):
            return rank
    sys.exit(f"collision/src/{path} is in no layer")


def sources(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in (".h", ".cpp"))


def faults(root):
    library = root / "collision/src"
    if not sources(library):
        yield f"{library} has no sources"
    for path in sources(library):
        name = path.relative_to(library).as_posix()
        rank = layer_of(name)
        for included in PRIVATE_INCLUDE.findall(path.read_text()):
            if layer_of(included) > rank:
                yield f"{name} includes {included}, from a higher layer"

    for user in USERS:
        for path in sources(root / user):
            for included in PRIVATE_INCLUDE.findall(path.read_text()):
                yield f"{path.relative_to(root)} includes {included}, which is private"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
