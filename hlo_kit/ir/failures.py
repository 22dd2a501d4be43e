"""Why a module cannot be read."""

from hlo_kit.errors import InputError
from hlo_kit.ir.places import Place


class ReadError(InputError):
    """A module cannot be read. `place` says where it goes wrong, if that is known."""

    def __init__(self, place: Place | str, reason: str) -> None:
        super().__init__(place, reason)
        self.place = place
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


class VerifyError(ReadError):
    """The text is well formed, and MLIR's verifier rejects what it says."""
