"""Lint JAX's own output, and a folder of others' modules, and list every error and warning to be read.

Exits with 1 if JAX's modules get an error, or more than 2% of them a warning.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import jax

from hlo_kit.verifier.engine import lint_content
from hlo_kit.verifier.folders import modules_in
from hlo_kit.verifier.rule import choose
from tools.lint.jax_spread import lowered

MOST_WARNED = 0.02


def survey(title: str, modules: Iterable[tuple[str, bytes]]) -> Counter[str]:
    """How many modules there are, and how many have a finding of each severity."""
    counts: Counter[str] = Counter()
    for name, content in modules:
        found, failures = lint_content(content, name, choose("ALL"))
        counts.update({"modules", *(diagnostic.severity for diagnostic in found), *("unreadable" for _ in failures)})
        for problem in (*failures, *(repr(diagnostic) for diagnostic in found if diagnostic.severity != "note")):
            print(problem, flush=True)
    shares = ", ".join(f"{counts[kind]} with {kind}s" for kind in ("error", "warning", "note"))
    print(f"{title}: {counts['modules']} modules; {shares}; {counts['unreadable']} unreadable\n")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.lint.false_alarms", description=__doc__)
    parser.add_argument("corpus", nargs="?", help="a folder of modules from elsewhere")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="lower only one JAX function in N")
    arguments = parser.parse_args()
    if arguments.corpus:
        survey(arguments.corpus, ((path, Path(path).read_bytes()) for path in modules_in(arguments.corpus)))
    counts = survey(f"jax {jax.__version__}", ((name, text.encode()) for name, text in lowered(arguments.every)))
    return int(bool(counts["error"] or counts["unreadable"] or counts["warning"] > MOST_WARNED * counts["modules"]))


if __name__ == "__main__":
    raise SystemExit(main())
