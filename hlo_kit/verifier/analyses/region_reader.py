"""Read an op's comparator or reducer into a `Region`."""

from hlo_kit.ir import DType
from hlo_kit.ir.navigation import Value, body_of, producer, returned
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, Step
from hlo_kit.verifier.analyses.folds import COMMUTATIVE, sole_operation
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, name_of, slot_of
from hlo_kit.verifier.analyses.regions import Node, Region

_MOST_NODES = 500


class _Unreadable(Exception):
    pass


@once_per_op
def region_of(op: Op, analysis: Analysis) -> Region | None:
    """None if the op's region does anything but elementwise arithmetic on its arguments and on constants."""
    block = body_of(op, len(op.regions) - 1)
    arguments: list[Value] = list(block.arguments)
    if (name := sole_operation(block)) in COMMUTATIVE and (scalar := analysis.type_of(arguments[0])):
        return Region((scalar.dtype,), (Node(Step(name, scalar.dtype), (0, 1)),), (2,))
    if name_of(op) == "sort":
        arguments = arguments[0::2] + arguments[1::2]
    numbers = {(argument, analysis.values.root): number for number, argument in enumerate(arguments)}
    nodes: list[Node] = []

    def dtype_of(value: Value) -> DType:
        scalar = analysis.type_of(value)
        if scalar is None or scalar.size != 1:
            raise _Unreadable
        return scalar.dtype

    def read(value: Value, frame: Frame, depth: int = 0) -> int:
        if (value, frame) in numbers:
            return numbers[value, frame]
        dtype, source = dtype_of(value), origin(analysis, value, frame, ("reshape", "broadcast_in_dim"))
        value, frame = source[0], analysis.values.root if source[0] in arguments else source[1]
        if (value, frame) in numbers:
            return numbers[value, frame]
        if max(depth, len(nodes)) > _MOST_NODES:
            raise _Unreadable
        maker = producer(value)
        if maker is not None and name_of(maker) in ELEMENTWISE:
            step, operands = Step.of(maker, dtype), list(maker.operands)
        elif maker is not None and name_of(maker) == "if":
            slot = slot_of(value)
            step = Step("select", dtype)
            operands = [maker.operands[0], *(returned(region.blocks[0])[slot] for region in maker.regions)]
        else:
            facts = analysis.values.facts(value, frame) if frame.depth else analysis.overall(op, value)
            if not facts.is_exact:
                raise _Unreadable
            nodes.append(Node(Step("constant", dtype), content=facts.elements(dtype).tobytes()))
            return numbers.setdefault((value, frame), len(arguments) + len(nodes) - 1)
        inputs = []
        for operand in operands:
            inputs.append(read(operand, frame, depth + 1))
        nodes.append(Node(step, tuple(inputs)))
        return numbers.setdefault((value, frame), len(arguments) + len(nodes) - 1)

    try:
        dtypes = tuple(map(dtype_of, arguments[: len(arguments) // 2]))
        results = tuple(read(value, analysis.values.root) for value in returned(block))
    except _Unreadable:
        return None
    return Region(dtypes, tuple(nodes), results)
