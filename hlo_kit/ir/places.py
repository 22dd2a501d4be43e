"""Where an op stands in the file that it was read from."""

from typing import NamedTuple

from hlo_kit.ir.bindings import mlir


class Place(NamedTuple):
    path: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


def place_of(op: mlir.Operation) -> Place | None:
    location = op.location
    if not isinstance(location, mlir.FileLineColLoc):
        return None
    return Place(location.filename, location.start_line, location.start_col)
