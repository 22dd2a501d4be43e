"""A builder's argument as it is written on a command line."""

import argparse
import contextlib
import re
from typing import Any

from hlo_kit.errors import InputError
from hlo_kit.ir import TensorType

_WORDS = {"true": True, "false": False, "none": None}
_SHAPE = re.compile(r"[1-9]\d*(x\d+)+")


def read_argument(text: str) -> Any:
    """A tensor type, a number, `true`, `false`, `none`, a word, a shape such as `2x3`, or a list with commas."""
    if "," in text or _SHAPE.fullmatch(text):
        return tuple(
            read_argument(item.strip()) for item in text.strip("()[]").split("," if "," in text else "x") if item
        )
    for reader in (TensorType.of, int, float):
        with contextlib.suppress(InputError, ValueError):
            return reader(text)
    if not text.isalpha():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number, a word or a tensor type such as 4x8xf32")
    return _WORDS.get(text.lower(), text)
