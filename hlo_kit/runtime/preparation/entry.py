"""Find the function to run, and leave it as the top-level `@main` with only what it calls."""

from collections import Counter

from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.attributes import attributes_of, callees, symbol_name
from hlo_kit.ir.navigation import body_of, reachable, walk

_MOST_LISTED = 12


def choose_entry(module: Module, entry: str | None) -> list[str]:
    labelled = _label(_functions(module.mlir.operation))
    label = _find_label(module, labelled) if entry is None else _check_label(module, labelled, entry)
    function = labelled[label]
    name = symbol_name(function)
    changes = []
    if function.parent != module.mlir.operation:
        changes.append(f"took @{label} from a nested module")
        _hoist(module, function)
    elif name != "main":
        changes.append(f"took @{label} as the entry")
    needed = set(reachable(module, name))
    for view in list(module.mlir.body.operations):
        op = view.operation
        if op.name == "builtin.module" or (op.name == "func.func" and symbol_name(op) not in needed):
            op.erase()
    if name != "main":
        if "main" in needed:
            _rename(module, "main", next(f"main_{n}" for n in range(len(needed)) if f"main_{n}" not in needed))
        _rename(module, name, "main")
    if _is_private(function):
        mlir.SymbolTable.set_visibility(function, "public")
    return changes


def _functions(container: mlir.Operation) -> list[mlir.Operation]:
    """Those of the container itself come first, so that a top-level function keeps its plain name."""
    children = [view.operation for view in body_of(container).operations]
    nested = [function for op in children if op.name == "builtin.module" for function in _functions(op)]
    return [op for op in children if op.name == "func.func"] + nested


def _label(functions: list[mlir.Operation]) -> dict[str, mlir.Operation]:
    """Where nested modules repeat a name, `main:2` is the second `@main`."""
    names = [symbol_name(function) for function in functions]
    totals = Counter(names)
    seen = Counter[str]()
    labelled = {}
    for name, function in zip(names, functions, strict=True):
        seen[name] += 1
        labelled[name if totals[name] == 1 else f"{name}:{seen[name]}"] = function
    return labelled


def _find_label(module: Module, labelled: dict[str, mlir.Operation]) -> str:
    candidates = [label for label, function in labelled.items() if symbol_name(function) == "main"]
    if "main" in module.functions():
        return candidates[0]
    if not candidates:
        called = {name for op in walk(module.mlir.operation) for name in callees(op)}
        defined = [label for label, function in labelled.items() if len(function.regions[0].blocks)]
        roots = [label for label in defined if symbol_name(labelled[label]) not in called] or defined
        candidates = [label for label in roots if not _is_private(labelled[label])] or roots
    if not candidates:
        raise UnsupportedError(f"{module.name} has no function to run")
    if len(candidates) > 1:
        raise UnsupportedError(f"{module.name} has several entries; choose with --entry: {_listing(candidates)}")
    return candidates[0]


def _check_label(module: Module, labelled: dict[str, mlir.Operation], entry: str) -> str:
    label = entry.removeprefix("@")
    if label in labelled:
        return label
    if label in module.functions():
        return f"{label}:1"
    raise InputError(f"{module.name}: --entry must be one of its functions, not {entry!r}: {_listing(list(labelled))}")


def _listing(labels: list[str]) -> str:
    hidden = len(labels) - _MOST_LISTED
    return ", ".join(labels[:_MOST_LISTED]) + (f" and {hidden} more" if hidden > 0 else "")


def _is_private(function: mlir.Operation) -> bool:
    visibility = attributes_of(function).get("sym_visibility")
    return visibility is not None and mlir.StringAttr(visibility).value != "public"


def _hoist(module: Module, function: mlir.Operation) -> None:
    """Make the module that holds `function` the top-level one."""
    container = function.parent
    assert container is not None
    outer = [view.operation for view in module.mlir.body.operations]
    for view in list(body_of(container).operations):
        view.operation.move_before(outer[0])
    for name, attribute in attributes_of(container).items():
        module.mlir.operation.attributes[name] = attribute
    for op in outer:
        op.erase()


def _rename(module: Module, old: str, new: str) -> None:
    function = module.functions()[old]
    for user in module.functions().values():
        mlir.SymbolTable.replace_all_symbol_uses(old, new, user)
    mlir.SymbolTable.set_symbol_name(function, new)
