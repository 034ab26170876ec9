"""How two shapes stand to each other, in one pose or in many."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Bools, broadcast, count, floats, number
from ._results import Contacts, Relations
from ._shapes import Box, Capsule, Hull, Sphere
from ._targets import Collider

Shape: TypeAlias = Collider | Hull | Box | Capsule | Sphere

_RELATIONS = np.array(["separate", "touching", "intersecting", "contains", "contained"])


def core_shape(shape: Shape) -> _core.Shape:
    if not isinstance(shape, Shape):
        raise TypeError(f"expected a Collider, Hull, Box, Capsule or Sphere, not a {type(shape).__name__}")
    return shape._shape()


def name_relations(columns: "_core.Columns") -> "_core.Columns":
    return columns | {"relation": np.asarray(_RELATIONS[columns["relation"]])} if "relation" in columns else columns


def _posed(
    a: Shape, b: Shape, pose_a: ArrayLike | None, pose_b: ArrayLike | None
) -> tuple[tuple[int, ...], "_core.PosedPair"]:
    common, (poses_a, poses_b) = broadcast(
        pose_a=(np.eye(4) if pose_a is None else floats(pose_a, "pose_a", (4, 4)), 2),
        pose_b=(np.eye(4) if pose_b is None else floats(pose_b, "pose_b", (4, 4)), 2),
    )
    return common, (core_shape(a), poses_a, core_shape(b), poses_b)


def collides(
    a: Shape, b: Shape, *, pose_a: ArrayLike | None = None, pose_b: ArrayLike | None = None, threads: int = 0
) -> Bools:
    """Whether two shapes touch or overlap, or one is inside the other. It is far quicker than `relate`.

    A pose is a 4 by 4 matrix that acts on column vectors. Arrays of poses give an array of answers.
    """
    shape, pair = _posed(a, b, pose_a, pose_b)
    answers = np.empty(shape, bool)
    _core.collides(*pair, {"collides": answers}, count(threads, "threads"))
    return answers[()]


def relate(
    a: Shape,
    b: Shape,
    *,
    pose_a: ArrayLike | None = None,
    pose_b: ArrayLike | None = None,
    max_gap: float = math.inf,
    max_contacts: int = 4,
    columns: Iterable[str] | None = None,
    threads: int = 0,
) -> Relations:
    """The relation of two shapes, with their gap, or their depth and contacts. Poses are as for `collides`.

    A gap beyond `max_gap` is not measured, which saves most of the work. It is then infinite, with NaN for its points.
    `columns` names the fields to return, and leaves out `contacts`.
    """
    shape, pair = _posed(a, b, pose_a, pose_b)
    found = Relations._allocate(shape, columns)
    room = count(max_contacts, "max_contacts", 1)
    contacts = Contacts._allocate((*shape, room)) if columns is None else {}
    both = found | {f"contacts.{name}": column for name, column in contacts.items()}
    _core.relate(*pair, both, number(max_gap, "max_gap"), room, count(threads, "threads"))

    relations = Relations(name_relations(found))
    if contacts:
        relations.contacts = Contacts(contacts)
    return relations
