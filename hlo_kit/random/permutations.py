"""`shuffle` and `permutation`: make random indices, then gather once."""

import math
from typing import Literal, TypeAlias, get_args

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import axis_of, integer, one_of
from hlo_kit.errors import BuildError
from hlo_kit.random.bijection import bijection
from hlo_kit.random.keys import Layout, bits, key_words, split
from hlo_kit.random.parameters import shape_of_parameter
from hlo_kit.sorting.order import ordinal
from hlo_kit.sorting.permutations import arrange

Method: TypeAlias = Literal["sort", "bijection"]


def shuffle(
    key: Operand,
    x: Operand,
    axis: int = 0,
    independent: bool = False,
    method: Method = "sort",
    layout: Layout = "partitionable",
) -> Value:
    """Reorder `x` along `axis`: whole slices together, or with `independent` each line by itself.

    `"sort"` equals `jax.random.permutation`. `"bijection"` takes linear time and sorts nothing.
    """
    value = ops.as_value(x)
    if not value.ndim:
        raise BuildError(f"x is a scalar {value.type}, with no axis to shuffle: hk.random.permutation takes a count")
    axis = axis_of(axis, value.ndim)
    if independent:
        return ops.take_along_axis(value, _indices(key, value.shape, axis, method, layout), axis)
    return ops.take(value, _indices(key, (value.shape[axis],), 0, method, layout), axis)


def permutation(
    key: Operand,
    n: Operand,
    axis: int = 0,
    independent: bool = False,
    method: Method = "sort",
    layout: Layout = "partitionable",
) -> Value:
    """`0..n-1` shuffled, as i32. Given a tensor for `n`, this is `shuffle`, as in JAX."""
    if shape_of_parameter("n", n):
        return shuffle(key, n, axis, independent, method, layout)
    return _indices(key, (integer("n", n, 0, 2**31),), axis_of(axis, 1), method, layout)


def _indices(key: Operand, shape: tuple[int, ...], axis: int, method: Method, layout: Layout) -> Value:
    one_of("method", method, get_args(Method))
    one_of("layout", layout, get_args(Layout))
    if shape[axis] <= 1 or 0 in shape:
        key_words(key)
        return ops.iota(shape, "i32", axis)
    if method == "bijection":
        return bijection(key, shape, axis, layout)
    # Keys that tie keep their order. JAX sorts as often as it takes to draw 3 * log2(size) bits an element, which
    # leaves about one chance in `size` that any two elements tie every time.
    order = None
    for _ in range(math.ceil(3 * math.log(math.prod(shape)) / math.log(2**32 - 1))):
        key, subkey = split(key, layout=layout)
        order = arrange([ordinal(ops.moveaxis(bits(subkey, shape, layout=layout), axis, -1))], order)
    assert order is not None
    return ops.moveaxis(order, -1, axis)
