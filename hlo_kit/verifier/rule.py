"""What a rule is, and which rules there are.

A rule is the file `rules/FAMILY/NAME.py`. Its docstring explains it, and its one `@rule` function judges one op.
"""

import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, TypeAlias

from hlo_kit.errors import InputError
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.diagnostics import Severity

Names: TypeAlias = str | Iterable[str]


class Fix(NamedTuple):
    """Replace the first match of `pattern` in the op's text. It is `safe` if that keeps the module's meaning."""

    pattern: str
    text: str
    safe: bool
    after: str = ""
    """A pattern for what must come just before, and is kept."""

    @classmethod
    def of_enum(cls, old: str, new: str, *, safe: bool) -> "Fix":
        """Passes over values with names such as `%SIGNED`."""
        return cls(rf"(?<![\w%@#.$-]){old}\b", new, safe)

    @classmethod
    def of_flag(cls, name: str, new: str, *, safe: bool) -> "Fix":
        return cls("true|false", new, safe, after=rf"\b{name}\s*=\s*")


class Finding(NamedTuple):
    summary: str
    evidence: str = ""
    fixes: tuple[Fix, ...] = ()
    """One for each way that the op may be spelled; the first that matches is used."""
    op: Op | None = None
    """Where to point, if not at the op that was judged."""


Check: TypeAlias = Callable[[Op, Analysis], Finding | None]


class Rule(NamedTuple):
    name: str
    family: str
    severity: Severity
    ops: tuple[str, ...]
    help: str
    explanation: str
    check: Check

    @property
    def title(self) -> str:
        return self.explanation.partition("\n")[0]

    def examples(self) -> tuple[str, str]:
        """A module that is reported and one that is not: the first two of the rule's case under `dialects/`."""
        package = Path(__file__).parents[1]
        folders = (root / "dialects" / name for root in (package, package.parent) for name in ("stablehlo", "builtin"))
        case = next(file for folder in folders if (file := folder / f"{self.name}.mlir").exists())
        bad, good, *_ = case.read_text(encoding="utf-8").split("// -----")
        return bad.strip(), good.strip()


def rule(severity: Severity, *ops: str, help: str) -> Callable[[Check], Rule]:
    """`ops` are named without `stablehlo.` or `mhlo.`."""

    def define(check: Check) -> Rule:
        *_, family, name = check.__module__.split(".")
        explanation = (sys.modules[check.__module__].__doc__ or "").strip()
        return Rule(name.replace("_", "-"), family, severity, ops, help, explanation, check)

    return define


@cache
def all_rules() -> dict[str, Rule]:
    files = sorted((Path(__file__).parent / "rules").glob("*/[!_]*.py"))
    found: list[Rule] = [import_module(f"{__package__}.rules.{file.parent.name}.{file.stem}").check for file in files]
    return {each.name: each for each in found}


def rules_named(names: Names) -> set[str]:
    """Expand `ALL`, `DEFAULT` (errors and warnings), families and rules, in a list or between commas."""
    words = (names if isinstance(names, str) else ",".join(names)).replace(",", " ").split()
    return {name for word in words for name in _expand(word)}


def _expand(word: str) -> list[str]:
    rules = all_rules().values()
    everything, default = word.upper() == "ALL", word.upper() == "DEFAULT"
    found = [r.name for r in rules if everything or word in (r.name, r.family) or (default and r.severity != "note")]
    if not found:
        from difflib import get_close_matches

        close = get_close_matches(word, [*all_rules(), *(r.family for r in rules)], 1)
        raise InputError(
            f"there is no rule {word!r}; " + (f"did you mean {close[0]}?" if close else "see --list-rules")
        )
    return found


def choose(select: Names | None = None, ignore: Names = ()) -> list[Rule]:
    """A module that MLIR rejects cannot be checked at all, so that is reported whatever else is selected."""
    selected = rules_named("DEFAULT" if select is None else select)
    if not selected:
        raise InputError("no rule is selected; name some, or ALL")
    names = (selected | {"invalid-module"}) - rules_named(ignore)
    return [each for each in all_rules().values() if each.name in names]
