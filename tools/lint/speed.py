"""Time `hlo-lint` against a process that only parses and verifies. Exits with 1 if a goal is missed.

Each figure is the best of several whole processes, run in turn, with Python's bytecode cached as after `pip install`.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import jax
import jax.numpy as jnp

import hlo_kit as hk
from hlo_kit.verifier.folders import modules_in
from tools.lint.jax_spread import lowered

_LINT = "import sys; from hlo_kit.cli.lint import main; sys.exit(main())"
_PARSE = """
import pathlib, sys
from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _chlo, _jax_mlir_ext, _sdy, _stablehlo
registry = ir.DialectRegistry()
_jax_mlir_ext.register_dialects(registry)
context = ir.Context()
context.append_dialect_registry(registry)
context.load_all_available_dialects()
_stablehlo.register_dialect(context)
_chlo.register_dialect(context)
_sdy.register_dialect(context)
path = pathlib.Path(sys.argv[1])
for file in sorted(path.iterdir()) if path.is_dir() else [path]:
    ir.Module.parse(file.read_bytes(), context).operation.verify()
"""


def transformer(layers: int, *, locations: bool = False) -> str:
    """A decoder in mixed precision, with a gather, masks, reductions and a cache update in every layer."""

    def norm(x):
        wide = x.astype(jnp.float32)
        return ((wide - wide.mean(-1, keepdims=True)) * jax.lax.rsqrt(wide.var(-1, keepdims=True) + 1e-6)).astype(
            x.dtype
        )

    def model(tokens, table, weights, cache, step):
        x = table[tokens]
        for layer in range(layers):
            q, k, v = ((norm(x) @ weights[part]).reshape(128, 4, 16) for part in range(3))
            cache = jax.lax.dynamic_update_slice(cache, k[None], (layer % 4, step, 0, 0))
            scores = jnp.einsum("qhd,khd->hqk", q, k).astype(jnp.float32) / 4
            scores = jnp.where(jnp.tril(jnp.ones((128, 128), bool)), scores, -1e30)
            x += jnp.einsum("hqk,khd->qhd", jax.nn.softmax(scores).astype(x.dtype), v).reshape(128, 64)
            x += jax.nn.gelu(norm(x) @ weights[3]) @ weights[4] + table[jnp.arange(128) % 100]
        logits = x @ table.T
        return jnp.argmax(logits, -1), jnp.argsort(logits[-1]), cache

    floats = (jax.ShapeDtypeStruct(shape, jnp.bfloat16) for shape in ((999, 64), (5, 64, 64), (4, 256, 4, 16)))
    return jax.jit(model).lower(jnp.zeros(128, int), *floats, 0).as_text(debug_info=locations)


def repeated(text: str, times: int) -> str:
    """One module with `times` copies of each function, which takes far less time than tracing them."""
    head, _, rest = text.partition("\n")
    body = rest[: rest.rindex("}")]
    copies = (re.sub(r"@(\w+)", rf"@\1_{number}", body) for number in range(times))
    return "".join((head, "\n", *copies, "}\n"))


def inputs(folder: Path, corpus: Path | None) -> Iterator[tuple[str, Path, int | None]]:
    def saved(name: str, text: str) -> Path:
        (folder / name).write_text(text)
        return folder / name

    def sized(what: str, text: str) -> str:
        return f"{what}, {sum(1 for _ in hk.parse(text).operations()):,} ops"

    if corpus:
        yield "nx-shuffle.mlir", corpus / "nx-shuffle.mlir", 2
    model, located = transformer(116), transformer(116, locations=True)
    yield sized("transformer", model), saved("model.mlir", model), 2
    yield sized("the same with `loc(...)`", located), saved("located.mlir", located), 2
    for times in (3, 10):
        text = repeated(model, times)
        yield sized("transformer", text), saved(f"model{times}.mlir", text), None
    (folder / "many").mkdir()
    small = (
        map(Path, modules_in(str(corpus / "stablehlo/testdata"))) if corpus else [saved("small.mlir", transformer(1))]
    )
    for number, path in enumerate(islice(cycle(small), 1000)):
        saved(f"many/{number}.mlir", path.read_text())
    yield "folder of 1,000 files", folder / "many", 4
    (folder / "jax").mkdir()
    for number, (_, text) in enumerate(islice(lowered(1), 1, 2000, 2)):
        saved(f"jax/{number}.mlir", text)
    yield "folder of 1,000 modules lowered by JAX", folder / "jax", 4


def seconds(program: str, path: Path, cache: Path) -> float:
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", program, path], env=environment, capture_output=True, text=True)
    if done.returncode > 1 or "Traceback" in done.stderr:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.lint.speed", description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, help="a folder with nx-shuffle.mlir and stablehlo/testdata/")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, jax {jax.__version__}\n")
    print("| Input | Parse and verify, s | hlo-lint, s | Ratio | Goal |\n|---|--:|--:|--:|--:|")
    missed, pace = False, 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for name, path, goal in inputs(Path(scratch), arguments.corpus):
            runs = [
                [seconds(code, path, Path(scratch, "cache")) for code in (_PARSE, _LINT)] for _ in range(arguments.runs)
            ]
            parse, lint = map(min, zip(*runs, strict=True))
            print(f"| {name} | {parse:.3f} | {lint:.3f} | {lint / parse:.2f} | {goal or 'linear'} |", flush=True)
            size = path.stat().st_size
            pace = lint / size if path.name == "model.mlir" else pace
            missed |= lint > (goal * parse if goal else pace * size)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
