"""Results as JUnit XML, for CI servers."""

import re
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

from hlo_kit.differential.suite.cases import Result

# XML 1.0 has no way to write these, and a crashing back end can print anything.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_junit(results: Sequence[Result], versions: Mapping[str, str]) -> bytes:
    """One test suite for each device in `versions`."""
    root = ElementTree.Element("testsuites", name="hlo-kit")
    for device, version in versions.items():
        own = [result for result in results if result.device == device]
        suite = _add(
            root,
            "testsuite",
            name=device,
            tests=len(own),
            failures=sum(result.verdict == "failed" for result in own),
            errors=0,
            skipped=sum(result.verdict == "skipped" for result in own),
            time=f"{sum(result.seconds for result in own):.3f}",
        )
        _add(_add(suite, "properties"), "property", name="version", value=version)
        for result in own:
            case = _add(suite, "testcase", classname=device, name=result.case.name, time=f"{result.seconds:.3f}")
            if result.verdict != "passed":
                tag = "failure" if result.verdict == "failed" else "skipped"
                _add(case, tag, type=result.reason, message=f"{result.reason}: {result.message}")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _add(parent: ElementTree.Element, tag: str, /, **attributes: object) -> ElementTree.Element:
    return ElementTree.SubElement(
        parent, tag, {key: _UNWRITABLE.sub("?", str(value)) for key, value in attributes.items()}
    )
