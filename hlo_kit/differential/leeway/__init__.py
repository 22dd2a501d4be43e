"""Evidence that the spec allows both of two results. To cover another op, add its function to the table."""

from hlo_kit.differential.leeway import elements, reductions, scatters, sorts
from hlo_kit.differential.leeway.dispute import Dispute, Evidence
from hlo_kit.differential.leeway.screening import has_leeway
from hlo_kit.differential.ops import kind

__all__ = ["Dispute", "Evidence", "evidence_for", "has_leeway"]

_EXAMINERS = {
    "sort": sorts.examine,
    "scatter": scatters.examine,
    **dict.fromkeys(("reduce", "reduce_window"), reductions.examine),
    **dict.fromkeys(("divide", "remainder"), elements.division),
    **dict.fromkeys(("shift_left", "shift_right_logical", "shift_right_arithmetic"), elements.shift),
    "power": elements.power,
    "convert": elements.conversion,
    "iota": elements.iota,
    "rng": elements.random_numbers,
    "rng_bit_generator": elements.random_bits,
    "cholesky": elements.cholesky,
}


def evidence_for(dispute: Dispute) -> Evidence | None:
    """None where the spec has nothing to say for the difference."""
    examiner = _EXAMINERS.get(kind(dispute.op))
    return examiner(dispute) if examiner else None
