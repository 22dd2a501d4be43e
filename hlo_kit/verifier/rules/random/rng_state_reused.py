"""One generator state used for two draws.

`rng_bit_generator` is a pure function, so the same state gives the same bits: in two ops, in two calls of one
function, or in every iteration of a loop that does not carry the new state.
"""

from collections import defaultdict

from hlo_kit.ir import mlir
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_module, when
from hlo_kit.verifier.analyses.fingerprints import Fingerprints
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import carrier_of, state_of


@rule("warning", "rng_bit_generator", help="give each draw the state that the one before it returned")
def check(op: Op, analysis: Analysis) -> Finding | None:
    evidence = _reuses(analysis).get(op)
    return Finding("this draw repeats the bits of another", evidence) if evidence else None


@once_per_module
def _reuses(analysis: Analysis) -> dict[Op, str]:
    draws: dict[object, list[dict[tuple[Op, Frame], mlir.Block]]] = defaultdict(list)
    reuses, fingerprints = {}, Fingerprints(analysis)
    for op in analysis.named("rng_bit_generator"):
        for frame in analysis.frames(op):
            state = state_of(analysis, op.operands[0], frame)
            path, home = _blocks_around(op, frame), _blocks_around(state[0].owner, state[1])
            if any(name_of(key[0]) == "while" and key not in home and _repeats(analysis, *key) for key in path):
                reuses[op] = "every iteration of the loop draws from the same state"
            while carried := carrier_of(state[0]):
                state = state_of(analysis, carried[0].operands[carried[1]], state[1])
            prints, entry = fingerprints.of(*state), next(reversed(path), None)
            earlier = draws[state if prints is None else prints.tobytes(), entry]
            branches = {key: block for key, block in path.items() if name_of(key[0]) in ("if", "case")}
            if any(all(other.get(key, block) == block for key, block in branches.items()) for other in earlier):
                reuses.setdefault(op, f"an earlier draw is given the same state{when(frame)}")
            earlier.append(branches)
    return reuses


def _repeats(analysis: Analysis, loop: Op, frame: Frame) -> bool:
    return analysis.values.trips(loop, frame) not in (0, 1)


def _blocks_around(inner: Op | mlir.OpView | mlir.Block, frame: Frame) -> dict[tuple[Op, Frame], mlir.Block]:
    """Each op that encloses `inner`, out through the calls to the entry function, and its block that does so."""
    blocks = {}
    block = inner if isinstance(inner, mlir.Block) else inner.operation.block
    while name_of(owner := block.owner.operation) != "builtin.module":
        blocks[owner, frame] = block
        if name_of(owner) == "func.func" and frame.op is not None:
            owner, frame = frame.op, frame.parent
        block = owner.block
    return blocks
