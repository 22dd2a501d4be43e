"""The kinds of fault in `faults/`, as other front ends would emit them. Model-written and model-labelled.

Each variant builds the faulty module if `bad` is set and else its repaired twin. It passes the value that holds the
fault through `via`, which is one of the `ROUTES`.
"""

import hlo_kit as hk
from hlo_kit import ops

VARIANTS = {}
INF = float("inf")


def variant(*types):
    def register(function):
        VARIANTS[function.__name__] = function, types
        return function

    return register


def _joined_and_cut(x):
    flat = x.reshape(-1)
    return ops.concatenate([flat, flat])[x.size :].reshape(x.shape)


def _carried(x):
    return ops.while_(lambda i, _: i < 3, lambda i, y: (i + 1, y), i32(0), x)[1]


ROUTES = {
    "directly": lambda x: x,
    "call": lambda x: ops.call(lambda y: ops.optimization_barrier(y)[0], x),
    "loop": _carried,
    "reshape": lambda x: x.reshape(1, -1).T.reshape(x.shape),
    "broadcast": lambda x: ops.broadcast_to(x, (1, *x.shape)).reshape(x.shape),
    "concatenate": _joined_and_cut,
}


def i32(value):
    return ops.constant(value, "i32")


def lookup(x, indices, **promises):
    dimensions = {"offset_dims": range(indices.ndim, indices.ndim + x.ndim - 1), "collapsed_slice_dims": [0]}
    sizes = [1, *x.shape[1:]]
    return ops.gather(x, indices[..., None], slice_sizes=sizes, start_index_map=[0], **dimensions, **promises)


def put(x, indices, updates, combine=None, **promises):
    dimensions = {"update_window_dims": range(indices.ndim, updates.ndim), "inserted_window_dims": [0]}
    return ops.scatter(
        x, indices[..., None], updates, combine, scatter_dims_to_operand_dims=[0], **dimensions, **promises
    )


def fold(x, init, body, axis=0):
    return ops.reduce(x, init, [axis], body)


def argsort(x, less, **options):
    return ops.sort([x, ops.iota(x.shape, "i32", x.ndim - 1)], less, **options)[1]


def draw(state, shape=(64,), dtype="ui32"):
    return ops.rng_bit_generator(state, shape, dtype, "PHILOX")


def canonical(x):
    return ops.select(x != x, float("nan"), ops.select(x == 0, 0.0, x))


def total_less(a, b):
    return ops.compare(a, b, "LT", total_order=True)


def build(name, route, bad):
    function, types = VARIANTS[name]
    return hk.build(lambda *arguments: function(bad, ROUTES[route], *arguments), *types)
