import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit import ops
from hlo_kit.builder.batching import map_over_batch
from tests.building import assert_identical, evaluate


def collatz_steps(x, n):
    return ops.while_(lambda n, _: n > 1, lambda n, x: (ops.select(n % 2 == 0, n // 2, 3 * n + 1), x + 1), n + 1, x)


FUNCTIONS = {
    "shapes": lambda x, n: [x.T[::-1, 1:] + n, ops.pad(x, 7, [1, 0], [0, 2], [1, 0]), ops.concatenate([x, x * n], 1)],
    "reductions": lambda x, n: [
        x.sum(1) * n,
        ops.reduce_window(x, 0, [2, 2], ops.add, padding=[(1, 0), (0, 1)]),
        x @ x.T,
    ],
    "indexing": lambda x, n: [x[n % 3], ops.dynamic_slice(x, [n, 1], [2, 2]), ops.take_along_axis(x, (x + n) % 4)],
    "scatter": lambda x, n: [
        ops.scatter(
            x,
            n[None],
            x[0],
            ops.add,
            scatter_dims_to_operand_dims=[0],
            update_window_dims=[0],
            inserted_window_dims=[0],
        )
    ],
    "branches": lambda x, n: [
        ops.if_(n > 2, lambda: x + 1, lambda: x * 2),
        ops.case(n, [lambda: x, lambda: -x, lambda: x - 5]),
    ],
    "loop of equal length": lambda x, n: ops.for_(0, 3, lambda i, a, b: (b + i, a * n), x, ops.full((3, 4), 1)),
    "loop that ends apart": collatz_steps,
    "op with no batched form": lambda x, n: [
        ops.dynamic_update_slice(x, x[:1, :2], [n, n]),
        ops.pad(x, n, [1, 0], [0, 0]),
    ],
    "builders": lambda x, n: [hk.random.shuffle(hk.random.key(n), x, 1, True, "bijection"), *hk.sort(-x, x)],
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_batch_gives_what_its_entries_give_alone(name):
    fn, rng = FUNCTIONS[name], np.random.default_rng(0)
    stacks = rng.integers(0, 9, (5, 3, 4), np.int32), np.int32([0, 6, 2, 1, 5])
    alone = hk.compile(hk.build(fn, *(stack[0] for stack in stacks)))
    for batched in [(True, True), (True, False), (False, True)]:
        entries = [
            alone(*(stack[i if flag else 0] for stack, flag in zip(stacks, batched, strict=True))) for i in range(5)
        ]
        inputs = [stack if flag else stack[0] for stack, flag in zip(stacks, batched, strict=True)]
        actual = evaluate(lambda *values, batched=batched: map_over_batch(fn, values, batched), *inputs)
        assert_identical(actual, map(np.stack, zip(*entries, strict=True)))


def test_small_entries_need_no_loop_and_an_empty_batch_works():
    def doubled(x):
        return map_over_batch(lambda entry: [entry * 2], [x], [True])

    assert "while" not in hk.build(doubled, "100x3xf32").text()
    assert evaluate(doubled, np.zeros((0, 3), np.float32))[0].shape == (0, 3)
