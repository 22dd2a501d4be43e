"""`choice`: draws from a population, with or without replacement and weights."""

import math

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import Shape, axis_of, integer, shape_of
from hlo_kit.errors import BuildError
from hlo_kit.random.cdf import scaled
from hlo_kit.random.keys import bits, key_words
from hlo_kit.random.parameters import shape_of_parameter
from hlo_kit.random.rows import scatter_rows
from hlo_kit.random.weighted import draw_by_weight, draw_distinct_by_weight, weights_of
from hlo_kit.sorting.order import Ordinal
from hlo_kit.sorting.permutations import arrange
from hlo_kit.sorting.positions import follow_to_ends, position_width
from hlo_kit.sorting.top_k import LONGEST_ROW


def choice(
    key: Operand, a: Operand, shape: Shape = (), replace: bool = True, p: Operand | None = None, axis: int = 0
) -> Value:
    """Draw from `range(a)`, or from the slices of a tensor `a` along `axis`. The weights `p` need not add up to 1.

    At run time a negative or NaN weight counts as 0. Items of weight 0 are drawn only when no others are left.
    """
    key_words(key)
    sizes = shape_of(shape)
    population = ops.as_value(a) if shape_of_parameter("a", a) else None
    n = integer("a", a, 0) if population is None else population.shape[axis_of(axis, population.ndim)]
    count = math.prod(sizes)
    if count > n and not (replace and n):
        raise BuildError(
            f"shape asks for {count} draws, but a has only {n} items{'' if replace else ' and replace=False'}"
        )
    if n > LONGEST_ROW:
        raise BuildError(f"a may have up to {LONGEST_ROW} items, not {n}")
    weights = None if p is None else weights_of(p, n, min(count, 1) if replace else count)
    if not count:
        drawn = ops.full(0, 0)
    elif weights is not None:
        drawn = (draw_by_weight if replace else draw_distinct_by_weight)(key, weights, count)
    elif replace or count == 1:
        drawn = _below(key, ops.full(count, n))
    else:
        drawn = _distinct(key, n, count)
    return drawn.reshape(sizes) if population is None else ops.take(population, drawn.reshape(sizes), axis)


def _below(key: Operand, bounds: Value) -> Value:
    return scaled(bits(key, bounds.shape, "ui64"), bounds.astype("ui64")).astype("i32")


def _distinct(key: Operand, n: int, count: int) -> Value:
    """The first `count` steps of a Fisher-Yates shuffle, all at once and without the array that it would shuffle.

    Step `i` swaps slot `i` with a random slot `pick[i] >= i`, and yields what that slot held. That is the slot's own
    number unless an earlier step picked it too, and so left its own item there. A step's own item is in turn its own
    number, or the item of the last step that picked its slot.
    """
    step = ops.iota(count)
    (pick,) = ops.optimization_barrier(step + _below(key, n - step))
    by_pick = arrange([Ordinal(pick.astype("ui32"), position_width(n))])
    in_order = ops.take(pick, by_pick)
    earlier = ops.pad(ops.select(in_order[1:] == in_order[:-1], by_pick[:-1], -1), -1, [1], [0])
    # The two scatters start from different tensors, since the interpreter in jaxlib 0.10 overwrites a scatter's input.
    rival = scatter_rows(ops.full(count, -2), by_pick, earlier, ops.maximum)
    # Every slot is in bounds, since IREE writes the updates that are not.
    counts = (pick != step) & (pick < count)
    slots, pickers = ops.select(counts, pick, step), ops.select(counts, step, -1)
    last_picker = scatter_rows(ops.full(count, -1), slots, pickers, ops.maximum)
    own_item = follow_to_ends(ops.select(last_picker < 0, step, last_picker))
    return ops.select(rival < 0, pick, ops.take(own_item, ops.maximum(rival, 0)))
