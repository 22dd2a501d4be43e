"""Numbers and witnesses as a message shows them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hlo_kit.ir import kind_of
from hlo_kit.verifier.analyses.regions import Region
from hlo_kit.verifier.analyses.search import Element, Witness


def spell(number: Any) -> str:
    if isinstance(number, int):
        return str(number)
    scalar = np.asarray(number)
    if kind_of(scalar.dtype) == "bool":
        return str(bool(scalar)).lower()
    if kind_of(scalar.dtype) == "float" and np.isnan(scalar):
        return "-NaN" if np.signbit(scalar) else "NaN"
    return str(scalar[()])


def spell_element(element: Element, operands: Sequence[int]) -> str:
    shown = ", ".join(spell(element[index]) for index in operands)
    return shown if len(operands) == 1 else f"({shown})"


def spell_witness(region: Region, witness: Witness) -> str:
    """`a = 0, b = 1`, leaving out the operands that the region never looks at."""
    read = sorted(region.operands_read()) or [0]
    return ", ".join(f"{name} = {spell_element(element, read)}" for name, element in zip("abc", witness, strict=False))
