"""Results as one HTML page with no scripts and nothing to fetch: op by element type by device."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib import resources
from string import Template

from hlo_kit.differential.suite.cases import Result
from hlo_kit.ir.types import DTYPES

_MARKS = {"passed": "✓", "failed": "✗", "expected": "!", "skipped": "\N{EN DASH}"}


def to_html(results: Sequence[Result], versions: Mapping[str, str]) -> bytes:
    cells: dict[tuple[str, str, str], list[Result]] = defaultdict(list)
    for result in results:
        cells[result.case.op, result.case.dtype, result.device].append(result)
    anchors = {key: f"cell{number}" for number, key in enumerate(cells)}
    known = list(DTYPES)
    dtypes = sorted({dtype for _, dtype, _ in cells}, key=lambda name: ([*known, name].index(name), name))
    rows = []
    for op in sorted({op for op, _, _ in cells}):
        rows.append("<tbody>")
        for index, device in enumerate(versions):
            head = "" if index else f'<th scope="rowgroup" rowspan="{len(versions)}">{escape(op)}</th>'
            keys = [(op, dtype, device) for dtype in dtypes]
            row = "".join(_cell(cells[key], anchors[key]) if key in cells else "<td></td>" for key in keys)
            rows.append(f'<tr>{head}<th scope="row" class="device">{escape(device)}</th>{row}</tr>')
        rows.append("</tbody>")
    page = Template(resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        totals="\n".join(_total(device, version, results) for device, version in versions.items()),
        dtypes="".join(map(_heading, dtypes)),
        rows="\n".join(rows),
        details="\n".join(_details(cells, anchors)) or "<p>Every case passed.</p>",
    )
    return page.encode(errors="replace")


def _heading(dtype: str) -> str:
    """The long names may break, or twenty columns would not fit on a screen."""
    breakable = re.sub(r"(?=&lt;|E\d|FN)", "<wbr>", escape(dtype))
    return f'<th scope="col">{breakable}</th>'


def _state(results: Sequence[Result]) -> str:
    if any(result.verdict == "failed" for result in results):
        return "failed"
    if any(result.reason == "expected failure" for result in results):
        return "expected"
    return "passed" if any(result.verdict == "passed" for result in results) else "skipped"


def _cell(results: Sequence[Result], anchor: str) -> str:
    passed = sum(result.verdict == "passed" for result in results)
    state = _state(results)
    if passed == len(results):
        return f'<td class="{state}">{_MARKS[state]} {passed}</td>'
    return f'<td class="{state}"><a href="#{anchor}">{_MARKS[state]}{passed}/{len(results)}</a></td>'


def _total(device: str, version: str, results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results if result.device == device)
    numbers = "".join(
        f'<td class="{verdict if counts[verdict] else ""}">{counts[verdict]:,}</td>'
        for verdict in ("passed", "failed", "skipped")
    )
    return f'<tr><th scope="row">{escape(device)}</th>{numbers}<td class="version">{escape(version)}</td></tr>'


def _details(
    cells: Mapping[tuple[str, str, str], list[Result]], anchors: Mapping[tuple[str, str, str], str]
) -> Iterator[str]:
    for key in sorted(cells, key=lambda key: (_state(cells[key]) != "failed", key)):
        others = sorted(
            (result for result in cells[key] if result.verdict != "passed"), key=lambda result: result.verdict
        )
        if not others:
            continue
        op, dtype, device = map(escape, key)
        state = _state(others)
        yield f'<section id="{anchors[key]}" class="{"shown" if state == "failed" else "folded"}">'
        yield f"<h3>{op}, {dtype}, on {device}</h3><dl>"
        for result in others:
            yield f'<dt><span class="{_state([result])}">{escape(result.reason)}</span> {escape(result.case.name)}</dt>'
            yield f"<dd>{escape(result.message)}</dd>"
        yield "</dl></section>"
