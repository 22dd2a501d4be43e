"""Lint bytecode in another process, since MLIR's reader can crash or hang on a file that is damaged in the middle."""

import multiprocessing
import signal
import sys
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache

from hlo_kit.ir import ReadError
from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.engine import lint_content
from hlo_kit.verifier.rule import Rule, all_rules

SECONDS = 20.0
"""Of processor time, so that a busy machine changes nothing, and as much again for each 2 MB."""


def lint_apart(content: bytes, name: str, rules: list[Rule]) -> tuple[list[Diagnostic], list[ReadError]]:
    """As `lint_content`. One process serves every file until one of them kills it."""
    seconds = SECONDS * (1 + len(content) / 2e6)
    try:
        return _pool().submit(_lint, content, name, [rule.name for rule in rules], seconds).result()
    except BrokenProcessPool:
        _pool().shutdown()
        _pool.cache_clear()
        raise ReadError(name, "damaged bytecode: it crashes or hangs MLIR's reader") from None


@cache
def _pool() -> ProcessPoolExecutor:
    # A fork starts at once, but is not safe beside JAX's threads, as when a program calls the command's `main`.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn" if "jax" in sys.modules else None))


def _lint(content: bytes, name: str, rule_names: list[str], seconds: float) -> tuple[list[Diagnostic], list[ReadError]]:
    signal.setitimer(signal.ITIMER_PROF, seconds)  # No handler is set, so the signal ends this process.
    return lint_content(content, name, [all_rules()[rule] for rule in rule_names])
