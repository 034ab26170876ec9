"""From what a caller gives to the arrays that the extension reads."""

import operator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int32]
Bools: TypeAlias = NDArray[np.bool_]

_LARGEST_INT = 2**31 - 1


def _reals(value: ArrayLike, name: str, row: tuple[int, ...]) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries; fill them or leave them out")
    # NumPy takes a tensor of Open3D for a list of objects.
    if hasattr(value, "numpy"):
        value = value.numpy()
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must be an array of numbers, with rows of one length") from error

    # A table with a column of text gives objects, even for those of its columns that are numbers.
    if array.dtype == object and all(isinstance(item, int | float | np.integer | np.floating) for item in array.flat):
        try:
            array = array.astype(np.float64)
        except OverflowError as error:
            raise ValueError(f"{name} has a number that is too large") from error
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be real numbers, not {array.dtype}")
    if array.shape == (0,):
        array = array.reshape(0, *row)
    if array.shape[array.ndim - len(row) :] != row:
        raise ValueError(f"{name} must have the shape (..., {', '.join(map(str, row))}), not {array.shape}")
    return array


def floats(value: ArrayLike, name: str, row: tuple[int, ...] = ()) -> Floats:
    """An array that ends in the shape `row`. Aligned doubles are not copied, whatever their strides."""
    return np.require(_reals(value, name, row), np.float64, "A")


def one(value: ArrayLike, name: str, shape: tuple[int, ...] = (3,)) -> Floats:
    """A copy of a single vector or matrix."""
    array = floats(value, name, shape)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    return array.copy()


def number(value: ArrayLike, name: str) -> float:
    array = floats(value, name)
    if array.ndim != 0:
        raise ValueError(f"{name} must be one number, not an array of shape {array.shape}")
    return float(array)


def indices(value: ArrayLike, name: str, row: tuple[int, ...], least: int, end: int = _LARGEST_INT) -> Ints:
    """A copy of whole numbers, each from `least` up to `end`."""
    array = _reals(value, name, row)
    is_valid = (array >= least) & (array < np.int64(end))
    if array.dtype.kind == "f":
        is_valid &= array == np.floor(array)
    if not is_valid.all():
        first = int(np.argmin(is_valid))
        raise ValueError(
            f"row {first // int(np.prod(row))} of {name} has the index {array.flat[first]}, "
            f"which is not a whole number of at least {least} and below {end}"
        )
    return array.astype(np.int32, order="C")


def count(value: int, name: str, least: int = 0) -> int:
    """A whole number that fits the extension's."""
    if not least <= operator.index(value) <= _LARGEST_INT:
        raise ValueError(f"{name} must be from {least} to {_LARGEST_INT}, not {value}")
    return operator.index(value)


def broadcast(**arrays: tuple[NDArray[Any], int]) -> tuple[tuple[int, ...], list[NDArray[Any]]]:
    """The common shape of arrays, and a view of each in it. Each comes with how many last axes make one row."""
    shapes = {name: array.shape[: array.ndim - axes] for name, (array, axes) in arrays.items()}
    if len(distinct := set(shapes.values())) == 1:
        return distinct.pop(), [array for array, _ in arrays.values()]
    try:
        shape = np.broadcast_shapes(*shapes.values())
    except ValueError:
        given = " and ".join(f"{name} of shape {arrays[name][0].shape}" for name, own in shapes.items() if own)
        raise ValueError(f"{given} do not broadcast together") from None
    return shape, [np.broadcast_to(array, shape + array.shape[array.ndim - axes :]) for array, axes in arrays.values()]


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
