"""Where an op stands in the file that it was read from, and where its author says that it came from.

The parser gives each op a position in a file called "-". The module's own location holds that file's real name and the
line where the module starts. An op with a `loc(...)` of its own has the two fused.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast

from hlo_kit.ir.bindings import mlir

_PARSED = "-"
_READ_FROM = "hlo_kit.read_from"
_MOST_FRAMES = 1000


class Place(NamedTuple):
    path: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


def place_of(op: mlir.Operation) -> Place | None:
    """The op's position in the text that it was read from. None for a built op, and for bytecode from elsewhere."""
    position = parsed_position(op.location)
    root = op.operation
    while root.parent is not None:
        root = root.parent
    origin = root.location
    if position is None or not isinstance(origin, mlir.NameLoc) or origin.name_str != _READ_FROM:
        return None
    file = mlir.FileLineColLoc(origin.child_loc)
    return Place(file.filename, position[0] + file.start_line - 1, position[1])


def source_of(op: mlir.Operation) -> str | None:
    """What the op's own `loc(...)` says: the innermost frame as `file:line:column`, or else its name."""
    name = None
    for location in _unfold(op.location):
        if isinstance(location, mlir.FileLineColLoc) and location.filename != _PARSED:
            return str(Place(location.filename, location.start_line, location.start_col))
        if isinstance(location, mlir.NameLoc):
            name = name or location.name_str
    return name


def parsed_position(location: mlir.Location) -> tuple[int, int] | None:
    for part in _unfold(location):
        if isinstance(part, mlir.FileLineColLoc) and part.filename == _PARSED:
            return part.start_line, part.start_col
    return None


def record_position(op: mlir.Operation, line: int, column: int) -> None:
    place = mlir.Location.file(_PARSED, line, column, op.context)
    op.location = mlir.Location.fused([place, op.location], context=op.context)


def record_origin(module: mlir.Module, path: str, first_line: int) -> None:
    file = mlir.Location.file(path.encode(errors="replace").decode(), first_line, 1, module.context)
    module.operation.location = mlir.Location.name(_READ_FROM, file, module.context)


def _unfold(root: mlir.Location) -> Iterator[mlir.Location]:
    """Locations share their parts, so a few lines of text can describe more of them than could ever be visited."""

    def callees_first() -> Iterator[mlir.Location]:
        pending = [root]
        while pending:
            yield (location := pending.pop())
            if isinstance(location, mlir.NameLoc):
                pending.append(location.child_loc)
            elif isinstance(location, mlir.CallSiteLoc):
                pending += location.caller, location.callee
            elif isinstance(location, mlir.FusedLoc):
                pending += reversed(cast("list[mlir.Location]", location.locations))

    return islice(callees_first(), _MOST_FRAMES)
