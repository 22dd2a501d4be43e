"""What a module does with each of its arguments, which decides the values that make sense for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from hlo_kit.differential.dimensions import integers, is_set, kind, shape_of, tensor_of, term_count
from hlo_kit.ir import Module, bit_width, mlir, stablehlo
from hlo_kit.ir.editing import Value, body_of, callees, terminator
from hlo_kit.ir.surgery import producer, uses_of

_LAYOUT = frozenset(
    ("reshape", "broadcast_in_dim", "transpose", "convert", "slice", "concatenate", "reverse", "optimization_barrier")
)
# Front ends wrap negative indices and add an epsilon to a variance with these.
_ADJUSTS = frozenset(("add", "select", "clamp", "maximum", "minimum"))
_CALLS = ("func.call", "stablehlo.composite")
_PRODUCTS = frozenset(("stablehlo.dot_general", "stablehlo.dot", "stablehlo.convolution"))
_NEED_POSITIVE = frozenset(("rsqrt", "sqrt", "log", "power", "lgamma", "digamma"))


@dataclass
class Role:
    limit: int | None = None
    """An index or a shift count: it lies in `range(limit)`."""
    limits: tuple[int, ...] = ()
    """The same for each position along `axis`, where the argument is a table of index vectors."""
    axis: int = -1
    unique: bool = False
    ascending: bool = False
    fan_in: int = 1
    """A weight: the number of products that are summed with each of its own."""
    positive: bool = False
    divisor: bool = False
    ends_loop: bool = False
    """When some loop ends depends on it."""
    angle: bool = False
    """It may reach a sine, cosine or tangent."""

    def bound(self, limit: int) -> None:
        self.limit = max(1, limit if self.limit is None else min(limit, self.limit))


def roles_of(module: Module) -> list[Role]:
    functions = module.functions()
    tracer = _Tracer(module, functions)
    return [tracer.role_of(argument) for argument in body_of(functions["main"]).arguments]


class _Tracer:
    def __init__(self, module: Module, functions: dict[str, mlir.Operation]) -> None:
        self._functions = functions
        self._callers: dict[mlir.Operation, list[mlir.Operation]] = {}
        ops = list(module.operations())
        for op in (op for op in ops if op.name in _CALLS):
            self._callers.setdefault(functions[callees(op)[0]], []).append(op)
        self._has_angles = any(kind(op) in ("sine", "cosine", "tan") for op in ops)
        self._end_loops = self._sources([terminator(body_of(op)).operands[0] for op in ops if kind(op) == "while"])

    def _sources(self, pending: list[Value]) -> set[Value]:
        """All that these values depend on, out through loops and functions."""
        found: set[Value] = set()
        while pending:
            if (value := pending.pop()) in found:
                continue
            found.add(value)
            if (op := producer(value)) is not None:
                pending += uses_of(op)
                continue
            parameter = mlir.BlockArgument(value)
            owner, position = parameter.owner.owner.operation, parameter.arg_number
            if kind(owner) == "while":
                pending += owner.operands[position], terminator(body_of(owner, 1)).operands[position]
            pending += (caller.operands[position] for caller in self._callers.get(owner, []))
        return found

    def role_of(self, argument: Value) -> Role:
        role = Role(angle=self._has_angles, ends_loop=argument in self._end_loops)
        pending, seen = [(argument, True)], {argument}
        while pending:
            value, unchanged = pending.pop()
            for use in value.uses:
                op, position = use.owner.operation, use.operand_number
                _note_use(role, argument, op, position, unchanged)
                # Only indices and small vectors are followed through arithmetic, or every weight would reach every op.
                adjusted = kind(op) in _ADJUSTS and (kind(op), position) != ("select", 0)
                onward = list(op.results) if adjusted else list(self._carried_to(op, position))
                pending += [(each, unchanged and not adjusted) for each in onward if each not in seen]
                seen.update(onward)
        return role

    def _carried_to(self, op: mlir.Operation, position: int) -> Iterator[Value]:
        if kind(op) == "optimization_barrier":
            yield op.results[position]
        elif kind(op) in _LAYOUT or (kind(op), position) == ("dynamic_slice", 0):
            yield op.results[0]
        elif op.name in _CALLS:
            yield body_of(self._functions[callees(op)[0]]).arguments[position]
        elif op.name == "stablehlo.while":
            yield from (body_of(op, 0).arguments[position], body_of(op, 1).arguments[position])
        elif op.name == "func.return" and op.parent is not None:
            # With several callers there is no telling which one passed this value in.
            callers = self._callers.get(op.parent, [])
            yield from (caller.results[position] for caller in callers if len(callers) == 1)


def _note_use(role: Role, argument: Value, op: mlir.Operation, position: int, unchanged: bool) -> None:
    name = kind(op)
    if op.name == "stablehlo.gather" and position == 1:
        gather = stablehlo.GatherDimensionNumbers(op.attributes["dimension_numbers"])
        sizes, shape = integers(op, "slice_sizes"), shape_of(op.operands[0])
        limits = [shape[axis] - sizes[axis] + 1 for axis in gather.start_index_map]
        _note_indices(role, argument, op, op.operands[1], limits, gather.index_vector_dim)
    elif op.name == "stablehlo.scatter" and position == len(op.results):
        scatter = stablehlo.ScatterDimensionNumbers(op.attributes["scatter_dimension_numbers"])
        shape, updates = shape_of(op.operands[0]), shape_of(op.operands[position + 1])
        flat = {*scatter.inserted_window_dims, *scatter.input_batching_dims}
        spanned = [axis for axis in range(len(shape)) if axis not in flat]
        window = dict(zip(spanned, (updates[axis] for axis in scatter.update_window_dims), strict=True))
        limits = [shape[axis] - window.get(axis, 1) + 1 for axis in scatter.scattered_dims_to_operand_dims]
        _note_indices(role, argument, op, op.operands[position], limits, scatter.index_vector_dim)
    elif name == "dynamic_slice" and position > 0:
        role.bound(shape_of(op.operands[0])[position - 1] - shape_of(op.result)[position - 1] + 1)
    elif name == "dynamic_update_slice" and position > 1:
        role.bound(shape_of(op.operands[0])[position - 2] - shape_of(op.operands[1])[position - 2] + 1)
    elif name.startswith("shift_") and position == 1 and unchanged and (tensor := tensor_of(op.result)):
        role.bound(bit_width(tensor.dtype))
    elif name in ("divide", "remainder") and position == 1:
        role.divisor = True
    elif (name in _NEED_POSITIVE and position == 0) or (name == "batch_norm_inference" and position == 4):
        role.positive = True
    elif op.name in _PRODUCTS and unchanged and (position == 1 or not _is_argument(op.operands[1])):
        role.fan_in = max(role.fan_in, term_count(op))


def _note_indices(
    role: Role, argument: Value, op: mlir.Operation, indices: Value, limits: list[int], axis: int
) -> None:
    role.unique |= is_set(op, "unique_indices")
    role.ascending |= is_set(op, "indices_are_sorted")
    if len(limits) > 1 and shape_of(argument) == shape_of(indices) and not role.limits:
        role.limits, role.axis = tuple(max(1, limit) for limit in limits), axis
    elif limits:
        role.bound(min(limits))


def _is_argument(value: Value) -> bool:
    while (op := producer(value)) is not None and kind(op) in _LAYOUT:
        value = op.operands[0]
    return op is None
