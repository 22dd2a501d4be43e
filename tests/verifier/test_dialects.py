"""Each file under dialects/ is named for a rule, and says inline what that rule must report."""

import re
from pathlib import Path

import pytest

from hlo_kit.verifier import lint
from hlo_kit.verifier.rule import all_rules
from tools.lint import rule_reference

CASES = sorted((Path(__file__).parents[2] / "dialects").glob("*/*.mlir"))
EXPECTED = re.compile(r"// expected-(\w+) @below \{\{(.*)\}\}")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_a_rule_reports_what_its_case_expects(case):
    marks = ((number, EXPECTED.search(line)) for number, line in enumerate(case.read_text().split("\n"), 1))
    expected = [(number + 1, mark[1], mark[2]) for number, mark in marks if mark]
    found = lint(case, select=case.stem)
    assert expected
    assert [(d.line, d.severity, d.rule) for d in found] == [
        (line, severity, case.stem) for line, severity, _ in expected
    ]
    for diagnostic, (_, _, words) in zip(found, expected, strict=True):
        assert words in diagnostic.message


def test_every_rule_has_a_case():
    assert {case.stem for case in CASES} == set(all_rules())


def test_every_rule_runs_on_every_case_and_errors_come_only_where_expected():
    for case in CASES:
        assert {d.rule for d in lint(case, select="ALL") if d.severity == "error"} <= {case.stem}, case


@pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())
def test_a_rule_has_a_bad_example_and_a_good_one(rule):
    assert [bool(EXPECTED.search(example)) for example in rule.examples()] == [True, False]


def test_the_rule_reference_is_current():
    assert rule_reference.PAGE.read_text("utf-8") == rule_reference.page(), "run python -m tools.lint.rule_reference"
