"""The choice between widening each op by the batch and looping over it."""

import contextlib
from collections.abc import Callable, Iterable, Sequence

from hlo_kit.builder import ops
from hlo_kit.builder.batching.replay import Replay
from hlo_kit.builder.batching.rules import CannotWiden, Entry
from hlo_kit.builder.functions import traced_once
from hlo_kit.builder.trace import active_trace, current_target
from hlo_kit.builder.value import Value
from hlo_kit.ir import TensorType

# From this many elements an entry, a CPU is faster taking one entry at a time, since that stays in its cache.
_SMALLEST_LOOPED_ENTRY = 65_536


def map_over_batch(
    fn: Callable[..., Sequence[Value]], operands: Sequence[Value], batched: Sequence[bool]
) -> list[Value]:
    """`fn` of each entry of the `batched` operands and the whole of the others, stacked."""
    entries = list(map(Entry, operands, batched))
    size = next(entry.value.shape[0] for entry in entries if entry.is_batched)
    examples = [ops.full(entry.shape, 0, entry.value.dtype) for entry in entries]
    with active_trace().for_batch(size if _is_faster_widened(example.type for example in examples) else 1):
        function, _ = traced_once(fn, examples, {})
    blanks = [ops.full((size, *result.shape), 0, result.dtype) for result in function.results]
    if not size:
        return blanks
    if _is_faster_widened([example.type for example in examples] + function.results):
        with contextlib.suppress(CannotWiden):
            return [result.widened(size) for result in Replay(size).call(function.symbol, entries)]

    def one_entry(position: Value, stacked: list[Value]) -> list[Value]:
        results = ops.call(fn, *(ops.take(value, position) if is_batched else value for value, is_batched in entries))
        return [
            ops.dynamic_update_slice(whole, result[None], [position, *[0] * result.ndim])
            for whole, result in zip(stacked, results, strict=True)
        ]

    return list(ops.for_(0, size, one_entry, blanks))


def _is_faster_widened(types: Iterable[TensorType]) -> bool:
    return current_target() == "cuda" or all(tensor.size < _SMALLEST_LOOPED_ENTRY for tensor in types)
