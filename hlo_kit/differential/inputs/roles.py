"""What a module does with each of its arguments, which decides the values that make sense for it."""

from dataclasses import dataclass

from hlo_kit.differential.loops import steering_values
from hlo_kit.differential.ops import constant_of, kind, term_count
from hlo_kit.ir import Module, bit_width, mlir, stablehlo
from hlo_kit.ir.attributes import integers, is_set
from hlo_kit.ir.navigation import Value, body_of, producer, shape_of, tensor_of
from hlo_kit.ir.surgery import inline_calls

_LAYOUT = frozenset(
    ("reshape", "broadcast_in_dim", "transpose", "convert", "slice", "concatenate", "reverse", "optimization_barrier")
)
# Front ends wrap negative indices and add an epsilon to a variance with these.
_ADJUSTS = frozenset(("add", "select", "clamp", "maximum", "minimum"))
_PRODUCTS = frozenset(("stablehlo.dot_general", "stablehlo.dot", "stablehlo.convolution"))
_NEED_POSITIVE = frozenset(("rsqrt", "sqrt", "log", "power", "lgamma", "digamma"))


@dataclass
class Role:
    limit: int | None = None
    """An index or a shift count: it lies in `range(limit)`."""
    limits: tuple[int, ...] = ()
    """The same for each position along `axis`, where the argument is a table of index vectors."""
    axis: int = -1
    counts_from_one: bool = False
    """As in Julia: the module takes 1 from the index before it uses it."""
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
    flat = inline_calls(module)
    has_angles = any(kind(op) in ("sine", "cosine", "tan") for op in flat.operations())
    end_loops = steering_values(flat)
    arguments = body_of(flat.functions()["main"]).arguments
    return [_follow(each, Role(angle=has_angles, ends_loop=each in end_loops)) for each in arguments]


def _follow(argument: Value, role: Role) -> Role:
    """Fill in the role from the argument's uses, for as far as it is still much the same numbers."""
    pending, seen = [(argument, True)], {argument}
    while pending:
        value, unchanged = pending.pop()
        for use in value.uses:
            op, position = use.owner.operation, use.operand_number
            _note_use(role, argument, op, position, unchanged)
            decremented = position == 0 and _takes_one(op)
            role.counts_from_one |= decremented
            adjusted = decremented or (kind(op) in _ADJUSTS and (kind(op), position) != ("select", 0))
            onward: list[Value] = list(op.results) if adjusted else _carried_to(op, position)
            pending += [(each, unchanged and not adjusted) for each in onward if each not in seen]
            seen.update(onward)
    return role


def _takes_one(op: mlir.Operation) -> bool:
    taken = constant_of(op.operands[1]) if kind(op) == "subtract" else None
    return taken is not None and taken.dtype.kind in "iu" and bool((taken == 1).all())


def _carried_to(op: mlir.Operation, position: int) -> list[Value]:
    if kind(op) == "optimization_barrier":
        return [op.results[position]]
    if kind(op) == "while":
        return [body_of(op, 0).arguments[position], body_of(op, 1).arguments[position]]
    return [op.results[0]] if kind(op) in _LAYOUT or (kind(op), position) == ("dynamic_slice", 0) else []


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
