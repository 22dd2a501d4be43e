"""The CPU, with a fault planted in it."""

import os
import random
import time

import numpy as np

from hlo_kit.ir import mlir, parse
from hlo_kit.runtime import open_backend


class Planted:
    version = "a test back end"

    def __init__(self):
        self.cpu = open_backend("cpu")


def largest(module, name, keep=lambda op: True):
    ops = (op for op in module.operations() if op.name == f"stablehlo.{name}" and keep(op))
    return max((int(np.prod(mlir.ShapedType(op.results[0].type).shape)) for op in ops), default=0)


class FlakySort(Planted):
    """Now and then, a module with an unstable sort of `least` elements or more returns one value over and over."""

    def __init__(self, least="100000", rate="0.3"):
        super().__init__()
        self.least, self.rate, self.random = int(least), float(rate), random.Random(0)

    def compile(self, module):
        program = self.cpu.compile(module)
        if largest(module, "sort", lambda op: "is_stable = true" not in str(op)) < self.least:
            return program

        def run(*inputs):
            results = program(*inputs)
            if self.random.random() < self.rate:
                return [np.full_like(result, result.flat[-1]) for result in results]
            return results

        return run


class WrongPopcnt(Planted):
    def compile(self, module):
        return self.cpu.compile(parse(module.text().replace("stablehlo.popcnt", "stablehlo.count_leading_zeros")))


class Crashing(Planted):
    """One failure for a popcnt of five elements or more, and a different one for a module of under three ops."""

    def compile(self, module):
        if (size := largest(module, "popcnt")) >= 5:
            raise RuntimeError(f"no kernel for s32[{size}]")
        if len(list(module.operations())) < 5:
            os.abort()
        return self.cpu.compile(module)


class Hanging(Planted):
    def compile(self, module):
        return (lambda *inputs: time.sleep(1000)) if largest(module, "popcnt") else self.cpu.compile(module)
