"""Which files of a folder are modules."""

import os
from collections.abc import Iterator
from pathlib import Path

from hlo_kit.ir.dump_folders import dumped_files

SUFFIXES = (".mlir", ".mlirbc", ".mlir.bc", ".stablehlo", ".vhlo", ".hlo", ".hlo.pb")


def modules_in(folder: str) -> Iterator[str]:
    """The modules under a folder, in a fixed order. A folder that cannot be listed comes too, to fail when read."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        # XLA dumps each module many times over, and most of those forms cannot be read.
        is_xla_dump = any(".before_optimizations." in name for name in files)
        suffixed = (Path(parent, name) for name in sorted(files) if name.endswith(SUFFIXES))
        yield from map(str, dumped_files(Path(parent)) if is_xla_dump else suffixed)
    yield from (error.filename for error in closed)
