"""Back ends with known faults and known liberties, each wrapped around a real one."""

import os
import random
import time

import numpy as np

from hlo_kit.ir import mlir, place_of, source_of
from hlo_kit.ir.attributes import is_set
from hlo_kit.ir.editing import insert, insert_constant
from hlo_kit.ir.navigation import producer, tensor_of
from hlo_kit.ir.surgery import interpose
from hlo_kit.runtime import open_backend


class Wrapper:
    version = "a back end for tests"

    def __init__(self, device="cpu"):
        self.inner = open_backend(device)

    def compile(self, module):
        module = module.copy()
        for op in list(module.operations()):
            self.tamper(op)
        return self.inner.compile(module)

    def tamper(self, op):
        raise NotImplementedError


def _apply(name, number, value, at):
    tensor = tensor_of(value)
    operand = insert_constant(np.full(tensor.shape, number).astype(tensor.dtype), at)
    return insert(f"stablehlo.{name}", at, [value, operand], [value.type]).result


class Planted(Wrapper):
    """Each `op` (on `line`, if given) yields `times * result + plus`; with `after`, only when that op feeds it."""

    def __init__(self, op, line=None, times="1", plus="0", after=None, result="0", device="cpu"):
        super().__init__(device)
        self.op, self.line, self.after, self.result = f"stablehlo.{op}", line, after, int(result)
        self.steps = [(name, float(number)) for name, number in (("multiply", times), ("add", plus))]

    def tamper(self, op):
        if op.name != self.op or (self.line and getattr(place_of(op), "line", None) != int(self.line)):
            return
        feeders = {source.name for source in map(producer, op.operands) if source is not None}
        if self.after is None or f"stablehlo.{self.after}" in feeders:
            interpose(op.results[self.result], self.distort)

    def distort(self, value, at):
        for name, number in self.steps:
            value = _apply(name, number, value, at)
        return value


class Backwards(Wrapper):
    """A legal device that meets the elements of unstable sorts and of scatters in reverse order. Rank 1 only."""

    def tamper(self, op):
        if op.name == "stablehlo.sort" and not is_set(op, "is_stable"):
            positions = range(len(op.operands))
        elif op.name == "stablehlo.scatter":
            positions = (1, 2)
        else:
            return
        axis = {"dimensions": mlir.DenseI64ArrayAttr.get([0], op.context)}
        for position in positions:
            value = op.operands[position]
            op.operands[position] = insert("stablehlo.reverse", op, [value], [value.type], axis).result


class Marked(Backwards):
    """`Backwards`, with the faults that the module asks for: `loc("times=2,after=add")` holds `Planted`'s options."""

    def tamper(self, op):
        mark = source_of(op) or ""
        if "=" in mark and len(op.results):
            options = dict(option.split("=") for option in mark.split(","))
            Planted(op.name.removeprefix("stablehlo."), **options).tamper(op)
        super().tamper(op)


class CorruptsSorts(Backwards):
    """Sometimes the last result of an unstable sort of `size` elements or more is all zeros."""

    def __init__(self, size="100000", rate="0.5"):
        super().__init__()
        self.size, self.rate, self.dice, self.corrupting = int(size), float(rate), random.Random(0), False

    def compile(self, module):
        programs = []
        for corrupting in (False, True):
            self.corrupting = corrupting
            programs.append(super().compile(module))
        return lambda *inputs: programs[self.dice.random() < self.rate](*inputs)

    def tamper(self, op):
        super().tamper(op)
        unstable = op.name == "stablehlo.sort" and not is_set(op, "is_stable")
        if self.corrupting and unstable and tensor_of(op.results[0]).size >= self.size:
            interpose(op.results[len(op.results) - 1], lambda value, at: _apply("multiply", 0, value, at))


class Stray:
    """Its results are different garbage each time."""

    version = Wrapper.version

    def compile(self, module):
        tensors, dice = module.signature.outputs, np.random.default_rng()
        return lambda *_: [dice.integers(1000, 1 << 30, each.shape).astype(each.dtype) for each in tensors]


class Hangs:
    version = Wrapper.version

    def compile(self, module):
        return lambda *_: time.sleep(3600)


class Aborts:
    version = Wrapper.version

    def compile(self, module):
        os.abort()
