"""Python functions as `func.func`: `@main`, and private functions, each emitted once."""

import functools
import inspect
import itertools
import re
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, NamedTuple, ParamSpec, TypeVar, get_args

from hlo_kit.builder import trees
from hlo_kit.builder.arguments import one_of
from hlo_kit.builder.arrays import is_array, type_of
from hlo_kit.builder.emit import Region, emit, fill, i32_attribute
from hlo_kit.builder.ops.constants import as_value
from hlo_kit.builder.trace import Target, Trace, active_trace
from hlo_kit.builder.value import Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import Module, TensorType, mlir

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_PACKAGE = Path(__file__).parents[1]


class _Function(NamedTuple):
    symbol: str
    results: list[TensorType]
    structure: Any


def build(fn: Callable[..., Any], *types: Any, target: Target = "cpu") -> Module:
    """Trace `fn` into a module with one public `@main`.

    Each of `types` is MLIR's spelling of a parameter, such as `"2x3xf32"`, or anything with `.shape` and `.dtype`.
    `target` picks the fastest lowering for a device; it changes speed, never results.
    """
    parameters = [type_of(spec) for spec in types]
    one_of("target", target, get_args(Target))
    name = getattr(fn, "__name__", "function")
    try:
        inspect.signature(fn).bind(*parameters)
    except TypeError as error:
        raise BuildError(f"hk.build got {len(parameters)} types for {name}: {error}") from None
    trace = Trace(target)
    with trace.activated():
        try:
            _define("main", "public", f"the hk.build of {name}", fn, parameters)
        except BuildError as error:
            _end_at_users_line(error)
            raise
    return Module(trace.module, f"<{name.strip('<>')}>")


def call(fn: Callable[Parameters, Result], /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
    """Call `fn` as a private function of the module.

    Values and arrays become its parameters; other arguments are static. It is emitted once for each combination of
    parameter types and static arguments, so it must not depend on other state.
    """
    function, operands = traced_once(fn, args, kwargs)
    results = emit("func.call", operands, function.results, callee=mlir.FlatSymbolRefAttr.get(function.symbol))
    return trees.rebuild(function.structure, results)  # type: ignore[no-any-return]


def composite(
    name: str, decomposition: Callable[..., Result], /, *operands: Any, version: int = 0, **attributes: Any
) -> Result:
    """A named op that a back end may implement itself, or else run as `decomposition(*operands, **attributes)`."""
    function, values = traced_once(decomposition, operands, attributes)
    results = emit(
        "composite",
        values,
        function.results,
        name=name,
        composite_attributes=attributes,
        decomposition=mlir.FlatSymbolRefAttr.get(function.symbol),
        version=i32_attribute("version", version),
    )
    return trees.rebuild(function.structure, results)  # type: ignore[no-any-return]


def function(fn: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A decorator that makes every call of `fn` go through `hk.ops.call`."""

    @functools.wraps(fn)
    def calling(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        return call(fn, *args, **kwargs)

    return calling


def traced_once(fn: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[_Function, list[Value]]:
    trace = active_trace()
    name = getattr(fn, "__name__", "function")
    given = [as_value(leaf) if is_array(leaf) else leaf for leaf in trees.leaves((args, kwargs))]
    operands = [leaf for leaf in given if isinstance(leaf, Value)]
    structure = repr(trees.rebuild((args, kwargs), itertools.repeat(0)))
    identities = (leaf.type if isinstance(leaf, Value) else static_identity(leaf) for leaf in given)
    key = (fn, structure, trace.batch_size, *identities)

    def with_parameters(*parameters: Value) -> Any:
        supply = iter(parameters)
        inner_args, inner_kwargs = trees.rebuild(
            (args, kwargs), [next(supply) if isinstance(leaf, Value) else leaf for leaf in given]
        )
        return fn(*inner_args, **inner_kwargs)

    if key not in trace.functions:
        trace.functions[key] = None
        try:
            types = [operand.type for operand in operands]
            trace.functions[key] = _define(_new_symbol(name), "private", f"the function {name}", with_parameters, types)
        except BaseException:
            del trace.functions[key]
            raise
    if trace.functions[key] is None:
        raise BuildError(f"{name} calls itself, which XLA cannot compile: use hk.ops.while_")
    return trace.functions[key], operands


def static_identity(argument: Any) -> Hashable:
    """What tells apart the static arguments that may trace differently."""
    if not isinstance(argument, Hashable):
        raise BuildError(f"a static argument of a function must be hashable, and {argument!r} is not")
    # 1, 1.0 and True are equal, and so are 0.0 and -0.0.
    return argument, repr(argument)


def _new_symbol(name: str) -> str:
    taken = active_trace().symbols
    stem = re.sub(r"\W", "", name, flags=re.ASCII).lstrip("_") or "function"
    symbol = stem
    while symbol in taken:
        symbol = f"{stem}_{len(taken)}" if symbol == stem else f"{symbol}_"
    taken.add(symbol)
    return symbol


def _define(
    symbol: str, visibility: str, description: str, fn: Callable[..., Any], parameters: Sequence[TensorType]
) -> _Function:
    trace = active_trace()
    returned = None

    def body(*arguments: Value) -> list[Value]:
        nonlocal returned
        returned = fn(*arguments)
        return [as_value(leaf) for leaf in trees.leaves(returned)]

    names = {"sym_name": mlir.StringAttr.get(symbol), "sym_visibility": mlir.StringAttr.get(visibility)}
    op = mlir.Operation.create(
        "func.func", attributes=dict(names), regions=1, ip=mlir.InsertionPoint(trace.module.body)
    )
    try:
        results = fill(op.regions[0], Region(description, parameters, body), "func.return")
    except BaseException:
        op.erase()
        raise
    function_type = mlir.FunctionType.get(list(map(trace.mlir_type, parameters)), list(map(trace.mlir_type, results)))
    op.attributes["function_type"] = mlir.TypeAttr.get(function_type)
    return _Function(symbol, results, trees.rebuild(returned, results))


def _end_at_users_line(error: BuildError) -> None:
    """Name the user's last line in the message, and drop the builder's frames below it, which only hide it."""
    last: TracebackType | None = None
    entry = error.__traceback__
    while entry is not None:
        if not Path(entry.tb_frame.f_code.co_filename).is_relative_to(_PACKAGE):
            last = entry
        entry = entry.tb_next
    if last is not None and last.tb_next is not None:
        last.tb_next = None
        error.args = (f"{Path(last.tb_frame.f_code.co_filename).name}:{last.tb_lineno}: {error}",)
