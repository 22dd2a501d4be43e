"""Write docs/lint-rules.md from the rules' docstrings and their cases."""

from itertools import groupby
from pathlib import Path

from hlo_kit.verifier.rule import Rule, all_rules

PAGE = Path(__file__).parents[2] / "docs" / "lint-rules.md"

_HEAD = """\
# Lint rules

<!-- Written by `python -m tools.lint.rule_reference`. -->

Errors and warnings are on by default, and notes are not. [Linting](lint.md) says how to choose among them.

| Family | Rule | Severity | Finds |
|---|---|---|---|
"""


def _section(rule: Rule) -> str:
    examples = "\n\n".join(f"```mlir\n{example}\n```" for example in rule.examples())
    return (
        f"### {rule.name}\n\n**{rule.severity.capitalize()}.** {rule.explanation}\n\nHelp: {rule.help}.\n\n"
        f"<details><summary>A module that is reported, and one that is not</summary>\n\n{examples}\n\n</details>\n"
    )


def page() -> str:
    rules = all_rules().values()
    rows = (f"| {rule.family} | [{rule.name}](#{rule.name}) | {rule.severity} | {rule.title} |\n" for rule in rules)
    families = groupby(rules, lambda rule: rule.family)
    sections = (f"\n## {family}\n\n" + "\n".join(map(_section, members)) for family, members in families)
    return "".join((_HEAD, *rows, *sections))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
