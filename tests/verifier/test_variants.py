import pytest

import hlo_kit as hk
from hlo_kit.verifier import lint
from tests.verifier.variants import arithmetic, comparators, draws, idioms, indices, reducers  # noqa: F401 (to register)
from tests.verifier.variants.kit import ROUTES, VARIANTS, build


def check(bad, good):
    faults, remarks = ({found.rule: found.severity for found in lint(module, select="ALL")} for module in (bad, good))
    assert faults.keys() - remarks.keys()
    assert set(remarks.values()) <= {"note"}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_gets_a_finding_that_its_twin_lacks(name):
    for route in ROUTES:
        check(build(name, route, bad=True), build(name, route, bad=False))


@pytest.mark.parametrize("name", VARIANTS)
def test_so_it_does_in_generic_syntax_and_as_a_portable_artifact(name):
    modules = [build(name, "call", bad) for bad in (True, False)]
    check(*(hk.parse(module.mlir.operation.get_asm(print_generic_op_form=True)) for module in modules))
    check(*(hk.parse(module.portable()) for module in modules))
