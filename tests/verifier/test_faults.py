import csv
from pathlib import Path

import pytest

from hlo_kit.verifier import lint

FAULTS = Path(__file__).parent / "faults"
INDEX = list(csv.DictReader((FAULTS / "index.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("fault", INDEX, ids=lambda fault: fault["name"])
def test_a_fault_is_found_at_its_line_and_its_twin_is_clean(fault):
    assert int(fault["line"]) in [found.line for found in lint(FAULTS / f"{fault['name']}.bad.mlir", select="ALL")]
    assert lint(FAULTS / f"{fault['name']}.good.mlir", select="ALL") == []
