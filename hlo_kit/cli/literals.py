"""A builder's argument as it is written on a command line."""

import argparse
import contextlib
import re
from typing import Any

from hlo_kit.errors import InputError
from hlo_kit.ir import TensorType

_WORDS = {"true": True, "false": False, "none": None}


def read_shape(text: str) -> tuple[Any, ...]:
    """Sizes between commas or as in `2x3`, with or without brackets."""
    return tuple(read_argument(size) for size in re.findall(r"[^\s,x()\[\]]+", text))


def read_argument(text: str) -> Any:
    """A tensor type, a number, `true`, `false`, `none`, a word, or a list with commas."""
    if "," in text:
        return tuple(read_argument(item.strip()) for item in text.strip("()[]").split(",") if item)
    for reader in (TensorType.of, int, float):
        with contextlib.suppress(InputError, ValueError):
            return reader(text)
    if not text.isalpha():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number, a word or a tensor type such as 4x8xf32")
    return _WORDS.get(text.lower(), text)
