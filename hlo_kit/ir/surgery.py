"""Making new modules out of the parts of an old one, which is left as it is."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from hlo_kit.errors import UnsupportedError
from hlo_kit.ir.attributes import callees
from hlo_kit.ir.bindings import mlir
from hlo_kit.ir.editing import insert, replace, set_results
from hlo_kit.ir.module import Module
from hlo_kit.ir.navigation import CONTROL_FLOW, Value, body_of, ops_of, producer, reachable, terminator, uses_of, walk

_CALLS = ("func.call", "stablehlo.composite", "mhlo.composite")
_FENCED_WITHIN = ("func.func", *CONTROL_FLOW)
_MOST_INLINED_OPS = 500_000


def clone_ops(
    ops: Iterable[mlir.Operation],
    before: mlir.Operation,
    mapping: dict[Value, Value],
    cut: Collection[Value] = (),
) -> dict[Value, Value]:
    """Copy ops with their uses rewired by `mapping`, which gains their results but those in `cut`. Returns them all."""
    copies: dict[Value, Value] = {}
    for op in ops:
        copy = op.clone(mlir.InsertionPoint(before)).operation
        for user in (copy, *(walk(copy) if len(copy.regions) else ())):
            for position, value in enumerate(user.operands):
                if value in mapping:
                    user.operands[position] = mapping[value]
        for old, new in zip(op.results, copy.results, strict=True):
            copies[old] = new
            if old not in cut:
                mapping[old] = new
    return copies


class Draft:
    """A new module that shares an old one's context, so that ops can be copied across. Put them ahead of `end`."""

    def __init__(self, source: Module) -> None:
        self._source = source
        location = source.mlir.operation.location
        self._module = Module(mlir.Module.create(location), source.name)
        attributes = {
            "sym_name": mlir.StringAttr.get("main", source.context),
            "function_type": mlir.TypeAttr.get(mlir.FunctionType.get([], [], source.context), source.context),
        }
        self._location = mlir.Location.unknown(source.context)
        start = mlir.InsertionPoint(self._module.mlir.body)
        self._main = mlir.Operation.create("func.func", attributes=attributes, regions=1, loc=self._location, ip=start)
        self._block = self._main.regions[0].blocks.append()
        self.end = mlir.Operation.create("func.return", loc=self._location, ip=mlir.InsertionPoint(self._block))

    def argument(self, mlir_type: mlir.Type) -> Value:
        argument: Value = self._block.add_argument(mlir_type, self._location)
        return argument

    def with_regions(
        self,
        name: str,
        operands: Sequence[Value],
        results: Sequence[mlir.Type],
        regions: Sequence[Sequence[Value]],
        attributes: Mapping[str, mlir.Attribute] | None = None,
    ) -> mlir.Operation:
        """A new op at the end. Each region takes arguments like the values listed for it, and as yet yields nothing."""
        op = mlir.Operation.create(
            name,
            results=list(results),
            operands=list(operands),
            attributes=dict(attributes or {}),
            regions=len(regions),
            loc=self._location,
            ip=mlir.InsertionPoint(self.end),
        ).operation
        for region, parameters in zip(op.regions, regions, strict=True):
            block = region.blocks.append()
            for parameter in parameters:
                block.add_argument(parameter.type, self._location)
            mlir.Operation.create("stablehlo.return", loc=self._location, ip=mlir.InsertionPoint(block))
        return op

    def finish(self, results: Sequence[Value]) -> Module:
        """Return `results` from `@main`, and bring along the functions that its ops name."""
        set_results(self._main.operation, results)
        named = dict.fromkeys(callee for op in walk(self._main.operation) for callee in callees(op))
        for name in dict.fromkeys(needed for callee in named for needed in reachable(self._source, callee)):
            self._source.functions()[name].clone(mlir.InsertionPoint(self._module.mlir.body))
        return self._module


def extract(
    module: Module, ops: Sequence[mlir.Operation], results: Sequence[Value], cut: Collection[Value] = ()
) -> tuple[Module, list[Value]]:
    """A module whose `@main` runs `ops` and returns `results`, and the old values for which its arguments stand.

    Those are the values that the ops use and do not compute. Uses of the values in `cut` become arguments too, though
    the ops still compute them and can return them.
    """
    draft = Draft(module)
    computed = {result for op in ops for result in op.results}
    used = [value for op in ops for value in uses_of(op) if value not in computed or value in cut]
    free = list(dict.fromkeys([*used, *(value for value in results if value not in computed)]))
    mapping = {value: draft.argument(value.type) for value in free}
    copies = clone_ops(ops, draft.end, mapping, cut)
    return draft.finish([copies[value] if value in copies else mapping[value] for value in results]), free


def isolate(module: Module, op: mlir.Operation) -> Module:
    """One op alone. It takes an argument for each operand, even one that it has twice, then each that it captures."""
    draft = Draft(module)
    operands = [draft.argument(value.type) for value in op.operands]
    mapping = dict(zip(op.operands, operands, strict=True))
    mapping |= {value: draft.argument(value.type) for value in uses_of(op) if value not in mapping}
    results = list(clone_ops([op], draft.end, mapping).values())
    copy = producer(results[0])
    assert copy is not None
    for position, operand in enumerate(operands):
        copy.operands[position] = operand
    return draft.finish(results)


def inline_calls(module: Module) -> Module:
    """A copy in which `@main` holds the bodies of all that it called, composites too. There must be no recursion."""
    flat = module.copy()
    functions = flat.functions()
    sizes: dict[str, int] = {}
    for name in reachable(flat):
        sizes[name] = sum(sizes[callees(op)[0]] if op.name in _CALLS else 1 for op in walk(functions[name]))
    if sizes["main"] > _MOST_INLINED_OPS:
        raise UnsupportedError(f"{module.name} has more than {_MOST_INLINED_OPS:,} ops once its calls are inlined")
    for name in sizes:
        for call in [op for op in walk(functions[name]) if op.name in _CALLS]:
            body = body_of(functions[callees(call)[0]])
            mapping: dict[Value, Value] = dict(zip(body.arguments, call.operands, strict=True))
            for copy in dict.fromkeys(map(producer, clone_ops(ops_of(body), call, mapping).values())):
                assert copy is not None
                copy.location = mlir.Location.callsite(copy.location, [call.location], flat.context)
            replace(call, [mapping[value] for value in terminator(body).operands])
    for name in functions.keys() - reachable(flat):
        functions[name].erase()
    return flat


def fence_ops(module: Module, spare: Callable[[mlir.Operation], bool] | None = None) -> Module:
    """A copy with a barrier after each op of a function, loop or branch, so that a compiler sees them one at a time.

    The ops that `spare` picks get none.
    """
    fenced = module.copy()
    for op in fenced.operations():
        if op.parent is None or op.parent.name not in _FENCED_WITHIN or (spare and spare(op)):
            continue
        for result in op.results:
            if isinstance(result.type, mlir.RankedTensorType):
                interpose(
                    result, lambda value, at: insert("stablehlo.optimization_barrier", at, [value], [value.type]).result
                )
    return fenced


def interpose(value: Value, rewrite: Callable[[Value, mlir.Operation], Value]) -> Value:
    """Give a value's users `rewrite(value, at)` instead, and return that. The rewrite puts its ops ahead of `at`."""
    users = [(use.owner.operation, use.operand_number) for use in value.uses]
    op = producer(value)
    if op is None:
        marker = insert("func.return", mlir.BlockArgument(value).owner.operations[0].operation)
    else:
        marker = insert("func.return", op)
        marker.move_after(op)
    rewritten = rewrite(value, marker)
    marker.erase()
    for user, position in users:
        user.operands[position] = rewritten
    return rewritten
