"""The CPU, with a fault planted in it."""

import os
import time

import numpy as np

from hlo_kit.ir import mlir
from hlo_kit.runtime import open_backend


class OnCpu:
    version = "a test back end"

    def __init__(self):
        self.cpu = open_backend("cpu")


def largest(module, name):
    ops = (op for op in module.operations() if op.name == f"stablehlo.{name}")
    return max((int(np.prod(mlir.ShapedType(op.results[0].type).shape)) for op in ops), default=0)


class Crashing(OnCpu):
    """One failure for a popcnt of five elements or more, and a different one for a module of under three ops."""

    def compile(self, module):
        if (size := largest(module, "popcnt")) >= 5:
            raise RuntimeError(f"no kernel for s32[{size}]")
        if len(list(module.operations())) < 5:
            os.abort()
        return self.cpu.compile(module)


class Hanging(OnCpu):
    def compile(self, module):
        return (lambda *inputs: time.sleep(1000)) if largest(module, "popcnt") else self.cpu.compile(module)
