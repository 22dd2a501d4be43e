"""Prove or refute what MLIR's verifier lets through in StableHLO modules.

Exit status: 0 clean, 1 findings, 2 unusable input.
"""

import argparse
import atexit
import gc
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from hlo_kit.cli.shell import ShowVersion, exit_status_of
from hlo_kit.errors import HloKitError, InputError
from hlo_kit.ir.reading import read_file, read_stream
from hlo_kit.verifier.diagnostics import Diagnostic, printable
from hlo_kit.verifier.engine import lint_content
from hlo_kit.verifier.folders import SUFFIXES, modules_in
from hlo_kit.verifier.formats import FORMATS
from hlo_kit.verifier.rule import all_rules, choose, rules_named
from hlo_kit.verifier.settings import Settings, SettingsFinder

_STDIN = "-"
_choose = cache(choose)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hlo-lint", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file, a folder, or - for standard input")
    add("--select", action="append", metavar="RULE,...", help="rules, families, DEFAULT (errors and warnings) or ALL")
    add("--ignore", action="append", metavar="RULE,...", default=[], help="rules or families to leave out")
    add("--format", choices=FORMATS, default="text", help="how to print the findings (default: text)")
    add("--fix", action="store_true", help="apply the edits that keep the meaning")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, also the edits that may change it")
    add("--diff", action="store_true", help="print what --fix would change, and write nothing")
    add("--config", metavar="FILE", help="take [tool.hlo-lint] from this file, not from the nearest pyproject.toml")
    add("--explain", metavar="RULE", help="say what a rule or a family finds, and why it matters")
    add("--list-rules", action="store_true", help="list the rules")
    add("--version", action=ShowVersion)
    arguments = parser.parse_intermixed_args(argv)
    if not (arguments.paths or arguments.explain or arguments.list_rules):
        parser.error("give a file, a folder, or - for standard input")
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        parser.error("--unsafe-fixes does nothing without --fix or --diff")
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="surrogateescape" if arguments.diff else "backslashreplace")
    gc.set_threshold(50_000)  # A large module is tens of thousands of objects that all stay alive.
    atexit.register(gc.freeze)  # Freeing them one by one on the way out would take a tenth of the run.
    return exit_status_of(parser.prog, _Run(arguments).main if arguments.paths else lambda: _describe(arguments))


def _describe(arguments: argparse.Namespace) -> int:
    names = rules_named(arguments.explain or "ALL")
    for rule in (rule for rule in all_rules().values() if rule.name in names):
        if arguments.explain:
            print(f"{rule.name} ({rule.severity}, in {rule.family})\n\n{rule.explanation}\n\nHelp: {rule.help}.\n")
            print("Reported:\n\n{}\n\nNot reported:\n\n{}\n".format(*rule.examples()))
        else:
            print(f"{rule.family:<11}{rule.name:<30}{rule.severity:<9}{rule.title}")
    return 0


class _Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.found: list[Diagnostic] = []
        self.files = self.failures = self.edits = 0

    def main(self) -> int:
        arguments = self.arguments
        choose(arguments.select, arguments.ignore)
        if arguments.fix and not arguments.diff and _STDIN in arguments.paths:
            raise InputError("--fix cannot rewrite standard input; use --diff, or give a file")
        finder = SettingsFinder(arguments.config)
        for path in dict.fromkeys(self.paths()):
            settings = finder.of(path)
            if path == _STDIN or not settings.excludes(path):
                try:
                    self.lint(path, settings)
                except HloKitError as error:
                    self.fail(error)
        if not arguments.diff:
            sys.stdout.write(FORMATS[arguments.format](self.found))
        if arguments.format == "text":
            sys.stdout.flush()
            print(self.summary(), file=sys.stderr)
        return 2 if self.failures else int(bool(self.found))

    def paths(self) -> Iterator[str]:
        for path in self.arguments.paths:
            if path == _STDIN or not path or not Path(path).is_dir():
                yield path
            elif inside := list(modules_in(path)):
                yield from inside
            else:
                self.fail(InputError(f"{path} holds no file that ends in {', '.join(SUFFIXES)}"))

    def lint(self, path: str, settings: Settings) -> None:
        arguments, name = self.arguments, "<stdin>" if path == _STDIN else path
        select = tuple(arguments.select) if arguments.select else settings.select
        rules = _choose(select, (*settings.ignored_in(path), *arguments.ignore))
        content = read_stream(sys.stdin.buffer, name) if path == _STDIN else read_file(path)
        found, failures = lint_content(content, name, rules)
        if (arguments.fix or arguments.diff) and any(diagnostic.edit for diagnostic in found):
            from hlo_kit.ir.files import write_atomically
            from hlo_kit.verifier.fixes import as_diff, fix

            fixed = fix(content, name, found, unsafe=arguments.unsafe_fixes)
            if arguments.diff:
                sys.stdout.write(as_diff(content, fixed.content, name))
            elif fixed.edits:
                write_atomically(path, fixed.content)
                self.edits += fixed.edits
                found, failures = lint_content(fixed.content, name, rules)
        self.files += 1
        self.found += found
        for failure in failures:
            self.fail(failure)

    def fail(self, error: HloKitError) -> None:
        self.failures += 1
        print(f"hlo-lint: error: {printable(str(error))}", file=sys.stderr)

    def summary(self) -> str:
        severities = Counter(diagnostic.severity for diagnostic in self.found)
        counts = ", ".join(_count(severities[kind], kind) for kind in ("error", "warning", "note") if severities[kind])
        fixable = Counter(diagnostic.edit.safe for diagnostic in self.found if diagnostic.edit)
        remarks = {
            "fixed": self.edits,
            "fixable with --fix": fixable[True],
            "fixable with --fix --unsafe-fixes": fixable[False],
            "could not be checked": self.failures,
        }
        parts = [f"{counts or 'No findings'} in {_count(self.files, 'file')}"]
        return "; ".join(parts + [f"{count} {remark}" for remark, count in remarks.items() if count]) + "."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
