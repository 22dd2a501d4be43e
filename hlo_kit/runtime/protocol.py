"""What a back end must offer."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

from hlo_kit.errors import UnsupportedError
from hlo_kit.ir import Module

Array: TypeAlias = NDArray[Any]
Program: TypeAlias = Callable[..., Sequence[Array]]
"""Takes one array for each argument of `@main`, already checked against its type, and returns one for each result.

It leaves its inputs unchanged, since a run may be repeated.
"""


class Backend(Protocol):
    """A compiler and the device that it compiles for.

    It raises `UnsupportedError` to decline a module. Any other exception counts as a fault of the back end.
    """

    @property
    def version(self) -> str:
        """One line for a bug report."""

    def compile(self, module: Module) -> Program: ...


class CompileOnlyError(UnsupportedError):
    """The module compiled, but there is no device to run it."""
