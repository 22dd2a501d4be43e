"""The reference interpreter with planted bugs."""

import os
import re
import time
from pathlib import Path

from hlo_kit.errors import UnsupportedError
from hlo_kit.ir import parse
from hlo_kit.runtime import open_backend

# Which operands a reverse leaves as they are: any, or constants alone.
_MISHANDLED = {"wrong": r"\S+", "folding": r"%c\w*"}


class Planted:
    version = "planted 1"

    def __init__(self, bug, marker=""):
        self.bug, self.marker = bug, marker
        self.interpreter = open_backend("interpreter")

    def compile(self, module):
        text = module.text()
        if self.bug == "declines":
            raise UnsupportedError("nothing is offered")
        if self.bug == "two" and "stablehlo.pad" in text:
            raise RuntimeError(f"cannot pad in a module of {len(text)} characters")
        if self.bug == "two" and "stablehlo.concatenate" in text:
            os.abort()
        if self.bug == "once" and not Path(self.marker).exists():
            Path(self.marker).touch()
            os.abort()
        if self.bug == "stalls":  # It fails once, and then hangs for as long as the marker is empty.
            marker = Path(self.marker)
            if marker.exists() and not marker.read_text():
                time.sleep(1000)
            marker.touch()
            raise RuntimeError("no kernel")
        if self.bug in _MISHANDLED:
            module = parse(re.sub(rf"(stablehlo.reverse {_MISHANDLED[self.bug]}, dims = )\[.*?\]", r"\1[]", text))
        return self.interpreter.compile(module)
