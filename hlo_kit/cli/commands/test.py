"""Run self-checking modules, or the built-in suite, on any back end.

A self-checking module compares its own results with check.* ops, as StableHLO's tests do.
Exit status: 0, 1 if a case failed, 2 for unusable input or if nothing was checked.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from hlo_kit.cli import options
from hlo_kit.differential.suite import builtin
from hlo_kit.differential.suite.cases import Case, Result
from hlo_kit.differential.suite.files import find_cases
from hlo_kit.differential.suite.junit import to_junit
from hlo_kit.differential.suite.lifting import with_constants_as_inputs
from hlo_kit.differential.suite.page import to_html
from hlo_kit.differential.suite.runner import LARGE, LARGE_REPEATS, Runner
from hlo_kit.differential.suite.selection import ExpectedFailures, name_filter
from hlo_kit.errors import InputError
from hlo_kit.ir.files import write_atomically
from hlo_kit.runtime import split_devices

_LOG_SECONDS = 10
_MESSAGE_LINES = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders (default: the built-in suite)")
    parser.add_argument("--on", default="cpu", metavar="DEVICE", help="one device, or several as A,B (default: cpu)")
    parser.add_argument("-k", default="", metavar="EXPR", help="only cases whose names match, as in 'sort and not f64'")
    parser.add_argument(
        "--expected-failures",
        action="append",
        default=[],
        metavar="FILE",
        help="the cases that are known to fail, one a line",
    )
    parser.add_argument(
        "--strict", action="store_true", help="also fail on what the back end declines, and on its known faults"
    )
    parser.add_argument(
        "--constants-as-inputs",
        action="store_true",
        help="pass constants in, so that the compiler cannot fold them",
    )
    parser.add_argument("--junit", metavar="FILE", help="write JUnit XML")
    parser.add_argument("--html", metavar="FILE", help="write a page of op by element type by device")
    parser.add_argument("-j", "--jobs", type=options.positive_integer, metavar="N", help="default: one a core, up to 8")
    parser.add_argument(
        "--repeats",
        type=options.positive_integer,
        metavar="N",
        help=f"runs of each case (default: {LARGE_REPEATS} if it has a tensor of {LARGE} elements, else 1)",
    )
    options.add_timeout(parser)
    parser.add_argument("-v", "--verbose", action="store_true", help="print every case, not only failures")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="print the cases' names, and run nothing")
    instead.add_argument(
        "--export", metavar="DIR", help="write built-in cases as self-checking modules, and run nothing"
    )


def main(arguments: argparse.Namespace) -> int:
    cases = _select(arguments)
    if arguments.list:
        print("\n".join(case.name for case in cases))
        return 0
    if arguments.export:
        builtin.export(cases, Path(arguments.export))
        print(f"wrote {len(cases)} cases to {arguments.export}")
        return 0
    reports = [(path, render) for path, render in ((arguments.junit, to_junit), (arguments.html, to_html)) if path]
    for path, _ in reports:
        if not Path(path).parent.is_dir() or Path(path).is_dir():
            raise InputError(f"cannot write {path}: it must be a file in a folder that exists")
    results, versions = _run(cases, arguments)
    _summarize(results, list(versions))
    for path, render in reports:
        write_atomically(path, render(results, versions))
    failures = {result.reason for result in results if result.verdict == "failed"}
    if failures - {"unreadable"}:
        return 1
    checked = any(result.verdict == "passed" or result.reason == "expected failure" for result in results)
    return 0 if checked and not failures else 2


def _run(cases: Sequence[Case], arguments: argparse.Namespace) -> tuple[list[Result], dict[str, str]]:
    """The results in the cases' order, and each device's version."""
    lists = [ExpectedFailures(arguments.expected_failures, must_fail=True)]
    if not arguments.paths and not arguments.strict:
        lists.append(ExpectedFailures(builtin.known_failures(), must_fail=False))
    settings = {"timeout": arguments.timeout, "repeats": arguments.repeats, "strict": arguments.strict}
    results: list[Result] = []
    with ExitStack() as stack:
        devices = dict.fromkeys(split_devices(arguments.on))
        runners = [stack.enter_context(closing(Runner(device, lists, **settings))) for device in devices]
        versions = {runner.device: runner.version for runner in runners}
        for runner in runners:
            stream = stack.enter_context(closing(runner.run(cases, arguments.jobs)))
            results += _shown(stream, len(cases), arguments.verbose)
    order = {case.name: index for index, case in enumerate(cases)}
    return sorted(results, key=lambda result: order[result.case.name]), versions


def _select(arguments: argparse.Namespace) -> list[Case]:
    matches = name_filter(arguments.k)
    if not arguments.paths:
        cases = builtin.builtin_cases()
    elif arguments.export:
        raise InputError("--export writes the built-in suite, and takes no PATH")
    else:
        cases = find_cases(arguments.paths)
    selected = [case for case in cases if matches(case.name)]
    if not selected:
        raise InputError(f"none of the {len(cases)} cases matches -k {arguments.k!r}; --list prints their names")
    return list(map(with_constants_as_inputs, selected)) if arguments.constants_as_inputs else selected


def _shown(results: Iterator[Result], total: int, verbose: bool) -> Iterator[Result]:
    """Print failures as they come. Progress is one line on a terminal, and a line now and then in a log."""
    erase = "\r\x1b[K" if sys.stderr.isatty() else ""
    failed, logged = 0, time.monotonic()
    for done, result in enumerate(results, 1):
        failed += result.verdict == "failed"
        print(erase, end="", file=sys.stderr, flush=True)
        if verbose or result.verdict == "failed":
            reason = f" ({result.reason})" if result.reason else ""
            details = (f"    {line}" for line in result.message.splitlines()[:_MESSAGE_LINES])
            print(
                f"{result.verdict.upper()} {result.case.name} on {result.device}{reason}",
                *details,
                sep="\n",
                flush=True,
            )
        if done < total and (erase or time.monotonic() - logged > _LOG_SECONDS):
            print(
                f"{result.device}: {done}/{total}, {failed} failing",
                end="" if erase else "\n",
                file=sys.stderr,
                flush=True,
            )
            logged = time.monotonic()
        yield result


def _summarize(results: Sequence[Result], devices: Sequence[str]) -> None:
    for device in devices:
        own = [result for result in results if result.device == device]
        skipped = [result for result in own if result.verdict == "skipped"]
        for reason, count in Counter(result.reason for result in skipped).items():
            example = next(result for result in skipped if result.reason == reason)
            print(f"skipped on {device} ({reason}): {example.case.name}" + f" and {count - 1} more" * (count > 1))
            print("   ", example.message.partition("\n")[0][:300])
        if len(devices) > 1:
            print(f"{device}: {_counts(own)}")
    print(_counts(results))


def _counts(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    return f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped"
