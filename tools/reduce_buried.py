"""Bury known lowering bugs in modules of over 200 ops, and time `hlo-kit reduce` on each.

    python -m tools.reduce_buried [NAME...]

A bug that the installed back ends do not have is reported as such.
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hlo_kit.differential.reduce import Case
from hlo_kit.ir import load

ROW = "tensor<260xi32>"


class Bug(NamedTuple):
    devices: str
    text: str
    """Computes `%bug` from `%x`, both of type `ROW`."""


BUGS = {
    "gather": Bug(
        "cpu,iree",
        f"""%short = stablehlo.slice %x [0:4] : ({ROW}) -> tensor<4xi32>
  %past = stablehlo.iota dim = 0 : tensor<260x1xi32>
  %bug = "stablehlo.gather"(%short, %past) <{{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0],
    start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}}>
    : (tensor<4xi32>, tensor<260x1xi32>) -> {ROW}""",
    ),
    "scatter": Bug(
        "cpu,interpreter",
        f"""%index = stablehlo.constant dense<90> : tensor<1x1xui8>
  %update = stablehlo.slice %x [7:8] : ({ROW}) -> tensor<1xi32>
  %bug = "stablehlo.scatter"(%x, %index, %update) <{{scatter_dimension_numbers = #stablehlo.scatter<
    inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}> ({{
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %sum = stablehlo.add %old, %new : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }}) : ({ROW}, tensor<1x1xui8>, tensor<1xi32>) -> {ROW}""",
    ),
    "totalorder": Bug(
        "cpu,interpreter",
        f"""%nan = stablehlo.constant dense<0x7FC00000> : tensor<260xf32>
  %real = stablehlo.convert %x : ({ROW}) -> tensor<260xf32>
  %less = stablehlo.compare LT, %real, %nan, TOTALORDER : (tensor<260xf32>, tensor<260xf32>) -> tensor<260xi1>
  %bug = stablehlo.convert %less : (tensor<260xi1>) -> {ROW}""",
    ),
}
_HELPER = f"""func.func private @mix(%a: {ROW}, %b: {ROW}) -> {ROW} {{
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %c = %a) : tensor<i32>, {ROW}
  cond {{
    %more = stablehlo.compare LT, %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  }} do {{
    %next = stablehlo.add %i, %one : tensor<i32>
    %sum = stablehlo.add %c, %b : {ROW}
    stablehlo.return %next, %sum : tensor<i32>, {ROW}
  }}
  return %r#1 : {ROW}
}}"""


def bury(bug: str, steps: int = 105) -> str:
    """A chain of ops, calls and loops on either side of the bug, in which no step loses what came before it."""
    choose = random.Random(0).choice

    def chain(start: str, side: list[str], prefix: str) -> list[str]:
        lines, last = [], start
        for step in range(steps):
            name, other = f"%{prefix}{step}", choose(side)
            if step % 40 == 20:
                lines.append(f"{name} = func.call @mix({last}, {other}) : ({ROW}, {ROW}) -> {ROW}")
            elif step % 25 == 3:
                lines.append(f"{name} = stablehlo.reverse {last}, dims = [0] : {ROW}")
            else:
                lines.append(f"{name} = stablehlo.{choose(['add', 'subtract', 'xor'])} {last}, {other} : {ROW}")
            last = name
        return lines

    before = chain("%a", ["%a", "%b"], "u")
    after = chain("%bug", ["%a", "%b", *(f"%u{step}" for step in range(steps))], "v")
    body = "\n  ".join([*before, f"%x = stablehlo.add %u{steps - 1}, %b : {ROW}", bug, *after])
    types = f"{ROW}, {ROW}, {ROW}"
    ending = f"return %u{steps // 2}, %v{steps - 1}, %v{steps // 2} : {types}"
    return f"{_HELPER}\nfunc.func @main(%a: {ROW}, %b: {ROW}) -> ({types}) {{\n  {body}\n  {ending}\n}}\n"


def main() -> None:
    for name in sys.argv[1:] or BUGS:
        with TemporaryDirectory() as folder:
            large, small = Path(folder, "large.mlir"), Path(folder, "small.mlir")
            large.write_text(bury(BUGS[name].text))
            command = [sys.executable, "-m", "hlo_kit", "reduce", large, "--on", BUGS[name].devices, "-o", small]
            started = time.monotonic()
            done = subprocess.run(command, capture_output=True, text=True)
            seconds = time.monotonic() - started
            outcome = done.stderr.strip() if done.returncode else f"to {Case(load(small))} in {seconds:.1f} s"
            print(f"{name} on {BUGS[name].devices}: {Case(load(large)).structure.ops} ops, {outcome}")


if __name__ == "__main__":
    main()
