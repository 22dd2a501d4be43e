"""Write the files at the top of lowering/: `python -m tools.make_lowering`.

Run it on the oldest jax that hlo-kit supports, whose text the newer ones can read. NumPy gives every expected value.
"""

import math
import textwrap
from pathlib import Path

import numpy as np

import hlo_kit as hk
from hlo_kit import ops
from hlo_kit.differential.suite.builtin import sampling, streams
from hlo_kit.differential.suite.builtin.problems import Problem, spell
from hlo_kit.errors import BuildError
from hlo_kit.ir import as_dtype, mlir

FOLDER = Path(__file__).parents[1] / "lowering"
ALIGNMENT = 8


def shuffle(size: int) -> Problem:
    def hit_once(positions: hk.Value) -> hk.Value:
        zeros, ones = ops.full(size, 0, "i32"), ops.full(size, 1, "i32")
        dimensions = {"scatter_dims_to_operand_dims": [0], "inserted_window_dims": [0]}
        return (ops.scatter(zeros, positions[:, None], ones, ops.add, **dimensions) == 1).astype("i32").sum()

    def deal(key: hk.Value) -> list[hk.Value]:
        deck = hk.random.permutation(key, size, layout="legacy")
        checksum = (deck.astype("i64") * ops.iota(size, "i64")).sum()
        keys = deck.astype("ui32") * 2654435761
        unstable = ops.sort([keys, ops.iota(size)], lambda a, b, *_: a < b, is_stable=False)[1]
        return [hit_once(deck), deck[:5], checksum, hit_once(unstable)]

    deck = streams.permutation(hk.random.key(1), (size,), "legacy")
    expected = [np.int32(size), deck[:5], deck.astype(np.int64) @ np.arange(size), np.int32(size)]
    return Problem(deal, [hk.random.key(1)], expected, "cuda")


def matmul_bias(bias_shape: tuple[int, ...], relu: bool, dtype: str) -> Problem:
    random = np.random.default_rng(0)
    x, w, bias = (random.integers(-4, 5, shape).astype(as_dtype(dtype)) for shape in ((12, 8), (8, 8), bias_shape))

    def layer(x: hk.Value, w: hk.Value, bias: hk.Value) -> hk.Value:
        return ops.maximum(x @ w + bias, 0) if relu else x @ w + bias

    return Problem(layer, [x, w, bias], [np.maximum(x @ w + bias, 0) if relu else x @ w + bias])


def attention_layout(source: str, target: str, length: int) -> Problem:
    shape, extra = (1, length, 2, 3), -length % ALIGNMENT
    x = (np.arange(math.prod(shape)).reshape(shape) * 1.37 - 20).astype(as_dtype(source))

    def preprocess(x: hk.Value) -> hk.Value:
        return ops.pad(ops.transpose(x, (0, 2, 1, 3)), 0, [0] * 4, [0, 0, extra, 0]).astype(target)

    expected = np.pad(x.transpose(0, 2, 1, 3), [(0, 0), (0, 0), (0, extra), (0, 0)]).astype(as_dtype(target))
    return Problem(preprocess, [x], [expected])


def split_qkv(qkv: hk.Value, bias: hk.Value, heads: int) -> list[hk.Value]:
    """`[batch, length, 3 * width]` to q, k and v of `[batch, heads, length, width / heads]`, with q rescaled."""
    batch, length, total = qkv.shape
    if heads < 1 or total % (3 * heads):
        raise BuildError(f"heads must be a positive divisor of {total // 3}, not {heads}")
    depth = total // (3 * heads)
    q, k, v = ops.transpose((qkv + bias).reshape(batch, length, 3, heads, depth), (2, 0, 3, 1, 4))
    return [q * (1 / math.sqrt(depth or 1)), k, v]


def qkv(batch: int, length: int, depth: int) -> Problem:
    heads = 2
    x = np.arange(batch * length * 3 * heads * depth, dtype=np.float32).reshape(batch, length, 3 * heads * depth)
    bias = np.arange(3 * heads * depth, dtype=np.float32) - 5
    q, k, v = (part.reshape(batch, length, heads, depth).swapaxes(1, 2) for part in np.split(x + bias, 3, -1))
    q = q / np.float32(math.sqrt(depth or 1))

    def with_total(x: hk.Value, bias: hk.Value) -> list[hk.Value]:
        parts = split_qkv(x, bias, heads)
        return [*parts, ops.stack(parts).sum()]

    return Problem(with_total, [x, bias], [q, k, v, np.sum([q, k, v])])


def gather_past_end() -> Problem:
    def gather(x: hk.Value) -> hk.Value:
        return ops.gather(x, ops.iota((8, 1)), slice_sizes=[1], start_index_map=[0], collapsed_slice_dims=[0])

    x = np.array([11, 22, 33, 44], np.int32)
    return Problem(gather, [x], [np.take(x, np.arange(8), mode="clip")])


def scatter_narrow_index() -> Problem:
    def scatter(x: hk.Value, index: hk.Value, update: hk.Value) -> list[hk.Value]:
        result = ops.scatter(x, index, update, ops.add, scatter_dims_to_operand_dims=[0], inserted_window_dims=[0])
        return [result[88:93], result.sum()]

    inputs = [np.zeros(260, np.int32), np.array([[90]], np.uint8), np.array([7], np.int32)]
    return Problem(scatter, inputs, [np.array([0, 0, 7, 0, 0], np.int32), np.int32(7)])


def total_order() -> Problem:
    ascending = np.array([-np.nan, -np.inf, -1, -0.0, 0, 1, np.inf, np.nan], np.float32)
    inputs = [ascending[:-1], ascending[1:]]
    return Problem(lambda a, b: ops.compare(a, b, "LT", total_order=True), inputs, [np.ones(7, bool)])


def pad_i4() -> Problem:
    x = (np.arange(33 * 7).reshape(33, 7) % 13 - 6).astype(as_dtype("i4"))
    spread = np.full((65 + 2, 19), 7, x.dtype)
    spread[:65:2, ::3] = x
    inputs = [x, np.array(7, x.dtype)]
    return Problem(lambda x, fill: ops.pad(x, fill, [-1, 0], [2, -2], [1, 2]), inputs, [spread[1:, :-2]])


def files() -> dict[str, tuple[str, dict[str, Problem]]]:
    random, f32 = np.random.default_rng(0), as_dtype("f32")
    return {
        "shuffle-large": (
            "elixir-nx/nx#1551: on CUDA a shuffle returned one value repeated, or hung, from 100,000 elements, the "
            "size at which XLA then turned to CUB's radix sort. Each part checks that every position comes up once, "
            "the first five, a checksum of the order, and that an unstable sort of the same size is a permutation too.",
            {f"shuffle_{size}": shuffle(size) for size in (99_999, 100_000, 1_000_000)},
        ),
        "sample-more-draws-than-rows": (
            "apache/tvm#16703: a sampling kernel indexed its rows by draw instead of through sample_indices, and read "
            "out of bounds when there were more draws than rows.",
            {
                "from_sorted": sampling.from_sorted(random, f32, 3, 10, "cuda"),
                "from_logits": sampling.more_draws_than_rows(random, f32, "cuda"),
            },
        ),
        "matmul-bias": (
            "apache/tvm#14809: cuBLAS can fuse a bias into a matmul only if it is a vector. A bias of the result's "
            "whole shape must not be taken for one. The values are small integers, so every precision is exact.",
            {
                f"{dtype}_bias_{spell(shape)}{'_relu' * relu}": matmul_bias(shape, relu, dtype)
                for dtype in ("f16", "f32")
                for shape in ((8,), (1, 8), (12, 8))
                for relu in (False, True)
            },
        ),
        "convert-attention-layout": (
            "sgl-project/sgl-kernel-npu#379: in attention's preprocessing (transpose, pad to an aligned length, change "
            "between 16- and 32-bit floats), a bitcast stood in for a convert, and strides used the wrong element "
            "size.",
            {
                f"{source}_to_{target}_length_{length}": attention_layout(source, target, length)
                for source, target in (("f16", "f32"), ("bf16", "f32"), ("f32", "f16"), ("f32", "bf16"))
                for length in (5, 8, 9)
            },
        ),
        "split-qkv-empty": (
            "pytorch/pytorch#128690: the step that adds the bias to QKV, rescales q and splits the three crashed on "
            "empty tensors. The last part is not empty, to show that the same ops compute the right values.",
            {
                "no_batch": qkv(0, 3, 4),
                "no_tokens": qkv(2, 0, 4),
                "no_width": qkv(2, 3, 0),
                "not_empty": qkv(1, 3, 4),
            },
        ),
        "gather-iota-past-end": (
            "A start past the end must be clamped. IREE 3.14 reads beyond the operand when the indices are an iota.",
            {"gather": gather_past_end()},
        ),
        "scatter-narrow-index": (
            "Index 90 fits in a ui8 and is in bounds. XLA in jaxlib 0.10 and 0.11 drops the update because the "
            "operand's length, 260, does not fit in the index type.",
            {"scatter": scatter_narrow_index()},
        ),
        "compare-total-order": (
            "TOTALORDER puts -NaN first, -0 before +0 and +NaN last. The reference interpreter compares as IEEE 754's "
            "`<` does instead.",
            {"compare": total_order()},
        ),
        "pad-i4-interior": (
            "Negative edge padding with interior padding on 4-bit integers aborts XLA's CUDA compiler (0.11, 0.12).",
            {"pad": pad_i4()},
        ),
    }


def main() -> None:
    for name, (story, problems) in files().items():
        parts = []
        for label, problem in problems.items():
            module = problem.self_checking()
            module.mlir.operation.attributes["sym_name"] = mlir.StringAttr.get(label, module.context)
            parts.append(module.text())
        lines = [*textwrap.wrap(story, 117), "Written by tools/make_lowering.py."]
        header = "".join(f"// {line}\n" for line in lines)
        (FOLDER / f"{name}.mlir").write_text(header + "\n" + "\n// -----\n\n".join(parts))


if __name__ == "__main__":
    main()
